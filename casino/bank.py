"""Other bots' payments into and out of a bankroll, each made once.

A ban or a break stops play and not payments, or the other bot's wages and refunds would be lost.
"""

from dataclasses import dataclass
from typing import NamedTuple

from blackjack.bank import BankError, Cause, KeyReused, Overdraft
from blackjack.money import MAX_AMOUNT, decimal
from casino import entry
from casino.ledger import MAX_REASON
from db import balances, ledger, payments
from db.balances import Ranked
from db.tx import Tx

MAX_KEY = 255


@dataclass(frozen=True, slots=True)
class Payment:
    guild_id: int
    user_id: int
    cents: int
    key: str
    reason: str | None
    sets_balance: bool = False
    """With this, `cents` is the new balance and not the change."""

    def __post_init__(self) -> None:
        _require_id(self.user_id)
        if type(self.cents) is not int:
            raise BankError(Cause.NOT_CENTS)
        if abs(self.cents) > MAX_AMOUNT:
            raise BankError(Cause.TOO_LARGE)
        if not (isinstance(self.key, str) and 1 <= len(self.key) <= MAX_KEY):
            raise BankError(Cause.BAD_KEY.format(most=MAX_KEY))
        if self.reason is not None and not _is_reason(self.reason):
            raise BankError(Cause.BAD_REASON.format(most=MAX_REASON))


def _require_id(given: object) -> None:
    if type(given) is not int or not 0 < given < 2**63:
        raise BankError(Cause.BAD_ID)


def _is_reason(given: object) -> bool:
    """Half of a surrogate pair, which JSON can carry, is not text and could not be stored."""
    is_short_text = isinstance(given, str) and len(given) <= MAX_REASON
    return is_short_text and not any("\ud800" <= char <= "\udfff" for char in str(given))


def balance(tx: Tx, guild_id: int, user_id: int) -> int:
    _require_id(user_id)
    return entry.balance_of(tx, entry.server_casino(tx, guild_id), user_id)


def ranked(tx: Tx, guild_id: int, user_id: int) -> Ranked:
    cents = balance(tx, guild_id, user_id)
    return Ranked(balances.rank_of(tx, guild_id, user_id, cents), user_id, cents)


def richest(tx: Tx, guild_id: int, limit: int, skip: int) -> tuple[list[Ranked], int]:
    """Returns a page of the server's bankrolls, and how many it has in all."""
    entry.server_casino(tx, guild_id)
    return balances.richest(tx, guild_id, limit, skip), balances.count(tx, guild_id)


class Paid(NamedTuple):
    """Holds the balance after a payment and its reason, as they were when it was first made."""

    balance: int
    reason: str | None


def pay(tx: Tx, payment: Payment) -> Paid:
    guild_id, cents, sets_balance = payment.guild_id, payment.cents, payment.sets_balance
    if made := payments.find(tx, guild_id, payment.key):
        return _answer_again(tx, payment, made)
    bankroll = entry.bankroll_of(tx, entry.server_casino(tx, guild_id), payment.user_id, name="")
    after = cents if sets_balance else bankroll.balance + cents
    if after < 0:
        raise Overdraft(bankroll.balance)
    if after > max(MAX_AMOUNT, bankroll.balance):  # winnings may have taken it past already
        raise BankError(Cause.TOO_LARGE)
    change = after - bankroll.balance
    entry_id = ledger.post(tx, ledger.Kind.PAYMENT, bankroll.id, change, reason=payment.reason)
    payments.add(tx, guild_id, payment.key, cents, entry_id, sets_balance=sets_balance)
    tx.announce(f"Another bot changed bankroll {bankroll.id} by {decimal(change)}.")
    return Paid(after, payment.reason)


def _answer_again(tx: Tx, payment: Payment, made: payments.Made) -> Paid:
    if (made.cents, made.sets_balance) != (payment.cents, payment.sets_balance):
        raise KeyReused(Cause.OTHER_AMOUNT)
    if made.user_id is None:  # the first answer was erased with the player
        return Paid(balance(tx, payment.guild_id, payment.user_id), payment.reason)
    if made.user_id != payment.user_id:
        raise KeyReused(Cause.OTHER_USER)
    return Paid(made.balance, made.reason)
