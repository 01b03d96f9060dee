"""A player's own bankroll, preferences and breaks."""

from dataclasses import dataclass

from blackjack.rules import Rules
from casino import Refusal, entry
from casino.entry import Caller
from casino.play import solo
from casino.scenes import OwedRestart
from db import bankrolls, ledger, limits, roles, rounds, tournaments
from db.casinos import PERSONAL, Settings
from db.tx import DAY, Tx

MAX_BREAK_HOURS = 24 * 365


@dataclass(frozen=True, slots=True)
class Balance:
    balance: int
    on_table: int
    settings: Settings


def balance(tx: Tx, guild_id: int, user_id: int) -> Balance:
    casino, bankroll = entry.casino_of(tx, guild_id), bankrolls.find(tx, guild_id, user_id)
    staked = rounds.on_table(tx, bankroll.id) if bankroll else 0
    return Balance(entry.balance_of(tx, casino, user_id), staked, casino.settings)


def rules_for(tx: Tx, caller: Caller) -> tuple[Rules, Settings]:
    casino = entry.casino_of(tx, caller.guild_id)
    bankroll = bankrolls.find(tx, caller.guild_id, caller.user_id)
    return bankroll.rules_in(casino) if bankroll else casino.rules, casino.settings


@dataclass(frozen=True, slots=True)
class Offers:
    """Says which of the optional features a player can use in this place."""

    is_server: bool
    has_tournament: bool
    has_shop: bool


def offers(tx: Tx, guild_id: int) -> Offers:
    return Offers(
        is_server=guild_id != PERSONAL,
        has_tournament=tournaments.latest(tx, guild_id) is not None,
        has_shop=bool(roles.rewards(tx, guild_id)),
    )


class AdminsSetRules(Refusal): ...


def choose_preset(tx: Tx, caller: Caller, preset: str) -> None:
    if caller.guild_id != PERSONAL:
        raise AdminsSetRules
    Rules.preset(preset)  # raises for an unknown name
    _, bankroll = entry.enter(tx, caller)
    bankrolls.change(tx, bankroll.id, preset=preset)


def set_coached(tx: Tx, caller: Caller, coached: bool) -> None:
    _, bankroll = entry.enter(tx, caller)
    bankrolls.change(tx, bankroll.id, coached=coached)


@dataclass(frozen=True, slots=True)
class Bonus:
    user_id: int
    amount: int
    streak: int
    """This counts the days in a row, and is 0 where the server has streaks off."""
    after: Balance
    owed_restart: OwedRestart | None


class NoDailyBonus(Refusal): ...


class BonusTaken(Refusal):
    until: float


def claim_daily(tx: Tx, caller: Caller) -> Bonus:
    casino, bankroll = entry.enter(tx, caller)
    entry.require_not_banned(tx, bankroll)
    if not casino.settings.daily_bonus:
        raise NoDailyBonus
    today = casino.today(tx.now)
    if bankroll.took_bonus_on(today):
        raise BonusTaken(casino.next_midnight(tx.now) + (bankroll.bonus_day - today) * DAY)
    streak = bankroll.bonus_streak + 1 if bankroll.bonus_day == today - 1 else 1
    bankrolls.change(tx, bankroll.id, bonus_day=today, bonus_streak=streak)
    counted = streak if casino.settings.daily_streak else 0
    percent = min(100 + 10 * max(counted - 1, 0), 200)
    amount = casino.settings.daily_bonus * percent // 100
    ledger.post(tx, ledger.Kind.DAILY, bankroll.id, amount)
    after = balance(tx, caller.guild_id, caller.user_id)
    return Bonus(caller.user_id, amount, counted, after, solo.owed_restart(tx, casino, bankroll))


def take_break(tx: Tx, user_id: int, hours: int) -> float:
    """Returns when the break ends."""
    return limits.extend_break(tx, user_id, tx.now + 3600 * min(hours, MAX_BREAK_HOURS))
