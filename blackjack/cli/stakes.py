"""The money questions that `blackjack simulate` can be asked."""

from dataclasses import dataclass

from blackjack.bets import BetRange
from blackjack.errors import BlackjackError
from blackjack.lab.counting.counts import FLAT, Counting
from blackjack.lab.counting.options import read_percent
from blackjack.lab.simulation.betting import SYSTEMS, System
from blackjack.money import MAX_AMOUNT, MIN_BET, STARTING_BANKROLL, money, read_amount

_BETS_TO_THE_LIMIT = 50

OptionText = str | None


@dataclass(frozen=True)
class Stakes:
    unit: int
    bankroll: int | None
    """The starting bankroll in cents, or None where no bankroll runs are wanted."""
    risk: float | None
    system: System | None
    finds_unit: bool = False
    """Whether the unit is to be the largest that keeps the bankroll within the risk."""


def read_stakes(
    counting: Counting | None,
    *,
    bankroll: OptionText,
    bet: OptionText,
    risk: OptionText,
    system: OptionText,
    limit: OptionText,
    has_plot: bool,
    has_spread: bool,
) -> Stakes:
    has_runs = bankroll or system or ((bet or has_plot) and not counting)
    start = _amount(bankroll, "--bankroll") if bankroll else STARTING_BANKROLL
    usual = MIN_BET if counting and not system else min(start, 10 * MIN_BET)
    unit = BetRange(start if has_runs else MAX_AMOUNT).read(bet or usual)
    if system and counting and (has_spread or counting.ramp != FLAT):
        raise BlackjackError("--system chooses the bet, so it cannot go with --bets or --spread.")
    return Stakes(
        unit,
        start if has_runs else None,
        _risk(risk),
        _system(system, limit, unit),
        finds_unit=bool(has_spread and bankroll and risk and not bet),
    )


def _amount(text: str, flag: str) -> int:
    limits = f"{flag} is from {money(MIN_BET)} to {money(MAX_AMOUNT)}."
    try:
        amount = read_amount(text)
    except BlackjackError as error:
        raise BlackjackError(f"{error} {limits}") from None
    if not MIN_BET <= amount <= MAX_AMOUNT:
        raise BlackjackError(limits)
    return amount


def _risk(text: OptionText) -> float | None:
    percent = None if text is None else read_percent(text, "risk")
    if percent is not None and not 0 < percent < 100:
        raise BlackjackError("--risk is above 0% and below 100%, such as 5%.")
    return percent and percent / 100


def _system(name: OptionText, limit: OptionText, bet: int) -> System | None:
    if not name:
        if limit:
            raise BlackjackError("--limit goes with --system.")
        return None
    if name.lower() not in SYSTEMS:
        raise BlackjackError(f"There is no system {name!r}. Choose {' or '.join(SYSTEMS)}.")
    largest = _amount(limit, "--limit") if limit else _BETS_TO_THE_LIMIT * bet
    if largest < bet:
        raise BlackjackError(f"--limit is below the bet of {money(bet)}.")
    return System(name.lower(), largest)
