"""Writes the files that players and admins download. A worker process runs each of these."""

import io
import json
import zipfile
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from blackjack.money import decimal
from blackjack.sheets import as_text, write_rows
from casino import mydata
from casino.ledger import ledger_page
from casino.tournament import standings
from db.ledger import Entry, Filter
from db.tx import Tx, label

File = tuple[str, bytes]

LEDGER_ROWS = 50_000
_FITS_AN_UPLOAD = 8 * 2**20
_ABOUT = "Money is in cents. Times are seconds, and days are days, since 1970 (UTC)."


def player(tx: Tx, user_id: int, folder: Path) -> list[Path]:
    """Writes a player's data into as many JSON files as it takes, and zips the large ones."""
    head = {"format": 1, "about": _ABOUT, "user_id": str(user_id)}
    parts: list[Path] = []
    lists, more = {name: iter(rows) for name, rows in mydata.export(tx, user_id).items()}, True
    while more:
        name = f"mydata-{len(parts) + 1}.json" if parts else "mydata.json"
        more = _write_part(folder / f"{name}.zip", head, lists)
        parts.append(_unzipped_if_small(folder / f"{name}.zip"))
    return parts


def _write_part(target: Path, head: dict[str, Any], lists: dict[str, Iterator[Any]]) -> bool:
    """Writes rows until the file is as large as an upload may be. Returns True if it filled up."""
    with (
        target.open("wb") as file,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive,
        io.TextIOWrapper(archive.open(target.stem, "w"), "utf-8") as out,
    ):
        out.write(json.dumps(head).removesuffix("}"))
        for name, rows in lists.items():
            out.write(f',\n"{name}": [')
            comma = ""
            while file.tell() < _FITS_AN_UPLOAD and (row := next(rows, None)):
                out.write(f"{comma}\n {json.dumps(_plain(row), ensure_ascii=False)}")
                comma = ","
            out.write("]")
        out.write("}\n")
        return file.tell() >= _FITS_AN_UPLOAD


def _unzipped_if_small(zipped: Path) -> Path:
    with zipfile.ZipFile(zipped) as archive:
        (member,) = archive.infolist()
        is_small = member.file_size <= _FITS_AN_UPLOAD
        return Path(archive.extract(member, zipped.parent)) if is_small else zipped


def _plain(row: dict[str, Any]) -> dict[str, Any]:
    def plain(name: str, value: Any) -> Any:
        if value is None:
            return None
        if name in ("rules", "decisions", "seat") and isinstance(value, str):
            return json.loads(value)
        if name in ("round_id", "open_round", "unseen_round", "event_id", "tournament_id"):
            return label(value)
        if name in ("user_id", "guild_id", "message_id", "role_id"):
            return str(value)  # too long for a JavaScript number
        return value.hex() if isinstance(value, bytes) else value

    return {name: plain(name, value) for name, value in row.items()}


def ledger(tx: Tx, guild_id: int, only: Filter, part: int) -> tuple[File, bool]:
    """Returns `LEDGER_ROWS` entries as CSV, and whether there are older ones."""
    page = ledger_page(tx, guild_id, only, part, LEDGER_ROWS)
    header = "entry time user_id name kind amount balance round admin_id reason"
    text = write_rows([header.split(), *map(_cells, page.entries)])
    name = f"ledger-{part + 1}.csv" if part else "ledger.csv"
    return packed(name, text.encode("utf-8-sig")), page.more  # Excel needs the BOM


def _cells(entry: Entry) -> tuple[object, ...]:
    erased_player = "themselves" if entry.to_self else "a former player"
    return (
        entry.id,
        datetime.fromtimestamp(entry.at, UTC).isoformat(timespec="seconds"),
        entry.user_id or None,
        as_text(entry.name) if entry.user_id else erased_player,
        entry.kind,
        decimal(entry.amount),
        None if entry.balance is None else decimal(entry.balance),
        entry.round_id and f"#{label(entry.round_id)}",
        "a former admin" if entry.by_a_former_admin else entry.admin_id,
        as_text(entry.reason or ""),
    )


def results(tx: Tx, guild_id: int) -> File:
    placings = standings.in_full(tx, guild_id)
    rows = (
        (
            placing.place,
            placing.user_id or None,
            as_text(placing.name),
            decimal(placing.score),
            placing.played,
            decimal(placing.payout),
        )
        for placing in placings
    )
    text = write_rows([("place", "user_id", "name", "chips", "hands", "prize"), *rows])
    return packed("tournament.csv", text.encode("utf-8-sig"))


def packed(name: str, data: bytes) -> File:
    if len(data) <= _FITS_AN_UPLOAD:
        return name, data
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, data)
    return f"{name}.zip", out.getvalue()
