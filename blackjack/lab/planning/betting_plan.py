"""A plan to take to a table: the bets, what they win, what they risk, and how to train them."""

import math
import shlex
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from os import PathLike, fspath
from pathlib import Path
from textwrap import fill

from blackjack.errors import BlackjackError
from blackjack.lab.counting.counts import DECK, FLAT, Ramp, signed_count
from blackjack.lab.estimates import Estimate
from blackjack.lab.exact.grid import despite_underflow
from blackjack.lab.planning.stakes import Stakes
from blackjack.lab.planning.trips import Trip, trip
from blackjack.lab.results import Figures, Simulation, bankroll_for, risk_of_ruin
from blackjack.lab.simulation.bankroll_runs import MAX_RUN_HANDS
from blackjack.lab.simulation.tally import Tally
from blackjack.lab.simulation.trial import Trial
from blackjack.money import DOLLAR, MAX_AMOUNT, decimal, money
from blackjack.rules import PRESETS, RULES, Rules


@dataclass(frozen=True)
class BettingPlan(Figures):
    """Its figures are in dollars. Each is None where it was not asked for, or there is none."""

    simulation: Simulation
    trial: Trial = field(repr=False, compare=False)
    stakes: Stakes = field(repr=False)
    unit_in_cents: int = field(default=0, repr=False)
    """It is 0 where there are no figures in money."""
    trip: Trip | None = None
    warnings: tuple[str, ...] = ()
    game: str = field(default="", compare=False)

    @classmethod
    def of(
        cls,
        trial: Trial,
        tally: Tally,
        stakes: Stakes | None,
        hands: int | None,
        warnings: Sequence[str],
    ) -> "BettingPlan":
        result = trial.summary(tally)
        made = cls(result, trial, stakes or Stakes(), game=result.game)
        if stakes:
            safe = stakes.bankroll and result.unit_for(stakes.bankroll, stakes.wanted_risk)
            made = replace(made, unit_in_cents=stakes.unit(made.ramp, safe or 0))
        if stakes and (stakes.bankroll or stakes.hours):
            rounds = min(hands or MAX_RUN_HANDS, MAX_RUN_HANDS)
            rounds = max(round(stakes.hours * stakes.pace), 1) if stakes.hours else rounds
            start, unit = stakes.bankroll or MAX_AMOUNT, made.unit_in_cents
            made = replace(made, trip=trip(trial, tally, rounds, start, unit, stakes.system))
        return replace(made, warnings=(*warnings, *result.warnings, *made._money_warnings()))

    @property
    def ramp(self) -> Ramp:
        return self.trial.counting.ramp if self.trial.counting else FLAT

    @property
    def unit(self) -> float | None:
        return self.unit_in_cents / DOLLAR or None

    @property
    def bets(self) -> dict[int, float] | None:
        """The bet from each count upward. The first also holds for lower counts."""
        bets = {count: units * self.unit_in_cents / DOLLAR for count, units in self.ramp.steps}
        return bets if self.unit else None

    @property
    def win_per_hour(self) -> Estimate | None:
        return self._in_dollars(self.simulation.estimate(lambda ev, _: ev * self.stakes.pace))

    @property
    def sd_per_hour(self) -> Estimate | None:
        root = math.sqrt(self.stakes.pace)
        return self._in_dollars(self.simulation.estimate(lambda _, sd: sd * root))

    @property
    def risk_of_ruin(self) -> Estimate | None:
        """It is None under a betting system, where its formula does not hold."""
        if not self.stakes.bankroll or self.stakes.system:
            return None
        units = self.stakes.bankroll / self.unit_in_cents
        return self.simulation.estimate(lambda ev, sd: risk_of_ruin(ev, sd, units))

    @property
    def bankroll_needed(self) -> Estimate | None:
        """The bankroll that has the wanted risk of ruin at these bets."""
        if not (self.simulation.has_edge and self.unit):
            return None
        risk = self.stakes.wanted_risk
        return self._in_dollars(self.simulation.estimate(lambda ev, sd: bankroll_for(ev, sd, risk)))

    @property
    def largest_unit(self) -> Estimate | None:
        """The unit that has the wanted risk of ruin, before it is rounded to chips."""
        if not (self.simulation.has_edge and self.stakes.bankroll):
            return None
        dollars, risk = self.stakes.bankroll / DOLLAR, self.stakes.wanted_risk
        return self.simulation.estimate(lambda ev, sd: dollars / bankroll_for(ev, sd, risk))

    @property
    def command(self) -> str | None:
        """The command that trains this plan. The trainer takes only basic, and plays by name."""
        counting, plays = self.trial.counting, self.trial.given_plays
        is_named = plays is None or isinstance(plays, str | PathLike)
        if not (counting and is_named and self.simulation.strategy == "basic"):
            return None
        words = ["blackjack", "play", *_rule_flags(self.trial.rules), "--coach"]
        words += [f"--penetration={counting.penetration:g}", f"--count={counting.name}"]
        if isinstance(plays, str | PathLike):
            words.append(f"--indices={fspath(plays)}")
        words.append(f"--bets={self.ramp}")
        for flag, cents in (("--bet", self.unit_in_cents), ("--bankroll", self.stakes.bankroll)):
            if cents:
                words.append(f"{flag}={decimal(cents).removesuffix('.00')}")
        return shlex.join(words)

    def bets_in_words(self) -> dict[str, str]:
        """Returns each bet, by the counts that get it: `0 or less`, `+1`, `+2 to +3`."""
        starts, shown = [count for count, _ in self.ramp.steps], dict[str, str]()
        for (start, units), end in zip(self.ramp.steps, [*starts[1:], None], strict=True):
            if end is None:
                counts = f"{signed_count(start)} or more" if shown else "any"
            elif not shown:
                counts = f"{signed_count(end - 1)} or less"
            else:
                counts = " to ".join(map(signed_count, sorted({start, end - 1})))
            bet = money(units * self.unit_in_cents) if self.unit else str(units)
            shown[counts] = bet if units else "sit out"
        return shown

    def counting_in_words(self) -> str:
        counting, plays = self.trial.counting, len(self.trial.strategy.indices.plays)
        assert counting
        words = (
            f"Count: {counting.name}, with {counting.penetration:g}% dealt. "
            f"Play: {self.simulation.strategy}, with {plays or 'no'} index "
            f"play{'' if plays == 1 else 's'}."
        )
        first = counting.first_count(DECK * self.trial.rules.decks)
        return f"{words} The running count starts at {first}." if counting.imbalance else words

    def figures(self) -> dict[str, str]:
        """The money comes first. A counter's figures in units then only repeat it."""
        rest = self.simulation.figures()
        if self.unit and self.simulation.counts:
            rest = {name: text for name, text in rest.items() if "units" not in name.lower()}
        return self._money_figures() | self._trip_figures() | rest

    def __str__(self) -> str:
        bets = ", ".join(f"{bet} at {counts}" for counts, bet in self.bets_in_words().items())
        lines = [super().__str__(), fill(f"Bets: {bets}", 80), *self.warnings, self.command]
        return "\n".join(filter(None, lines))

    @despite_underflow
    def save(self, file: str | PathLike[str]) -> None:
        """Saves a counter's plan as one page to print: a PDF if the name says so, or else a PNG."""
        from blackjack.lab.files.plan_page import plan_page

        if not self.trial.counting:
            raise BlackjackError("The page is for a counter. Give the penetration too, such as 75.")
        path = Path(file)
        path.write_bytes(plan_page(self, "pdf" if path.suffix.lower() == ".pdf" else "png"))

    def _in_dollars(self, units: Estimate) -> Estimate | None:
        return units.times(self.unit) if self.unit else None

    def _money_figures(self) -> dict[str, str]:
        stakes, win, sd, risk = self.stakes, self.win_per_hour, self.sd_per_hour, self.risk_of_ruin
        if not (win and sd):
            return {}
        shown = {} if self.simulation.counts else {"Bet": money(self.unit_in_cents)}
        if stakes.system:
            return shown | {"Bets by": f"{stakes.system.name}, up to {money(stakes.system.limit)}"}
        shown[f"Win per hour ({stakes.pace} rounds)"] = win.dollars(signed=True)
        shown["  Its standard deviation"] = sd.dollars()
        if risk:
            shown[f"Risk of ruin ({money(stakes.bankroll or 0)})"] = risk.chance()
        if stakes.risk or not stakes.bankroll:
            needed, name = (
                self.bankroll_needed,
                f"Bankroll for a {100 * stakes.wanted_risk:g}% risk",
            )
            shown[name] = needed.dollars() if needed else "none is enough"
        if stakes.risk and stakes.bet and (unit := self.largest_unit):
            shown["Largest unit for this risk"] = unit.dollars()
        return shown

    def _trip_figures(self) -> dict[str, str]:
        trip, hours = self.trip, self.stakes.hours
        is_a_counters_lifetime = self.simulation.counts and not (hours or self.stakes.system)
        if not trip or (is_a_counters_lifetime and trip.rounds == MAX_RUN_HANDS):
            return {}
        is_timed = hours and abs(trip.rounds - hours * self.stakes.pace) < 1
        number, noun = (hours, "hour") if is_timed else (trip.rounds, "round")
        length = f"{number:,g} {noun}{'' if number == 1 else 's'}"
        shown = {
            f"Median after {length}": trip.median.dollars(signed=True),
            "  5% end at or below": trip.low.dollars(signed=True),
            "  5% end at or above": trip.high.dollars(signed=True),
        }
        if self.stakes.bankroll:
            shown["  Chance of going broke"] = trip.broke.chance()
        return shown

    def _money_warnings(self) -> list[str]:
        stakes, risk, needed = self.stakes, self.risk_of_ruin, self.bankroll_needed
        if not (self.unit and self.simulation.counts) or stakes.system:
            return []
        least, wanted = self.unit_in_cents * self.ramp.smallest, f"{100 * stakes.wanted_risk:g}%"
        if not needed:
            ev = self.simulation.estimates()["ev"]
            verdict = "lose money" if ev.value + ev.margin < 0 else "have no clear edge"
            could_spread = self.ramp == FLAT and stakes.most_units(FLAT) > 1
            advice = " Give a spread, such as 12." if could_spread else ""
            return [f"These bets {verdict}, so no bankroll is safe.{advice}"]
        if not (stakes.bet or stakes.bankroll or stakes.table_min or stakes.chip):
            unit = money(self.unit_in_cents)
            return [f"No bet, table minimum or bankroll was given, so one unit is {unit}."]
        is_the_least = not stakes.bet or least == stakes.table_min
        if risk and risk.value > stakes.wanted_risk and is_the_least:
            return [
                f"{money(stakes.bankroll or 0)} is too small for this table. Even with bets from "
                f"{money(least)}, a {wanted} risk of ruin takes {needed.dollars()}."
            ]
        if stakes.bankroll and not (stakes.bet or stakes.risk):
            return [
                f"No bet or risk was given, so the bets are sized for a risk of {wanted} at most."
            ]
        return []


def _rule_flags(rules: Rules) -> list[str]:
    """Returns the fewest flags that give these rules."""

    def flags(preset: str) -> list[str]:
        words = [f"--rules={preset}"]
        for rule in RULES:
            if (value := getattr(rules, rule.name)) != getattr(PRESETS[preset], rule.name):
                switch = f"--{rule.label}" if value else f"--no-{rule.label}"
                words.append(switch if rule.kind is bool else f"--{rule.label}={value}")
        return words

    return min(map(flags, PRESETS), key=len)
