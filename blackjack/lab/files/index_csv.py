"""Index plays as CSV. The format is in docs/counting.md."""

import re
from pathlib import Path
from typing import Literal, NamedTuple

from blackjack.cards import ACE
from blackjack.errors import BlackjackError
from blackjack.lab.charts import HARD_ROWS, LONG_ROWS, PAIR_ROWS, SOFT_ROWS, face
from blackjack.lab.counting.index_plays import INSURANCE, SURRENDER, Indices, Play
from blackjack.lab.counting.options import with_hyphens
from blackjack.lab.files.chart_csv import MAX_CHART_BYTES, card_value, read_move, row_names, spelled
from blackjack.lab.wording import cell_in_words
from blackjack.sheets import LONGEST_CELL, Headings, Row, decode, read_table

ILLUSTRIOUS_18 = "illustrious-18"
"""Don Schlesinger's plays, with the indices that are commonly published for several decks."""

_HEADINGS = {
    "below": r"below|under|else|otherwise|<|less|lower|beneath",
    "basic": r"basic|chart|default|normal",
    "above": r"above|over|>|≥|more|higher",
    "move": r"^(move|action|deviation)$",
    "play": r"^play$",  # either the move, or the hand as in "15 vs 10"
    "index": r"index|indices|count|^tc$",
    "dealer": r"dealer|^up|^vs",
    "hand": r"hand|player|total",
}
_USUAL = {"hand": 0, "dealer": 1, "index": 2, "move": 3, "below": 4}
_EXPECTED = "Give one play a row, in the columns hand, dealer, index, at or above, below."
_NAME_THE_SIDES = "Head the moves 'at or above' and 'below'"
_AGAINST = re.compile(r"(?i)(?<![a-z])(?:versus|vs?\.?|against)(?![b-su-z])")
_DASH = re.compile(r"^[-−–—]+$")
_INDEX = re.compile(r"(?:tc|rc|truecount)?([<>]?=?)([+-]?\d{1,3})(?:[.,]0+)?([+-]?)")


class _Index(NamedTuple):
    threshold: int
    side: Literal["above", "below"] | None
    """The side of the threshold that a comparison such as `< -1` names."""


def is_built_in(name: str) -> bool:
    return re.sub(r"[\W_]", "", name.lower()) in ("illustrious18", "i18")


def load_indices(name: str, *, is_usual_count: bool = True) -> Indices:
    path = Path(__file__).with_name(f"{ILLUSTRIOUS_18}.csv") if is_built_in(name) else Path(name)
    if not path.is_file():
        raise BlackjackError(f"{name!r} is no file. Give a CSV, computed or {ILLUSTRIOUS_18}.")
    with path.open("rb") as file:
        return read_indices(file.read(MAX_CHART_BYTES + 1), is_usual_count=is_usual_count)


def read_indices(data: bytes, *, is_usual_count: bool = True) -> Indices:
    """A usual count rises with the tens, so a play that runs the other way is refused."""
    if len(data) > MAX_CHART_BYTES:
        raise BlackjackError(f"A file of index plays is at most {MAX_CHART_BYTES:,} bytes.")
    headings = Headings(_column_of, lambda has: has > {"index", "hand"} or has > {"index", "play"})
    columns = _USUAL
    plays: dict[tuple[str, int], Play] = {}
    for row in read_table(decode(data), headings):
        if row.columns:
            columns = _settled(row.columns)
            continue
        try:
            for place, play in _read_row(_by_name(row, columns)).items():
                if is_usual_count:
                    _check_direction(*place, play)
                if plays.setdefault(place, play) != play:
                    raise BlackjackError(f"it gives {place[0]} against {face(place[1])} again")
        except BlackjackError as error:
            is_headed = columns is not _USUAL and columns.keys() & {"above", "below", "move"}
            fault = f"Row {row.number}: {error}."
            raise BlackjackError(fault if is_headed else f"{fault} {_EXPECTED}") from None
    if not plays:
        raise BlackjackError(f"No row has a play. {_EXPECTED}")
    return Indices(plays)


def _column_of(cell: str) -> str | None:
    words = cell[:LONGEST_CELL].lower()
    return next((name for name, like in _HEADINGS.items() if re.search(like, words)), None)


def _settled(named: dict[str, int]) -> dict[str, int]:
    """Decides which columns hold the hand and the moves."""
    columns = dict(named)
    if "play" in columns:
        columns.setdefault("move" if "hand" in columns else "hand", columns.pop("play"))
    if "above" in columns:
        columns.pop("move", None)
    return columns


def _by_name(row: Row, columns: dict[str, int]) -> dict[str, str]:
    hand, index = columns["hand"], columns["index"]
    pair = f"{row.at(hand)},{row.at(hand + 1)}"  # such as 10,10 without its quotes
    is_pair = row_names(_AGAINST.split(pair)[0], "hard") and not _AGAINST.search(row.at(hand))
    if is_pair and hand < index and _index(row.at(index + 1)) is not None:
        row.cells[hand : hand + 2] = [pair]
    unnamed = (cell for place, cell in enumerate(row.cells) if place not in columns.values())
    if (stray := next(filter(spelled, unnamed), None)) and _index(row.at(index)) is not None:
        raise BlackjackError(f"the column of {stray!r} needs the heading 'at or above' or 'below'")
    cells = {name: _DASH.sub("", row.at(place)[:LONGEST_CELL]) for name, place in columns.items()}
    cells["hand"], *dealer = map(str.strip, _AGAINST.split(cells["hand"], maxsplit=1))
    return {"dealer": "".join(dealer)} | cells


def _read_row(row: dict[str, str]) -> dict[tuple[str, int], Play]:
    up, index = card_value(row["dealer"]), _index(row["index"])
    moves = row.get("above", row.get("move", "")), row.get("below", row.get("basic", ""))
    if row["hand"].lower().startswith("ins"):
        names, up = [INSURANCE], up or ACE
    else:
        names = row_names(row["hand"], "hard")
    if sum(map(bool, (names, up, index, spelled(moves[0])))) < 2:
        return {}  # a title or a note
    if not names or not set(names) & {INSURANCE, *HARD_ROWS, *SOFT_ROWS, *PAIR_ROWS, *LONG_ROWS}:
        raise BlackjackError(f"{row['hand']!r} is not a hand like 'hard 16' or 'pair 10'")
    if not up or (names == [INSURANCE] and up != ACE):
        raise BlackjackError(f"{row['dealer']!r} is not the dealer's card for {names[0]}")
    if index is None:
        raise BlackjackError(f"the index {row['index']!r} is not a whole number, as counts are")
    if names == [INSURANCE]:
        move = _insurance(moves[0] or "yes")
        other = _insurance(moves[1] or ("no" if move == INSURANCE else "yes"))
    else:
        move, other = (cell and read_move(cell, names[0]) for cell in moves)
    if not (move or other):
        raise BlackjackError(f"{names[0]} has no move")
    if "move" in row and ("below" not in row or not other):
        play = _deviation(names[0], up, index, move, other)
    elif "move" in row and index.side == "below":
        play = Play(index.threshold, other, move)
    else:
        play = Play(index.threshold, move, other)
    if "R" in play.at_or_above + play.below and names[0].startswith(("hard", "soft")):
        names = [name + SURRENDER for name in names]
    return {(name, up): play for name in names}


def _deviation(name: str, up: int, index: _Index, move: str, basic: str) -> Play:
    """Puts a move on the side of its index that the row names, or else that the game decides."""
    plays: dict[str, Play] = {}
    for low, high in _as_the_count_rises(name):
        if move[:1] == high[0] and basic[:1] in ("", low[0]):
            cell = high if move == "Dh" else move  # a plain "double" on soft 19 falls back to stay
            plays.setdefault("above", Play(index.threshold, cell, basic or low))
        if move[:1] == low[0] and basic[:1] in ("", high[0]):
            plays.setdefault("below", Play(index.threshold, basic or high, move))
    if not index.side and len(plays) == 1:
        return plays.popitem()[1]
    if index.side == "below":
        return plays.get("below", Play(index.threshold, basic, move))
    if index.side or index.threshold > 0:  # basic strategy is right at a count of 0
        return plays.get("above", Play(index.threshold, move, basic))
    raise BlackjackError(f"{name} against {face(up)} could run either way. {_NAME_THE_SIDES}")


def _check_direction(row: str, up: int, play: Play) -> None:
    """Soft hands and small pairs are left out: they can run either way under some counts."""
    name = row.removesuffix(SURRENDER)
    if name not in (INSURANCE, "pair 10", *HARD_ROWS):
        return
    for low, high in _as_the_count_rises(name):
        if play.at_or_above[:1] in ("", low[0]) and play.below[:1] in ("", high[0]):
            raise BlackjackError(
                f"{name} against {face(up)} runs against the game, where "
                f"'{cell_in_words(name, high)}' is for the higher counts. Swap its moves"
            )


def _as_the_count_rises(name: str) -> list[tuple[str, str]]:
    """In each pair of moves, the second takes over as the shoe grows richer in tens."""
    kind, _, total = name.split("-card ")[-1].partition(" ")
    if kind == INSURANCE:
        return [("N", INSURANCE)]
    if kind == "pair":  # the splits of 2s, 3s and 8s run both ways, by the dealer's card
        return [] if total in ("2", "3", "8") else [("N", "P"), ("S", "P"), ("H", "P")]
    if int(total) <= (11 if kind == "hard" else 17):
        return [("H", "Dh")]
    if kind == "hard":
        return [("H", "S"), ("H", "Rh")] if int(total) <= 16 else [("H", "S")]
    return [("S", "Ds"), ("H", "S"), ("H", "Ds")] if total == "18" else [("S", "Ds")]


def _index(cell: str) -> _Index | None:
    typed = re.sub(r"\s", "", with_hyphens(cell[:LONGEST_CELL])).lower()
    if not (parts := _INDEX.fullmatch(typed.replace("≥", ">=").replace("≤", "<="))):
        return None
    number, sign = int(parts[2]), parts[1].removeprefix("=") or parts[3]
    if sign == "-":  # charts write 0- for any negative count, and -1- for -1 or less
        sign = "<=" if number else "<"
    side: Literal["above", "below"] = "below" if "<" in sign else "above"
    return _Index(number + 1 if sign in (">", "<=") else number, side if sign else None)


def _insurance(cell: str) -> str:
    if re.match(r"no|n$|don|decline", cell, re.IGNORECASE):
        return "N"
    if re.match(r"ins|i$|yes|y$|take|buy", cell, re.IGNORECASE):
        return INSURANCE
    raise BlackjackError(f"{cell!r} is neither insure nor no-insurance")
