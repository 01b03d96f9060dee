"""An upgrade is all or nothing, leaves one copy, and never begins anew over backups."""

import os
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest

from db import copies, files
from db.errors import StorageError
from tests.support.kills import commit_only_to_the_wal, contents, killed_at_every_step

FIXTURES = Path(__file__).parents[1] / "fixtures"
LATEST = len(files.migrations())
posix = pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX signals and links")


@pytest.fixture
def path(tmp_path):
    (tmp_path / "bot").mkdir()
    return Path(shutil.copy(FIXTURES / "format-2.db", tmp_path / "bot/blackjack.db"))


@posix
def test_an_upgrade_that_is_killed_at_any_step_is_all_or_nothing(path, tmp_path):
    commit_only_to_the_wal(path, "INSERT INTO breaks VALUES (77, 2e9)")
    whole = Path(shutil.copytree(path.parent, tmp_path / "whole")) / path.name
    files.copy(whole, seen := tmp_path / "seen.db")
    old = contents(seen)
    files.migrate(whole)
    new, versions = contents(whole), []
    for left in killed_at_every_step(path.parent, files.migrate, path.name):
        with closing(sqlite3.connect(db := left / path.name)) as sql:  # as either version would
            versions.append(sql.execute("PRAGMA user_version").fetchone()[0])
        assert contents(db) in (old, new)
        files.migrate(db)
        (kept,) = copies.folder(db).iterdir()
        assert (contents(kept), contents(db)) == (old, new)
        assert {file.name for file in left.iterdir()} == {"backups", path.name}
    assert set(versions) == {2, LATEST}
    assert len(versions) > 5


@posix
def test_a_first_start_that_is_killed_at_any_step_can_be_repeated(tmp_path):
    (tmp_path / "bot").mkdir()
    for left in killed_at_every_step(tmp_path / "bot", files.migrate, "blackjack.db"):
        files.migrate(db := left / "blackjack.db")
        assert files.version_of(db) == LATEST
        assert copies.every(db) == []


def test_a_migration_that_fails_changes_nothing(path):
    with closing(sqlite3.connect(path)) as sql:
        sql.execute("CREATE TABLE attempts (in_the_way)")
    before = contents(path)
    with pytest.raises(StorageError, match="already exists"):
        files.migrate(path)
    assert contents(path) == before
    assert list(path.parent.iterdir()) == [path]


def test_an_upgraded_database_is_as_durable_as_a_new_one(path):
    files.migrate(path)
    with files.opened(path) as tx:
        assert (tx.value("PRAGMA journal_mode"), tx.value("PRAGMA synchronous")) == ("wal", 2)


def test_no_file_is_swapped_from_under_another_program(path):
    with closing(sqlite3.connect(path)) as other:
        other.execute("PRAGMA journal_mode = WAL")
        other.execute("SELECT * FROM notes").fetchall()
        with pytest.raises(StorageError, match="Another program"):
            files.migrate(path)
    assert files.version_of(path) == 2


@posix
def test_a_linked_database_stays_linked_and_keeps_its_permissions(path, tmp_path):
    (link := tmp_path / "linked.db").symlink_to(path)
    path.chmod(0o640)
    files.migrate(link)
    assert link.is_symlink()
    assert files.version_of(path) == LATEST
    assert path.stat().st_mode & 0o777 == 0o640
    assert [files.version_of(kept) for kept in copies.every(link)] == [2]


@pytest.mark.parametrize("lose", [Path.unlink, lambda path: path.write_bytes(b"")])
@pytest.mark.parametrize("kind", ["daily", "format-2", "replaced"])
def test_a_lost_database_is_not_begun_anew_over_its_backups(path, lose, kind):
    sound = copies.daily(path, 0) if kind == "daily" else copies.new_name(path, kind, 0)
    files.copy(path, sound)
    copies.folder(path).mkdir(exist_ok=True)
    (damaged := copies.daily(path, 1e9)).write_text("damaged" * 999)
    lose(path)
    for start in (files.check_usable, files.migrate, files.version_of):
        with pytest.raises(StorageError, match=r"restore-me\.db.*To begin anew") as refusal:
            start(path)
        assert f"blackjack-bot restore {sound}" in str(refusal.value)
    assert copies.size_of(path) == 0
    for file in (sound, damaged):
        file.unlink()
    files.migrate(path)


def test_what_a_killed_rehearsal_left_is_deleted_but_not_one_under_way(path):
    for name in ("rehearsal-killed", "rehearsal-running"):
        files.copy(path, path.parent / name / "rehearsal.db")
    os.utime(path.parent / "rehearsal-killed", (0, 0))
    files.migrate(path)
    assert [left.name for left in path.parent.glob("rehearsal-*")] == ["rehearsal-running"]
