"""Exporting and erasing what is held about a player, in every server at once."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from itertools import islice
from pathlib import Path
from typing import Any

from blackjack.fairness import commitment
from db import bankrolls, casinos, files, live
from db.bankrolls import Bankroll
from db.errors import RefusedError
from db.tx import Row, Tx, label

PART_ROWS = 50_000
"""Hands, and ledger entries, in each part of an export. Zipped, a part fits an upload."""

_MINE = "bankroll_id IN (SELECT id FROM bankrolls WHERE user_id = ?1)"


def export(path: Path, user_id: int) -> Iterator[bytes]:
    """JSON documents, without secret seeds or open hands' cards. For a worker process."""
    with files.opened(path) as tx:
        hands = tx.run(
            f"""SELECT guild_id, round_id, dealt_at, rules, place, bet, net, balance, commitment,
                phrase, counter, decisions, json_extract(result, '$.dealer') AS dealer,
                json_extract(result, '$.seats[' || place || ']') AS seat
            FROM seats JOIN rounds r ON r.id = round_id WHERE {_MINE}""",
            user_id,
        )
        entries = tx.run(f"SELECT * FROM ledger WHERE {_MINE}", user_id)
        part = _overview(tx, user_id)
        while True:
            lists = {"hands": hands, "ledger": entries}
            more = {
                name: list(map(_plain, islice(rows, PART_ROWS))) for name, rows in lists.items()
            }
            if not (part or any(more.values())):
                return
            yield json.dumps(part | more, ensure_ascii=False, indent=1).encode()
            part = {}


def _overview(tx: Tx, user_id: int) -> dict[str, Any]:
    by_bankroll = ("records", "habits", "revealed_seeds", "chairs")
    queries = {
        **{name: f"SELECT * FROM {name} WHERE {_MINE}" for name in by_bankroll},
        **{name: f"SELECT * FROM {name} WHERE user_id = ?" for name in ("breaks", "holds")},
        "tables_opened": "SELECT id, guild_id FROM tables WHERE opener_id = ?",
        "admin_entries": "SELECT guild_id, at, kind, amount, reason FROM ledger WHERE admin_id = ?",
    }
    return {
        "format": 1,
        "about": "Money is in cents. Times are seconds, and days are days, since 1970 (UTC).",
        "user_id": str(user_id),
        "bankrolls": [_without_seeds(bankroll) for bankroll in bankrolls.of_user(tx, user_id)],
        **{name: list(map(_plain, tx.rows(query, user_id))) for name, query in queries.items()},
    }


def _without_seeds(bankroll: Bankroll) -> dict[str, Any]:
    held = asdict(bankroll)
    held["commitment"] = commitment(held.pop("server_seed"))
    held["next_commitment"] = commitment(held.pop("next_seed"))
    return _plain(held)


def _plain(row: Row | dict[str, Any]) -> dict[str, Any]:
    def plain(name: str, value: Any) -> Any:
        if value is None:
            return None
        if name in ("rules", "decisions", "seat") and isinstance(value, str):
            return json.loads(value)
        if name in ("round_id", "open_round"):
            return label(value)
        if name in ("user_id", "guild_id", "admin_id"):
            return str(value)  # too long for a JavaScript number
        return value.hex() if isinstance(value, bytes) else value

    return {name: plain(name, value) for name, value in dict(row).items()}


def require_no_round(tx: Tx, user_id: int) -> None:
    if any(bankroll.open_round for bankroll in bankrolls.of_user(tx, user_id)):
        raise RefusedError("You have a hand open, here or in another server. Finish it first.")


def erase(tx: Tx, user_id: int) -> None:
    """A bankroll goes with its whole ledger, so every other one still balances."""
    require_no_round(tx, user_id)
    for bankroll in bankrolls.of_user(tx, user_id):
        _hold(tx, bankroll)
    shown_at = tx.rows(
        f"""SELECT table_id FROM chairs WHERE {_MINE}
        UNION SELECT id FROM tables t WHERE opener_id = ?1
            OR EXISTS (SELECT 1 FROM seats WHERE round_id = t.round_id AND +{_MINE})
        """,
        user_id,
    )
    for (table_id,) in shown_at:
        live.mark_stale(tx, table_id)
    own_rounds = f"SELECT round_id FROM seats WHERE {_MINE}"
    tx.run(f"DELETE FROM live WHERE id IN ({own_rounds})", user_id)
    tx.run(f"DELETE FROM rounds WHERE table_id IS NULL AND id IN ({own_rounds})", user_id)
    # Table rounds stay, nameless, because the other seats' receipts need their cards.
    tx.run(
        f"""UPDATE seats SET phrase = '', counter = 0, decisions = '[]', balance = NULL, graded = 1
        WHERE {_MINE}""",
        user_id,
    )
    tx.run("UPDATE tables SET opener_id = NULL WHERE opener_id = ?", user_id)
    tx.run("UPDATE ledger SET admin_id = NULL WHERE admin_id = ?", user_id)
    tx.run("DELETE FROM bankrolls WHERE user_id = ?", user_id)
    drop_lapsed(tx)


def _hold(tx: Tx, bankroll: Bankroll) -> None:
    """Keep what deleting would otherwise get around."""
    casino = casinos.load(tx, bankroll.guild_id)
    settings = casino.settings
    counted = tx.value(
        "SELECT hands OR NOT ranked FROM records"
        " WHERE guild_id = ? AND season = ? AND bankroll_id = ?",
        *(casino.guild_id, casino.season, bankroll.id),
    )
    # A fresh bankroll is a restart, so it waits as long as one would.
    waits_from = bankroll.changed_at if bankroll.balance < settings.min_bet else tx.now
    behind = bankroll.balance < settings.starting_bankroll
    tx.run(
        "INSERT OR REPLACE INTO holds VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        *(bankroll.user_id, casino.guild_id),
        casino.season if counted and casino.guild_id != casinos.PERSONAL else None,
        bankroll.bonus_day,
        *((bankroll.played_day, bankroll.played) if settings.daily_hands else (None, None)),
        *(
            (bankroll.balance, waits_from + 60 * settings.restart_minutes)
            if behind
            else (None, None)
        ),
    )


def drop_lapsed(tx: Tx) -> None:
    tx.run("DELETE FROM breaks WHERE until <= ?", tx.now)
    tx.run("UPDATE holds SET bonus_day = NULL WHERE bonus_day < ?", tx.today)
    tx.run("UPDATE holds SET played_day = NULL, played = NULL WHERE played_day < ?", tx.today)
    tx.run("UPDATE holds SET balance = NULL, balance_until = NULL WHERE balance_until <= ?", tx.now)
    tx.run(
        """UPDATE holds SET unranked_season = NULL
        WHERE unranked_season < (SELECT season FROM casinos WHERE guild_id = holds.guild_id)"""
    )
    tx.run("DELETE FROM holds WHERE coalesce(unranked_season, bonus_day, played, balance) IS NULL")
