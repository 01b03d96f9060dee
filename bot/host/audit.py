"""Checks every balance against the ledger and every round against its replay."""

import json
from collections.abc import Iterator
from itertools import groupby

from blackjack.errors import BlackjackError
from blackjack.money import decimal
from blackjack.receipt import differences
from blackjack.rules import load_rules
from blackjack.view import dump_result, view
from casino.play import rounds
from db.tx import Row, Tx, label


def counts(tx: Tx) -> tuple[int, int]:
    """Bankrolls and rounds."""
    return tx.value("SELECT count(*) FROM bankrolls"), tx.value("SELECT count(*) FROM rounds")


def problems(tx: Tx) -> Iterator[str]:
    for (verdict,) in tx.rows("PRAGMA integrity_check"):
        if verdict != "ok":
            yield f"The file is damaged: {verdict}."
    for table, row, parent, _ in tx.rows("PRAGMA foreign_key_check"):
        yield f"Row {row} of {table} belongs to a missing row of {parent}."
    yield from _balances(tx)
    yield from _strays(tx)
    seats = tx.run(
        """SELECT r.id, rules, moves, result, place, bankroll_id, bet, hand_key, net, staked, paid,
            coalesce(table_id, r.id) IN (SELECT id FROM live) AS timed
        FROM rounds r LEFT JOIN seats s ON s.round_id = r.id LEFT JOIN (
            SELECT round_id AS of_round, bankroll_id AS of_bankroll,
                -sum(amount) FILTER (WHERE kind = 'stake') AS staked,
                sum(amount) FILTER (WHERE kind = 'payout') AS paid
            FROM ledger WHERE round_id IS NOT NULL GROUP BY 1, 2
        ) ON of_round = r.id AND of_bankroll = bankroll_id ORDER BY r.id, place"""
    )
    for round_id, rows in groupby(seats, lambda row: row["id"]):
        try:
            found = list(_round(list(rows)))
        except (BlackjackError, ValueError, KeyError, TypeError) as error:
            found = [f"it cannot be replayed ({error})"]
        yield from (f"Round {label(round_id)}: {problem}." for problem in found)


def _balances(tx: Tx) -> Iterator[str]:
    for user_id, guild_id, balance, summed in tx.run(
        """SELECT user_id, guild_id, balance,
            (SELECT coalesce(sum(amount), 0) FROM ledger WHERE bankroll_id = b.id) AS summed
        FROM bankrolls b WHERE balance != summed"""
    ):
        yield (
            f"User {user_id} in server {guild_id} has {decimal(balance)}, "
            f"but their ledger adds up to {decimal(summed)}."
        )
    for entry, bankroll_id in tx.run(
        """SELECT id, bankroll_id FROM (
            SELECT *, lag(balance, 1, 0) OVER (PARTITION BY bankroll_id ORDER BY id) AS before
            FROM ledger) WHERE balance != before + amount"""
    ):
        yield f"Ledger entry {entry} of bankroll {bankroll_id} does not follow the one before."
    for bankroll_id, recorded, played in tx.run(
        """SELECT id, (SELECT sum(net) FROM records WHERE bankroll_id = b.id) AS recorded,
            (SELECT coalesce(sum(net), 0) FROM seats WHERE bankroll_id = b.id) AS dealt
        FROM bankrolls b WHERE recorded IS NOT dealt"""
    ):
        yield f"Bankroll {bankroll_id} has a net of {recorded} cents on record, not {played}."


def _strays(tx: Tx) -> Iterator[str]:
    for (entry,) in tx.run(
        """SELECT id FROM ledger l WHERE kind IN ('stake', 'payout') AND NOT EXISTS (
            SELECT 1 FROM seats WHERE round_id = l.round_id AND +bankroll_id = l.bankroll_id)"""
    ):
        yield f"Ledger entry {entry} is for a round that its player did not play."


def _round(rows: list[Row]) -> Iterator[str]:
    first = rows[0]
    keys, bets = [row["hand_key"] for row in rows], [row["bet"] for row in rows]
    state = rounds.replay(load_rules(first["rules"]), keys, bets, first["moves"])
    if state.is_over != bool(first["result"]):
        yield f"its moves {'end' if state.is_over else 'do not end'} it, unlike its record"
        return
    seen = view(state)
    if state.is_over:
        yield from differences(dump_result(seen), json.loads(first["result"]))
    elif not first["timed"]:
        yield "it is open, but would never time out"
    for row, seat in zip(rows, seen.seats, strict=True):
        paid, net = (seat.payout, seat.net) if state.is_over else (None, None)
        replayed = {"staked": seat.stake, "paid": paid, "net": net}
        if row["bankroll_id"] is not None:  # an erased player's ledger went with them
            yield from differences(replayed, row, f"seat {row['place'] + 1}, cents")
