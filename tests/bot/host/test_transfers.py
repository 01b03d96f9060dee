"""The host's imports and exports, beside a bot that is running."""

import asyncio
import csv
import io
import sys

import pytest

from bot.host import transfers
from casino.imports import Holding, Order
from db import copies, files
from db.errors import StorageError
from tests.support.club import buttons, fields, text
from tests.support.deals import WINS
from tests.support.hosts import sql, write_crowd
from tests.support.programs import BOT, BotProcess, clean_environment, until
from tests.support.standin import GUILD, open_hand


@pytest.mark.skipif(sys.platform != "linux", reason="breaks things in Linux's ways")
async def test_an_import_that_is_killed_is_finished_while_others_play(discord, run_bot, tmp_path):
    async with BotProcess(discord, tmp_path) as bot:
        importing = await asyncio.create_subprocess_exec(
            *BOT, *write_crowd(tmp_path, 20_000), cwd=tmp_path, env=clean_environment()
        )
        await until(lambda: sql(bot.db, "SELECT 1 FROM bankrolls LIMIT 1"))
        assert await open_hand(discord, guild=GUILD + 1000)
        importing.kill()
        await importing.wait()
        assert "closed for a moment" in (await discord.command(1000, "balance")).content
        assert (await run_bot("export", "--guild", GUILD)).stdout.count(",7.00,") == 20_000
        await bot.kill()
        await bot.start()
        await until(lambda: not sql(bot.db, "SELECT 1 FROM steps LIMIT 1"))
        board = await discord.command(1, "leaderboard", by="bankroll")
        assert "player1000" in board.embed["description"]
        assert (await discord.command(20_999, "balance")).fields["Bankroll"] == "$7"


@pytest.mark.skipif(sys.platform != "linux", reason="breaks things in Linux's ways")
async def test_repeating_a_stopped_import_does_not_add_twice(run_bot, tmp_path):
    await run_bot(*write_crowd(tmp_path, 1))
    adding = (*write_crowd(tmp_path, 10_000), "--add")
    first = await asyncio.create_subprocess_exec(
        *BOT, *adding, cwd=tmp_path, env=clean_environment()
    )
    await until(lambda: sql(tmp_path / "blackjack.db", "SELECT 1 FROM steps LIMIT 1"))
    first.kill()
    await first.wait()
    assert "was not started" in (await run_bot(*adding)).stderr
    assert (await run_bot("export", "--guild", GUILD)).stdout.count(",507.00,") == 9_999


async def test_export_then_import_reproduces_every_balance(club, tool, tmp_path):
    await club.deal("9 A 7 K", "7.77", club.member("sly", nick='=cmd|"x",y'))
    await club.deal(WINS)
    exported = await tool("export", "--guild", club.guild.id)
    rows = list(csv.DictReader(io.StringIO(exported)))
    assert [(row["balance"], row["name"]) for row in rows] == [
        ("500.00", "one"),
        ("511.65", '\'=cmd|"x",y'),
    ]
    (tmp_path / "out.csv").write_text(exported)
    await tool("import", "out.csv", "--guild", 5)
    again = list(csv.reader(io.StringIO(await tool("export", "--guild", 5))))
    assert [row[:2] for row in again[1:]] == [[row["user_id"], row["balance"]] for row in rows]
    assert "Everything adds up" in await tool("audit")


async def test_import_sets_adds_and_rehearses_and_settles_open_hands_first(club, tool, tmp_path):
    game = await club.deal(WINS)
    untouched = await club.deal(WINS, who=club.three)
    (tmp_path / "in.csv").write_text(f"id;credits\n{club.one.id};12,50\n{club.two.id};1")
    importing = ("import", "in.csv", "--guild", club.guild.id)
    rehearsed = await tool(*importing, "--dry-run")
    assert "Dry run" in rehearsed
    assert "read from: credits." in rehearsed
    assert f"User {club.two.id}: $500 → $1\n" in rehearsed
    assert await club.balance() == "$400"
    assert "settled as Stay: 1." in await tool(*importing, "--add")
    assert await club.balance() == "$612.50"
    assert await club.balance(club.two) == "$501"
    await tool(*importing)
    await club.wait(31)
    assert "The house settled" in text(game)
    assert fields(game)["Bankroll"] == "$12.50"
    assert "Stay" in buttons(untouched)


async def test_a_hand_that_an_import_settled_is_not_drawn_over_the_next(club, tool, tmp_path):
    game = await club.deal(WINS)
    (tmp_path / "in.csv").write_text(f"id,balance\n{club.one.id},500")
    await tool("import", "in.csv", "--guild", club.guild.id)
    await club.press(club.one, game, "Stay")
    await club.rig(WINS)
    await club.press(club.one, game, "Deal again")
    await club.wait(31)
    assert "Stay" in buttons(game)


async def test_an_import_is_all_or_nothing(club, tool, tmp_path):
    await club.deal(WINS)
    importing = ("import", "in.csv", "--guild", club.guild.id, "--add")
    before = club.rows("SELECT * FROM ledger")
    for bad in ("-1", "1000000000000"):
        (tmp_path / "in.csv").write_text(f"id,balance\n{club.one.id},5\n{club.two.id},{bad}")
        assert "--clamp" in await tool(*importing, ok=False)
        assert club.rows("SELECT * FROM ledger") == before
    await tool(*importing, "--clamp")
    assert await club.balance(club.two) == "$1,000,000,000,000"


def test_adding_a_file_again_needs_yes_however_it_is_saved(blackjack_bot, tmp_path):
    (tmp_path / "in.csv").write_text("id,gems,xp\n7,5,9")
    (tmp_path / "in.json").write_text('{"7": 5}')
    adding = ("import", "--guild", 9, "--add")
    assert (
        "--key, or a sum such as cash+bank:\n  gems: 5\n  xp: 9"
        in blackjack_bot(*adding, "in.csv").stderr
    )
    assert "already" not in blackjack_bot(*adding, "in.csv", "--key", "gems").stderr
    assert "already imported on 20" in blackjack_bot(*adding, "in.json", "--dry-run").stderr
    refused = blackjack_bot(*adding, "in.json", typed="y\n")
    assert refused.returncode == 1
    assert "--yes" in refused.stderr
    assert transfers.export(tmp_path / "blackjack.db", 9)[0].balance == 50_500
    blackjack_bot(*adding, "in.json", "--yes").check_returncode()
    assert transfers.export(tmp_path / "blackjack.db", 9)[0].balance == 51_000


def test_an_import_says_that_it_makes_a_database_only_if_it_does(tmp_path, capsys):
    path, order = tmp_path / "blackjack.db", Order(GUILD, [Holding(1, 100)])
    transfers.load(path, order, may_repeat=False)
    assert "makes one" in capsys.readouterr().out
    files.copy(path, copies.daily(path, 0))
    copies.remove(path)
    with pytest.raises(StorageError, match="though it has backups"):
        transfers.load(path, order, may_repeat=False)
    assert capsys.readouterr().out == ""
