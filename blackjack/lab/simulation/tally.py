"""What a simulation has counted, and the figures that follow from it."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from operator import add
from typing import NamedTuple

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
    """Sums over whole shoes. Rounds from one shoe are not independent, but shoes are."""

    shoes: float = 0
    won_squared: float = 0
    won_times_rounds: float = 0
    rounds_squared: float = 0


@dataclass(frozen=True)
class Tally:
    results: Mapping[Result, int] = field(default_factory=dict)
    """How often each result came up."""
    sums: ShoeSums = field(default_factory=ShoeSums)

    @classmethod
    def of(cls, nets: Mapping[int, int]) -> "Tally":
        """Tallies rounds that each had a fresh shoe, from how often each net result came up."""
        rounds, won, squared = (
            sum(net**n * times for net, times in nets.items()) for n in range(3)
        )
        results = {Result(net): times for net, times in nets.items()}
        return cls(results, ShoeSums(rounds, squared, won, rounds))

    @classmethod
    def of_a_shoe(cls, results: Iterable[Result]) -> "Tally":
        counted = Counter(results)
        won, rounds = sum(result.won for result in counted.elements()), counted.total()
        return cls(counted, ShoeSums(1, won * won, won * rounds, rounds * rounds))

    def __add__(self, more: "Tally") -> "Tally":
        results = Counter(self.results)
        results.update(more.results)
        return Tally(results, ShoeSums(*map(add, self.sums, more.sums)))

    @property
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

    @property
    def ev(self) -> float:
        return self._mean(lambda result: result.won) / BET

    @property
    def sd(self) -> float:
        mean = self.ev * BET
        return math.sqrt(self._mean(lambda result: (result.won - mean) ** 2)) / BET

    @property
    def average_bet(self) -> float:
        return self._mean(lambda result: result.bet)

    @property
    def ev_stderr(self) -> float:
        """The standard error of `ev`, taken over whole shoes. It is 0 for a single shoe."""
        (shoes, squared, product, rounds_squared), mean = self.sums, self.ev * BET
        spread = max(0, squared - 2 * mean * product + mean**2 * rounds_squared)
        return math.sqrt(spread * shoes / (shoes - 1)) / self.hands / BET if shoes > 1 else 0.0

    @property
    def margin(self) -> float:
        """Half the width of the 95% interval around `ev`."""
        return 1.96 * self.ev_stderr

    def by_count(self) -> dict[int, "Tally"]:
        """Returns the rounds at each count, as if one unit had been bet on each."""
        nets: dict[int, Counter[int]] = {}
        for result, times in self.results.items():
            nets.setdefault(result.count_at_bet, Counter())[result.net] += times
        return {count: Tally.of(nets[count]) for count in sorted(nets)}

    def _mean(self, of: Callable[[Result], float]) -> float:
        return math.fsum(of(result) * times for result, times in self.results.items()) / self.hands
