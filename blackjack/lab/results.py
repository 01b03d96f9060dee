"""What the lab's public functions return. Returns are per unit bet, and rates are fractions."""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from html import escape
from textwrap import fill
from typing import NamedTuple, Self, overload

from blackjack.errors import BlackjackError
from blackjack.lab.charts import face
from blackjack.lab.counting.index_plays import INSURANCE, Play
from blackjack.lab.estimates import ERRORS_IN_A_MARGIN, Estimate
from blackjack.lab.wording import play_in_words
from blackjack.round import Move
from blackjack.sheets import write_rows

_RATES = {"win": "Win", "push": "Tie", "lose": "Lose"}


class Figures:
    """A result that shows as a table under its game's name, in a notebook or when printed."""

    game: str

    def figures(self) -> dict[str, str]:
        """Returns the table's rows: each figure's label, and its value as text."""
        raise NotImplementedError

    def __str__(self) -> str:
        figures = self.figures()
        left, right = (max(map(len, column), default=0) for column in (figures, figures.values()))
        lines = [f"{name:<{left}}  {value:>{right}}" for name, value in figures.items()]
        return "\n".join([fill(self.game, 80), *lines] if self.game else lines)

    def _repr_html_(self) -> str:
        rows = (
            f"<tr><th>{escape(name)}</th><td>{escape(value)}</td></tr>"
            for name, value in self.figures().items()
        )
        return f"<table><caption>{escape(self.game)}</caption>{''.join(rows)}</table>"


@dataclass(frozen=True)
class Odds(Figures):
    strategy: str
    ev: float
    sd: float
    win: float
    push: float
    lose: float
    simulated: tuple[str, ...] = ()
    """The figures that are not exact, because the strategy splits. `ev` always is."""
    insurance: float = 0.0
    """What insuring, in just the hands where this shoe makes it pay, would add to `ev`."""
    removal: Mapping[str, float] | None = None
    """The change in `ev` from taking one more of each card out of the shoe."""
    game: str = field(default="", compare=False)
    margins: Mapping[str, float] = field(default_factory=dict, hash=False)
    """Half the width of the 95% interval of each figure that is simulated."""

    def figures(self) -> dict[str, str]:
        def known(name: str) -> Estimate:
            return Estimate(getattr(self, name), self.margins.get(name, 0))

        mark = " (simulated)" if self.simulated else ""
        shown = {f"{label}{mark}": known(name).percent() for name, label in _RATES.items()}
        shown[f"Standard deviation{mark}"] = known("sd").written(most_places=5)
        shown["Return per hand"] = f"{self.ev:+.4%}"
        if self.insurance:
            shown["Insuring where it pays adds"] = f"{self.insurance:+.4%}"
        removal = (self.removal or {}).items()
        return shown | {f"Removing one {card}": f"{change:+.4%}" for card, change in removal}


@dataclass(frozen=True)
class Advice(Figures):
    best: Move
    ev: Mapping[Move, float]
    """Each legal move's return, best first. Under the peek, the dealer has no natural."""
    by_the_chart: Move
    """The chart's move, which differs from `best` where the exact cards make an exception."""
    insurance: float | None = None
    """What taking insurance is worth, where it is offered."""
    index: int | None = None
    """Given a count: the nearest count at which this hand's move changes, if it ever does."""
    plays: tuple["IndexPlay", ...] = ()
    """Given a count: the index plays that bear on this hand, insurance included."""
    game: str = field(default="", compare=False)

    def figures(self) -> dict[str, str]:
        shown = {move.label: f"{worth:+.4%}" for move, worth in self.ev.items()}
        if self.insurance is not None:
            shown["Insurance, before the move"] = f"{self.insurance:+.4%}"
        return shown


class IndexPlay(NamedTuple):
    hand: str
    """A chart's row, such as `hard 16`, or `insurance`."""
    dealer: int
    """The up card's value, with an ace as 1."""
    index: int  # type: ignore[assignment]
    at_or_above: str
    below: str
    gain: float
    """What the play adds to the chart's return, in units per 100 rounds."""
    if_no_surrender: bool = False
    """Whether surrender comes first, so that the play is for hands that may not surrender."""

    def __str__(self) -> str:
        play = Play(self.index, self.at_or_above, self.below)
        return play_in_words(self.hand, self.dealer, play, if_no_surrender=self.if_no_surrender)


@dataclass(frozen=True)
class IndexPlays(Figures):
    """A list of index plays, the most valuable first."""

    plays: tuple[IndexPlay, ...]
    count: str
    goes_by: str
    """Either `true count` or `running count`."""
    game: str = ""

    def __len__(self) -> int:
        return len(self.plays)

    def __iter__(self) -> Iterator[IndexPlay]:
        return iter(self.plays)

    @overload
    def __getitem__(self, place: int) -> IndexPlay: ...
    @overload
    def __getitem__(self, place: slice) -> Self: ...
    def __getitem__(self, place: int | slice) -> IndexPlay | Self:
        if isinstance(place, slice):
            return replace(self, plays=self.plays[place])
        return self.plays[place]

    def rows(self) -> list[tuple[str, str, int, str, str]]:
        """Returns each play's hand, up card, index and two moves, as a file spells them."""
        return list(map(_as_written, self.plays))

    def to_csv(self) -> str:
        """Returns the text of a file that `--indices` reads."""
        return write_rows([("hand", "dealer", "index", "at or above", "below"), *self.rows()])

    def figures(self) -> dict[str, str]:
        return {str(play): f"{play.gain:+.4f}" for play in self.plays}


def _as_written(play: IndexPlay) -> tuple[str, str, int, str, str]:
    words = {INSURANCE: Move.INSURE.value, "N": Move.NO_INSURANCE.value}
    above, below = (
        words[cell] if play.hand == INSURANCE else cell for cell in (play.at_or_above, play.below)
    )
    return play.hand, face(play.dealer), play.index, above, below


@dataclass(frozen=True)
class TrueCount:
    """Holds the figures of the rounds that were bet at one count, per unit bet."""

    count: int
    share: float
    ev: float
    sd: float
    ev_stderr: float


@dataclass(frozen=True)
class Simulation(Figures):
    strategy: str
    seed: int
    hands: int
    win: float
    push: float
    lose: float
    ev: float
    """The mean result of a round. It is in units, as are the next three."""
    ev_stderr: float
    sd: float
    average_bet: float
    counts: tuple[TrueCount, ...] = field(repr=False)
    """The figures at each count. There are none where every round has a fresh shoe."""
    exact: Odds | None = field(repr=False)
    """The exact odds, which are known for a fresh shoe and a strategy that has a table."""
    count: str | None = None
    """The count's name or tags, where the shoe lasts."""
    bets: Mapping[int, int] | None = field(default=None, hash=False)
    """The units bet from each count upward, where the shoe lasts."""
    game: str = field(default="", compare=False)
    sd_stderr: float = 0.0
    average_bet_stderr: float = 0.0
    long_run: Callable[[], "Simulation"] | None = field(default=None, compare=False, repr=False)
    """Where this run is too short for a risk to rest on, this plays one that is long enough."""

    @property
    def win_per_100(self) -> float:
        return 100 * self.ev

    @property
    def score(self) -> float | None:
        """A million times the square of `ev` over `sd`, or None without an edge."""
        known = self.exact or self
        return _score(known.ev, known.sd) or None

    @property
    def n0(self) -> float | None:
        """The rounds after which the expected result is as large as one standard deviation."""
        known = self.exact or self
        return _n0(known.ev, known.sd) if known.ev else None

    @property
    def has_edge(self) -> bool:
        """Whether the return is above 0 by twice its margin, so that it can be divided by."""
        ev, margin = self.estimate(lambda ev, _: ev)
        return ev > 2 * margin

    @property
    def warnings(self) -> tuple[str, ...]:
        ev, margin = self.estimate(lambda ev, _: ev)
        is_unclear = -margin < ev < 2 * margin
        return ("These are too few hands to tell whether there is an edge.",) if is_unclear else ()

    def risk_of_ruin(self, bankroll: float) -> float:
        """Returns the chance of ever losing this many units."""
        return self._trusted.estimate(lambda ev, sd: risk_of_ruin(ev, sd, bankroll)).value

    def risk_range(self, bankroll: float) -> tuple[float, float]:
        """Returns the risks of ruin at the two ends of the return's 95% interval."""
        ev, margin = self._trusted.estimate(lambda ev, _: ev)
        sd = (self.exact or self._trusted).sd
        return risk_of_ruin(ev + margin, sd, bankroll), risk_of_ruin(ev - margin, sd, bankroll)

    def bankroll_for(self, risk: float) -> float | None:
        """Returns the bankroll in units that has this risk of ruin, or None without an edge."""
        if not 0 < risk < 1:
            raise BlackjackError(f"A risk is above 0 and below 1, such as 0.05, not {risk}.")
        known = self.exact or self._trusted
        return bankroll_for(known.ev, known.sd, risk) if self._trusted.has_edge else None

    def unit_for(self, bankroll: float, risk: float) -> float | None:
        """Returns the unit that gives a bankroll this risk of ruin, or None without an edge."""
        units = self.bankroll_for(risk)
        return bankroll / units if units else None

    def estimate(self, figure: Callable[[float, float], float]) -> Estimate:
        """Returns a function of `ev` and `sd`, with the most that their errors can move it.

        Exact figures come first, so that a lucky sample cannot make a losing game look safe.
        """
        if not (self.exact or self.ev_stderr):
            return Estimate(figure(self.ev, self.sd), math.inf)
        if self.exact:
            ev, sd, by_ev, by_sd = (
                self.exact.ev,
                self.exact.sd,
                0.0,
                self.exact.margins.get("sd", 0),
            )
        else:
            ev, sd = self.ev, self.sd
            by_ev, by_sd = ERRORS_IN_A_MARGIN * self.ev_stderr, ERRORS_IN_A_MARGIN * self.sd_stderr
        value = figure(ev, sd)
        furthest = max(abs(figure(end, sd) - value) for end in (ev - by_ev, ev + by_ev))
        return Estimate(value, math.hypot(furthest, figure(ev, sd + by_sd) - value))

    def estimates(self) -> dict[str, Estimate]:
        """Returns each figure that has a value, by its name, with its error."""

        def sampled(value: float, stderr: float) -> Estimate:
            return Estimate(value, ERRORS_IN_A_MARGIN * stderr if self.ev_stderr else math.inf)

        shown = {name: Estimate.of_a_share(getattr(self, name), self.hands) for name in _RATES}
        shown["ev"] = sampled(self.ev, self.ev_stderr)
        shown["win_per_100"] = shown["ev"].times(100)
        shown["sd"] = sampled(self.sd, self.sd_stderr)
        shown["average_bet"] = sampled(self.average_bet, self.average_bet_stderr)
        figures = (("score", _score), ("n0", _n0))
        return shown | {name: self.estimate(of) for name, of in figures if getattr(self, name)}

    @cached_property
    def _trusted(self) -> "Simulation":
        return self.long_run() if self.long_run else self

    def figures(self) -> dict[str, str]:
        return self._of_counting() if self.counts else self._of_fresh_shoes()

    def _of_counting(self) -> dict[str, str]:
        known = self.estimates()
        n0 = self.estimate(_n0)
        no_edge = "unclear" if self.warnings or self.has_edge else "no edge"
        return {
            "Units won per 100 rounds": known["win_per_100"].written(signed=True),
            "SD of a round, in units": str(known["sd"]),
            "Average bet, in units": str(known["average_bet"]),
            "Edge on all that is bet": known["ev"]
            .times(1 / (self.average_bet or 1))
            .percent(signed=True),
            "SCORE": str(known["score"]) if self.has_edge else no_edge,
            "N0, in rounds": str(n0) if self.has_edge and n0.margin < n0.value else no_edge,
            "Rounds simulated": f"{self.hands:,}",
        }

    def _of_fresh_shoes(self) -> dict[str, str]:
        known, exact = self.estimates(), self.exact
        shown = {"Hands": f"{self.hands:,}"}
        shown |= {label: known[name].percent() for name, label in _RATES.items()}
        shown["Return per hand"] = known["ev"].percent(signed=True)
        shown["Standard deviation"] = str(known["sd"])
        shown["Exact return"] = f"{exact.ev:+.4%}" if exact else "unknown"
        rates = _RATES.items() if exact and not exact.simulated else ()
        return shown | {f"Exact {label.lower()}": f"{getattr(exact, n):.2%}" for n, label in rates}


def risk_of_ruin(ev: float, sd: float, bankroll: float) -> float:
    if ev <= 0 or bankroll <= 0:
        return 1.0
    return math.exp(-2 * ev * bankroll / sd**2) if sd else 0.0


def bankroll_for(ev: float, sd: float, risk: float) -> float:
    return -math.log(risk) * sd**2 / (2 * ev)


def _score(ev: float, sd: float) -> float:
    return 1e6 * (ev / sd) ** 2 if ev > 0 and sd else 0.0


def _n0(ev: float, sd: float) -> float:
    return (sd / ev) ** 2 if ev else math.inf
