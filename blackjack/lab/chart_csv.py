"""Charts as CSV. The format is in docs/odds-lab.md."""

import re
import unicodedata

from blackjack.errors import BlackjackError
from blackjack.lab.chart import CELLS, HARD_ROWS, PAIR_ROWS, SOFT_ROWS, UPS, Chart, face
from blackjack.sheets import decode, read_rows, write_rows

MAX_CHART_BYTES = 1_000_000

_VALUES = {face(value).lower(): value for value in UPS} | {"t": 10, "11": 1, "1": 1, "ace": 1}
_SPELLINGS = {cell.lower(): cell for cell in CELLS} | {
    "hit": "H",
    "stay": "S",
    "stand": "S",
    "d": "Dh",
    "double": "Dh",
    "split": "P",
    "sp": "P",
    "y": "P",
    "yn": "Ph",
    "r": "Rh",
    "su": "Rh",
    "sur": "Rh",
    "surrender": "Rh",
}
_CARD = r"(1[01]|[2-9at])"
# Printed charts leave these out, since only an unsplit 2,2 or A,A gets there.
_USUALLY_OMITTED = {name: dict.fromkeys(UPS, "H") for name in ("hard 4", "soft 12")}


def write_chart(chart: Chart) -> str:
    rows = ([name, *(row[up] for up in UPS)] for name, row in chart.rows.items())
    return write_rows([["hand", *map(face, UPS)], *rows])


def read_chart(data: bytes) -> Chart:
    if len(data) > MAX_CHART_BYTES:
        raise BlackjackError(f"A chart is at most {MAX_CHART_BYTES:,} bytes.")
    columns: dict[int, int] = {}
    rows: dict[str, dict[int, str]] = {}
    for number, cells in read_rows(decode(data)):
        if header := _columns(cells, number):
            columns = header
        elif columns:
            for name, row in _read_row(cells, columns, number):
                if rows.setdefault(name, row) != row:
                    raise BlackjackError(f"Row {number} gives {name} again, with other moves.")
    if not columns:
        raise BlackjackError("No row names the dealer's cards (2 to 10, then A).")
    rows = _USUALLY_OMITTED | rows
    wanted = HARD_ROWS + SOFT_ROWS + (PAIR_ROWS if rows.keys() & set(PAIR_ROWS) else ())
    if missing := [name for name in wanted if name not in rows]:
        raise BlackjackError(f"The chart has no row for {', '.join(missing)}.")
    return Chart({name: rows[name] for name in wanted})


def _columns(cells: list[str], number: int) -> dict[int, int]:
    """Where each up card is, if this row is a header."""
    words = (re.sub(r"[.,]0+$", "", cell.lower()) for cell in cells)
    found = {_VALUES[word]: place for place, word in enumerate(words) if word in _VALUES}
    if len(found) < len(UPS) // 2:
        return {}
    if missing := [face(up) for up in UPS if up not in found]:
        raise BlackjackError(f"Row {number} has no column for {', '.join(missing)}.")
    return found


def _read_row(
    cells: list[str], columns: dict[int, int], number: int
) -> list[tuple[str, dict[int, str]]]:
    cells = cells + [""] * (max(columns.values()) + 1 - len(cells))
    labels = [cell for place, cell in enumerate(cells) if cell and place not in columns.values()]
    tries = (" ".join(cells[: min(columns.values())]), *reversed(labels))
    names = next((names for label in tries if (names := _row_names(label))), [])
    if not names:
        if not any(_spelled(cells[place]) for place in columns.values()):
            return []  # a heading or a note
        label = " ".join(labels)
        raise BlackjackError(f"Row {number}: {label!r} is not a hand like 'hard 12' or 'pair 8'.")
    row = {}
    for up, place in columns.items():
        cell = _spelled(cells[place])
        if not cell or (cell == "N" and not names[0].startswith("pair")):
            fault = f"{cells[place]!r} is not a move" if cells[place] else "the cell is empty"
            raise BlackjackError(
                f"Row {number} ({names[0]}), column {face(up)}: {fault}. "
                "Use H, S, Dh, Ds, P, Rh, Rs or Rp."
            )
        row[up] = cell
    return [(name, row) for name in names]


def _spelled(cell: str) -> str | None:
    return _SPELLINGS.get(re.sub(r"[\s/.]", "", unicodedata.normalize("NFKC", cell).lower()))


def _row_names(label: str) -> list[str]:
    """The rows that a label such as `hard 12`, `S18`, `A,7`, `8-8`, `5-8` or `17+` stands for."""
    label = re.sub(r"[\s_]+", " ", label.lower().replace("–", "-")).strip()
    pair = re.fullmatch(rf"(?:pair(?: of)?|p) ?{_CARD}s?", label) or re.fullmatch(
        r"(?:pair )?(10|[2-9at])[ ,/-]*\1", label
    )
    if pair:
        return [f"pair {face(_VALUES[pair[1]])}"]
    if soft := re.fullmatch(r"(?:soft )?a[ ,/-]*(10|[2-9t])", label):
        return [f"soft {11 + _VALUES[soft[1]]}"]
    totals = re.fullmatch(r"(hard|soft|h|s|) ?(\d\d?)(?: ?- ?(\d\d?)|(\+))?", label)
    if not totals:
        return []
    kind = "soft" if totals[1].startswith("s") else "hard"
    last = 21 if totals[4] else int(totals[3] or totals[2])
    return [f"{kind} {total}" for total in range(int(totals[2]), last + 1)]
