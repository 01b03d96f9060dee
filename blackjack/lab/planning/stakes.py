"""A player's money and the table's limits, in cents, and the bets that fit both."""

import math
from dataclasses import dataclass, replace

from blackjack.bets import BetRange
from blackjack.errors import BlackjackError
from blackjack.lab.counting.counts import FLAT, Counting, Ramp
from blackjack.lab.counting.options import read_percent
from blackjack.lab.simulation.betting import SYSTEMS, System
from blackjack.money import (
    DOLLAR,
    MAX_AMOUNT,
    MIN_BET,
    STARTING_BANKROLL,
    money,
    read_amount,
    read_count,
)

USUAL_RISK = 0.05
USUAL_ROUNDS_PER_HOUR = 100
_USUAL_BET, _USUAL_CHIP = 10 * DOLLAR, 5 * DOLLAR
_BETS_TO_THE_LIMIT = 50
_MOST_HOURS, _MOST_ROUNDS_PER_HOUR = 10_000, 1_000

Given = str | float | None


@dataclass(frozen=True)
class Stakes:
    """Whatever is None was not given."""

    bankroll: int | None = None
    bet: int | None = None
    """One unit."""
    risk: float | None = None
    table_min: int | None = None
    table_max: int | None = None
    chip: int | None = None
    hours: float | None = None
    rounds_per_hour: int | None = None
    system: System | None = None

    @property
    def wanted_risk(self) -> float:
        return self.risk or USUAL_RISK

    @property
    def pace(self) -> int:
        return self.rounds_per_hour or USUAL_ROUNDS_PER_HOUR

    @property
    def step(self) -> int:
        """Every bet that the lab chooses is a multiple of this."""
        return self.chip or math.gcd(_USUAL_CHIP, self.table_min or DOLLAR)

    def smallest_unit(self, ramp: Ramp) -> int:
        """Returns the unit that was given, or else the smallest that the table takes."""
        steps = -(-(self.table_min or MIN_BET) // (ramp.smallest * self.step))
        return self.bet or steps * self.step

    def most_units(self, ramp: Ramp) -> int:
        """Returns how many of the smallest unit the table takes on one hand."""
        return (self.table_max or MAX_AMOUNT) // self.smallest_unit(ramp)

    def unit(self, ramp: Ramp, largest_safe: float) -> int:
        """Returns the unit that was given, or else the largest that can be placed and is safe."""
        most = min(int(largest_safe), (self.table_max or MAX_AMOUNT) // ramp.largest)
        return self.bet or max(most - most % self.step, self.smallest_unit(ramp))


def read_stakes(
    counting: Counting | None,
    *,
    has_spread: bool = False,
    wants_runs: bool = False,
    bankroll: Given = None,
    bet: Given = None,
    risk: Given = None,
    table_min: Given = None,
    table_max: Given = None,
    chip: Given = None,
    hours: Given = None,
    rounds_per_hour: Given = None,
    system: str | None = None,
) -> Stakes | None:
    """Reads amounts in dollars. Returns None where nothing is asked about money."""
    ramp = counting.ramp if counting else FLAT
    if system and (has_spread or ramp != FLAT):
        raise BlackjackError("--system chooses the bet, so it cannot go with --bets or --spread.")
    start = read_money(bankroll, "--bankroll")
    if system or (not counting and (bet or wants_runs)):
        start = start or STARTING_BANKROLL
    stakes = Stakes(
        start,
        None if bet is None else BetRange(start or MAX_AMOUNT).read(_as_text(bet)),
        _risk(risk),
        read_money(table_min, "--table-min"),
        read_money(table_max, "--table-max"),
        read_money(chip, "--chip", least=1),
        _hours(hours),
        None
        if rounds_per_hour is None
        else read_count(str(rounds_per_hour), "rounds an hour", _MOST_ROUNDS_PER_HOUR),
    )
    if stakes == Stakes():
        return None
    if system or not counting:  # there is no ramp to find a unit for
        usual = min(_USUAL_BET, start or _USUAL_BET)
        stakes = replace(stakes, bet=stakes.bet or stakes.unit(FLAT, 0 if table_min else usual))
    _require_a_bet_to_place(stakes, ramp)
    return replace(stakes, system=_system(system, stakes)) if system else stakes


def read_money(given: Given, flag: str, least: int = MIN_BET) -> int | None:
    if given is None:
        return None
    limits = f"{flag} is from {money(least)} to {money(MAX_AMOUNT)}."
    try:
        amount = read_amount(_as_text(given))
    except BlackjackError as error:
        raise BlackjackError(f"{error} {limits}") from None
    if not least <= amount <= MAX_AMOUNT:
        raise BlackjackError(limits)
    return amount


def _as_text(amount: str | float) -> str:
    return f"{amount:.2f}" if isinstance(amount, float) else str(amount)


def _require_a_bet_to_place(stakes: Stakes, ramp: Ramp) -> None:
    unit = stakes.smallest_unit(ramp)
    least = unit * ramp.smallest
    if stakes.table_min and least < stakes.table_min:
        raise BlackjackError(
            f"A bet of {money(least)} is below the table's smallest, {money(stakes.table_min)}."
        )
    if stakes.table_max and stakes.table_max < least:
        raise BlackjackError(
            f"The table's largest bet is below the smallest bet: "
            f"{money(stakes.table_max)} is less than {money(least)}."
        )
    if stakes.chip and unit % stakes.chip:
        raise BlackjackError(f"Chips of {money(stakes.chip)} do not make a bet of {money(unit)}.")
    if stakes.bankroll and stakes.bankroll < least:
        raise BlackjackError(
            f"{money(stakes.bankroll)} is too small for this table: "
            f"it does not cover one bet of {money(least)}."
        )


def _risk(given: Given) -> float | None:
    percent = None if given is None else read_percent(given, "risk")
    if percent is not None and not 0 < percent < 100:
        raise BlackjackError("--risk is above 0% and below 100%, such as 5%.")
    return percent and percent / 100


def _hours(given: Given) -> float | None:
    if given is None:
        return None
    try:
        hours = read_amount(_as_text(given)) / DOLLAR  # hours are typed as dollars are
    except BlackjackError:
        hours = 0
    if not 0 < hours <= _MOST_HOURS:
        raise BlackjackError(f"--hours is a number above 0 and up to {_MOST_HOURS:,}, such as 2.5.")
    return hours


def _system(name: str, stakes: Stakes) -> System:
    if name.lower() not in SYSTEMS:
        raise BlackjackError(f"There is no system {name!r}. Choose {' or '.join(SYSTEMS)}.")
    return System(name.lower(), stakes.table_max or _BETS_TO_THE_LIMIT * stakes.smallest_unit(FLAT))
