"""What a simulation has counted, and the figures that follow from it."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from operator import add
from typing import NamedTuple

from blackjack.lab.estimates import ERRORS_IN_A_MARGIN
from blackjack.lab.hands import BET


class Result(NamedTuple):
    net: int
    """The round's net result on a bet of `BET`."""
    bet: int = 1
    """The round's bet, in units."""
    count_at_bet: int = 0

    @property
    def won(self) -> int:
        return self.net * self.bet


class ShoeSums(NamedTuple):
    """Sums over whole shoes. Rounds from one shoe are not independent, but shoes are.

    A shoe's `squares` is the sum of its rounds' squared results.
    """

    shoes: float = 0
    rounds_squared: float = 0
    won_times_rounds: float = 0
    won_squared: float = 0
    staked_times_rounds: float = 0
    staked_squared: float = 0
    squares_times_rounds: float = 0
    squares_squared: float = 0

    @classmethod
    def of(cls, results: Mapping[Result, int], shoes: int = 1) -> "ShoeSums":
        """Returns the sums of this many shoes that each had these results."""
        rounds = sum(results.values())
        won = sum(result.won * times for result, times in results.items())
        staked = sum(result.bet * times for result, times in results.items())
        squares = sum(result.won**2 * times for result, times in results.items())
        products = (total * by for total in (won, staked, squares) for by in (rounds, total))
        return cls(*(shoes * term for term in (1, rounds**2, *products)))


class Luck(NamedTuple):
    """Sums over the rounds at one count, at one unit each. luck.py says what luck is."""

    won: float = 0
    squares: float = 0
    """How much the sum of the squared results falls when the luck is taken out of each."""


@dataclass(frozen=True)
class Tally:
    results: Mapping[Result, int] = field(default_factory=dict)
    """How often each result came up."""
    sums: ShoeSums = field(default_factory=ShoeSums)
    luck: Mapping[int, Luck] = field(default_factory=dict)
    """The luck at each count, where it was measured. `ev` and its error leave it out."""

    @classmethod
    def of(cls, nets: Mapping[int, int]) -> "Tally":
        """Tallies rounds that each had a fresh shoe, from how often each net result came up."""
        results = {Result(net): times for net, times in nets.items()}
        each = (ShoeSums.of({result: 1}, times) for result, times in results.items())
        return cls(results, ShoeSums(*map(sum, zip(*each, strict=True))))

    @classmethod
    def of_a_shoe(cls, results: Iterable[Result]) -> "Tally":
        counted = Counter(results)
        return cls(counted, ShoeSums.of(counted))

    def __add__(self, more: "Tally") -> "Tally":
        results, luck = Counter(self.results), dict(self.luck)
        results.update(more.results)
        for count, sums in more.luck.items():
            luck[count] = Luck(*map(add, luck.get(count, Luck()), sums))
        return Tally(results, ShoeSums(*map(add, self.sums, more.sums)), luck)

    @cached_property
    def hands(self) -> int:
        return sum(self.results.values())

    @property
    def rates(self) -> tuple[float, float, float]:
        """The shares of rounds that were won, pushed and lost."""
        return (
            self._mean(lambda result: result.net > 0),
            self._mean(lambda result: result.net == 0),
            self._mean(lambda result: result.net < 0),
        )

    @cached_property
    def ev(self) -> float:
        bets = {result.count_at_bet: result.bet for result in self.results}
        luck = math.fsum(bets[count] * sums.won for count, sums in self.luck.items())
        return (self._mean(lambda result: result.won) - luck / self.hands) / BET

    @property
    def sd(self) -> float:
        mean = self._mean(lambda result: result.won)
        return math.sqrt(self._mean(lambda result: (result.won - mean) ** 2)) / BET

    @property
    def average_bet(self) -> float:
        return self._mean(lambda result: result.bet)

    @property
    def ev_stderr(self) -> float:
        return self._stderr(self.ev * BET, self.sums.won_times_rounds, self.sums.won_squared) / BET

    @property
    def sd_stderr(self) -> float:
        mean, sums = self._mean(lambda result: result.won**2), self.sums
        of_square = self._stderr(mean, sums.squares_times_rounds, sums.squares_squared) / BET**2
        # The variance is the mean square less the squared mean, so it has the errors of both.
        of_variance = math.hypot(of_square, 2 * self.ev * self.ev_stderr)
        return of_variance / (2 * self.sd) if self.sd else 0.0

    @property
    def average_bet_stderr(self) -> float:
        sums = self.sums
        return self._stderr(self.average_bet, sums.staked_times_rounds, sums.staked_squared)

    @property
    def margin(self) -> float:
        """Half the width of the 95% interval around `ev`."""
        return ERRORS_IN_A_MARGIN * self.ev_stderr

    def by_count(self) -> dict[int, "Tally"]:
        """Returns the rounds at each count, as if one unit had been bet on each."""
        nets: dict[int, Counter[int]] = {}
        for result, times in self.results.items():
            nets.setdefault(result.count_at_bet, Counter())[result.net] += times
        return {
            count: Tally.of(nets[count])._without(self.luck.get(count, Luck()))
            for count in sorted(nets)
        }

    def _without(self, luck: Luck) -> "Tally":
        """Takes this luck out of rounds that are tallied as if each had a fresh shoe."""
        won, squared = self.sums.won_times_rounds - luck.won, self.sums.won_squared - luck.squares
        sums = self.sums._replace(won_times_rounds=won, won_squared=squared)
        return Tally(self.results, sums, {0: luck})

    def _stderr(self, mean: float, times_rounds: float, squared: float) -> float:
        """Returns the standard error of a mean, taken over whole shoes. It is 0 for one shoe."""
        shoes = self.sums.shoes
        spread = max(0, squared - 2 * mean * times_rounds + mean**2 * self.sums.rounds_squared)
        return math.sqrt(spread * shoes / (shoes - 1)) / self.hands if shoes > 1 else 0.0

    def _mean(self, of: Callable[[Result], float]) -> float:
        return math.fsum(of(result) * times for result, times in self.results.items()) / self.hands
