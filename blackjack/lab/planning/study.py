"""`simulate` and `plan`, and the steps that they share: choose the bets, play, and sum up."""

import logging
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from blackjack.errors import BlackjackError
from blackjack.lab.arguments import read_rules
from blackjack.lab.counting.counts import FLAT, Ramp
from blackjack.lab.counting.index_finder import GivenPlays
from blackjack.lab.counting.options import (
    Bets,
    Numbers,
    Spread,
    read_counting_if_any,
    read_spread,
)
from blackjack.lab.exact.grid import despite_underflow
from blackjack.lab.hands import MAX_HANDS
from blackjack.lab.planning.betting_plan import BettingPlan
from blackjack.lab.planning.comparison import compare
from blackjack.lab.planning.stakes import Given, Stakes, read_stakes
from blackjack.lab.results import Simulation, risk_of_ruin
from blackjack.lab.simulation.ramps import Choice, best_ramps
from blackjack.lab.simulation.simulator import Backend, backend_named, why_slow
from blackjack.lab.simulation.tally import Tally
from blackjack.lab.simulation.trial import (
    Trial,
    hands_to_be_precise,
    is_at_the_limit,
    is_long,
    new_seed,
)
from blackjack.lab.strategies import GivenStrategy
from blackjack.money import money, read_count
from blackjack.rules import Rules

USUAL_HANDS = 10**7
"""This many rounds are played from fresh shoes, whose exact odds are known anyway."""
_MOST_DOUBLINGS = 3

log = logging.getLogger(__name__)


def simulate(
    rules: Rules | str = "classic",
    strategy: GivenStrategy | None = None,
    *,
    hands: float | str | None = None,
    seed: int | None = None,
    penetration: float | str | None = None,
    count: Numbers | None = None,
    bets: Bets | None = None,
    indices: GivenPlays | None = None,
    spread: int | str | None = None,
    sit_out: bool = False,
    workers: int | None = None,
    backend: str = "threads",
    master: str | None = None,
) -> Simulation:
    """Plays many rounds, each from a fresh shoe unless a `penetration` is given."""
    arguments: dict[str, Any] = locals()
    return plan(**arguments).simulation


@despite_underflow
def plan(
    rules: Rules | str = "classic",
    strategy: GivenStrategy | None = None,
    *,
    hands: float | str | None = None,
    seed: int | None = None,
    penetration: float | str | None = None,
    count: Numbers | None = None,
    bets: Bets | None = None,
    indices: GivenPlays | None = None,
    spread: int | str | None = None,
    sit_out: bool = False,
    workers: int | None = None,
    backend: str = "threads",
    master: str | None = None,
    bankroll: Given = None,
    bet: Given = None,
    risk: Given = None,
    table_min: Given = None,
    table_max: Given = None,
    chip: Given = None,
    hours: Given = None,
    rounds_per_hour: Given = None,
) -> BettingPlan:
    """Simulates, and returns bets that can be placed, with their win and risk. Money is dollars."""
    rounds = None if hands is None else read_count(str(hands), "hands", MAX_HANDS)
    most_workers = None if workers is None else read_count(str(workers), "workers", 1024)
    machines = backend_named(backend, master, most_workers)
    counting = read_counting_if_any(penetration, count, bets, indices, spread)
    to_find = read_spread(spread, bets, sit_out=sit_out)
    stakes = read_stakes(
        counting,
        bankroll=bankroll,
        bet=bet,
        risk=risk,
        table_min=table_min,
        table_max=table_max,
        chip=chip,
        hours=hours,
        rounds_per_hour=rounds_per_hour,
    )
    trial = Trial.of(read_rules(rules), strategy, new_seed(seed), counting, indices)
    if stakes and trial.is_slow and not trial.exact:
        raise BlackjackError(trial.why_no_money)
    with machines as running:
        return deque(Study(trial, rounds, to_find, stakes).steps(running), maxlen=1).pop().plan()


@dataclass(frozen=True)
class Study:
    """Holds a trial, and what is asked about it."""

    trial: Trial
    hands: int | None = None
    spread: Spread | None = None
    stakes: Stakes | None = None
    warnings: tuple[str, ...] = ()

    def steps(self, backend: Backend) -> Iterator["Step"]:
        """Yields what has been counted after each chunk, so that a caller can stop at any."""
        if cause := why_slow(self.trial.strategy):
            log.warning("This is the slow path, through the engine: %s.", cause)
        study = self._with_its_bets(backend)
        trial, hands = study.trial, self.hands or 0
        is_for_money = self.stakes and not trial.is_slow
        if trial.counting and (is_for_money or not hands):
            for tally in trial.until_precise(backend, at_least=hands):
                needed = max(hands, min(hands_to_be_precise(tally), trial.longest))
                yield Step(study, tally, min(tally.hands / needed, 1))
        else:
            hands = hands or USUAL_HANDS
            for tally in trial.tallies(hands, backend):
                yield Step(study, tally, tally.hands / hands)

    def _with_its_bets(self, backend: Backend) -> "Study":
        if not self.trial.counting:
            return self
        stakes, ramp, warnings = self.stakes or Stakes(), self.trial.counting.ramp, []
        most = stakes.most_units(ramp)
        if (self.spread or ramp).largest > most:
            limit = money(stakes.table_max or 0)
            warnings.append(f"The table's largest bet, {limit}, holds the spread to {most}.")
        if not self.spread:
            ramp = Ramp.of({count: min(units, most) for count, units in ramp.steps})
        else:
            tally = self.trial.rehearsal(backend, self.hands)
            largest, sits_out = self.spread
            choices = list(best_ramps(tally, min(largest, most), sits_out=sits_out))
            ramp = next((each for each in choices if _is_safe(each, stakes)), choices[0]).ramp
            if ramp != choices[0].ramp:
                warnings.append(
                    f"The bets stop at {ramp.largest} units, since a wider spread would risk more "
                    f"than {100 * stakes.wanted_risk:g}% at this table."
                )
            if self.trial.is_slow:
                warnings.append("These bets are rough, since the slow path plays so few rounds.")
        return replace(self, trial=self.trial.with_ramp(ramp), warnings=tuple(warnings))


def side_by_side(studies: Sequence[Study], backend: Backend) -> Iterator[tuple[int, "Step"]]:
    """Yields each study's place with its steps. Precise runs that rank too close then go on."""
    latest: dict[int, Step] = {}
    for place, study in enumerate(studies):
        for step in study.steps(backend):
            latest[place] = step
            yield place, step
    is_open_ended = all(step.tally.luck and not step.study.hands for step in latest.values())
    for _ in range(_MOST_DOUBLINGS if len(studies) > 1 and is_open_ended else 0):
        results = [step.study.trial.summary(step.tally) for step in latest.values()]
        unsettled = compare(results).unsettled
        for place, (study, before, _share) in list(latest.items()):
            if results[place] in unsettled and 2 * before.hands <= study.trial.longest:
                for tally in study.trial.doubled(before, backend):
                    latest[place] = Step(study, tally, tally.hands / (2 * before.hands))
                    yield place, latest[place]


def _is_safe(choice: Choice, stakes: Stakes) -> bool:
    """Says whether the smallest unit keeps within the risk. A unit that was given is not judged."""
    if stakes.bet or not stakes.bankroll:
        return True
    units = stakes.bankroll / stakes.smallest_unit(FLAT)
    return risk_of_ruin(choice.least_ev, choice.sd, units) <= stakes.wanted_risk


class Step(NamedTuple):
    study: Study
    tally: Tally
    share_done: float

    def plan(self) -> BettingPlan:
        """Sums up. Money is left out where it would rest on a short run."""
        trial, stakes, warnings = self.study.trial, self.study.stakes, [*self.study.warnings]
        if self.share_done < 1:
            warnings.append("Stopped early.")
        elif is_at_the_limit(self.tally):
            warnings.append(
                f"The edge is so near zero that the run stopped at its limit of "
                f"{self.tally.hands:,} rounds, before it was precise."
            )
        if stakes and not (trial.exact or is_long(self.tally)):
            too_short = "This run is too short to give a risk or a sum of money."
            warnings.append(trial.why_no_money if trial.is_slow else too_short)
            stakes = None
        return BettingPlan.of(trial, self.tally, stakes, self.study.hands, warnings)
