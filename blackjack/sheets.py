"""Reads tables as people really save them, and writes CSV that is safe in a spreadsheet."""

import csv
import io
import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from blackjack.errors import BlackjackError

MAX_COLUMNS = 500
LONGEST_CELL = 80

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_PHRASE, _WORD = r"\S+(?: \S+)*", r"\S+"
_SEPARATORS = ("\t", ";", "|", ",", _PHRASE, _WORD)  # the later ones are also found in cells
_RULER = re.compile(r"[-=:+| ]*[-=]{2}[-=:+| ]*|```\w*")
_AS_TEXT = re.compile(r"""(?s)^(?:="(.*)"|'(.*?)'?)\Z""")  # a long number: '123 or ="123"

IsData = Callable[[list[str]], object]
"""Says whether a row's cells have the shapes that the reader is looking for."""


class Row(NamedTuple):
    number: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return list(filter(None, self.cells))

    def at(self, place: int | None) -> str:
        return self.cells[place] if place is not None and place < len(self.cells) else ""

    def __str__(self) -> str:
        return f"Row {self.number} ({', '.join(self.filled)[:LONGEST_CELL]!r})"


def decode(data: bytes) -> str:
    """Returns the text of a file in any encoding that Excel or Notepad writes."""
    from charset_normalizer import from_bytes

    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise BlackjackError("This is a workbook or a zip file. Save its table as CSV.")
    if data.startswith(b"SQLite format 3"):
        raise BlackjackError("This is an SQLite database. Export its table as CSV and try again.")
    # Tables are in no language, and judging them as prose would take "−1" for "âˆ’1".
    match = from_bytes(data, steps=1, chunk_size=1, threshold=99, cp_isolation=_ENCODINGS).best()
    if match is None or "\0" in str(match):
        raise BlackjackError("This is not text in a known encoding. Save it as UTF-8.")
    return str(match)


def read_table(text: str, is_data: IsData) -> Iterator[Row]:
    """Yields the rows that are not blank, from CSV, Markdown or columns aligned with spaces."""
    lines = re.split(r"\r\n?|\n", text)
    top = [line[:400] for line in lines[:100]]
    # csv.Sniffer is misled by titles and by decimal commas, so each separator is tried instead.
    found = {
        mark: sum(len(cells) > 1 and bool(is_data(cells)) for cells in _split(top, mark, is_data))
        for mark in _SEPARATORS
    }
    separator = max(found, key=lambda mark: found[mark] > max(found.values()) / 2)
    swallowed_row = re.compile(rf"\n(?=.*\d).*{re.escape(separator)}")
    number = 0
    try:
        for number, cells in enumerate(_split(lines, separator, is_data), 1):
            whole = "".join(cells)
            if "\n" in whole and any(map(swallowed_row.search, cells)):
                raise BlackjackError(f"Row {number} opens a quote and does not close it.")
            if whole and not _RULER.fullmatch(whole[:200]):
                yield Row(number, cells)
    except csv.Error as error:
        raise BlackjackError(f"Row {number + 1} is not CSV, or opens a quote: {error}.") from None


def _split(lines: list[str], separator: str, is_data: IsData) -> Iterator[list[str]]:
    if separator in (_PHRASE, _WORD):
        return _split_at_spaces(lines, separator, is_data)
    trimmed = (_trimmed(line, separator) + "\n" for line in lines)
    markup = "*`" if separator == "|" else ""
    rows = csv.reader(trimmed, delimiter=separator, skipinitialspace=True)
    return ([_AS_TEXT.sub(r"\1\2", cell.strip().strip(markup)) for cell in row] for row in rows)


def _split_at_spaces(lines: list[str], piece: str, is_data: IsData) -> Iterator[list[str]]:
    """The fullest row of data shows where columns begin. A row that differs is cut at those."""
    data = (line[:400] for line in lines[:100] if is_data(re.findall(piece, line[:400])))
    fullest = max(data, key=lambda line: len(re.findall(piece, line)), default="")
    starts = [match.start() for match in re.finditer(piece, fullest)] or [0]
    for line in lines:
        cells = [match[0] for match in islice(re.finditer(piece, line), MAX_COLUMNS)]
        if len(cells) != len(starts):
            cells = [""] * len(starts)
            for word in islice(re.finditer(_WORD, line), MAX_COLUMNS):
                cells[bisect_left(starts, word.end(), lo=1) - 1] += f" {word[0]}"
        yield [cell.strip() for cell in cells]


def _trimmed(line: str, separator: str) -> str:
    """Drops the bars of Markdown that start no cell, and a sheet's thousands of empty columns."""
    if separator == "|" and line.lstrip().startswith("|"):
        line = line.replace("\\|", "¦").rstrip().removesuffix("|")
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
