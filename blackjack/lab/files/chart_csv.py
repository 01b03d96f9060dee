"""Charts as CSV. The format is in docs/odds-lab.md."""

import re
from collections.abc import Callable, Iterator
from typing import TypeVar

from blackjack.errors import BlackjackError
from blackjack.lab.charts import CELLS, HARD_ROWS, LONG_ROWS, PAIR_ROWS, SOFT_ROWS, UPS, Chart, face
from blackjack.sheets import LONGEST_CELL, IsData, decode, read_table, write_rows

MAX_CHART_BYTES = 1_000_000

_FORM = "`blackjack chart --csv` writes:\nhand,2,3,4,5,6,7,8,9,10,A\nhard 12,H,H,S,S,S,H,H,H,H,H"
_VALUES = {face(value).lower(): value for value in UPS} | {"t": 10, "11": 1, "1": 1}
_NAMES = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "ace")
_CARD_NAMES = dict(zip(_NAMES, map(face, UPS), strict=True))
_CARD_NAME = re.compile(rf"({'|'.join(_CARD_NAMES)})(?:e(?=s))?")
_MOVE_NAMES = {"hit": "h", "stay": "s", "stand": "s", "double": "d", "split": "p", "surrender": "r"}
_MOVE_NAME = re.compile("|".join(_MOVE_NAMES))
_BETWEEN_MOVES = re.compile(r"down|if allowed|if possible|otherwise|else|\bor\b|[\s/.,()'’]")
_SPELLINGS = {cell.lower(): cell for cell in CELLS} | dict.fromkeys(("r", "su", "sr", "sur"), "Rh")
_SPELLINGS |= {"d": "Dh", "sp": "P", "y": "P", "yn": "Ph", "dontp": "N", "donotp": "N"}
_FOR_PAIRS = ("P", "Ph", "Ps", "Pd", "Rp", "N")
_SECTION = re.compile(
    r"\W*(?:late )?(hard|soft|pair|split|surrender)s? ?(?:totals?|hands?|splitting)?\W*"
)
_HALF = len(UPS) // 2
_CARD = r"(1[01]|[2-9at])"
# Printed charts leave out the hands that always hit or always stay.
_ALWAYS_HIT = ("hard 4", "hard 5", "hard 6", "hard 7", "soft 12")
_ALWAYS_STAY = ("hard 18", "hard 19", "hard 20", "soft 20")
_SURRENDER = "surrender "

Cell = TypeVar("Cell")


def write_chart(chart: Chart) -> str:
    rows = ([name, *(row[up] for up in UPS)] for name, row in chart.rows.items())
    return write_rows([["hand", *map(face, UPS)], *rows])


def read_chart(data: bytes) -> Chart:
    rows: dict[str, dict[int, str]] = {}
    try:
        for (name, up), move in read_cells(
            data, lambda row: any(map(spelled, row)), dealers_cards, _read_row
        ).items():
            rows.setdefault(name, {})[up] = move
        return _completed(rows)
    except BlackjackError as error:
        raise BlackjackError(f"{str(error).rstrip('.')}. {_FORM}") from None


def read_cells(
    data: bytes,
    is_data: IsData,
    is_header: IsData,
    read_row: Callable[[list[str], list[str], str], Iterator[tuple[str, int, Cell]]],
) -> dict[tuple[str, int], Cell]:
    """Gives `read_row` each row with its header and section, and files what it yields by hand."""
    if len(data) > MAX_CHART_BYTES:
        raise BlackjackError(f"The file is over the limit of {MAX_CHART_BYTES:,} bytes")
    cells: dict[tuple[str, int], Cell] = {}
    header: list[str] = []
    section = "hard"
    for row in read_table(decode(data), is_data):
        if is_header(row.cells) or not row.filled[1:]:
            header = row.cells if row.filled[1:] else header
            is_over = section == "surrender" and not row.filled[1:]
            section = section_of(row.filled[0]) or ("hard" if is_over else section)
        else:  # a cell such as Soft also says what the bare numbers from here on are
            kinds = (section_of(cell) for cell in row.filled if not spelled(cell))
            section = next(filter(None, kinds), section)
        try:
            for name, up, cell in read_row(row.cells, header, section):
                if cells.setdefault((name, up), cell) != cell:
                    raise BlackjackError(f"it gives {name} against {face(up)} again")
        except BlackjackError as error:
            raise BlackjackError(f"{row}: {error}") from None
    return cells


def _read_row(cells: list[str], header: list[str], section: str) -> Iterator[tuple[str, int, str]]:
    """A row is a hand and then its moves. Where no row has named the dealer's cards, it has one."""
    cells = [cell for place, cell in enumerate(cells) if cell and (place or not section_of(cell))]
    first = next((place for place, cell in enumerate(cells) if spelled(cell)), 0)
    labels, moves, ups = cells[:first], cells[first:], dealers_cards(header)
    count = sum(bool(spelled(cell)) for cell in moves)
    if not ups and count == 1 and labels[1:] and (up := card_value(labels[-1])):
        ups, labels = [up], labels[:-1]
    label = " ".join(labels)
    if not (names := _hands(label, section) or _hands("".join(labels[-1:]), section)):
        if count < _HALF:
            return  # a heading, a note or a legend
        by_card = ". Pairs are named by their card, not their total" if section == "pair" else ""
        raise BlackjackError(f"{label[:LONGEST_CELL]!r} is not a hand{by_card}")
    if not ups:
        raise BlackjackError("no row above it names the dealer's cards")
    if count > len(ups) or len(moves) < len(ups):
        raise BlackjackError(f"it has {count} moves for the dealer's {len(ups)} cards")
    for name in names:
        yield from ((name, up, read_move(move, name)) for up, move in zip(ups, moves, strict=False))


def _hands(label: str, section: str) -> list[str]:
    total = label.lower().removeprefix(_SURRENDER)
    is_surrender = total != label.lower() or (section == "surrender" and total[:1].isdigit())
    return [_SURRENDER + name if is_surrender else name for name in row_names(total, section)]


def _completed(rows: dict[str, dict[int, str]]) -> Chart:
    for name in _ALWAYS_HIT + _ALWAYS_STAY:
        rows.setdefault(name, dict.fromkeys(UPS, "H" if name in _ALWAYS_HIT else "S"))
    wanted = HARD_ROWS + SOFT_ROWS + (PAIR_ROWS if rows.keys() & set(PAIR_ROWS) else ())
    if missing := [name for name in wanted if name not in rows]:
        raise BlackjackError(f"The chart has no row for {', '.join(missing)}")
    chart = {name: rows[name] for name in wanted + LONG_ROWS if name in rows}
    for name, row in chart.items():
        if missing := [face(up) for up in UPS if up not in row]:
            raise BlackjackError(f"The chart has no move for {name} against {', '.join(missing)}")
        for up, answer in rows.get(_SURRENDER + name, {}).items():
            if answer[0] in "PR":  # Y is spelled as P, since it usually means a split
                row[up] = {"S": "Rs", "P": "Rp", "H": "Rh"}.get(row[up], row[up])
    return Chart(chart)


def dealers_cards(cells: list[str]) -> list[int]:
    """Returns the cards that these cells name, if they are the top of a grid."""
    ups = list(filter(None, map(card_value, cells)))
    return ups if len(set(ups)) >= _HALF and not any(map(spelled, cells[1:])) else []


def section_of(cell: str) -> str | None:
    heading = _SECTION.fullmatch(cell[:LONGEST_CELL].lower())
    return heading[1].replace("split", "pair") if heading else None


def _in_digits(text: str) -> str:
    return _CARD_NAME.sub(lambda name: _CARD_NAMES[name[1]], text.lower()).lower()


def card_value(cell: str) -> int | None:
    return _VALUES.get(re.sub(r"[.,]0+$", "", _in_digits(cell[:20])))


def read_move(cell: str, row: str) -> str:
    if (move := spelled(cell)) and (move not in _FOR_PAIRS or row.startswith(("pair", _SURRENDER))):
        return move
    moves = "H, S, Dh, Ds, Rh or Rs, or for a pair also P, Rp or N"
    raise BlackjackError(f"{cell[:LONGEST_CELL]!r} is not a move for {row}. Use {moves}")


def spelled(cell: str) -> str | None:
    words = _BETWEEN_MOVES.sub("", cell[:LONGEST_CELL].lower())
    return _SPELLINGS.get(_MOVE_NAME.sub(lambda name: _MOVE_NAMES[name[0]], words))


def row_names(label: str, section: str) -> list[str]:
    """Returns the rows meant by a label such as `hard 12`, `S18`, `A,7`, `8-8`, `5-8` or `17+`."""
    label = re.sub(r"[\s_]+", " ", _in_digits(label[:LONGEST_CELL]).replace("–", "-")).strip()
    if long := re.fullmatch(r"([3-6])[ -]card (.*)", label):
        return [f"{long[1]}-card {name}" for name in row_names(long[2], section)]
    in_pairs = f"|{_CARD}" if section == "pair" else ""
    pair = re.fullmatch(rf"(?:pairs?(?: of)?|split|p) ?{_CARD}s?|{_CARD}s{in_pairs}", label)
    if pair := pair or re.fullmatch(r"(?:pairs? |p ?)?(1[01]|[2-9at])[ ,/-]*\1", label):
        return [f"pair {face(_VALUES[pair[pair.lastindex or 1]])}"]
    if soft := re.fullmatch(r"(?:soft )?a[ ,/-]*(10|[2-9t])", label):
        return [f"soft {11 + _VALUES[soft[1]]}"]
    label = re.sub(r" (?:or more|and up|or higher)$", "+", label)
    label = re.sub(r"(?:<=|≤) ?(\d+)$|(\d+) (?:or less|or lower|and below)$", r"4-\1\2", label)
    totals = re.fullmatch(r"(hard|soft|h|s|) ?(\d\d?)(?: ?- ?(\d\d?)|(\+))?", label)
    if not totals or (section == "pair" and not totals[1]):
        return []
    kind = "soft" if (totals[1] or section) in ("s", "soft") else "hard"
    last = 21 if totals[4] else int(totals[3] or totals[2])
    return [f"{kind} {total}" for total in range(int(totals[2]), last + 1)]
