"""Restoring with the command, and by putting a file beside the database."""

import json
import sqlite3
import sys
from contextlib import closing

import pytest

from blackjack.fairness import commitment
from blackjack.receipt import verify
from bot.host import backups
from db import copies, files
from db.tx import DAY
from tests.support.club import fields, text
from tests.support.deals import WINS
from tests.support.programs import BotProcess


async def test_a_backup_taken_during_play_restores_to_a_game_that_goes_on(
    club, tool, command, tmp_path
):
    game = await club.deal(WINS)
    table = await club.slash(club.two, "table", bet="5")
    exposed = club.rows("SELECT server_seed, next_seed FROM bankrolls WHERE id = 1")[0]
    await tool("backup", "saved.db")
    assert "already exists" in await tool("backup", "saved.db", ok=False)
    await club.press(club.one, game, "Hit")
    later = await club.deal(WINS)
    await club.press(club.three, await club.slash(club.three, "break", hours=5), "Confirm")
    assert "already running" in await tool("restore", "saved.db", ok=False)

    await club.restart(
        meanwhile=lambda: command("blackjack-bot", "restore", "saved.db").check_returncode()
    )
    assert await club.balance() == "$600"
    assert "no longer on record" in (await club.press(club.one, later, "Stay")).content
    assert "on a break" in (await club.slash(club.three, "blackjack")).content
    assert "has closed" in (await club.press(club.two, table, "Deal")).content
    revealed = [
        seed
        for (seed,) in club.rows(
            "SELECT seed FROM revealed_seeds WHERE bankroll_id = 1 ORDER BY id"
        )
    ]
    assert revealed == list(exposed)
    shown = text(await club.slash(club.one, "fairness"))
    assert not any(commitment(seed).hex() in shown for seed in exposed)
    (reply,) = await club.burst(
        club.one, game, f"receipt:{club.one.id}:{club.value('SELECT id FROM rounds')}"
    )
    assert verify(json.loads(club.download(reply))).unchecked == ()
    assert fields(await club.play(WINS, "Stay"))["Bankroll"] == "$700"
    (kept,) = tmp_path.glob("blackjack-replaced-*.db")
    with files.opened(kept) as tx:
        assert tx.value("SELECT count(*) FROM rounds") == 2


async def test_restore_checks_the_file_first(club, tool, tmp_path):
    await club.play(WINS, "Stay")
    await tool("backup", "edited.db")
    (tmp_path / "cut.db").write_bytes((tmp_path / "edited.db").read_bytes()[:20_000])
    (tmp_path / "empty.db").touch()
    with closing(sqlite3.connect(tmp_path / "edited.db")) as sql, sql:
        sql.execute("UPDATE bankrolls SET balance = 1")
    await club.bot.close()
    for name, cause in {
        "edited": "fails its audit",
        "cut": "damaged",
        "empty": "empty",
        "missing": "is missing",
    }.items():
        assert cause in await tool("restore", f"{name}.db", ok=False)
    await club.restart()
    assert await club.balance() == "$600"
    assert not [*tmp_path.glob("*restoring*"), *tmp_path.glob("*replaced*")]


@pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX signals and pipes")
async def test_a_backup_put_beside_the_database_is_restored_once(discord, run_bot, tmp_path):
    async def balance():
        async with BotProcess(discord, tmp_path, BLACKJACK_BACKUPS_KEPT=0):
            shown = str((await discord.command(1, "balance")).embed)
            await discord.command(1, "daily")
            return shown

    (tmp_path / "in.csv").write_text("id,balance\n1,777")
    await run_bot("import", "in.csv", "--guild", 8 << 22, BLACKJACK_DB="saved.db")
    path, asked = tmp_path / "blackjack.db", tmp_path / "restore-me.db"
    files.migrate(path)
    before = path.read_bytes()
    asked.write_bytes((tmp_path / "saved.db").read_bytes()[:20_000])
    assert "Delete or replace restore-me.db" in (await run_bot()).stderr
    assert path.read_bytes() == before
    files.copy(tmp_path / "saved.db", asked)
    assert "$777" in await balance()
    assert "$777" not in await balance()
    assert len(list(tmp_path.glob("blackjack-re*"))) == 2


@pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX signals and pipes")
async def test_a_damaged_database_is_answered_with_the_backup_to_use(run_bot, tmp_path):
    files.migrate(path := tmp_path / "blackjack.db")
    backups.back_up(path, sound := copies.daily(path, 0))
    copies.daily(path, DAY).write_text("damaged" * 999)
    path.write_text("damaged" * 999)
    cause, finding = (await run_bot()).stderr.splitlines()
    assert "is damaged" in cause
    assert sound.name in finding
    assert "restore-me.db" in finding
