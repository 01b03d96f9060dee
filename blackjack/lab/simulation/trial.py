"""One strategy under one set of rules, simulated for so many hands or until it is precise."""

import secrets
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import accumulate, islice
from typing import TYPE_CHECKING

from blackjack.errors import BlackjackError
from blackjack.lab.counting.counts import FLAT, Counting, Ramp
from blackjack.lab.counting.index_finder import GivenPlays, read_plays
from blackjack.lab.exact.card_chances import card_chances
from blackjack.lab.exact.solver import evaluate
from blackjack.lab.hands import BET
from blackjack.lab.odds_and_advice import odds_of
from blackjack.lab.results import Odds, Simulation, TrueCount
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
from blackjack.rules import Rules

if TYPE_CHECKING:
    from blackjack.lab.simulation.kernel import StateTables, Worths

PRECISION = 0.03
"""A run is precise once its score, or else its loss, is within this share at 95%."""
LONGEST_RUN, LONGEST_SLOW_RUN = 200_000_000, 200_000
"""A run that is not precise by then stops. A limit in seconds would change what a seed gives."""

_PRECISE_CHUNK = CHUNK // 2
"""It is shorter so that a run can stop sooner. Changing it changes what a seed gives."""
_REHEARSAL = 2 * CHUNK
_REHEARSAL_SEED = 2**64
"""Every seed gets the same bets, which are chosen on cards whose luck cannot flatter its run."""


def new_seed(seed: int | None) -> int:
    if seed is not None and not str(seed).isdecimal():
        raise BlackjackError(f"A seed is a whole number from 0 up, not {seed!r}.")
    return secrets.randbits(32) if seed is None else int(seed)


def hands_to_be_precise(tally: Tally) -> float:
    """Says how long a run that began like this must be. A score has twice its return's error."""
    allowed = PRECISION * (tally.ev / 2 if tally.ev > 0 else -tally.ev)
    if not (allowed and tally.margin):
        return float("inf")
    return tally.hands * (tally.margin / allowed) ** 2


def is_long(tally: Tally) -> bool:
    """Says whether a risk or a sum of money may rest on this run."""
    return is_at_the_limit(tally) or tally.hands >= max(_PRECISE_CHUNK, hands_to_be_precise(tally))


def is_at_the_limit(tally: Tally) -> bool:
    """Says whether a run that takes the luck out has gone as far as it may, and is not precise."""
    return bool(tally.luck) and LONGEST_RUN <= tally.hands < hands_to_be_precise(tally)


@dataclass(frozen=True)
class Trial:
    """Holds all that decides a simulation's result, apart from its length."""

    rules: Rules
    strategy: Strategy
    seed: int
    counting: Counting | None = None
    use_numba: bool = True
    """False plays through the engine, which is slow but spares the memory that numba takes."""
    given_plays: GivenPlays | None = field(default=None, compare=False)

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
        return cls(rules, loaded, seed, counting, given_plays=indices)

    def with_ramp(self, ramp: Ramp, seed: int | None = None) -> "Trial":
        assert self.counting
        counting = replace(self.counting, ramp=ramp)
        other = replace(self, counting=counting, seed=self.seed if seed is None else seed)
        if not self.is_slow:  # bets and seeds change neither, and they take a second to build
            vars(other).update(_tables=self._tables, _worths=self._worths)
        return other

    @property
    def is_slow(self) -> bool:
        return not self.use_numba or bool(why_slow(self.strategy))

    @cached_property
    def exact(self) -> Odds | None:
        is_known = self.strategy.plan and not self.counting
        return odds_of(self.strategy, self.rules) if is_known else None

    def tally(self, hands: int, backend: Backend) -> Tally:
        return deque(self.tallies(hands, backend), maxlen=1).pop()

    def tallies(self, hands: int, backend: Backend) -> Iterator[Tally]:
        """Yields the running tally after each chunk, just as the cards fell."""
        return self._tallies(hands, backend, without_luck=False)

    def until_precise(self, backend: Backend, at_least: int = 0) -> Iterator[Tally]:
        """Yields the running tally after each chunk, with the luck of the cards taken out."""
        for tally in self._tallies(max(at_least, self.longest), backend):
            yield tally
            if tally.hands >= at_least and is_long(tally):
                return

    def doubled(self, tally: Tally, backend: Backend) -> Iterator[Tally]:
        """Goes on from where `until_precise` stopped, for as many rounds again."""
        more = self._tallies(2 * tally.hands, backend, skipped=tally.hands // _PRECISE_CHUNK)
        return (tally + added for added in more)

    @property
    def longest(self) -> int:
        return LONGEST_SLOW_RUN if self.is_slow else LONGEST_RUN

    def rehearsal(self, backend: Backend, hands: int | None) -> Tally:
        """Measures each count, to choose bets by. On the slow path it is only `hands` long."""
        rounds = min(hands or LONGEST_SLOW_RUN, _REHEARSAL) if self.is_slow else _REHEARSAL
        rehearsal = self.with_ramp(FLAT, _REHEARSAL_SEED)
        return deque(rehearsal._tallies(rounds, backend), maxlen=1).pop()

    def chances_of_results(self, tally: Tally) -> dict[float, float]:
        """Returns the chance of each net result in units, with the best known mean."""
        if self.exact and self.strategy.plan:
            exact = evaluate(card_chances(self.rules), self.strategy.plan)
            ev, parts = exact.ev, list(exact.results.items())
        else:
            ev, counted = tally.ev, sorted(tally.results.items())
            parts = [(result.won / BET, times / tally.hands) for result, times in counted]
        # A sample's luck would add up over a long run, so the chances lean just enough to undo it.
        mean, square = (sum(net**power * chance for net, chance in parts) for power in (1, 2))
        lean, chances = (ev - mean) / (square - mean**2), dict[float, float]()
        for net, chance in parts:
            chances[net] = chances.get(net, 0) + chance * (1 + lean * (net - mean))
        return chances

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
            sd_stderr=tally.sd_stderr,
            average_bet_stderr=tally.average_bet_stderr,
            long_run=None if self.exact or is_long(tally) else self._way_to_a_long_run(),
        )

    @property
    def why_no_money(self) -> str:
        return f"A risk or a sum of money needs the fast simulator: {why_slow(self.strategy)}."

    def _way_to_a_long_run(self) -> partial[Simulation]:
        return partial(_refuse, self.why_no_money) if self.is_slow else partial(_long_run, self)

    def _tallies(
        self, hands: int, backend: Backend, *, without_luck: bool = True, skipped: int = 0
    ) -> Iterator[Tally]:
        if self.is_slow:
            play = partial(through_engine, self.rules, self.strategy, self.counting, self.seed)
            return accumulate(play(*chunk) for chunk in chunks_of(hands, SLOW_CHUNK))
        from blackjack.lab.simulation.chunks import play_chunk  # this loads numba

        worths, size = (self._worths, _PRECISE_CHUNK) if without_luck else (None, CHUNK)
        play = partial(play_chunk, self._tables, self.counting, self.seed, worths=worths)
        return accumulate(backend(play, islice(chunks_of(hands, size), skipped, None)))

    @cached_property
    def _tables(self) -> "StateTables":
        from blackjack.lab.simulation.state_tables import build

        return build(self.rules, self.strategy)

    @cached_property
    def _worths(self) -> "Worths":
        from blackjack.lab.simulation.luck import worths_of

        return worths_of(self._tables)


def _long_run(trial: Trial) -> Simulation:
    return trial.summary(deque(trial.until_precise(threads()), maxlen=1).pop())


def _refuse(reason: str) -> Simulation:
    raise BlackjackError(reason)
