"""The lab's English words for games, index plays and plots."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from blackjack.lab.charts import CELLS, face
from blackjack.lab.counting.counts import signed_count
from blackjack.lab.counting.index_plays import INSURANCE, SURRENDER, Play
from blackjack.money import money
from blackjack.rules import Rules, name_of


def game_in_words(rules: Rules) -> str:
    """Says what is missing from the game as well as what it has, since both change the odds."""
    phrases = (
        "1 deck" if rules.decks == 1 else f"{rules.decks} decks",
        f"dealer {'hits' if rules.hit_soft_17 else 'stays on'} soft 17",
        f"a natural pays {rules.natural}",
        _doubling(rules),
        *_splitting(rules),
        "surrender" if rules.surrender else "no surrender",
        "insurance" if rules.insurance else "no insurance",
        "dealer peeks" if rules.peek else "no peek" if rules.hole_card else "no hole card",
        *([f"{rules.charlie}-card Charlie"] if rules.charlie else []),
    )
    return f"{name_of(rules).capitalize()} rules: {', '.join(phrases)}"


def _doubling(rules: Rules) -> str:
    if not rules.double:
        return "no double"
    return "double on any two cards" if rules.double_on == "any" else f"double on {rules.double_on}"


def _splitting(rules: Rules) -> list[str]:
    if rules.max_hands == 1:
        return ["no split"]
    extras = {
        "double after split": rules.double and rules.double_after_split,
        "no double after split": rules.double and not rules.double_after_split,
        "resplit aces": rules.resplit_aces,
        "hit split aces": rules.hit_split_aces,
    }
    return [f"split to {rules.max_hands} hands", *(name for name, on in extras.items() if on)]


def hand_in_words(row: str, up: int, *, if_no_surrender: bool = False) -> str:
    if row == INSURANCE:
        return "Insurance"
    hand = f"{row[0].upper()}{row[1:].removesuffix(SURRENDER)} against {face(up)}"
    return f"{hand}, if you cannot surrender" if if_no_surrender else hand


def cell_in_words(row: str, cell: str) -> str:
    if row == INSURANCE:
        return "insure" if cell == INSURANCE else "do not insure"
    return CELLS[cell].partition(",")[0] if cell else "follow the chart"


def play_in_words(row: str, up: int, play: Play, *, if_no_surrender: bool = False) -> str:
    """Returns words such as `Hard 12 against 3: stay at +2 or more (else hit)`."""
    above, below = cell_in_words(row, play.at_or_above), cell_in_words(row, play.below)
    hand = hand_in_words(row, up, if_no_surrender=if_no_surrender)
    return f"{hand}: {above} at {signed_count(play.threshold)} or more (else {below})"


def _percent(fraction: float, places: int) -> str:
    return f"{fraction:.{places}%}"


@dataclass(frozen=True)
class Captions:
    """Holds the words in plots, so that the bot can give them in a reader's language."""

    money: Callable[[int], str] = money
    number: Callable[[int], str] = "{:,}".format
    percent: Callable[[float, int], str] = _percent
    cells: Mapping[str, str] = field(default_factory=dict)
    """Maps a chart's English cells, such as `Dh`, to the letters of the reader's language."""
    bankroll: str = "Bankroll"
    recent_hands: str = "Most recent hands"
    hands_played: str = "Hands played"
    runs_title: str = "{name}: {broke} of {runs} runs go broke"
    band: str = "{share} of runs"
    median: str = "Median"
