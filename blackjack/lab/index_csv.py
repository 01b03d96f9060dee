"""Index plays as CSV. The format is in docs/counting.md."""

import re
from pathlib import Path

from blackjack.cards import ACE
from blackjack.errors import BlackjackError
from blackjack.lab.chart_csv import MAX_CHART_BYTES, card_value, read_move, row_names, spelled
from blackjack.lab.charts import HARD_ROWS, PAIR_ROWS, SOFT_ROWS, face
from blackjack.lab.counting import with_hyphens
from blackjack.lab.plays import INSURANCE, SURRENDER, Indices, Play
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
_USUAL = {"hand": 0, "dealer": 1, "index": 2, "above": 3, "below": 4}
_NAME_THE_SIDES = "Head the moves 'at or above' and 'below'"
_AGAINST = re.compile(r"(?i)(?<![a-z])(?:versus|vs?\.?|against)(?![b-su-z])")
# In each of these, the second move takes over from the first as the shoe grows richer in tens.
_AS_THE_COUNT_RISES = {"hard": "HS HD HR", "soft": "HS HD SD", "pair 10": "NP SP", INSURANCE: "NI"}


def is_built_in(name: str) -> bool:
    return re.sub(r"[\W_]", "", name.lower()) in ("illustrious18", "i18")


def load_indices(name: str) -> Indices:
    path = Path(__file__).with_name(f"{ILLUSTRIOUS_18}.csv") if is_built_in(name) else Path(name)
    if not path.is_file():
        raise BlackjackError(f"{name!r} is no file. Give a CSV, computed or {ILLUSTRIOUS_18}.")
    with path.open("rb") as file:
        return read_indices(file.read(MAX_CHART_BYTES + 1))


def read_indices(data: bytes) -> Indices:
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
                if plays.setdefault(place, play) != play:
                    raise BlackjackError(f"it gives {place[0]} against {face(place[1])} again")
        except BlackjackError as error:
            raise BlackjackError(f"Row {row.number}: {error}.") from None
    if not plays:
        raise BlackjackError("No row has a play: hand, dealer, index, at or above, below.")
    return Indices(plays)


def _column_of(cell: str) -> str | None:
    words = cell[:LONGEST_CELL].lower()
    return next((name for name, like in _HEADINGS.items() if re.search(like, words)), None)


def _settled(named: dict[str, int]) -> dict[str, int]:
    """Decides which columns hold the moves. "basic" is kept if their sides are still open."""
    columns = dict(named)
    if "play" in columns:
        columns.setdefault("move" if "hand" in columns else "hand", columns.pop("play"))
    if "basic" in columns and "below" not in columns:
        columns["below"] = columns.pop("basic") if "above" in columns else columns["basic"]
    if (move := columns.pop("move", None)) is not None and "below" in columns:
        columns.setdefault("above", move)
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
    cells = {name: row.at(place)[:LONGEST_CELL] for name, place in columns.items()}
    cells["hand"], *dealer = map(str.strip, _AGAINST.split(cells["hand"], maxsplit=1))
    return dict.fromkeys(_USUAL, "") | {"dealer": "".join(dealer)} | cells


def _read_row(row: dict[str, str]) -> dict[tuple[str, int], Play]:
    up, index, moves = card_value(row["dealer"]), _index(row["index"]), (row["above"], row["below"])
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
        raise BlackjackError(f"the index {row['index']!r} is not a whole number, as counts are")
    if names == [INSURANCE]:
        play = Play(index, _insurance(moves[0] or "yes"), _insurance(moves[1] or "no"))
    else:
        play = Play(index, *(move and read_move(move, names[0]) for move in moves))
    if not (play.at_or_above or play.below):
        raise BlackjackError(f"{names[0]} has no move")
    if "basic" in row:
        play = _as_the_game_runs(play, names[0], up)
    if "R" in play.at_or_above + play.below and names[0].startswith(("hard", "soft")):
        names = [name + SURRENDER for name in names]
    return {(name, up): play for name in names}


def _as_the_game_runs(play: Play, name: str, up: int) -> Play:
    """A deviation from basic strategy may apply on either side of its index. The game decides."""
    ways = next((ways.split() for kind, ways in _AS_THE_COUNT_RISES.items() if kind in name), [])
    way = (play.below[:1] + play.at_or_above[:1]).upper()
    if way[::-1] in ways:
        return Play(play.threshold, play.below, play.at_or_above)
    if way in ways or play.threshold > 0:  # basic strategy is right at a count of 0
        return play
    raise BlackjackError(f"{name} against {face(up)} could run either way. {_NAME_THE_SIDES}")


def _index(cell: str) -> int | None:
    typed = re.sub(r"\s", "", with_hyphens(cell[:LONGEST_CELL])).lower()
    number = re.fullmatch(r"(?:tc|truecount)?(?:>=|≥|=)?([+-]?\d{1,3})(?:[.,]0+)?\+?", typed)
    return int(number[1]) if number else None


def _insurance(cell: str) -> str:
    if re.match(r"no|n$|don|decline", cell, re.IGNORECASE):
        return "N"
    if re.match(r"ins|i$|yes|y$|take|buy", cell, re.IGNORECASE):
        return INSURANCE
    raise BlackjackError(f"{cell!r} is neither insure nor no-insurance")
