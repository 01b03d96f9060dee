"""A strategy chart: a move for each total or pair against each up card."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from html import escape
from itertools import groupby

from blackjack.cards import ACE
from blackjack.hand import TWENTY_ONE, Hand
from blackjack.round import Move
from blackjack.rules import Rules

UPS = (2, 3, 4, 5, 6, 7, 8, 9, 10, ACE)
"""The dealer's up cards, in the order that charts print them."""
LETTERS = {Move.HIT: "H", Move.STAY: "S", Move.DOUBLE: "D", Move.SPLIT: "P", Move.SURRENDER: "R"}
CELLS = {
    "H": "hit",
    "S": "stay",
    "Dh": "double, else hit",
    "Ds": "double, else stay",
    "P": "split",
    "Ph": "split if split hands may double, else hit",
    "Ps": "split if split hands may double, else stay",
    "Pd": "split if split hands may double, else double",
    "Rh": "surrender, else hit",
    "Rs": "surrender, else stay",
    "Rp": "surrender, else split",
    "N": "do not split",
}
PAIRS_FIRST = "If you hold a pair, look at the pairs first."
LONG_ROWS_FIRST = "A row for your number of cards comes before the row for your total."
_COLOURS = {"H": "#f2f2ee", "S": "#f5d565", "D": "#7fd08c", "P": "#86bff2", "R": "#f19a8e"}

_MOVES = {letter: move for move, letter in LETTERS.items()}


def colour(cell: str) -> str:
    return _COLOURS.get(cell[0], _COLOURS["H"])


def face(value: int) -> str:
    return "A" if value == ACE else str(value)


HARD_ROWS = tuple(f"hard {total}" for total in range(4, 21))
SOFT_ROWS = tuple(f"soft {total}" for total in range(12, 21))
PAIR_ROWS = tuple(f"pair {face(value)}" for value in UPS)
LONG_ROWS = tuple(f"{cards}-card {row}" for cards in range(3, 7) for row in HARD_ROWS + SOFT_ROWS)
"""A chart has such a row where the number of cards changes the move, as it does near a Charlie."""


def total_row(hand: Hand) -> str:
    return f"{'soft' if hand.is_soft else 'hard'} {hand.total}"


def long_row(hand: Hand) -> str:
    return f"{len(hand.cards)}-card {total_row(hand)}"


def pair_row(hand: Hand) -> str | None:
    return f"pair {face(hand.cards[0].value)}" if hand.is_pair else None


@dataclass(frozen=True)
class Chart:
    rows: Mapping[str, Mapping[int, str]]
    """Cells by row, then by the up card's value."""

    @cached_property
    def lengths(self) -> tuple[int, ...]:
        """The numbers of cards that have rows of their own."""
        return tuple(sorted({int(name[0]) for name in self.rows if name[0].isdigit()}))

    def own_row(self, hand: Hand) -> str | None:
        """Returns the row for just this total in this many cards, if the chart has one."""
        has_any = len(hand.cards) > 2 and self.lengths
        return name if has_any and (name := long_row(hand)) in self.rows else None

    def move(self, hand: Hand, up: int, legal: Sequence[Move], rules: Rules) -> Move:
        """Returns the first legal move that the pair's row, and then the total's row, asks for."""
        total = self.own_row(hand) or total_row(hand)
        names = (pair_row(hand) if rules.max_hands > 1 else None, total)
        cells = [self.rows[name][up] for name in names if name in self.rows and name]
        if not (rules.double and rules.double_after_split):
            cells = [cell[1] if cell in ("Ph", "Ps", "Pd") else cell for cell in cells]
        wanted = (_MOVES.get(letter) for letter in "".join(cells).upper())
        # Split aces that may not hit are better split again than left on 12.
        last_resort = Move.STAY if Move.HIT in legal or "N" in cells else legal[-1]
        return next((move for move in wanted if move and move in legal), last_resort)

    def of_kind(self, kind: str) -> dict[str, Mapping[int, str]]:
        """Returns the rows of a kind, such as `pair`, `soft` or `4-card hard`.

        Neighbouring totals with equal cells share one.
        """
        parts = ((name.rpartition(" "), row) for name, row in self.rows.items())
        named = {total: row for (of, _, total), row in parts if of == kind}
        if kind == "pair":
            return {f"{card},{card}": row for card, row in named.items()}
        by_row = groupby(map(str, range(TWENTY_ONE)), named.get)
        runs = ((row, list(totals)) for row, totals in by_row if row)
        return {"–".join(dict.fromkeys((totals[0], totals[-1]))): row for row, totals in runs}

    def __str__(self) -> str:
        table = [("", map(face, UPS))]
        table += [(name, map(row.__getitem__, UPS)) for name, row in self.rows.items()]
        wide = max(len(name) for name, _ in table)
        return "\n".join(
            name.ljust(wide) + "".join(map("{:>3}".format, row)) for name, row in table
        )

    def _repr_html_(self) -> str:
        def cell(text: str) -> str:
            style = f"background:{colour(text)};color:#000;text-align:center"
            return f'<td style="{style}" title="{CELLS.get(text, "")}">{escape(text)}</td>'

        head = "".join(f"<th>{face(up)}</th>" for up in UPS)
        rows = (
            f"<tr><th>{escape(name)}</th>{''.join(cell(row[up]) for up in UPS)}</tr>"
            for name, row in self.rows.items()
        )
        return f"<table><tr><th></th>{head}</tr>{''.join(rows)}</table>"

    @property
    def legend(self) -> dict[str, str]:
        used = {cell for row in self.rows.values() for cell in row.values()}
        return {cell: meaning for cell, meaning in CELLS.items() if cell in used}


def _hitting_when(hits: Callable[[int, int], bool]) -> Chart:
    def row(total: int) -> dict[int, str]:
        return {up: "H" if hits(total, 11 if up == ACE else up) else "S" for up in UPS}

    return Chart({name: row(int(name.split()[1])) for name in HARD_ROWS + SOFT_ROWS})


NAMED = {
    "simple": _hitting_when(lambda total, up: total < 17),
    "beta": _hitting_when(lambda total, up: total <= 14 or (up >= 7 and total < up + 10)),
    "dhand": _hitting_when(lambda total, up: total < 11 or (total > 11 and up >= 7)),
}
BUILT_IN = (*NAMED, "basic", "optimal")
