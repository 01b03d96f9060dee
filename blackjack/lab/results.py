"""What the lab's public functions return. Returns are per unit bet, and rates are fractions."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from html import escape
from textwrap import fill
from typing import NamedTuple, Self, overload

from blackjack.errors import BlackjackError
from blackjack.lab.charts import face
from blackjack.lab.counting.index_plays import INSURANCE, Play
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

    def figures(self) -> dict[str, str]:
        mark, places = (" (simulated)", 2) if self.simulated else ("", 4)
        shown = {f"{label}{mark}": f"{getattr(self, n):.{places}%}" for n, label in _RATES.items()}
        shown[f"Standard deviation{mark}"] = f"{self.sd:.{places + 1}f}"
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

    @property
    def win_per_100(self) -> float:
        return 100 * self.ev

    @property
    def score(self) -> float | None:
        """A million times the square of `ev` over `sd`, or None without an edge."""
        ev, sd = self._best_known
        return 1e6 * (ev / sd) ** 2 if ev > 0 and sd else None

    @property
    def n0(self) -> float | None:
        """The rounds after which the expected result is as large as one standard deviation."""
        ev, sd = self._best_known
        return (sd / ev) ** 2 if ev else None

    def risk_of_ruin(self, bankroll: float) -> float:
        """Returns the chance of ever losing this many units."""
        return _risk_of_ruin(*self._best_known, bankroll)

    def risk_range(self, bankroll: float) -> tuple[float, float]:
        """Returns the risks of ruin at the two ends of the return's 95% interval."""
        (ev, sd), margin = self._best_known, 0 if self.exact else 1.96 * self.ev_stderr
        return _risk_of_ruin(ev + margin, sd, bankroll), _risk_of_ruin(ev - margin, sd, bankroll)

    def bankroll_for(self, risk: float) -> float | None:
        """Returns the bankroll in units that has this risk of ruin, or None without an edge."""
        if not 0 < risk < 1:
            raise BlackjackError(f"A risk is above 0 and below 1, such as 0.05, not {risk}.")
        ev, sd = self._best_known
        return -math.log(risk) * sd**2 / (2 * ev) if ev > 0 else None

    def unit_for(self, bankroll: float, risk: float) -> float | None:
        """Returns the unit that gives a bankroll this risk of ruin, or None without an edge."""
        units = self.bankroll_for(risk)
        return bankroll / units if units else None

    @property
    def _best_known(self) -> tuple[float, float]:
        """Prefers exact figures, so that a lucky sample cannot make a losing game look safe."""
        known = self.exact or self
        return known.ev, known.sd

    def figures(self) -> dict[str, str]:
        shown = {"Hands": f"{self.hands:,}"}
        shown |= {label: f"{getattr(self, name):.2%}" for name, label in _RATES.items()}
        shown["Return per hand"] = f"{self.ev:+.4%}"
        shown["95% interval"] = f"±{1.96 * self.ev_stderr:.4%}" if self.ev_stderr else "unknown"
        shown["Standard deviation"] = f"{self.sd:.3f}"
        return shown | (self._of_counting() if self.counts else self._exact())

    def _of_counting(self) -> dict[str, str]:
        return {
            "Average bet, in units": f"{self.average_bet:.3f}",
            "Return on all that is bet": f"{self.ev / (self.average_bet or 1):+.4%}",
            "Win per 100 rounds, in units": f"{self.win_per_100:+.3f}",
            "SCORE": f"{self.score:,.1f}" if self.score else "no edge",
            "N0, in rounds": f"{self.n0:,.0f}" if self.score else "no edge",
        }

    def _exact(self) -> dict[str, str]:
        exact = self.exact
        shown = {"Exact return": f"{exact.ev:+.4%}" if exact else "unknown"}
        rates = _RATES.items() if exact and not exact.simulated else ()
        return shown | {f"Exact {label.lower()}": f"{getattr(exact, n):.2%}" for n, label in rates}


def _risk_of_ruin(ev: float, sd: float, bankroll: float) -> float:
    if ev <= 0 or bankroll <= 0:
        return 1.0
    return math.exp(-2 * ev * bankroll / sd**2) if sd else 0.0
