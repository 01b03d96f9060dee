"""Index plays as CSV. The format is in docs/counting.md."""

import re
from collections.abc import Callable, Iterator
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from blackjack.cards import ACE
from blackjack.errors import BlackjackError
from blackjack.lab.charts import HARD_ROWS, LONG_ROWS, PAIR_ROWS, SOFT_ROWS, face
from blackjack.lab.counting.index_plays import INSURANCE, SURRENDER, Indices, Play
from blackjack.lab.counting.options import with_hyphens
from blackjack.lab.files import chart_csv
from blackjack.lab.files.chart_csv import MAX_CHART_BYTES, card_value, read_move, row_names, spelled
from blackjack.sheets import LONGEST_CELL, decode, read_table

ILLUSTRIOUS_18 = "illustrious-18"
"""Don Schlesinger's plays, with the indices that are commonly published for several decks."""

_FORM = "`blackjack indices --csv` writes:\nhand,dealer,index,at or above,below\nhard 16,10,0,S,H"
_HANDS = {*HARD_ROWS, *SOFT_ROWS, *PAIR_ROWS, *LONG_ROWS}
_AGAINST = re.compile(r"(?i) ?(?<![a-z])(?:versus|vs?\.?|against)(?![b-su-z]) ?")
_INDEX = re.compile(r"(?:tc|rc)?([<>]?=?)([+-]?\d{1,3})(?:[.,]0+)?([+-]?)")
_NOTE = re.compile(r"(?i) ?\((\w+) below\)$| ?\(?if no surrender\)?$|^[-−–—]+$")
_INSURE = re.compile(r"(?i)(?:(no?|never|do ?no?\W?t|decline)|i|insure|insurance|y|yes|take|buy)\b")
_ABOVE, _BELOW = "above", "below"
_HEADINGS = {"hand": "hand|player|total", "dealer": "dealer|^up|^vs", "index": "ind[ei]|count|^tc"}
"""These only tell apart columns that could each be the same thing."""


class _Cell(NamedTuple):
    heading: str
    text: str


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
    plays: dict[tuple[str, int], Play] = {}
    header: list[str] = []
    section = "hard"
    for row in read_table(decode(data), _is_play):
        texts = [text[:LONGEST_CELL] for text in row.cells]
        try:
            if chart_csv.dealers_cards(texts):
                raise BlackjackError("a grid of indices is not read")
            if not _is_play(texts):
                header = list(map(str.lower, texts)) if sum(map(bool, texts)) >= 3 else header
                section = chart_csv.section_of(texts[0]) or section
                continue
            for name, up, play in _read_row(_headed(texts, header), section, is_usual_count):
                if plays.setdefault((name, up), play) != play:
                    raise BlackjackError(f"it gives {name} against {face(up)} again")
        except BlackjackError as error:
            raise BlackjackError(f"{row}: {error}. {_FORM}") from None
    if not plays:
        raise BlackjackError(f"No row has a hand and an index. {_FORM}")
    return Indices(plays)


def _is_play(texts: list[str]) -> bool:
    """Tells a play, even a faulty one, from a title, a header or a note."""
    parts = [part for text in texts for part in _AGAINST.split(text)]
    others = [part for part in parts if not (_hands(part) or _index(part))]
    return len(parts) - len(others) + any(map(_is_move, others)) >= 2


def _headed(texts: list[str], header: list[str]) -> list[_Cell]:
    """Gives each cell its heading, and rejoins a hand such as 10,10 that has lost its quotes."""
    at = next((n for n, heading in enumerate(header) if re.search(_HEADINGS["hand"], heading)), 0)
    is_too_long = any(texts[len(header) or 3 + sum(map(_is_move, texts)) :])
    if is_too_long and _hands(hand := ",".join(texts[at : at + 2])):
        texts = [*texts[:at], hand, *texts[at + 2 :]]
    cells = map(_Cell._make, zip_longest(header, texts, fillvalue=""))
    return [cell for cell in cells if cell.heading not in ("#", "rank")]


def _take(cells: list[_Cell], what: str, shape: Callable[[str], object]) -> str:
    """Removes and returns the cell of this shape. With no header, that is the first one."""
    named = [cell for cell in cells if re.search(_HEADINGS[what], cell.heading)]
    unnamed = [cell for cell in cells if not re.search("|".join(_HEADINGS.values()), cell.heading)]
    named = [cell for cell in named if not _is_move(cell.text) or shape(cell.text)]
    if not (fitting := [cell for cell in named or unnamed if shape(cell.text)]):
        raise BlackjackError(f"it has no {what} that can be read")
    if fitting[1:] and any(cell.heading for cell in cells):
        raise BlackjackError(f"several cells could be the {what}. Head one column '{what}'")
    cells.remove(fitting[0])
    return fitting[0].text


def _read_row(cells: list[_Cell], section: str, is_usual: bool) -> Iterator[tuple[str, int, Play]]:
    has_header = any(cell.heading for cell in cells)
    # A bare number is taken for the hand only if nothing else could be.
    spelled_out = [text for _, text in cells if _hands(text) and not _index(text)]
    hand = _take(cells, "hand", lambda text: _hands(text) and text in (spelled_out or [text]))
    if (names := _hands(hand, section) or _hands(hand)) == [INSURANCE]:
        up, cells = ACE, [cell for cell in cells if cell.text.lower() not in ("a", "ace", "11")]
    else:
        against = [_Cell("", card) for card in _AGAINST.split(hand)[1:]]
        up = card_value(_take(against or cells, "dealer", card_value)) or ACE
    threshold, side = _index(_take(cells, "index", _index)) or (0, "")
    # A cell that only starts as a move does is kept, so that it is refused and not overlooked.
    if has_header:
        cells = [cell for cell in cells if _side(cell) or _is_move(cell.text.split(" ")[0])]
    elif cells[1:] and not side and _is_move(cells[1].text):
        cells[:2] = _Cell(_ABOVE, cells[0].text), _Cell(_BELOW, cells[1].text)
    cells += [_Cell(_BELOW, move) for cell in cells for move in _NOTE.findall(cell.text) if move]
    cells = [cell for cell in cells if _NOTE.sub("", cell.text)]
    cells.sort(key=lambda cell: bool(re.search("below|basic", cell.heading)))
    if cells[2:] and _is_move(cells[2].text):
        raise BlackjackError("it has more than two moves")
    first, second, *_ = *cells, _Cell("", ""), _Cell("", "")
    side = _side(first) or side or (_ABOVE if _side(second) == _BELOW else "")
    for name in names:
        above, below = _sides(name, up, _move(first, name), _move(second, name), side, is_usual)
        is_surrender = "R" in above + below and name.startswith(("hard", "soft"))
        yield name + SURRENDER * is_surrender, up, Play(threshold, above, below)


def _side(cell: _Cell) -> str:
    return next((side for side in (_ABOVE, _BELOW) if side in cell.heading), "")


def _sides(name: str, up: int, move: str, other: str, side: str, is_usual: bool) -> tuple[str, str]:
    """Returns the moves at or above the index and below it. The game gives what the row omits."""
    if (move := move or INSURANCE * (name == INSURANCE)) == other:
        raise BlackjackError("it has the same move on both sides" if move else "it has no move")
    game_side = ""
    for low, high in _as_the_count_rises(name, up):
        if move[0] == high[0] and other[:1] in ("", low[0]):
            # A plain "double" on soft 19 falls back to stay.
            move, other, game_side = high if move == "Dh" else move, other or low, _ABOVE
            break
        if move[0] == low[0] and other[:1] in ("", high[0]):
            other, game_side = other or high, _BELOW
            break
    if name in ("pair 2", "pair 3", "pair 8") or (name == "hard 17" and "R" in move + other):
        game_side = ""  # these run both ways, by the dealer's card
    if not (side := side or game_side):
        raise BlackjackError(f"{name} against {face(up)} could run either way. Name the sides")
    # Soft hands and small pairs can run the other way under some counts.
    is_sure = is_usual and name in (INSURANCE, "pair 10", *HARD_ROWS)
    if is_sure and game_side not in ("", side):
        raise BlackjackError(f"{name} against {face(up)} runs against the game. Swap its sides")
    return (move, other) if side == _ABOVE else (other, move)


def _as_the_count_rises(name: str, up: int) -> list[tuple[str, str]]:
    """In each pair of moves, the second takes over as the shoe grows richer in tens."""
    kind, _, total = name.split("-card ")[-1].partition(" ")
    if kind == INSURANCE:
        return [("N", INSURANCE)]
    if kind == "pair":
        splits = [("N", "P"), ("S", "P"), ("H", "P"), ("P", "Rp")]
        return [("H", "Dh"), *splits] if total == "5" else splits
    if int(total) <= (11 if kind == "hard" else 17):
        return [("H", "Dh")]
    if kind == "hard":
        return [("H", "S"), ("H", "Rh") if int(total) <= 16 else ("S", "Rs")]
    if total == "18" and up in (9, 10, ACE):
        return [("H", "S")]
    return [("S", "Ds"), ("H", "Ds")]


def _hands(cell: str, section: str = "hard") -> list[str]:
    hand = _AGAINST.split(cell[:LONGEST_CELL])[0]
    if re.fullmatch(r"(?i)ins(\.|urance)?", hand):
        return [INSURANCE]
    return [name for name in row_names(hand, section) if name in _HANDS]


def _index(cell: str) -> tuple[int, str] | None:
    """Returns the lowest count of the upper side, and the side that the cell names, if any."""
    typed = re.sub(r"\s|true count", "", with_hyphens(cell[:LONGEST_CELL]).lower())
    typed = re.sub("(.*)or(?:higher|more)$", r">=\1", typed.replace("≥", ">="))
    typed = re.sub("(.*)or(?:lower|less)$", r"<=\1", typed.replace("≤", "<="))
    if not (parts := _INDEX.fullmatch(typed)):
        return None
    number, sign = int(parts[2]), parts[1].removeprefix("=") or parts[3]
    if sign == "-":  # charts write 0- for any negative count, and -1- for -1 or less
        sign = "<=" if number else "<"
    return number + (sign in (">", "<=")), sign and (_BELOW if "<" in sign else _ABOVE)


def _is_move(cell: str) -> bool:
    words = _NOTE.sub("", cell[:LONGEST_CELL])
    return bool(spelled(words) or _INSURE.match(words))


def _move(cell: _Cell, name: str) -> str:
    if not (words := _NOTE.sub("", cell.text)):
        return ""
    if name != INSURANCE:
        return read_move(words, name)
    if not (answer := _INSURE.match(words)):
        raise BlackjackError(f"{words!r} is neither insure nor no-insurance")
    return "N" if answer[1] else INSURANCE
