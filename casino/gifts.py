"""Members' gifts to each other.

A gift is at least the smallest bet, and comes only from what is above the starting bankroll. The
limit on receiving bounds what any number of other accounts can pass to one player.
"""

from dataclasses import dataclass

from blackjack.bets import BetRange
from blackjack.errors import AmountError
from blackjack.money import MAX_AMOUNT, decimal
from casino import Refusal, entry
from casino.entry import Caller
from db import bankrolls, bans, gifts, ledger, limits
from db.casinos import Casino, Settings
from db.gifts import Totals
from db.tx import Tx


@dataclass(frozen=True, slots=True)
class Allowance:
    """Says what the caller may give to one member now."""

    to_id: int
    to_name: str
    balance: int
    amounts: BetRange
    """`half` and `all` are shares of the most that may be given."""
    settings: Settings


class GiftsOff(Refusal): ...


class GiftToSelf(Refusal): ...


class CannotReceive(Refusal):
    """It does not say why, since a ban or a break is not the giver's business."""


class NothingToSpare(Refusal):
    needed: int
    balance: int
    currency: str


class GivenEnough(Refusal):
    until: float


class ReceivedEnough(Refusal):
    until: float


def allowance(tx: Tx, caller: Caller, to_id: int) -> Allowance:
    casino = entry.server_casino(tx, caller.guild_id)
    _require_allowed(tx, casino, caller.user_id, to_id)
    settings, today, tomorrow = casino.settings, casino.today(tx.now), casino.next_midnight(tx.now)
    least, balance = settings.min_bet, entry.balance_of(tx, casino, caller.user_id)
    spare = balance - settings.starting_bankroll
    to_give = settings.gift_limit - gifts.totals(tx, casino.guild_id, caller.user_id, today).given
    to_receive = settings.gift_limit - gifts.totals(tx, casino.guild_id, to_id, today).received
    room = MAX_AMOUNT - entry.balance_of(tx, casino, to_id)
    if to_give < least:
        raise GivenEnough(tomorrow)
    if spare < least:
        raise NothingToSpare(settings.starting_bankroll + least, balance, settings.currency)
    if to_receive < least:
        raise ReceivedEnough(tomorrow)
    if room < least:
        raise CannotReceive
    receiver = bankrolls.find(tx, casino.guild_id, to_id)
    most = min(spare, to_give, to_receive, room)
    amounts = BetRange(most, least, most, settings.currency)
    return Allowance(to_id, receiver.name if receiver else "", balance, amounts, settings)


def _require_allowed(tx: Tx, casino: Casino, from_id: int, to_id: int) -> None:
    if not casino.settings.gift_limit:
        raise GiftsOff
    if from_id == to_id:
        raise GiftToSelf
    if (reason := bans.find(tx, casino.guild_id, from_id)) is not None:
        raise entry.Banned(reason)
    if until := limits.break_until(tx, from_id):
        raise entry.OnBreak(until)
    if bans.find(tx, casino.guild_id, to_id) is not None or limits.break_until(tx, to_id):
        raise CannotReceive


@dataclass(frozen=True, slots=True)
class Gift:
    allowed: Allowance
    cents: int

    @property
    def left(self) -> int:
        return self.allowed.balance - self.cents


class BadGift(Refusal):
    error: AmountError
    amounts: BetRange


def preview(tx: Tx, caller: Caller, to_id: int, amount: str | int) -> Gift:
    """Checks a gift, given as it was typed or in cents, and moves nothing."""
    allowed = allowance(tx, caller, to_id)
    try:
        return Gift(allowed, allowed.amounts.read(amount))
    except AmountError as error:
        raise BadGift(error, allowed.amounts) from None


def give(tx: Tx, caller: Caller, to_id: int, cents: int) -> Gift:
    """Moves the chips. The message that asked is the gift's id, which the ledger takes once."""
    gift = preview(tx, caller, to_id, cents)
    casino, giver = entry.enter(tx, caller)
    receiver, today = entry.bankroll_of(tx, casino, to_id, name=""), casino.today(tx.now)
    for bankroll, change in ((giver, -cents), (receiver, cents)):
        ledger.post(tx, ledger.Kind.GIFT, bankroll.id, change, event_id=caller.message.message_id)
    gifts.count(tx, casino.guild_id, caller.user_id, today, Totals(given=cents))
    gifts.count(tx, casino.guild_id, to_id, today, Totals(received=cents))
    tx.announce(f"Bankroll {giver.id} gave {decimal(cents)} to bankroll {receiver.id}.")
    return gift
