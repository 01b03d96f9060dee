"""Index plays as CSV. The format is in docs/counting.md."""

import re
from pathlib import Path

from blackjack.cards import ACE
from blackjack.errors import BlackjackError
from blackjack.lab.chart_csv import (
    FOR_PAIRS,
    LONGEST_CELL,
    MAX_CHART_BYTES,
    card_value,
    row_names,
    spelled,
)
from blackjack.lab.charts import HARD_ROWS, PAIR_ROWS, SOFT_ROWS, face
from blackjack.lab.counting import with_hyphens
from blackjack.lab.indices import INSURANCE, SURRENDER, Indices, Play
from blackjack.sheets import decode, read_rows

ILLUSTRIOUS_18 = "illustrious-18"
"""Don Schlesinger's plays, with the indices that are commonly published for several decks."""

_HEADINGS = {
    "below": r"below|under|else|otherwise|<|less|lower|beneath|basic|chart|default|normal",
    "above": r"above|over|>|≥|more|higher",
    "move": r"^(move|action|play|deviation)$",
    "index": r"index|indices|count|^tc$",
    "dealer": r"dealer|^up|^vs",
    "hand": r"hand|player|total",
}
_USUAL = {"hand": 0, "dealer": 1, "index": 2, "above": 3, "below": 4}


def is_built_in(name: str) -> bool:
    return re.sub(r"[\W_]", "", name.lower()) in ("illustrious18", "i18")


def load_indices(name: str) -> Indices:
    path = Path(__file__).with_name(f"{ILLUSTRIOUS_18}.csv") if is_built_in(name) else Path(name)
    if not path.is_file():
        raise BlackjackError(f"{name!r} is no file. Give a CSV of plays, or {ILLUSTRIOUS_18}.")
    with path.open("rb") as file:
        return read_indices(file.read(MAX_CHART_BYTES + 1))


def read_indices(data: bytes) -> Indices:
    if len(data) > MAX_CHART_BYTES:
        raise BlackjackError(f"A file of index plays is at most {MAX_CHART_BYTES:,} bytes.")
    columns = _USUAL
    plays: dict[tuple[str, int], Play] = {}
    for number, cells in read_rows(decode(data), lambda cells: bool(_header(cells))):
        if header := _header(cells):
            columns = header
            continue
        try:
            for place, play in _read_row(_by_name(cells, columns)).items():
                if plays.setdefault(place, play) != play:
                    raise BlackjackError(f"it gives {place[0]} against {face(place[1])} again")
        except BlackjackError as error:
            raise BlackjackError(f"Row {number}: {error}.") from None
    if not plays:
        raise BlackjackError(
            "The file has no index play. Its columns are hand, dealer, index, at or above, below."
        )
    return Indices(plays)


def _header(cells: list[str]) -> dict[str, int]:
    found: dict[str, int] = {}
    for place, cell in enumerate(cells):
        words = cell[:LONGEST_CELL].lower()
        if name := next((name for name, like in _HEADINGS.items() if re.search(like, words)), None):
            found.setdefault(name, place)
    if "move" in found and "below" in found:  # by itself, it could be either
        found.setdefault("above", found["move"])
    found.pop("move", None)
    return found if found.keys() >= {"hand", "dealer", "index"} else {}


def _by_name(cells: list[str], columns: dict[str, int]) -> dict[str, str]:
    def cell(at: int) -> str:
        return "".join(cells[at : at + 1])[:LONGEST_CELL]

    hand, index = columns["hand"], columns["index"]
    is_pushed_along = hand < index and _index(cell(index + 1)) is not None
    if is_pushed_along and card_value(cell(hand)) and card_value(cell(hand + 1)):
        cells[hand : hand + 2] = [f"{cell(hand)},{cell(hand + 1)}"]  # 10,10 without its quotes
    stray = [one for at, one in enumerate(cells) if at not in columns.values() and spelled(one)]
    if stray and _index(cell(index)) is not None:
        raise BlackjackError(
            f"the column of {stray[0]!r} needs the heading 'at or above' or 'below'"
        )
    return dict.fromkeys(_USUAL, "") | {name: cell(at) for name, at in columns.items()}


def _read_row(row: dict[str, str]) -> dict[tuple[str, int], Play]:
    up, index = card_value(row["dealer"]), _index(row["index"])
    if row["hand"].lower().startswith("ins"):
        names, up = [INSURANCE], up or ACE
    else:
        names = row_names(row["hand"], "hard")
    if sum(map(bool, (names, up, index is not None, spelled(row["above"])))) < 2:
        return {}  # a title or a note
    if not names or not set(names) & {INSURANCE, *HARD_ROWS, *SOFT_ROWS, *PAIR_ROWS}:
        raise BlackjackError(f"{row['hand']!r} is not a hand like 'hard 16' or 'pair 10'")
    if not up or (names == [INSURANCE] and up != ACE):
        raise BlackjackError(f"{row['dealer']!r} is not the dealer's card for {names[0]}")
    if index is None:
        raise BlackjackError(
            f"the index {row['index']!r} is not a whole number, as true counts are"
        )
    if names == [INSURANCE]:
        play = Play(index, _insurance(row["above"] or "yes"), _insurance(row["below"] or "no"))
    else:
        play = Play(index, _cell(row["above"], names[0]), _cell(row["below"], names[0]))
    if not (play.at_or_above or play.below):
        raise BlackjackError(f"{names[0]} has no move")
    surrenders = "R" in play.at_or_above + play.below and names[0].startswith(("hard", "soft"))
    return {(name + SURRENDER * surrenders, up): play for name in names}


def _index(cell: str) -> int | None:
    typed = re.sub(r"\s", "", with_hyphens(cell))
    number = re.fullmatch(r"(?:>=|≥)?([+-]?\d{1,3})(?:[.,]0+)?\+?", typed)
    return int(number[1]) if number else None


def _insurance(cell: str) -> str:
    if re.match(r"no|n$|don|decline", cell, re.IGNORECASE):
        return "N"
    if re.match(r"ins|i$|yes|y$|take|buy", cell, re.IGNORECASE):
        return INSURANCE
    raise BlackjackError(f"{cell!r} is neither insure nor no-insurance")


def _cell(text: str, row: str) -> str:
    cell = spelled(text)
    if text and (not cell or (cell in FOR_PAIRS and not row.startswith("pair"))):
        raise BlackjackError(
            f"{text!r} is not a move for {row}. Use H, S, Dh, Ds, Rh or Rs, or for a pair P or N"
        )
    return cell or ""
