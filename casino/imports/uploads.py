"""The worker's jobs for `/casino import` and `/casino export`."""

from collections.abc import Iterable
from typing import NamedTuple

from blackjack.errors import BlackjackError
from blackjack.money import decimal
from blackjack.sheets import as_text, decode, write_rows
from casino import Refusal, imports
from casino.downloads import File, packed
from casino.imports import Holding, Order, Preview, reading
from casino.imports.amounts import WhichColumn
from db.tx import Tx

MAX_UPLOAD_MEBIBYTES = 2
MAX_UPLOAD_BALANCES = 50_000


class Upload(NamedTuple):
    guild_id: int
    data: bytes
    add: bool
    clamp: bool
    key: str


class UploadPreview(NamedTuple):
    preview: Preview
    columns: list[str]
    clamped: int
    pages: int
    short_ids: list[int]


class ImportedMeanwhile(Refusal):
    """The same balances were imported between the preview and Confirm."""


class UploadForgotten(Refusal):
    """The bot could not fetch the file, or has restarted since it did."""


def read(upload: Upload) -> Order:
    return _balances_in(upload).order(upload.guild_id, add=upload.add, clamp=upload.clamp)


def check(tx: Tx, upload: Upload) -> UploadPreview:
    listed = _balances_in(upload)
    order = listed.order(upload.guild_id, add=upload.add, clamp=upload.clamp)
    preview = imports.preview(tx, order)
    return UploadPreview(
        preview, listed.columns, len(listed.notes), listed.pages, listed.short_ids()
    )


class FileTooLarge(Refusal):
    mebibytes: int
    balances: int


class UnreadableFile(Refusal):
    cause: str
    """The reader's own words, which are in English."""


class ColumnUnclear(Refusal):
    choices: dict[str, list[str]]
    """Each column that could be the balance, with some of its values."""


class ColumnAlreadyPicked(Refusal): ...


def _balances_in(upload: Upload) -> reading.Balances:
    try:
        listed = reading.read(
            decode(upload.data), upload.guild_id, clamp=upload.clamp, key=upload.key
        )
    except WhichColumn as question:
        raise ColumnUnclear(question.choices) from None
    except BlackjackError as error:
        raise UnreadableFile(str(error)) from None
    if len(listed.amounts) > MAX_UPLOAD_BALANCES:
        raise FileTooLarge(MAX_UPLOAD_MEBIBYTES, MAX_UPLOAD_BALANCES)
    return listed


def fits_an_upload(file: File, balances: int) -> bool:
    return len(file[1]) <= MAX_UPLOAD_MEBIBYTES * 2**20 and balances <= MAX_UPLOAD_BALANCES


def as_csv(holdings: Iterable[Holding]) -> str:
    rows = ((user_id, decimal(cents), as_text(name)) for user_id, cents, name in holdings)
    return write_rows([("user_id", "balance", "name"), *rows])


def export(tx: Tx, guild_id: int) -> tuple[File, int]:
    """Returns the file, and how many balances are in it."""
    holdings = list(imports.export(tx, guild_id))
    return packed("balances.csv", as_csv(holdings).encode()), len(holdings)
