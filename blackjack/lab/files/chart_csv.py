"""Charts as CSV. The format is in docs/odds-lab.md."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from blackjack.errors import BlackjackError
from blackjack.lab.charts import CELLS, HARD_ROWS, LONG_ROWS, PAIR_ROWS, SOFT_ROWS, UPS, Chart, face
from blackjack.sheets import LONGEST_CELL, Headings, Row, decode, read_table, write_rows

MAX_CHART_BYTES = 1_000_000

_VALUES = {face(value).lower(): value for value in UPS} | {"t": 10, "11": 1, "1": 1}
_NAMES = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "ace")
_CARD_NAMES = dict(zip(_NAMES, map(face, UPS), strict=True))
_CARD_NAME = re.compile(rf"({'|'.join(_CARD_NAMES)})(?:e(?=s))?")
_MOVE_NAMES = {"hit": "h", "stay": "s", "stand": "s", "double": "d", "split": "p", "surrender": "r"}
_MOVE_NAME = re.compile("|".join(_MOVE_NAMES))
_BETWEEN_MOVES = re.compile(r"down|if allowed|if possible|otherwise|else|\bor\b|[\s/.,()]")
_SPELLINGS = {cell.lower(): cell for cell in CELLS} | dict.fromkeys(("r", "su", "sr", "sur"), "Rh")
_SPELLINGS |= {"d": "Dh", "sp": "P", "y": "P", "yn": "Ph"}
_FOR_PAIRS = ("P", "Ph", "Ps", "Pd", "Rp", "N")
_SECTION = re.compile(r"(hard|soft|pair)s?(?: totals?| hands?| splitting)?:?", re.IGNORECASE)
_DATE = re.compile(r"\d[-/. ][a-z]{3}|[a-z]{3}-\d|\d[/.]\d+[/.]\d", re.IGNORECASE)
_HALF = len(UPS) // 2
_CARD = r"(1[01]|[2-9at])"
_SO_MANY_CARDS = re.compile(r"(?:\b(?:with|in) |, ?|\()?\b(\d)[ -]?cards?\b\)?")
# Printed charts leave out the hands that always hit or always stay.
_ALWAYS_HIT = ("hard 4", "hard 5", "hard 6", "hard 7", "soft 12")
_ALWAYS_STAY = ("hard 18", "hard 19", "hard 20", "soft 20")


def write_chart(chart: Chart) -> str:
    rows = ([name, *(row[up] for up in UPS)] for name, row in chart.rows.items())
    return write_rows([["hand", *map(face, UPS)], *rows])


def read_chart(data: bytes) -> Chart:
    if len(data) > MAX_CHART_BYTES:
        raise BlackjackError(f"A chart is at most {MAX_CHART_BYTES:,} bytes.")
    columns: dict[int, int] = {}
    rows: dict[str, dict[int, str]] = {}
    section = "hard"
    table = list(read_table(decode(data), Headings(card_value, lambda ups: len(ups) >= _HALF)))
    for number, cells, header in table if any(row.columns for row in table) else _as_grid(table):
        # A heading, or a merged cell, says what the bare numbers below it are.
        if heading := next(filter(None, map(_SECTION.fullmatch, cells)), None):
            section = heading[1].lower()
        if header:
            if missing := [face(up) for up in UPS if up not in header]:
                raise BlackjackError(f"Row {number} has no column for {', '.join(missing)}.")
            columns = header
        elif columns:
            for name, row in _read_row(cells, columns, number, section):
                if rows.setdefault(name, row) != row:
                    raise BlackjackError(f"Row {number} gives {name} again, with other moves.")
    if not columns:
        raise BlackjackError("No row names the dealer's cards (2 to 10, then A).")
    for name in _ALWAYS_HIT + _ALWAYS_STAY:
        rows.setdefault(name, dict.fromkeys(UPS, "H" if name in _ALWAYS_HIT else "S"))
    wanted = HARD_ROWS + SOFT_ROWS + (PAIR_ROWS if rows.keys() & set(PAIR_ROWS) else ())
    if missing := [name for name in wanted if name not in rows]:
        raise BlackjackError(f"The chart has no row for {', '.join(missing)}.")
    return Chart({name: rows[name] for name in wanted + LONG_ROWS if name in rows})


def _as_grid(table: Iterable[Row]) -> Iterator[Row]:
    """Makes a grid of a list whose rows give a hand, the dealer's card and a move."""
    hands: dict[str, tuple[int, dict[int, str]]] = {}
    for number, cells, _ in table:
        *hand, up, move = ["", *filter(None, cells)]
        if (value := card_value(up)) and (label := " ".join(hand).strip()):
            _, moves = hands.setdefault(label, (number, {}))
            if spelled(moves.setdefault(value, move)) != spelled(move):
                raise BlackjackError(f"Row {number} gives {label} against {up} again.")
    if hands:
        yield Row(0, [], {up: place for place, up in enumerate(UPS, 1)})
    for label, (number, moves) in hands.items():
        yield Row(number, [label, *(moves.get(up, "") for up in UPS)], {})


def _in_digits(text: str) -> str:
    return _CARD_NAME.sub(lambda name: _CARD_NAMES[name[1]], text.lower()).lower()


def card_value(cell: str) -> int | None:
    return _VALUES.get(re.sub(r"[.,]0+$", "", _in_digits(cell[:20])))


def _read_row(
    cells: list[str], columns: dict[int, int], number: int, section: str
) -> list[tuple[str, dict[int, str]]]:
    first, last = min(columns.values()), max(columns.values())
    cells = cells + [""] * (last + 1 - len(cells))
    if first and card_value(cells[first]) and any(cells[last + 1 :]):  # 8,8 without its quotes
        cells[first - 1 : first + 1] = [",".join(cells[first - 1 : first + 1])]
    labels = [cell for place, cell in enumerate(cells) if cell and place not in columns.values()]
    tries = (" ".join(cells[:first]), *reversed(labels))
    names = next((names for label in tries if (names := row_names(label, section))), [])
    if not names:
        if sum(bool(spelled(cells[place])) for place in columns.values()) < _HALF:
            return []  # a heading, a note or a legend
        label = " ".join(labels)[:LONGEST_CELL]
        dated = " A spreadsheet may have made a date of it." if _DATE.search(label) else ""
        raise BlackjackError(f"Row {number}: {label!r} is not a hand like 'hard 12'.{dated}")
    if any(map(spelled, cells[last + 1 :])):
        raise BlackjackError(f"Row {number} ({names[0]}) has more cells than the dealer has cards.")
    row = {}
    for up, place in columns.items():
        try:
            row[up] = read_move(cells[place], names[0])
        except BlackjackError as error:
            raise BlackjackError(f"Row {number}, column {face(up)}: {error}.") from None
    return [(name, row) for name in names]


def read_move(cell: str, row: str) -> str:
    if (move := spelled(cell)) and (move not in _FOR_PAIRS or row.startswith("pair")):
        return move
    fault = f"{cell!r} is not a move for {row}" if cell else "the cell is empty"
    raise BlackjackError(f"{fault}. Use H, S, Dh, Ds, Rh or Rs, or for a pair also P, Rp or N")


def spelled(cell: str) -> str | None:
    words = _BETWEEN_MOVES.sub("", unicodedata.normalize("NFKC", cell[:LONGEST_CELL]).lower())
    return _SPELLINGS.get(_MOVE_NAME.sub(lambda name: _MOVE_NAMES[name[0]], words))


def row_names(label: str, section: str) -> list[str]:
    """Returns the rows meant by a label such as `hard 12`, `S18`, `A,7`, `8-8`, `5-8` or `17+`."""
    label = re.sub(r"[\s_]+", " ", _in_digits(label[:LONGEST_CELL]).replace("–", "-")).strip()
    if cards := _SO_MANY_CARDS.search(label):
        totals_rows = row_names(_SO_MANY_CARDS.sub("", label), section)
        names = (f"{cards[1]}-card {name}" for name in totals_rows)
        return [name for name in names if name in LONG_ROWS]
    in_pairs = f"|{_CARD}" if section == "pair" else ""
    pair = re.fullmatch(rf"(?:pairs?(?: of)?|p) ?{_CARD}s?|{_CARD}s{in_pairs}", label)
    if pair := pair or re.fullmatch(r"(?:pairs? |p ?)?(1[01]|[2-9at])[ ,/-]*\1", label):
        return [f"pair {face(_VALUES[pair[pair.lastindex or 1]])}"]
    if soft := re.fullmatch(r"(?:soft )?a[ ,/-]*(10|[2-9t])(?: ?- ?a[ ,/]*([2-9]))?", label):
        low, high = _VALUES[soft[1]], _VALUES[soft[2] or soft[1]]
        return [f"soft {11 + value}" for value in range(low, high + 1)]
    label = re.sub(r" (?:or more|and up|or higher)$", "+", label)
    label = re.sub(r"(?:<=|≤) ?(\d+)$|(\d+) (?:or less|or lower|and below)$", r"4-\1\2", label)
    totals = re.fullmatch(r"(hard|soft|h|s|) ?(\d\d?)(?: ?- ?(\d\d?)|(\+))?", label)
    if not totals:
        return []
    kind = "soft" if (totals[1] or section).startswith("s") else "hard"
    last = 21 if totals[4] else int(totals[3] or totals[2])
    return [f"{kind} {total}" for total in range(int(totals[2]), last + 1)]
