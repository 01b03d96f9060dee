"""The schema's own guards, the audit, and what each release stored."""

import json
import shutil
import sqlite3
from contextlib import closing
from dataclasses import fields
from pathlib import Path
from time import time

import pytest

from blackjack import codes
from blackjack.receipt import verify
from bot.host import audit
from casino import fairness as seeds
from cogs.shared.actions import read
from db import files, notes, tables
from tests.support.examples import ACTIONS
from tests.support.programs import BotProcess, until
from tests.support.standin import StandIn

FIXTURES = Path(__file__).parents[1] / "fixtures"
RELEASED = FIXTURES / "format-2.db"
"""Each fixture was made by a release, and every later one must open it whole. Never remake one."""


@pytest.fixture
def path(tmp_path):
    return Path(shutil.copy(RELEASED, tmp_path / "blackjack.db"))


def problems(path):
    with files.opened(path) as tx:
        return "\n".join(audit.problems(tx))


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE bankrolls SET balance = -1",
        "UPDATE bankrolls SET balance = 0.5",
        "UPDATE ledger SET amount = 0",
        "DELETE FROM ledger",
        "UPDATE seats SET net = NULL",
        """INSERT INTO ledger (bankroll_id, guild_id, at, kind, amount, balance, round_id)
        SELECT bankroll_id, guild_id, at, kind, amount, balance, round_id FROM ledger
        WHERE kind = 'payout' LIMIT 1""",
    ],
)
def test_the_schema_forbids(path, statement):
    with closing(sqlite3.connect(path)) as sql, pytest.raises(sqlite3.IntegrityError):
        sql.execute(statement)


@pytest.mark.parametrize(
    ("tampering", "named"),
    [
        ("UPDATE bankrolls SET balance = balance + 1 WHERE id = 1", "but their ledger adds up to"),
        (
            "UPDATE rounds SET result = json_set(result, '$.dealer', 'A♠')",
            "dealer: recorded as 'A♠'",
        ),
        ("UPDATE rounds SET moves = 'split split split split'", "cannot be replayed"),
        ("UPDATE rounds SET moves = ''", "do not end it"),
        ("UPDATE seats SET bet = bet + 1", "staked: recorded as"),
        ("UPDATE records SET net = net + 1", "on record"),
        ("DELETE FROM live", "never time out"),
        ("DELETE FROM rounds", "missing row of rounds"),
        ("DELETE FROM seats", "its player did not play"),
        (
            "DROP TRIGGER ledger_is_never_edited;"
            " UPDATE ledger SET amount = 1 WHERE kind = 'payout'",
            "paid: recorded as 1,",
        ),
    ],
)
def test_the_audit_names_what_differs(path, tampering, named):
    with closing(sqlite3.connect(path)) as sql:
        sql.executescript(tampering)
    assert named in problems(path)


@pytest.mark.parametrize(
    ("name", "empty"),
    [
        ("format-2.db", set()),
        ("format-6.db", {"steps", "role_faults", "announcements"}),
        ("format-10.db", {"steps", "role_faults", "announcements"}),
        ("format-17.db", {"steps", "role_faults", "announcements"}),
    ],
)
def test_a_released_database_opens_whole(path, name, empty):
    shutil.copy(FIXTURES / name, path)
    with closing(sqlite3.connect(path)) as sql:
        tables = [
            name for (name,) in sql.execute("SELECT name FROM sqlite_schema WHERE type = 'table'")
        ]
        before = {
            name: sql.execute(f"SELECT count(*) FROM {name}").fetchone()[0] for name in tables
        }
    assert {name for name, rows in before.items() if not rows} == empty
    assert problems(path) == ""
    with files.opened(path) as tx:
        after = {name: tx.value(f"SELECT count(*) FROM {name}") for name in tables}
        # The upgrade adds a chair, with no bet on it, for each player of a table's last round.
        if name in ("format-2.db", "format-6.db"):
            after["chairs"] = tx.value("SELECT count(*) FROM chairs WHERE has_bet")
        assert after == before
        played = tx.rows(
            "SELECT user_id, round_id FROM seats JOIN bankrolls b ON b.id = bankroll_id"
            " WHERE net NOT NULL"
        )
        assert all(not verify(seeds.receipt(tx, *seat)).differences for seat in played)


@pytest.mark.parametrize(
    "name", ["receipt-1.json", "receipt-1-european.json", "receipt-1-charlie.json"]
)
def test_a_released_receipt_still_verifies(name):
    verdict = verify(json.loads((FIXTURES / name).read_text("utf-8")))
    assert verdict.differences == ()
    assert verdict.unchecked == ()


def test_a_released_code_still_confirms_its_hand():
    kept = json.loads((FIXTURES / "code-1.json").read_text("utf-8"))
    receipt = kept["receipt"]
    hand = receipt["seats"][0]["commitment"], receipt["counter"], receipt["phrase"]
    assert codes.compare(kept["code"], *hand) is codes.Copy.MATCHES
    assert verify(receipt).differences == ()


@pytest.mark.parametrize("name", ["buttons-2.json", "buttons-3.json", "buttons-4.json"])
def test_released_ids_mean_what_they_did(name):
    released = json.loads((FIXTURES / name).read_text("utf-8"))["ids"]
    for control, meaning in released.items():
        named = control.removeprefix("bj21.").split(":")[0]
        kind = next(one for one in ACTIONS if named == one.name)
        action = read(control, *(str(field.default) for field in fields(kind) if field.metadata))
        assert {name: getattr(action, name) for name in meaning} == meaning, control


TODAYS_WORDS = {"Seat 1": "natural 21", "bets $100": r"**\xa0$100", "bets $25": r"**\xa0$25"}
"""How a table words these today, as the `repr` of its message has them."""


def last_sweep(path):
    with files.opened(path) as tx:
        return float(notes.read(tx, "swept_at") or 0)


@pytest.mark.parametrize(
    ("database", "buttons"),
    [
        ("format-2.db", "buttons-1.json"),
        ("format-6.db", "buttons-2.json"),
        ("format-10.db", "buttons-3.json"),
        ("format-17.db", "buttons-4.json"),
    ],
)
async def test_released_buttons_still_work(path, database, buttons):
    """Each is a button's id as that release sent it, with words from the screen it leads to."""
    shutil.copy(FIXTURES / database, path)
    released = json.loads((FIXTURES / buttons).read_text("utf-8"))
    started = time()
    async with StandIn(channel=released["channel"]) as discord, BotProcess(discord, path.parent):
        await until(lambda: last_sweep(path) > started)  # which pauses a table that is long overdue
        message = await discord.command(released["clicks"][0][0], "balance", released["guild"])
        assert message.fields["Bankroll"] == released["balance"]
        for user, control, released_words in released["clicks"]:
            words = TODAYS_WORDS.get(released_words, released_words)
            assert words in str((await discord.click(user, message, control)).body), control
    assert problems(path) == ""


def test_reasons_for_being_left_out_become_codes(path):
    sentences = (
        "has another hand open",
        "can no longer cover the bet",
        "cannot place that bet now",
    )
    with closing(sqlite3.connect(path)) as sql, sql:
        sql.execute("DELETE FROM chairs")
        (table_id,) = sql.execute("SELECT id FROM tables").fetchone()
        seat = "INSERT INTO chairs (table_id, bankroll_id, bet, left_out) VALUES (?, ?, 100, ?)"
        sql.executemany(seat, [(table_id, n, why) for n, why in enumerate(sentences, 1)])
    with files.opened(path) as tx:
        reasons = [chair.left_out for chair in tables.chairs(tx, table_id)]
    assert reasons == ["hand-open", "cannot-cover", "cannot-bet"]


def test_a_receipt_from_before_a_rule_was_added_has_its_default(blackjack, tmp_path):
    receipt = json.loads((FIXTURES / "receipt-1.json").read_text("utf-8"))
    del receipt["rules"]["hit_soft_17"]
    (tmp_path / "old.json").write_text(json.dumps(receipt))
    assert blackjack("verify", "old.json", "--rules", "casino").returncode == 0
    assert blackjack("verify", "old.json", "--hit-soft-17").returncode == 1
