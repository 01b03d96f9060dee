"""CSV as spreadsheets really save it, and CSV that is safe to open in one."""

import codecs
import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from blackjack.errors import BlackjackError

MAX_COLUMNS = 500

_SEPARATORS = "\t;|,"


def decode(data: bytes) -> str:
    """Text in any encoding that Excel or Notepad writes."""
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise BlackjackError("This is a workbook. Save it as CSV and try again.")
    head = data[:200]
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"
    elif head.count(0) > len(head) // 4:
        encoding = "utf-16-be" if head[::2].count(0) > head[1::2].count(0) else "utf-16-le"
    else:
        encoding = "utf-8-sig"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        text = data.decode("cp1252", "replace")
    text = text.lstrip("\ufeff").rstrip("\x1a\0")
    if fence := re.match(r"\s*```\w*", text):  # as pasted from a chat
        return text[fence.end() :].rstrip().removesuffix("```")
    return text


def read_rows(text: str, is_header: Callable[[list[str]], bool]) -> Iterator[tuple[int, list[str]]]:
    """Each row that is not blank, with its number and its cells trimmed."""
    lines = io.StringIO(text, newline=None)
    declared = re.match(r'"?sep=(.)"?\s', text, re.IGNORECASE)
    if declared:
        next(lines)
    separator = declared[1] if declared else _separator(text[:8192], is_header)
    swallowed_row = re.compile(rf"\n(?=.*\d).*{re.escape(separator)}")
    narrow = (_narrowed(line, separator) for line in lines)
    reader, number = csv.reader(narrow, delimiter=separator, skipinitialspace=True), 0
    try:
        for number, row in enumerate(reader, 2 if declared else 1):
            cells = [_unguard(cell.strip()) for cell in row]
            if any("\n" in cell and swallowed_row.search(cell) for cell in cells):
                raise BlackjackError(f"Row {number} opens a quote and does not close it.")
            if any(cells):
                yield number, cells
    except csv.Error as error:
        raise BlackjackError(f"Row {number + 1} is not CSV, or opens a quote: {error}.") from None


def _narrowed(line: str, separator: str) -> str:
    """A spreadsheet may save all of its 16,384 columns, though most are empty."""
    if line.count(separator) < MAX_COLUMNS:
        return line
    line = line.rstrip(f"{separator}\n")
    if line.count(separator) >= MAX_COLUMNS:
        raise BlackjackError(f"A row has more than {MAX_COLUMNS} columns. Keep only those in use.")
    return f"{line}\n"


def _separator(sample: str, is_header: Callable[[list[str]], bool]) -> str:
    """The one that gives a header, or else splits most rows. csv.Sniffer is misled by titles."""
    split = {
        separator: list(islice(csv.reader(sample.splitlines(), delimiter=separator), 50))
        for separator in _SEPARATORS
    }
    for separator, rows in split.items():
        if any(is_header([cell.strip() for cell in row]) for row in rows):
            return separator
    counts = {separator: sum(len(row) > 1 for row in rows) for separator, rows in split.items()}
    enough = max(1, max(counts.values()) * 2 / 3)  # the comma comes last: it is also in amounts
    return next((separator for separator, count in counts.items() if count >= enough), ",")


def _unguard(cell: str) -> str:
    """Undo the two ways in which people keep a long number as text: `'123` and `="123"`."""
    if cell.startswith('="') and cell.endswith('"'):
        return cell[2:-1]
    return cell.removeprefix("'").removesuffix("'") if cell.startswith("'") else cell


def as_text(cell: str) -> str:
    """Keep a spreadsheet from running what a user wrote as a formula."""
    risky = cell.lstrip().startswith(tuple("=+-@＝＋－＠")) or cell.startswith(("\t", "\r"))
    # Where a spreadsheet splits on semicolons, a formula could start after one.
    return ("'" if risky else "") + re.sub(r'([;\t\r\n][\s"]*)(?=[=+\-@])', r"\1'", cell)


def write_rows(rows: Iterable[Iterable[object]]) -> str:
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows(rows)
    return out.getvalue()
