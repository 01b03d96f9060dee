"""Backup, restore, export, import and audit, beside a bot that is running."""

import asyncio
import csv
import io
import json
import sqlite3
from contextlib import closing

import pytest

from blackjack.fairness import commitment
from blackjack.receipt import verify
from bot.host import transfers
from db import files
from tests.support.club import buttons, fields, text

WINS = "10 10 8 10"


@pytest.fixture
def tool(command):
    async def run(*arguments, ok=True):
        done = await asyncio.to_thread(command, "blackjack-bot", *arguments)
        assert (done.returncode == 0) == ok, done.stderr
        assert "Traceback" not in done.stderr
        return done.stdout if ok else done.stdout + done.stderr

    return run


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
    assert "Dry run" in await tool(*importing, "--dry-run")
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
    with files.exclusively(club.config.db):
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
    for name, cause in {
        "edited": "fails its audit",
        "cut": "damaged",
        "empty": "empty",
        "missing": "is missing",
    }.items():
        assert cause in await tool("restore", f"{name}.db", ok=False)
    assert await club.balance() == "$600"
    assert not [*tmp_path.glob("*restoring*"), *tmp_path.glob("*replaced*")]


def test_audit_exits_non_zero_and_names_what_differs(command, tmp_path):
    assert "no database" in command("blackjack-bot", "audit").stderr
    (tmp_path / "in.csv").write_text("id,balance\n7,5")
    command("blackjack-bot", "import", "in.csv", "--guild", 9).check_returncode()
    with closing(sqlite3.connect(tmp_path / "blackjack.db")) as sql, sql:
        sql.execute("UPDATE bankrolls SET balance = 1")
    done = command("blackjack-bot", "audit")
    assert done.returncode == 1
    assert "User 7 in server 9 has 0.01" in done.stdout


def test_adding_a_file_again_needs_yes_however_it_is_saved(command, tmp_path):
    (tmp_path / "in.csv").write_text("id,gems,xp\n7,5,9")
    (tmp_path / "in.json").write_text('{"7": 5}')
    adding = ("blackjack-bot", "import", "--guild", 9, "--add")
    assert "already" not in command(*adding, "in.csv", "--key", "gems").stderr
    assert "already imported on 20" in command(*adding, "in.json", "--dry-run").stderr
    refused = command(*adding, "in.json", typed="y\n")
    assert refused.returncode == 1
    assert "--yes" in refused.stderr
    assert transfers.export(tmp_path / "blackjack.db", 9)[0].balance == 50_500
    command(*adding, "in.json", "--yes").check_returncode()
    assert transfers.export(tmp_path / "blackjack.db", 9)[0].balance == 51_000
