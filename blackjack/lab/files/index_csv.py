"""Index plays as CSV. The format is in docs/counting.md."""

import re
from collections.abc import Callable, Iterator
from functools import partial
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
from blackjack.sheets import LONGEST_CELL

ILLUSTRIOUS_18 = "illustrious-18"
"""Don Schlesinger's plays, with the indices that are commonly published for several decks."""

_FORM = "`blackjack indices --csv` writes:\nhand,dealer,index,at or above,below\nhard 16,10,0,S,H"
_HANDS = {*HARD_ROWS, *SOFT_ROWS, *PAIR_ROWS, *LONG_ROWS}
_TWO_IN_ONE = re.compile(
    r"(?P<hand>.+?) ?(?<![a-z])(?:versus|vs?\.?|against)(?![b-su-z]) ?(?P<dealer>.+)"
    r"|(?P<above>.+?) ?\((?P<below>\w+) below\)|(?P<move>.+?) ?\(?if no surrender\)?"
)
"""Matches cells such as `15 vs 10` and `stand (hit below)`. A group's name heads its part."""
_INDEX = re.compile(r"(?:tc|rc)?([<>]?=?)([+-]?\d{1,3})(?:[.,]0+)?([+-]?)")
_INSURE = re.compile(r"(?:(no?|never|do ?no?\W?t|decline)|i|insure|insurance|y|yes|take|buy)\b")
_HEADINGS = {
    "hand": "hand|player|total",
    "dealer": "dealer|^up|^vs",
    "index": "ind[ei]|count|^tc",
    "rank": "^#$|^rank$",
}
"""These only tell apart cells that could each be the same thing."""
_HEADS_A_MOVE = re.compile("above|below|basic|move|action|deviation")


class _Cell(NamedTuple):
    heading: str
    text: str

    def is_headed(self, what: str) -> bool:
        return bool(re.search(_HEADINGS[what], self.heading))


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

    def is_header(row: list[str]) -> bool:
        return sum(map(bool, row)) > 2 and not _is_play(row)

    read_row = partial(_read_row, is_usual=is_usual_count)
    try:
        if plays := chart_csv.read_cells(data, _is_play, is_header, read_row):
            return Indices(plays)
        raise BlackjackError("No row has a hand and an index")
    except BlackjackError as error:
        raise BlackjackError(f"{str(error).rstrip('.')}. {_FORM}") from None


def _tidy(cell: str) -> str:
    text = with_hyphens(cell[:LONGEST_CELL]).lower().replace("≥", ">=").replace("≤", "<=")
    return text if text.strip("-—") else ""


def _is_play(row: list[str]) -> bool:
    """Tells a play, even a faulty one, from a title, a header or a note."""
    texts = [cell.text for cell in _cells(list(map(_tidy, row)), [])]
    if any(_index(text) or card_value(text) for text in texts):
        names_a_hand = any(_hands(text) and not _index(text) for text in texts)
        return len(texts) >= (2 if names_a_hand else 3)
    return any(map(_hands, texts)) and any(_is_move(text) and not _hands(text) for text in texts)


def _cells(texts: list[str], header: list[str]) -> Iterator[_Cell]:
    for heading, text in zip_longest(header, texts, fillvalue=""):
        if parts := _TWO_IN_ONE.fullmatch(text):
            yield from (_Cell(*part) for part in parts.groupdict().items() if part[1])
        elif text and (spelled(text) or not chart_csv.section_of(text)):
            yield _Cell(heading, text)


def _take(cells: list[_Cell], what: str, shape: Callable[[str], object], has_header: bool) -> str:
    """Removes and returns the cell of this shape. With no header, that is the first one."""
    named = [cell for cell in cells if cell.is_headed(what)]
    named = [cell for cell in named if shape(cell.text) or not _is_move(cell.text)]
    unnamed = [cell for cell in cells if not any(map(cell.is_headed, _HEADINGS))]
    if not (fitting := [cell for cell in named or unnamed if shape(cell.text)]):
        whole = ", which is a whole number" if what == "index" else ""
        raise BlackjackError(f"it has no {what} that can be read{whole}")
    if fitting[1:] and has_header:
        raise BlackjackError(f"several cells could be the {what}. Head one column '{what}'")
    cells.remove(fitting[0])
    return fitting[0].text


def _read_row(
    texts: list[str], header: list[str], section: str, is_usual: bool
) -> Iterator[tuple[str, int, Play]]:
    texts, header = list(map(_tidy, texts)), list(map(_tidy, header))
    if chart_csv.dealers_cards(texts):
        raise BlackjackError("a grid of indices is not read")
    if not (_is_play(texts) or (header and any(map(_index, texts[1:])))):
        return
    # A hand such as 10,10 may have lost its quotes.
    at = next((n for n, heading in enumerate(header) if re.search(_HEADINGS["hand"], heading)), 0)
    is_too_long = any(texts[len(header) or 3 + sum(map(_is_move, texts)) :])
    if is_too_long and _hands(hand := ",".join(texts[at : at + 2])):
        texts = [*texts[:at], hand, *texts[at + 2 :]]
    if any(re.fullmatch(r"\D*[<>]=?", text) for text in texts):
        raise BlackjackError("its sign is apart from its index. Join them, as in <=-2")
    cells = list(_cells(texts, header))
    take = partial(_take, cells, has_header=bool(header))
    # A bare number is taken for the hand only if nothing else could be.
    spelled_out = [text for _, text in cells if _hands(text) and not _index(text)]
    hand = take("hand", lambda text: _hands(text) and text in (spelled_out or [text]))
    names = _hands(hand, section) or _hands(hand)
    if names == [INSURANCE]:  # it need not name the ace
        cells[:] = [cell for cell in cells if cell.text not in ("a", "ace", "11")]
    up = ACE if names == [INSURANCE] else card_value(take("dealer", card_value)) or ACE
    threshold, side = _index(take("index", _index)) or (0, "")
    threshold += not side and any("or below" in heading for heading in header)
    first, second = _moves(cells, has_header=bool(header))
    side = next((each for each in ("above", "below") if each in first.heading), side)
    if not side and ("below" in second.heading or (second.text and not header)):
        side = "above"
    for name in names:
        moves = _move(first.text, name), _move(second.text, name)
        above, below = _sides(name, up, *moves, side, is_usual)
        is_surrender = "R" in above + below
        if section == "surrender" and not is_surrender:
            raise BlackjackError("it is under a heading of surrenders, and names no surrender")
        suffix = SURRENDER if is_surrender and name.startswith(("hard", "soft")) else ""
        yield name + suffix, up, Play(threshold, above, below)


def _moves(moves: list[_Cell], *, has_header: bool) -> list[_Cell]:
    """Returns the play's own move and then the other. Either may be empty."""
    # A cell that only starts as a move does is kept, so that it is refused and not overlooked.
    if has_header:
        moves = [m for m in moves if _HEADS_A_MOVE.search(m.heading) or _is_move(m.text.split()[0])]
    moves.sort(key=lambda cell: bool(re.search("below|basic", cell.heading)))
    if moves[2:] and _is_move(moves[2].text):
        raise BlackjackError("it has more than two moves")
    if len(moves) == 1 and "basic" in moves[0].heading:
        raise BlackjackError("it has no move but the basic one")
    return [*moves, _Cell("", ""), _Cell("", "")][:2]


def _sides(name: str, up: int, move: str, other: str, side: str, is_usual: bool) -> tuple[str, str]:
    """Returns the moves at or above the index and below it. The game gives what the row omits."""
    if (move := move or INSURANCE * (name == INSURANCE)) == other:
        raise BlackjackError("it has the same move on both sides" if move else "it has no move")
    given, game_side = {move[0], (other or move)[0]}, ""
    for low, high in _as_the_count_rises(name, up):
        if given <= {low[0], high[0]}:
            game_side, opposite = ("above", low) if move[0] == high[0] else ("below", high)
            move = high if move == "Dh" else move  # a plain double of soft 19 falls back to stay
            other = other or opposite
            break
    if name in ("pair 2", "pair 3", "pair 8") or (name == "hard 17" and "R" in move + other):
        game_side = ""  # these run both ways, by the dealer's card
    if not (side := side or game_side):
        raise BlackjackError(f"{name} against {face(up)} could run either way. Name the sides")
    # Soft hands and small pairs can run the other way under some counts.
    is_sure = is_usual and name in (INSURANCE, "pair 10", *HARD_ROWS)
    if is_sure and game_side not in ("", side):
        raise BlackjackError(f"{name} against {face(up)} runs against the game. Swap its sides")
    return (move, other) if side == "above" else (other, move)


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


def _hands(text: str, section: str = "hard") -> list[str]:
    if re.fullmatch(r"ins(\.|urance( \(.*\))?)?", text):
        return [INSURANCE]
    return [name for name in row_names(text, section) if name in _HANDS]


def _index(text: str) -> tuple[int, str] | None:
    """Returns the lowest count of the upper side, and the side that the cell names, if any."""
    typed = re.sub("(.*)or(?:higher|more)$", r">=\1", re.sub(r"\s|true count", "", text))
    if not (parts := _INDEX.fullmatch(re.sub("(.*)or(?:lower|less)$", r"<=\1", typed))):
        return None
    number, sign = int(parts[2]), parts[1].removeprefix("=") or parts[3]
    if sign == "-":  # charts write 0- for any negative count, and -1- for -1 or less
        sign = "<=" if number else "<"
    return number + (sign in (">", "<=")), sign and ("below" if "<" in sign else "above")


def _is_move(text: str) -> bool:
    return bool(spelled(text) or _INSURE.match(text))


def _move(text: str, name: str) -> str:
    if name != INSURANCE or not text:
        return text and read_move(text, name)
    if not (answer := _INSURE.match(text)):
        raise BlackjackError(f"{text!r} is neither insure nor no-insurance")
    return "N" if answer[1] else INSURANCE
