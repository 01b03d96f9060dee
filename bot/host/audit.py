"""Checks every balance against the ledger and every round against its replay."""

import json
from collections.abc import Iterator

from blackjack.errors import BlackjackError
from blackjack.money import decimal
from blackjack.receipt import differences
from blackjack.rules import load_rules
from blackjack.view import dump_result, view
from casino.play import rounds
from db import checks, payments
from db.tx import Row, Tx, label


def problems(tx: Tx) -> Iterator[str]:
    for verdict in checks.damage(tx):
        yield f"The file is damaged: {verdict}."
    for table, row, parent, _ in checks.orphans(tx):
        yield f"Row {row} of {table} belongs to a missing row of {parent}."
    yield from _balances(tx)
    for seats in checks.every_round(tx):
        try:
            faults = list(_round(seats))
        except (BlackjackError, ValueError, KeyError, TypeError) as error:
            faults = [f"it cannot be replayed ({error})"]
        yield from (f"Round {label(seats[0]['id'])}: {problem}." for problem in faults)


def _balances(tx: Tx) -> Iterator[str]:
    for user_id, guild_id, balance, summed in checks.balances_off_their_ledger(tx):
        yield (
            f"User {user_id} in server {guild_id} has {decimal(balance)}, "
            f"but their ledger adds up to {decimal(summed)}."
        )
    for entry, bankroll_id in checks.entries_out_of_step(tx):
        yield f"Ledger entry {entry} of bankroll {bankroll_id} does not follow the one before."
    for bankroll_id, recorded, played in checks.records_off_their_hands(tx):
        yield f"Bankroll {bankroll_id} has a net of {recorded} cents on record, not {played}."
    for (entry,) in checks.entries_without_a_seat(tx):
        yield f"Ledger entry {entry} is for a round that its player did not play."
    for entry in payments.entries_off_their_keys(tx):
        yield f"Ledger entry {entry} differs from the payment that another bot asked for."
    for entrant, tournament in checks.entrants_off_their_ledgers(tx):
        yield f"Entrant {entrant} of tournament {label(tournament)} differs from the ledgers."
    for (tournament,) in checks.pots_not_paid_in_full(tx):
        yield f"The prizes of tournament {label(tournament)} do not add up to its pot."
    for (entry,) in checks.gifts_out_of_balance(tx):
        yield f"Ledger entry {entry} is for a gift whose two sides do not match."
    for (claim,) in checks.purchases_off_the_ledger(tx):
        yield f"Claim {label(claim)} to a role was not charged once, or would never be granted."


def _round(rows: list[Row]) -> Iterator[str]:
    first = rows[0]
    keys, bets = [row["hand_key"] for row in rows], [row["bet"] for row in rows]
    state = rounds.replay(load_rules(first["rules"]), keys, bets, first["moves"].split())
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
