"""The admins' commands that import and export a server's balances."""

import asyncio
from contextlib import nullcontext
from typing import NamedTuple

import discord
from discord.app_commands import Range

from casino import entry, imports
from casino.imports import uploads
from cogs.confirm import Pending
from cogs.imports import screens
from cogs.shared import names
from cogs.shared.cog import CasinoCog, handles
from cogs.shared.commands import command
from cogs.shared.dispatch.delivery import UNDELIVERED
from cogs.shared.language import N_
from cogs.shared.request import Request
from cogs.shared.screen import Attachment, Screen
from cogs.shared.services import Services
from db.ledger import Admin
from db.tx import Tx


class _Previewed(NamedTuple):
    file: discord.Attachment
    upload: uploads.Upload
    """Its data is left out, and is downloaded again on Confirm."""
    imported_at: float | None
    confirming: asyncio.Lock


class _Unclear(NamedTuple):
    file: discord.Attachment
    upload: uploads.Upload
    choices: dict[str, list[str]]


class ImportsCog(CasinoCog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._uploads: Pending[_Previewed] = Pending()
        self._unclear: Pending[_Unclear] = Pending()

    @command(
        "casino import",
        N_("Bring in balances from a spreadsheet or another bot"),
        file=N_("CSV or JSON with user ids and balances, up to 2 MiB"),
        add=N_("Add to balances instead of replacing them"),
        key=N_("The column or key that holds the balance, if several could"),
        clamp=N_("Bring negative and oversized amounts into range"),
    )
    async def ask_import(
        self,
        request: Request,
        file: discord.Attachment,
        add: bool = False,
        key: Range[str, 1, 80] | None = None,
        clamp: bool = False,
    ) -> Screen:
        await request.read(entry.server_casino, request.guild_id)
        if file.size > uploads.MAX_UPLOAD_MEBIBYTES * 2**20:
            raise uploads.FileTooLarge(uploads.MAX_UPLOAD_MEBIBYTES, uploads.MAX_UPLOAD_BALANCES)
        upload = uploads.Upload(request.guild_id, b"", add, clamp, key or "")
        try:
            return await self._preview(request, file, upload)
        except uploads.ColumnUnclear as unclear:
            pick = screens.PickColumns(request.user_id, int(self.services.db.clock()), file.id)
            self._unclear.keep(file.id, _Unclear(file, upload, unclear.choices), pick.asked_at)
            return screens.ask_column(pick, unclear.choices)

    @handles(screens.PickColumns)
    async def pick_columns(self, request: Request, pick: screens.PickColumns) -> Screen:
        if not (unclear := self._unclear.get(pick.file_id)):
            raise (
                uploads.ColumnAlreadyPicked
                if self._uploads.get(pick.file_id)
                else uploads.UploadForgotten
            )
        places = pick.places.split(",")
        if not (
            key := "+".join(name for n, name in enumerate(unclear.choices) if str(n) in places)
        ):
            return screens.ask_column(pick, unclear.choices)
        preview = await self._preview(request, unclear.file, unclear.upload._replace(key=key))
        self._unclear.forget(pick.file_id)  # so that Confirm always means the columns above it
        return preview

    async def _preview(
        self, request: Request, file: discord.Attachment, upload: uploads.Upload
    ) -> Screen:
        self.services.workers.long_jobs.shares.require_room(request.who)
        request.defer()
        casino = await request.read(entry.server_casino, request.guild_id)
        whole = upload._replace(data=await _download(file))
        checked = await self.in_worker(request, uploads.check, whole)
        found = await names.fetch(self.services, request, checked.preview.largest)
        confirm = screens.ConfirmImport(request.user_id, int(self.services.db.clock()), file.id)
        previewed = _Previewed(file, upload, checked.preview.imported_at, asyncio.Lock())
        self._uploads.keep(file.id, previewed, confirm.asked_at)
        return screens.ask_import(confirm, checked, found, casino.settings.currency, add=upload.add)

    @handles(screens.ConfirmImport)
    async def confirm_import(self, request: Request, confirm: screens.ConfirmImport) -> Screen:
        previewed, order = self._uploads.get(confirm.file_id), None

        def load(tx: Tx) -> imports.Import:
            # This is checked here, so that a second press is told that the first one counted.
            if not (previewed and order):
                raise uploads.UploadForgotten
            if order.add and imports.imported_at(tx, order) != previewed.imported_at:
                raise uploads.ImportedMeanwhile
            return imports.load(tx, order, Admin(request.user_id, request.caller.name))

        request.defer()
        # A second press waits for the first, since the worker would refuse it as busy.
        async with previewed.confirming if previewed else nullcontext():
            if previewed and self._uploads.get(confirm.file_id):
                upload = previewed.upload._replace(data=await _download(previewed.file))
                worker = self.services.workers.long_jobs
                order = await worker.run(request.who, uploads.read, upload)
            begun = await request.confirm(load)
            self._uploads.forget(confirm.file_id)
        finished = await self.services.roll_out(request.guild_id)
        return screens.imported(begun, finished=finished)

    @command("casino export", N_("Download this server's balances as CSV"))
    async def export(self, request: Request) -> Screen:
        await request.read(entry.server_casino, request.guild_id)
        file, count = await self.in_worker(request, uploads.export, request.guild_id)
        return screens.exported(Attachment(*file), count, fits=uploads.fits_an_upload(file, count))


async def _download(file: discord.Attachment) -> bytes:
    try:
        return await file.read()
    except UNDELIVERED:
        raise uploads.UploadForgotten from None
