"""Daily backups, and when each kind of copy is deleted."""

import os
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest

from bot import chores, demo
from bot.host import backups
from db import copies, files
from db.errors import StorageError
from db.tx import DAY

KINDS = ("format-2", "replaced", "restored")


@pytest.fixture
def path(tmp_path):
    released = Path(__file__).parents[2] / "fixtures/format-2.db"
    return Path(shutil.copy(released, tmp_path / "blackjack.db"))


def copied(path, kind, at):
    name = copies.daily(path, at) if kind == "daily" else copies.new_name(path, kind, at)
    files.copy(path, name)
    return name


def test_daily_backups_keep_a_set_number_and_touch_no_other_file(path):
    backups.back_up(path, copies.folder(path) / "blackjack-daily-mine.db")
    Path(f"{copies.daily(path, 9 * DAY)}.partial").touch()  # as a killed worker leaves it
    for day in (0, 1, 365, 2, 3):  # once under a clock that ran ahead
        backups.back_up_daily(path, copies.daily(path, day * DAY), keep=2)
    kept = sorted(
        file.name.removeprefix("blackjack-daily-") for file in copies.folder(path).iterdir()
    )
    assert kept == ["1970-01-03.db", "1970-01-04.db", "mine.db"]


def test_a_zeroed_page_is_not_backed_up(path):
    with files.as_it_is(path) as tx:
        page = tx.value("SELECT rootpage FROM sqlite_schema WHERE name = 'ledger'")
    with path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(bytes(4096))
    with pytest.raises(StorageError, match="damaged"):
        backups.back_up_daily(path, copies.daily(path, 0), keep=1)
    assert list(copies.folder(path).iterdir()) == []


def test_copies_expire_after_thirty_days_with_their_wal(path):
    old = [copied(path, kind, 0) for kind in KINDS]
    Path(f"{old[1]}-wal").touch()
    stay = [copied(path, "daily", 0), *(copied(path, kind, 2 * DAY) for kind in KINDS)]
    for name in ("blackjack-replaced-mine.db", "other-replaced-1970-01-01-000000.db"):
        stay.append(Path(shutil.copy(path, path.with_name(name))))
    backups.remove_expired(path, 31 * DAY, keep=7)
    assert set(path.parent.rglob("*-1970-*")) | set(path.parent.glob("*mine*")) == set(stay)


def test_the_newest_sound_backup_never_expires(path):
    copied(path, "daily", 0)  # they are off, so no newer one will push it out
    sound = copied(path, "format-2", DAY)
    copied(path, "replaced", 2 * DAY).write_text("damaged" * 999)
    backups.remove_expired(path, 999 * DAY, keep=0)
    assert copies.every(path) == [sound]


@pytest.mark.parametrize("seconds_later", [-60, 0, 60])
def test_the_advice_names_the_later_of_two_copies_from_one_day(path, seconds_later):
    noon = 1.5 * DAY
    before_the_upgrade, daily = copied(path, "format-2", noon), copied(path, "daily", noon)
    os.utime(daily, (noon + seconds_later, noon + seconds_later))
    newest = before_the_upgrade if seconds_later < 0 else daily
    assert f"`blackjack-bot restore {newest}`" in files.advice_to_restore(path)


async def test_the_bot_backs_up_and_expires_copies_by_itself(open_club):
    club = await open_club(backups_kept=1)
    path, now = club.config.db, club.env.now().timestamp()
    copied(path, "replaced", now - 30 * DAY)
    recent = copied(path, "replaced", now - 28 * DAY)
    await club.skip(DAY)
    assert copies.every(path) == [recent, copies.folder(path) / "blackjack-daily-2026-01-02.db"]


async def test_a_disk_that_fills_between_backups_costs_all_but_the_newest(open_club, monkeypatch):
    club = await open_club(backups_kept=7)
    path, now = club.config.db, club.env.now().timestamp()
    oldest = copied(path, "daily", now - DAY)
    await club.skip(3600)
    assert copies.dailies(path) == [oldest, copies.daily(path, now)]
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=2**20))
    await club.skip(3600)
    assert copies.dailies(path) == [copies.daily(path, now)]


async def test_a_copy_that_was_dated_by_a_slow_clock_gets_its_thirty_days(open_club, monkeypatch):
    club = await open_club(backups_kept=1)
    hosts_time = club.env.now().timestamp() - 60 * DAY
    monkeypatch.setattr(chores, "time", SimpleNamespace(time=lambda: hosts_time))
    kept = copied(club.config.db, "replaced", hosts_time)
    await club.skip(DAY)
    assert kept.exists()
    hosts_time += 31 * DAY
    await club.skip(DAY)
    assert not kept.exists()


@pytest.mark.parametrize(("name", "kept"), [("demo.db", 0), ("blackjack.db", 1)])
def test_only_the_demos_own_database_begins_anew_once_it_is_deleted(path, name, kept):
    files.migrate(path := path.rename(path.with_name(name)))
    path.unlink()
    demo.begin_anew_if_deleted(path)
    assert len(copies.every(path)) == kept
