"""The ready set-ups of `/casino setup`, and the one offer of them to a new server."""

from dataclasses import dataclass, replace
from enum import Enum, StrEnum, auto

from blackjack.money import decimal
from blackjack.rules import PRESETS
from casino import entry
from casino.entry import Caller
from casino.tournament import running
from db import casinos, notes, tournaments
from db.casinos import Casino
from db.tournaments import Tournament
from db.tx import Tx

_HANDS, _HOURS = 20, 7 * 24


class Setup(StrEnum):
    CLASSIC = "classic"
    CASINO = "casino"
    COMMUNITY = "community"


class Series(Enum):
    """What a set-up does about the weekly tournament."""

    STAYS_AS_IT_IS = auto()
    STARTS = auto()
    RESUMES = auto()
    STOPS = auto()
    OTHER_IN_THE_WAY = auto()
    NEEDS_THE_BOT = auto()


@dataclass(frozen=True, slots=True)
class Plan:
    before: Casino
    after: Casino
    series: Series

    @property
    def prize(self) -> int:
        return self.after.settings.starting_bankroll

    @property
    def changes_something(self) -> bool:
        moves_series = self.series in (Series.STARTS, Series.RESUMES, Series.STOPS)
        return moves_series or self.after != self.before


def plans(tx: Tx, guild_id: int, *, bot_is_member: bool) -> dict[Setup, Plan]:
    casino, current = entry.server_casino(tx, guild_id), tournaments.unfinished_in(tx, guild_id)
    return {
        setup: Plan(casino, _set_up(casino, setup), _series(setup, current, bot_is_member))
        for setup in Setup
    }


def _set_up(casino: Casino, setup: Setup) -> Casino:
    settings, is_classic = casino.settings, setup is Setup.CLASSIC
    limit = (settings.gift_limit or settings.starting_bankroll) if setup is Setup.COMMUNITY else 0
    settings = replace(settings, cards="text" if is_classic else "picture", gift_limit=limit)
    return replace(casino, rules=PRESETS["classic" if is_classic else "casino"], settings=settings)


def _series(setup: Setup, current: Tournament | None, bot_is_member: bool) -> Series:
    """An admin's own tournament is never touched."""
    repeats = current is not None and _is_communitys(current) and current.terms.weekly
    if setup is not Setup.COMMUNITY:
        return Series.STOPS if repeats else Series.STAYS_AS_IT_IS
    if repeats:
        return Series.STAYS_AS_IT_IS
    if not bot_is_member:
        return Series.NEEDS_THE_BOT
    if current is None:
        return Series.STARTS
    return Series.RESUMES if _is_communitys(current) else Series.OTHER_IN_THE_WAY


def _is_communitys(tournament: Tournament) -> bool:
    return tournament.terms.from_setup and not tournament.cancelled


def choose(tx: Tx, caller: Caller, setup: Setup, *, bot_is_member: bool) -> Plan:
    plan = plans(tx, caller.guild_id, bot_is_member=bot_is_member)[setup]
    casinos.save(tx, plan.after)
    notes.note_setup_offered(tx, caller.guild_id)
    if plan.series is Series.STARTS:
        prize = decimal(plan.prize)
        weekly = running.Proposal(_HANDS, _HOURS, prize=prize, weekly=True, from_setup=True)
        running.start(tx, caller, weekly)
    elif plan.series in (Series.RESUMES, Series.STOPS):
        current = tournaments.unfinished_in(tx, caller.guild_id)
        assert current
        running.set_weekly(tx, current, weekly=plan.series is Series.RESUMES)
    return plan


def take_offer(tx: Tx, guild_id: int) -> bool:
    """Returns True only once, and only for a server in which no admin has changed anything."""
    casino = casinos.load(tx, guild_id)
    as_chosen = replace(casino, settings=replace(casino.settings, has_prices=False))
    return as_chosen == Casino(guild_id) and notes.note_setup_offered(tx, guild_id)
