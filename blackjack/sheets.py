"""Reads tables as people really save them, and writes CSV that is safe in a spreadsheet."""

import csv
import io
import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Set
from itertools import islice
from typing import Any, NamedTuple

from blackjack.errors import BlackjackError

MAX_COLUMNS = 500
LONGEST_CELL = 80
TITLE_ROWS = 50
"""A table's header is looked for in this many rows."""

# Latin-1 takes any byte, so a name in another code page is garbled and the numbers are still read.
_ENCODINGS = {"utf_8": 1, "cp1252": 2, "latin_1": 3, "utf_16": 4, "utf_16_le": 4, "utf_16_be": 4}
_PHRASE, _WORD = r"\S+(?: \S+)*", r"\S+"
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_RULER = re.compile(r"[-=:+| ]*[-=]{2}[-=:+| ]*")
_GROUPED = re.compile(r"(?<![\d,])\d{1,3}(?:,\d{3})+(?![\d,])")
_AS_TEXT = re.compile(r"""(?s)^(?:="(.*)"|'(.*?)'?)\Z""")  # a long number: '123 or ="123"


class Headings(NamedTuple):
    """Says how to recognise the header of one kind of table."""

    column_of: Callable[[str], Any]
    """Returns the column that a cell names, or None."""
    are_enough: Callable[[Set[Any]], bool]

    def columns(self, cells: list[str]) -> dict[Any, int]:
        """Returns the place of each column if these cells are a header, and otherwise nothing."""
        places: dict[Any, int] = {}
        for place, cell in enumerate(cells):
            if column := self.column_of(cell):
                places.setdefault(column, place)
        return places if self.are_enough(places.keys()) else {}


class Row(NamedTuple):
    number: int
    cells: list[str]
    columns: dict[Any, int]
    """This is empty unless the row is a header."""

    def at(self, place: int | None) -> str:
        return self.cells[place] if place is not None and place < len(self.cells) else ""


def decode(data: bytes) -> str:
    """Returns the text of a file in any encoding that Excel or Notepad writes."""
    from charset_normalizer import from_bytes

    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise BlackjackError("This is a workbook. Save it as CSV and try again.")
    if data.startswith(b"SQLite format 3"):
        raise BlackjackError("This is an SQLite database. Export its table as CSV and try again.")
    # Players' names look like no language, so any readable match will do, in order of likelihood.
    if not (matches := from_bytes(data, cp_isolation=list(_ENCODINGS), threshold=2)):
        raise BlackjackError("This file is not text. Save it as UTF-8 and try again.")
    text = str(min(matches, key=lambda match: _ENCODINGS.get(match.encoding, 0)))
    text = text.lstrip("\ufeff").rstrip("\x1a\0")
    fence = re.match(r"\s*```\w*", text)  # as pasted from a chat
    return text[fence.end() :].rstrip().removesuffix("```") if fence else text


def read_table(text: str, headings: Headings) -> Iterator[Row]:
    """Yields the rows that are not blank, from CSV, Markdown or columns aligned with spaces."""
    declared = re.match(r'"?sep=(.)"?\s', text, re.IGNORECASE)
    separator = declared[1] if declared else _separator(text[:8192], headings)
    swallowed_row = re.compile(rf"\n(?=.*\d).*{re.escape(separator)}")
    number = 0
    try:
        for number, cells in enumerate(_split(text, separator, headings), 1):
            whole = "".join(cells)
            if "\n" in whole and any(map(swallowed_row.search, cells)):
                raise BlackjackError(f"Row {number} opens a quote and does not close it.")
            if whole and not _RULER.fullmatch(whole[:200]) and not (declared and number == 1):
                yield Row(number, cells, headings.columns(cells))
    except csv.Error as error:
        raise BlackjackError(f"Row {number + 1} is not CSV, or opens a quote: {error}.") from None


def _separator(sample: str, headings: Headings) -> str:
    """Picks the separator that gives the fullest header, or else one that splits most rows."""
    sample, scores = _GROUPED.sub("0", sample), {}  # the comma of $1,500 separates nothing
    for separator in ("\t", ";", "|", ",", _PHRASE, _WORD):  # the later ones are also in cells
        rows = list(islice(filter(any, _split(sample, separator, headings)), TITLE_ROWS))
        named = max(map(len, map(headings.columns, rows)), default=0)
        scores[separator] = named, sum(len(row) > 1 for row in rows)
    most = max(split for _, split in scores.values())
    # Spaces would find a header in a title's words, so they count only where no mark will do.
    marks = [mark for mark in "\t;|," if scores[mark][0] or scores[mark][1] > most / 2]
    return max(marks or scores, key=lambda mark: (scores[mark][0], scores[mark][1] >= most * 2 / 3))


def _split(text: str, separator: str, headings: Headings) -> Iterator[list[str]]:
    lines: Iterator[str] = (line[0].rstrip("\r\n") for line in _LINE.finditer(text))
    if separator in (_PHRASE, _WORD):
        return _split_at_spaces(lines, separator, headings)
    lines = map(_from_markdown, lines) if separator == "|" else lines
    narrow = (_narrowed(line, separator) + "\n" for line in lines)
    markup = "*`" if separator == "|" else ""
    rows = csv.reader(narrow, delimiter=separator, skipinitialspace=True)
    return ([_AS_TEXT.sub(r"\1\2", cell.strip().strip(markup)) for cell in row] for row in rows)


def _split_at_spaces(lines: Iterable[str], piece: str, headings: Headings) -> Iterator[list[str]]:
    """Where a row has more or fewer pieces than the header, each goes under its heading."""
    starts: list[int] = []
    for line in lines:
        pieces = list(islice(re.finditer(piece, line), MAX_COLUMNS))
        cells = [match[0] for match in pieces]
        if not starts and headings.columns(cells):
            starts = sorted({0, *(match.start() for match in pieces)})
        if starts and len(cells) != len(starts):
            cells = [""] * len(starts)
            for word in islice(re.finditer(_WORD, line), MAX_COLUMNS):
                cells[bisect_left(starts, word.end()) - 1] += f" {word[0]}"
        yield [cell.strip() for cell in cells]


def _from_markdown(line: str) -> str:
    """Keeps an escaped bar, and the bar that closes a row, from starting another cell."""
    is_markdown = line.lstrip().startswith("|")
    return line.replace("\\|", "¦").rstrip().removesuffix("|") if is_markdown else line


def _narrowed(line: str, separator: str) -> str:
    """A spreadsheet may save all of its 16,384 columns, though most are empty."""
    line = line if line.count(separator) < MAX_COLUMNS else line.rstrip(separator)
    if line.count(separator) >= MAX_COLUMNS:
        raise BlackjackError(f"A row has more than {MAX_COLUMNS} columns. Keep only those in use.")
    return line


def as_text(cell: str) -> str:
    """Keeps a spreadsheet from running what a user wrote as a formula."""
    risky = cell.lstrip().startswith(tuple("=+-@＝＋－＠")) or cell.startswith(("\t", "\r"))
    # Where a spreadsheet splits on semicolons, a formula could start after one.
    return ("'" if risky else "") + re.sub(r'([;\t\r\n][\s"]*)(?=[=+\-@])', r"\1'", cell)


def write_rows(rows: Iterable[Iterable[object]]) -> str:
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows(rows)
    return out.getvalue()
