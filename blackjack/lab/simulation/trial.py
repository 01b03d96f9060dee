"""One strategy under one set of rules, simulated: `simulate`, and the steps that it takes."""

import secrets
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import accumulate

from blackjack.errors import BlackjackError
from blackjack.lab.arguments import read_rules
from blackjack.lab.counting.counts import Counting
from blackjack.lab.counting.index_finder import GivenPlays, read_plays
from blackjack.lab.counting.options import Bets, Numbers, read_counting_if_any, read_spread
from blackjack.lab.hands import MAX_HANDS
from blackjack.lab.odds_and_advice import odds_of
from blackjack.lab.results import Odds, Simulation, TrueCount
from blackjack.lab.simulation.bankroll_runs import MAX_RUN_HANDS, Runs, bankroll_runs
from blackjack.lab.simulation.betting import System, best_ramp
from blackjack.lab.simulation.simulator import (
    CHUNK,
    SLOW_CHUNK,
    Backend,
    chunks_of,
    threads,
    through_engine,
    why_slow,
)
from blackjack.lab.simulation.tally import Tally
from blackjack.lab.strategies import GivenStrategy, Strategy, load
from blackjack.lab.wording import game_in_words
from blackjack.money import read_count
from blackjack.rules import Rules

_FEWEST_TO_CHOOSE_A_RAMP, _MOST_TO_CHOOSE_A_RAMP = 5 * 10**7, 2 * 10**8


def simulate(
    rules: Rules | str = "classic",
    strategy: GivenStrategy | None = None,
    *,
    hands: float | str = 10**7,
    seed: int | None = None,
    penetration: float | str | None = None,
    count: Numbers | None = None,
    bets: Bets | None = None,
    indices: GivenPlays | None = None,
    spread: int | str | None = None,
    workers: int | None = None,
) -> Simulation:
    """Plays many rounds, each from a fresh shoe unless a `penetration` is given."""
    rounds = read_count(str(hands), "hands", MAX_HANDS)
    backend = threads(None if workers is None else read_count(str(workers), "workers", 1024))
    counting = read_counting_if_any(penetration, count, bets, indices, spread)
    largest_bet = read_spread(spread, bets)
    trial = Trial.of(read_rules(rules), strategy, new_seed(seed), counting, indices)
    if largest_bet:
        trial = trial.with_best_ramp(largest_bet, rounds, backend)
    return trial.summary(trial.tally(rounds, backend))


def new_seed(seed: int | None) -> int:
    if seed is not None and not str(seed).isdecimal():
        raise BlackjackError(f"A seed is a whole number from 0 up, not {seed!r}.")
    return secrets.randbits(32) if seed is None else int(seed)


@dataclass(frozen=True)
class Trial:
    """Holds all that decides a simulation's result, apart from its length."""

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
        strategy: GivenStrategy | None,
        seed: int,
        counting: Counting | None = None,
        indices: GivenPlays | None = None,
    ) -> "Trial":
        """Loads the strategy. When counting, the default is basic, since plays need a chart."""
        loaded = load(strategy or ("basic" if counting else "optimal"), rules)
        if counting and indices is not None:
            if not (chart := loaded.chart):
                raise BlackjackError(
                    f"Index plays change a chart, and {loaded.name} has none. Try basic or a CSV."
                )
            loaded = loaded.with_indices(read_plays(rules, chart, counting, indices))
        return cls(rules, loaded, seed, counting)

    def with_best_ramp(self, spread: int, hands: int, backend: Backend) -> "Trial":
        """Chooses the ramp on other cards than the trial's, whose luck would flatter it."""
        assert self.counting
        fewest = hands if self.is_slow else _FEWEST_TO_CHOOSE_A_RAMP
        rehearsal = replace(self, seed=self.seed + 2**64)
        tally = rehearsal.tally(min(max(hands, fewest), _MOST_TO_CHOOSE_A_RAMP), backend)
        return replace(self, counting=replace(self.counting, ramp=best_ramp(tally, spread)))

    def tallies(self, hands: int, backend: Backend) -> Iterator[Tally]:
        """Yields the running tally after each chunk."""
        if self.is_slow:
            play = partial(through_engine, self.rules, self.strategy, self.counting, self.seed)
            return accumulate(play(*chunk) for chunk in chunks_of(hands, SLOW_CHUNK))
        from blackjack.lab.simulation.chunks import play_chunk  # these two load numba
        from blackjack.lab.simulation.state_tables import build

        play = partial(play_chunk, build(self.rules, self.strategy), self.counting, self.seed)
        return accumulate(backend(play, chunks_of(hands, CHUNK)))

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
        hands, parts = tally.hands, tally.by_count() if self.counting else {}
        return Simulation(
            self.strategy.name,
            self.seed,
            hands,
            *tally.rates,
            tally.ev,
            tally.ev_stderr,
            tally.sd,
            tally.average_bet,
            tuple(
                TrueCount(count, part.hands / hands, part.ev, part.sd, part.ev_stderr)
                for count, part in parts.items()
            ),
            self.exact,
            count=self.counting.name if self.counting else None,
            bets=dict(self.counting.ramp.steps) if self.counting else None,
            game=game_in_words(self.rules),
        )

    def runs(
        self,
        counted: Tally,
        start: int,
        bet: int,
        system: System | None = None,
        longest: int = MAX_RUN_HANDS,
    ) -> Runs:
        """Plays bankroll runs as long as the simulation that was `counted`, up to `longest`."""
        hands, enough = min(counted.hands, longest), 10**5 if self.is_slow else 2 * 10**7
        if counted.hands < enough:  # or every run would share one small sample's luck
            counted = self.tally(enough, threads(1))
        return bankroll_runs(counted, hands, start, bet, self.seed, system)
