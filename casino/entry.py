"""The way into a casino: who is calling, their bankroll, and whether they may bet from it."""

from dataclasses import dataclass

from blackjack.bets import BetRange
from blackjack.errors import AmountError
from casino import Refusal
from db import bankrolls, bans, casinos, ledger, limits, names, records
from db.bankrolls import Bankroll
from db.casinos import PERSONAL, Casino
from db.limits import Hold
from db.live import Message
from db.records import RecordKey
from db.tx import DAY, Tx


@dataclass(frozen=True, slots=True)
class Caller:
    """Who is asking, and where."""

    guild_id: int
    user_id: int
    name: str
    channels: tuple[int, ...]
    """The channel, with its parent if it is a thread."""
    message: Message
    avatar: str = ""


class UnknownControl(Refusal): ...


class CannotAfford(Refusal):
    cost: int
    balance: int
    currency: str


class OutOfMoney(Refusal): ...


class CasinoClosed(Refusal): ...


def casino_of(tx: Tx, guild_id: int) -> Casino:
    """Returns the casino, or refuses while a new season or an import is only half applied."""
    if (casino := casinos.load_if_open(tx, guild_id)) is None:
        raise CasinoClosed
    return casino


class ServersOnly(Refusal): ...


def server_casino(tx: Tx, guild_id: int) -> Casino:
    if guild_id == PERSONAL:
        raise ServersOnly
    return casino_of(tx, guild_id)


def enter(tx: Tx, caller: Caller) -> tuple[Casino, Bankroll]:
    casino = casino_of(tx, caller.guild_id)
    bankroll = bankroll_of(tx, casino, caller.user_id, caller.name)
    if bankroll.avatar != caller.avatar:
        names.save(tx, casino.guild_id, caller.user_id, caller.name, caller.avatar)
        return casino, bankrolls.by_id(tx, bankroll.id)
    return casino, bankroll


def bankroll_of(tx: Tx, casino: Casino, user_id: int, name: str) -> Bankroll:
    """Returns the player's bankroll under their current name, and opens one if they are new."""
    bankroll = bankrolls.find(tx, casino.guild_id, user_id)
    if bankroll is None:
        return _open(tx, casino, user_id, name)
    if name and bankroll.name != name:
        names.save(tx, casino.guild_id, user_id, name)
        return bankrolls.by_id(tx, bankroll.id)
    return bankroll


def _open(tx: Tx, casino: Casino, user_id: int, name: str) -> Bankroll:
    """Opens a bankroll. Limits that were held over from a deleted one still apply to it."""
    bankroll_id = bankrolls.add(tx, casino.guild_id, user_id, name)
    hold = limits.hold_of(tx, casino.guild_id, user_id)
    ranked = not hold or hold.unranked_season != casino.season
    records.start(tx, record_key(casino, bankroll_id), 0, ranked=ranked)
    ledger.post(tx, ledger.Kind.START, bankroll_id, _opening_balance(tx, casino, hold))
    if hold:
        bankrolls.change(
            tx,
            bankroll_id,
            bonus_day=hold.bonus_day or 0,
            played_day=hold.played_day or 0,
            played=hold.played or 0,
        )
    return bankrolls.by_id(tx, bankroll_id)


def _opening_balance(tx: Tx, casino: Casino, hold: Hold | None) -> int:
    latest = tx.now + casino.settings.restart_seconds + DAY  # or a wrong clock wrote it
    if hold and hold.balance is not None and tx.now < (hold.balance_until or 0) <= latest:
        return hold.balance
    return casino.settings.starting_bankroll


def balance_of(tx: Tx, casino: Casino, user_id: int) -> int:
    """Returns what the player has, or would start with. Looking opens no bankroll."""
    if bankroll := bankrolls.find(tx, casino.guild_id, user_id):
        return bankroll.balance
    return _opening_balance(tx, casino, limits.hold_of(tx, casino.guild_id, user_id))


def record_key(casino: Casino, bankroll_id: int) -> RecordKey:
    return RecordKey(casino.guild_id, casino.season, bankroll_id)


class WrongChannel(Refusal):
    allowed: tuple[int, ...]


def require_channel(casino: Casino, caller: Caller) -> None:
    allowed = casino.settings.channels
    if allowed and not set(allowed) & set(caller.channels):
        raise WrongChannel(allowed)


class HandOpen(Refusal): ...


class DailyLimit(Refusal):
    hands: int
    until: float


def require_free_to_play(
    tx: Tx, casino: Casino, bankroll: Bankroll, after_round: int | None = None
) -> None:
    if bankroll.open_round not in (None, after_round):
        raise HandOpen
    require_no_ban_or_break(tx, bankroll)
    limit = casino.settings.daily_hands
    if limit and bankroll.played_on(casino.today(tx.now)) >= limit:
        raise DailyLimit(limit, casino.next_midnight(tx.now))


class OnBreak(Refusal):
    until: float


def require_no_ban_or_break(tx: Tx, bankroll: Bankroll) -> None:
    require_not_banned(tx, bankroll)
    if bankroll.break_until and bankroll.break_until > tx.now:
        raise OnBreak(bankroll.break_until)


class Banned(Refusal):
    reason: str


def require_not_banned(tx: Tx, bankroll: Bankroll) -> None:
    if bankroll.is_banned:
        raise Banned(bans.find(tx, bankroll.guild_id, bankroll.user_id) or "")


class BadBet(Refusal):
    error: AmountError
    bets: BetRange


def read_bet(bets: BetRange, bet: str | int) -> int:
    try:
        return bets.read(bet)
    except AmountError as error:
        raise BadBet(error, bets) from None
