"""Exports and imports a server's balances."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from heapq import nlargest
from typing import NamedTuple

from blackjack.money import MAX_AMOUNT
from casino import entry
from casino.ledger import OverCeiling
from casino.play import moves
from db import bankrolls, ledger, names, notes, records, rounds, steps
from db.casinos import Casino
from db.tx import Tx

STEP = "import"
_CHANGES_SHOWN = 5


class Holding(NamedTuple):
    user_id: int
    balance: int
    name: str = ""
    """An export shows this. An import stores none, since Discord knows the true one."""


def export(tx: Tx, guild_id: int) -> Iterator[Holding]:
    """A balance includes what is on the table."""
    entry.casino_of(tx, guild_id)
    for bankroll in bankrolls.of_server(tx, guild_id):
        balance = bankroll.balance + rounds.on_table(tx, bankroll.id)
        yield Holding(bankroll.user_id, balance, bankroll.name)


@dataclass(frozen=True, slots=True)
class Order:
    """An import that has been read and not yet applied."""

    guild_id: int
    holdings: Sequence[Holding]
    add: bool = False
    """For a new player, this adds to the starting bankroll."""
    clamp: bool = False
    digests: Sequence[str] = ()
    """There is one for each file, by which a later import recognises it."""


class BalanceChange(NamedTuple):
    user_id: int
    name: str
    before: int
    after: int


@dataclass(frozen=True, slots=True)
class Preview:
    players: int
    new_players: int
    change: int
    largest: Sequence[BalanceChange]
    has_open_hands: bool
    imported_at: float | None


def preview(tx: Tx, order: Order) -> Preview:
    """Says what an import would change. A stake on the table counts as part of its balance."""
    casino, changes, new_players, stakes = entry.casino_of(tx, order.guild_id), [], 0, 0
    _require_room(tx, casino, order)
    for user_id, amount, _ in order.holdings:
        bankroll = bankrolls.find(tx, order.guild_id, user_id)
        stake = rounds.on_table(tx, bankroll.id) if bankroll else 0
        before = stake + entry.balance_of(tx, casino, user_id)
        after = min(amount + before if order.add else amount, MAX_AMOUNT)
        new_players, stakes = new_players + (not bankroll), stakes + stake
        if after != before:
            name = bankroll.name if bankroll else ""
            changes.append(BalanceChange(user_id, name, before, after))
    return Preview(
        len(order.holdings),
        new_players,
        sum(change.after - change.before for change in changes),
        nlargest(_CHANGES_SHOWN, changes, lambda change: abs(change.after - change.before)),
        stakes > 0,
        imported_at(tx, order),
    )


def imported_at(tx: Tx, order: Order) -> float | None:
    """Returns when one of these files was last imported into this server, if ever."""
    times = (notes.read(tx, note) for note in _notes(order))
    return max(map(float, filter(None, times)), default=None)


def _notes(order: Order) -> list[str]:
    return [f"import:{order.guild_id}:{digest}" for digest in order.digests]


@dataclass(frozen=True, slots=True)
class Import:
    guild_id: int
    players: int
    settled: int
    is_new_server: bool
    after_entry: int


def load(tx: Tx, order: Order, admin: ledger.Admin | None = None) -> Import:
    """Settles the players' open hands, and saves the import as the steps of a rollout."""
    guild_id, holdings = order.guild_id, order.holdings
    casino = entry.casino_of(tx, guild_id)
    settled = moves.settle_open(tx, guild_id, {holding.user_id for holding in holdings})
    _require_room(tx, casino, order)
    how = {"add": order.add, "clamp": order.clamp, "admin": admin}
    steps.add(tx, guild_id, STEP, ({"holdings": some, **how} for some in steps.split(holdings)))
    for note in _notes(order):
        notes.write(tx, note, str(tx.now))
    is_new = not bankrolls.any_in(tx, guild_id)
    return Import(guild_id, len(holdings), settled, is_new, ledger.last_entry(tx))


def _require_room(tx: Tx, casino: Casino, order: Order) -> None:
    if order.clamp or not order.add:
        return
    richest = max(bankrolls.largest(tx, casino.guild_id), casino.settings.starting_bankroll)
    for user_id, amount, _ in order.holdings:
        if amount + richest > MAX_AMOUNT < amount + entry.balance_of(tx, casino, user_id):
            raise OverCeiling(user_id, MAX_AMOUNT, casino.settings.currency)


def set_balances(
    tx: Tx,
    casino: Casino,
    holdings: Sequence[Holding],
    *,
    add: bool,
    clamp: bool,
    admin: tuple[int, str] | None = None,
) -> None:
    by = ledger.Admin(*admin) if admin else None
    for user_id, amount, _ in holdings:
        bankroll = entry.bankroll_of(tx, casino, user_id, "")
        new = amount + (bankroll.balance if add else 0)
        moved = (min(new, MAX_AMOUNT) if clamp else new) - bankroll.balance
        ledger.post(tx, ledger.Kind.IMPORT, bankroll.id, moved, admin=by)
        records.mark_imported(tx, entry.record_key(casino, bankroll.id))


def change_in_all(tx: Tx, done: Import) -> int:
    return ledger.total(tx, done.guild_id, ledger.Kind.IMPORT, done.after_entry)


def name_players(tx: Tx, guild_id: int, found: dict[int, str]) -> None:
    """Names the imported players who have not played yet."""
    for user_id, name in found.items():
        if (bankroll := bankrolls.find(tx, guild_id, user_id)) and not bankroll.name:
            names.save(tx, guild_id, user_id, name)
