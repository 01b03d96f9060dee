"""A restore loses nothing, wherever it is killed, and undoes no break, ban or deletion."""

import json
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest

from bot.host import audit, backups, restores
from db import copies, files
from db.errors import StorageError
from tests.support.club import text
from tests.support.deals import WINS
from tests.support.gifts import give, offer
from tests.support.kills import commit_only_to_the_wal, contents, killed_at_every_step
from tests.support.programs import BotProcess
from tests.support.standin import GUILD, open_hand

FIXTURES = Path(__file__).parents[2] / "fixtures"
posix = pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX signals")


@pytest.fixture
def path(tmp_path):
    (tmp_path / "bot").mkdir()
    files.migrate(path := tmp_path / "bot/blackjack.db")
    return path


def rows(path, query):
    with closing(sqlite3.connect(path)) as sql:
        return sql.execute(query).fetchall()


def replaced(path):
    return sorted(path.parent.glob("blackjack-replaced-*.db"))


@posix
def test_a_restore_that_is_killed_at_any_step_leaves_the_old_or_the_new(path, tmp_path):
    shutil.copy(FIXTURES / "format-10.db", asked := copies.file_to_restore(path))
    ((players,),) = rows(asked, "SELECT count(*) FROM bankrolls")
    commit_only_to_the_wal(path, "INSERT INTO breaks VALUES (77, 4e9)")
    files.copy(path, seen := tmp_path / "seen.db")
    old, found = contents(seen), []
    for left in killed_at_every_step(path.parent, restores.restore_if_asked, path.name):
        db = left / path.name
        assert all(contents(kept) == old for kept in replaced(db))
        found += rows(db, "SELECT count(*) FROM bankrolls JOIN breaks k ON k.user_id = 77")
        assert rows(db, "SELECT until FROM breaks WHERE user_id = 77") == [(4e9,)]
        restores.restore_if_asked(db)
        files.migrate(db)
        assert rows(db, "SELECT count(*) FROM bankrolls") == [(players,)]
        assert [contents(kept) for kept in replaced(db)].count(old) == 1
        assert set(left.iterdir()) == {db, *copies.every(db)}
    assert set(found) == {(0,), (players,)}
    assert len(found) > 10


def test_the_wal_of_a_missing_database_is_not_applied_to_the_restored_one(path):
    commit_only_to_the_wal(path, "INSERT INTO breaks VALUES (77, 4e9)")
    path.unlink()
    assert (
        restores.restore(path, Path(shutil.copy(FIXTURES / "format-2.db", path.parent)))[1] is None
    )
    with files.opened(path) as tx:
        assert tx.value("PRAGMA integrity_check") == "ok"
        assert tx.value("SELECT count(*) FROM bankrolls")


def test_another_programs_database_is_neither_restored_nor_replaced(path):
    with closing(sqlite3.connect(theirs := copies.file_to_restore(path))) as sql:
        sql.executescript("CREATE TABLE users (id); PRAGMA user_version = 99")
    with pytest.raises(StorageError, match=r"not a backup of this bot.*/casino import"):
        restores.restore_if_asked(path)
    with pytest.raises(StorageError, match="another program's"):
        restores.restore(theirs, path)
    assert rows(theirs, "PRAGMA user_version") == [(99,)]


def test_where_bots_share_a_folder_the_file_to_restore_names_its_own(path):
    files.migrate(other := path.with_name("other.db"))
    for db in (path, other):
        backups.back_up(db, copies.daily(db, 0))
    asked = Path(shutil.copy(FIXTURES / "format-10.db", path.with_name("restore-me.db")))
    with pytest.raises(StorageError, match=r"rename it restore-other\.db"):
        restores.restore_if_asked(other)
    asked.rename(path.with_name("restore-other.db"))
    for db in (path, other):
        restores.restore_if_asked(db)
    assert [bool(rows(db, "SELECT 1 FROM bankrolls")) for db in (path, other)] == [False, True]


async def delete(club, who):
    await club.press(who, await club.slash(who, "mydata delete"), "Confirm")


async def restore(club, backup):
    await club.restart(meanwhile=lambda: restores.restore(club.config.db, backup))


async def test_a_restore_brings_back_nobody_who_deleted_their_data(club, tmp_path):
    path, gone, admin = club.config.db, club.member("forgettable"), club.admin
    await club.casino("give", member=club.two, amount="5")
    await club.deal(WINS, who=gone)
    backups.back_up(path, saved := tmp_path / "saved.db")
    await club.press(gone, await club.slash(gone, "blackjack"), "Stay")
    for who in (gone, admin):
        await delete(club, who)
    assert len(kept := club.rows("SELECT * FROM deletions")) == 2
    assert not any(str(who.id) in str(kept) for who in (gone, admin))
    await restore(club, saved)
    assert club.rows("SELECT user_id FROM bankrolls") == [(club.two.id,)]
    assert club.rows("SELECT 1 FROM ledger WHERE admin_id") == []
    assert club.rows("SELECT * FROM deletions") == kept
    assert b"forgettable" not in path.read_bytes()
    assert await club.balance(club.two) == "$505"


async def test_who_came_back_is_erased_only_from_backups_before_their_deletion(club, tmp_path):
    await club.play(WINS, "Stay")
    backups.back_up(club.config.db, saved := tmp_path / "saved.db")
    await delete(club, club.one)
    await club.play(WINS, "Stay", bet="7")
    await restore(club, saved)
    assert await club.balance() == "$500"
    await restore(club, replaced(club.config.db)[0])
    assert await club.balance() == "$507"


@pytest.mark.parametrize(("deletes", "left"), [(None, [-100, 100]), (0, [100]), (1, [-100])])
async def test_a_restore_undoes_both_sides_of_a_later_gift_and_frees_its_limit(
    club, tmp_path, deletes, left
):
    await club.casino("settings", gift_limit="3")
    await club.casino("give", member=club.one, amount="10")
    await give(club, club.one, club.two, "1")
    backups.back_up(club.config.db, saved := tmp_path / "saved.db")
    await give(club, club.one, club.two, "2")
    assert await club.balance(club.two) == "$503"
    if deletes is not None:
        await delete(club, (club.one, club.two)[deletes])
    assert club.problems() == []
    await restore(club, saved)
    assert club.rows("SELECT amount FROM ledger WHERE kind = 'gift'") == [(one,) for one in left]
    await club.casino("give", member=club.one, amount="10")
    assert "up to $2 now" in text(await offer(club, club.one, club.two))


async def test_a_later_backup_tells_of_the_deletions_breaks_and_bans_that_were_lost(club, tmp_path):
    path = club.config.db
    await club.play(WINS, "Stay")
    backups.back_up(path, saved := tmp_path / "saved.db")
    await delete(club, club.one)
    await club.press(club.two, await club.slash(club.two, "break", hours=5), "Confirm")
    await club.casino("ban", member=club.three)
    backups.back_up(path, copies.daily(path, club.env.now().timestamp()))
    await club.restart(meanwhile=lambda: (path.unlink(), restores.restore(path, saved)))
    assert await club.balance() == "$500"
    assert "on a break" in (await club.slash(club.two, "blackjack")).content
    assert "banned" in (await club.slash(club.three, "blackjack")).content


@posix
@pytest.mark.parametrize(("version", "release"), [(2, 1), (6, 2), (10, 3)])
async def test_a_release_is_upgraded_played_killed_restored_and_unrestored(
    discord, tmp_path, version, release
):
    released = json.loads((FIXTURES / f"buttons-{release}.json").read_text("utf-8"))
    fixture = Path(shutil.copy(FIXTURES / f"format-{version}.db", tmp_path / "blackjack.db"))
    ledger = "SELECT id, bankroll_id, kind, amount, balance FROM ledger ORDER BY id"
    original, entries = contents(fixture), rows(fixture, ledger)

    async def balance(user, guild):
        return (await discord.command(user, "balance", guild)).fields["Bankroll"]

    async with BotProcess(discord, tmp_path, BLACKJACK_BACKUPS_KEPT=0) as bot:
        assert await balance(released["clicks"][0][0], released["guild"]) == released["balance"]
        await discord.command(5, "daily")
        game = await open_hand(discord, 5)
        won = (await discord.click(5, game, game.buttons["Stay"])).fields["Bankroll"]
        await bot.kill()
        (before_the_upgrade,) = copies.every(bot.db)
        assert contents(before_the_upgrade) == original
        with files.as_it_is(bot.db) as tx:  # which leaves the commits in the WAL
            played = list(map(tuple, tx.rows(ledger)))
        assert played[: len(entries)] == entries
        _, kept = restores.restore(bot.db, before_the_upgrade)
        assert rows(bot.db, "SELECT 1 FROM bankrolls WHERE user_id = 5") == []
        kept.rename(copies.file_to_restore(bot.db))
        await bot.start()
        assert await balance(5, GUILD) == won
        assert bot.errors == []
    assert rows(bot.db, ledger)[: len(played)] == played
    with files.opened(bot.db) as tx:
        assert list(audit.problems(tx)) == []
