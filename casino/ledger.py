"""An admin's changes to one bankroll, and the ledger that names who made each."""

from dataclasses import dataclass

from blackjack.money import MAX_AMOUNT
from casino import Refusal, entry
from casino.play import moves
from casino.settings import read_within
from db import ledger, rounds
from db.bankrolls import Bankroll
from db.casinos import Settings
from db.ledger import Entry, Kind
from db.tx import Tx

MAX_REASON = 200


@dataclass(frozen=True, slots=True)
class Order:
    guild_id: int
    admin: ledger.Admin
    user_id: int
    name: str
    amount: str | None
    reason: str | None = None


@dataclass(frozen=True, slots=True)
class Change:
    name: str
    amount: int
    balance: int
    on_table: int
    settings: Settings


class OverCeiling(Refusal):
    user_id: int
    ceiling: int
    currency: str


def give(tx: Tx, order: Order) -> Change:
    settings, bankroll = _target(tx, order)
    amount = _amount(order, settings, least=1)
    if bankroll.balance + amount > MAX_AMOUNT:
        raise OverCeiling(order.user_id, MAX_AMOUNT, settings.currency)
    return _post(tx, Kind.GIVE, order, settings, bankroll, amount)


class TooLittleToTake(Refusal):
    balance: int
    on_table: int
    currency: str


def take(tx: Tx, order: Order) -> Change:
    settings, bankroll = _target(tx, order)
    everything = (order.amount or "").strip().lower() == "all"
    amount = bankroll.balance if everything else _amount(order, settings, least=1)
    if amount > bankroll.balance:
        staked = rounds.on_table(tx, bankroll.id)
        raise TooLittleToTake(bankroll.balance, staked, settings.currency)
    return _post(tx, Kind.TAKE, order, settings, bankroll, -amount)


def reset(tx: Tx, order: Order) -> Change:
    moves.settle_open(tx, order.guild_id, {order.user_id})
    settings, bankroll = _target(tx, order)
    balance = _amount(order, settings, least=0) if order.amount else settings.starting_bankroll
    return _post(tx, Kind.RESET, order, settings, bankroll, balance - bankroll.balance)


def _target(tx: Tx, order: Order) -> tuple[Settings, Bankroll]:
    casino = entry.server_casino(tx, order.guild_id)
    return casino.settings, entry.bankroll_of(tx, casino, order.user_id, order.name)


def _amount(order: Order, settings: Settings, *, least: int) -> int:
    return read_within("amount", order.amount or "", least, MAX_AMOUNT, settings.currency)


def _post(
    tx: Tx, kind: Kind, order: Order, settings: Settings, bankroll: Bankroll, amount: int
) -> Change:
    ledger.post(tx, kind, bankroll.id, amount, admin=order.admin, reason=order.reason)
    tx.announce(f"An admin used {kind} on bankroll {bankroll.id}.")
    return Change(
        order.name, amount, bankroll.balance + amount, rounds.on_table(tx, bankroll.id), settings
    )


@dataclass(frozen=True, slots=True)
class LedgerPage:
    entries: tuple[Entry, ...]
    more: bool
    settings: Settings


def ledger_page(tx: Tx, guild_id: int, only: ledger.Filter, page: int, size: int) -> LedgerPage:
    settings = entry.server_casino(tx, guild_id).settings
    entries = ledger.entries(tx, guild_id, only, size + 1, page * size)
    return LedgerPage(tuple(entries[:size]), len(entries) > size, settings)
