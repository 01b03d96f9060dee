"""One strategy under one set of rules, simulated: `simulate`, and the steps that it takes."""

import logging
import secrets
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from os import PathLike

from blackjack.errors import BlackjackError
from blackjack.lab.asked import rules_meant
from blackjack.lab.counting import COUNTS, Counting, Numbers, counting_asked
from blackjack.lab.exact import odds_of
from blackjack.lab.hands import MAX_HANDS
from blackjack.lab.index_csv import is_built_in, load_indices
from blackjack.lab.results import Odds, Simulation, TrueCount
from blackjack.lab.runs import MAX_RUN_HANDS, Runs, bankroll_runs
from blackjack.lab.simulator import Backend, tallies, threads, why_slow
from blackjack.lab.strategies import Given, Strategy, load
from blackjack.lab.systems import System
from blackjack.lab.tally import Tally
from blackjack.money import read_count
from blackjack.rules import Rules

log = logging.getLogger(__name__)


def simulate(
    rules: Rules | str = "classic",
    strategy: Given | None = None,
    *,
    hands: float | str = 10**7,
    seed: int | None = None,
    penetration: float | str | None = None,
    count: Numbers | None = None,
    bets: Numbers | None = None,
    indices: str | PathLike[str] | None = None,
    workers: int | None = None,
) -> Simulation:
    """Play many rounds, each from a fresh shoe unless a `penetration` is given."""
    rounds = read_count(str(hands), "hands", MAX_HANDS)
    backend = threads(None if workers is None else read_count(str(workers), "workers", 1024))
    counting = counting_asked(penetration, count, bets, indices)
    trial = Trial.of(rules_meant(rules), strategy, new_seed(seed), counting, indices)
    return trial.summary(trial.tally(rounds, backend))


def new_seed(seed: int | None) -> int:
    if seed is not None and not str(seed).isdecimal():
        raise BlackjackError(f"A seed is a whole number from 0 up, not {seed!r}.")
    return secrets.randbits(32) if seed is None else int(seed)


@dataclass(frozen=True)
class Trial:
    rules: Rules
    strategy: Strategy
    seed: int
    counting: Counting | None = None
    use_numba: bool = True
    """False plays through the engine, which is slow but spares the memory that numba takes."""

    @classmethod
    def of(
        cls,
        rules: Rules,
        strategy: Given | None,
        seed: int,
        counting: Counting | None = None,
        indices: str | PathLike[str] | None = None,
    ) -> "Trial":
        """A counter plays by a chart, so there the default is basic."""
        plays = None if indices is None else load_indices(str(indices))
        if counting and counting.tags != COUNTS["hi-lo"] and is_built_in(str(indices)):
            log.warning("These indices are for Hi-Lo. Another count does better with its own.")
        loaded = load(strategy or ("basic" if counting else "optimal"), rules)
        return cls(rules, loaded.with_indices(plays) if plays else loaded, seed, counting)

    def tallies(self, hands: int, backend: Backend) -> Iterator[Tally]:
        game = self.rules, self.strategy
        return tallies(*game, hands, self.seed, backend, self.counting, use_numba=self.use_numba)

    @property
    def is_slow(self) -> bool:
        return not self.use_numba or bool(why_slow(self.strategy))

    def tally(self, hands: int, backend: Backend) -> Tally:
        return deque(self.tallies(hands, backend), maxlen=1).pop()

    @cached_property
    def exact(self) -> Odds | None:
        is_known = self.strategy.plan and not self.counting
        return odds_of(self.strategy, self.rules) if is_known else None

    def summary(self, tally: Tally) -> Simulation:
        hands, parts = tally.hands, tally.by_true_count() if self.counting else {}
        return Simulation(
            self.strategy.name,
            self.seed,
            hands,
            *tally.rates,
            tally.ev,
            tally.ev_stderr,
            tally.sd,
            tally.average_bet,
            tuple(TrueCount(count, part.hands / hands, part.ev) for count, part in parts.items()),
            self.exact,
        )

    def runs(
        self,
        counted: Tally,
        start: int,
        bet: int,
        system: System | None = None,
        longest: int = MAX_RUN_HANDS,
    ) -> Runs:
        """Bankroll runs as long as the simulation that was `counted`, up to `longest`."""
        hands, enough = min(counted.hands, longest), 10**5 if self.is_slow else 2 * 10**7
        if counted.hands < enough:  # or every run would share one small sample's luck
            counted = self.tally(enough, threads(1))
        return bankroll_runs(counted, hands, start, bet, self.seed, system)
