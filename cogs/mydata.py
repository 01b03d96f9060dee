"""`/mydata`: a copy of all that is held about a player, or its deletion."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from casino import Refusal, downloads, mydata
from cogs import confirm
from cogs.shared.actions import Expiring
from cogs.shared.cog import CasinoCog, handles
from cogs.shared.commands import command
from cogs.shared.dispatch.limiter import Cooldown
from cogs.shared.language import N_, _
from cogs.shared.loops import every
from cogs.shared.refusals import explains
from cogs.shared.request import Request
from cogs.shared.screen import Attachment, Screen, aside
from cogs.shared.services import Services
from cogs.shared.text import lines
from db import deletions, erasure
from db.errors import BusyError, StorageError


class Erase(Expiring, name="erase"): ...


class MyDataCog(CasinoCog):
    GROUPS = (("mydata", N_("What this bot holds about you")),)

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._cooldown = Cooldown(seconds=60)
        self._erasing = asyncio.Lock()
        self._files_are_behind = True  # the last run may have been killed after an erasure

    @command("mydata export", N_("Get a copy of everything held about you"), private=True)
    async def export(self, request: Request) -> Screen:
        self.services.workers.long_jobs.shares.require_room(request.who)
        self._cooldown.start(request.user_id, request.now)
        folder = request.until_answered.enter_context(
            TemporaryDirectory(ignore_cleanup_errors=True)
        )
        files = await self.in_worker(request, downloads.player, request.user_id, Path(folder))
        return _exported([Attachment(file.name, file) for file in files])

    @command("mydata delete", N_("Erase everything held about you, in every server"), private=True)
    async def ask_erase(self, request: Request) -> Screen:
        await request.read(mydata.require_no_round, request.user_id)
        return _ask_erase(Erase(request.user_id, int(request.now)))

    @handles(Erase)
    async def erase(self, request: Request, erase: Erase) -> Screen:
        await request.confirm(mydata.erase, erase.owner)
        with suppress(BusyError, StorageError):  # the player is gone, and the loop does the rest
            await self._erase_the_rest(has_erased=True)
        return _erased()

    @every(minutes=1)
    async def finish_erasing(self) -> None:
        """Finishes an erasure that a crash, a busy moment or a long read cut short."""
        await self._erase_the_rest(has_erased=False)

    async def _erase_the_rest(self, *, has_erased: bool) -> None:
        db = self.services.db
        async with self._erasing:
            self._files_are_behind |= has_erased
            is_left = await db.read(erasure.is_under_way)
            while is_left and not self.services.closing:
                self._files_are_behind = True
                is_left = await db.write(erasure.advance)
            if self._files_are_behind:
                is_wal_empty = await db.empty_wal()
                if made := await db.read(deletions.every):
                    await asyncio.to_thread(deletions.add_to_spare_copy, db.path, made)
                self._files_are_behind = not is_wal_empty


def _exported(files: Sequence[Attachment]) -> Screen:
    text = _("This is all that is held about you, except secret seeds and open hands' cards.")
    return replace(aside(text, files[0]), later_files=tuple(files[1:]))


def _ask_erase(erase: Erase) -> Screen:
    text = _(
        "This erases your bankrolls and hands everywhere, for good. Roles from this bot go too."
    )
    return confirm.ask(_("Delete your data?"), lines(text, "", _kept()), erase)


def _erased() -> Screen:
    return confirm.done(_("Your data is deleted"), _kept())


def _kept() -> str:
    return lines(
        _("Only these are kept, until they lapse:"),
        _("- A break or a ban"),
        _("- That you had today's bonus or challenge"),
        _("- Your count towards today's hand limit"),
        _("- Any wait before a restart"),
        _("- That you entered an open tournament"),
        "",
        _("Where you have played, you stay off this season's leaderboard."),
        _("The ledger keeps admins' changes, without your name."),
        _(
            "The host's backups hold your data until they expire. A hash of your id stays, so "
            "that a restore deletes your data again."
        ),
    )


@explains
def _why_not(refusal: Refusal) -> str | None:
    match refusal:
        case mydata.HandOpenSomewhere():
            return _("You have a hand open, here or in another server. Finish it first.")
    return None
