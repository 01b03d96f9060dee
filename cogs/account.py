"""Commands for a player's balance, the daily bonus, breaks and their data."""

from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from discord import app_commands

from casino import account, confirmations, downloads, mydata, refusals
from cogs.dispatch import actions
from cogs.dispatch.cog import CasinoBot, CasinoCog, handles
from cogs.dispatch.commands import command, long_job_cooldown
from cogs.dispatch.loops import LoopingCog, every
from cogs.dispatch.request import Member, Request, avatar_of
from cogs.ui import account as screens
from cogs.ui import confirm
from cogs.ui.language import N_, publicly
from cogs.ui.screen import Attachment, Screen
from db import erasure
from db.errors import BusyError, StorageError

Hours = app_commands.Range[int, 1, account.MAX_BREAK_HOURS]


class AccountCog(CasinoCog):
    @command("balance", N_("Show a bankroll"), member=N_("Whose, if not yours"))
    async def balance(self, request: Request, member: Member | None = None) -> Screen:
        member = request.about(member)
        balance = await request.read(account.balance, request.guild_id, member.id)
        with publicly(balance.settings):
            return screens.balance(member.display_name, avatar_of(member), balance)

    @command("daily", N_("Collect today's bonus"))
    async def daily(self, request: Request) -> Screen:
        try:
            bonus = await request.write(account.claim_daily, request.caller)
        except (refusals.BonusTaken, refusals.NoDailyBonus) as refusal:
            return screens.no_bonus(refusal)
        with publicly(bonus.after.settings):
            return screens.daily(request.caller.name, request.caller.avatar, bonus)

    @command(
        "break",
        N_("Keep yourself from playing for a while"),
        private=True,
        hours=N_("How long. Nobody can end it early"),
    )
    async def ask_break(self, request: Request, hours: Hours) -> Screen:
        return screens.ask_break(actions.TakeBreak(request.user_id, int(request.now), hours))

    @handles(actions.TakeBreak)
    async def take_break(self, request: Request, take: actions.TakeBreak) -> Screen:
        return screens.on_break(await request.confirm(account.take_break, take.owner, take.hours))


class MyDataCog(LoopingCog):
    GROUPS = (("mydata", N_("What this bot holds about you")),)

    def __init__(self, bot: CasinoBot) -> None:
        super().__init__(bot)
        self._wal_may_hold_erased_rows = True  # the last run may have been killed after an erasure

    @long_job_cooldown(seconds=60)
    @command("mydata export", N_("Get a copy of everything held about you"), private=True)
    async def export(self, request: Request) -> Screen:
        request.defer()
        folder = request.until_answered.enter_context(
            TemporaryDirectory(ignore_cleanup_errors=True)
        )
        files = await self.services.workers.long_jobs.run(
            request.who, downloads.player, self.services.db.path, request.user_id, Path(folder)
        )
        return screens.exported([Attachment(file.name, file) for file in files])

    @command("mydata delete", N_("Erase everything held about you, in every server"), private=True)
    async def ask_erase(self, request: Request) -> Screen:
        await request.read(mydata.require_no_round, request.user_id)
        return screens.ask_erase(actions.Erase(request.user_id, int(request.now)))

    @handles(actions.Erase)
    async def erase(self, request: Request, erase: actions.Erase) -> Screen:
        await request.confirm(mydata.erase, erase.owner)
        self._wal_may_hold_erased_rows = True
        with suppress(BusyError, StorageError):  # the player is gone, and the loop does the rest
            await self._erase_the_rest()
        return screens.erased()

    @every(minutes=1)
    async def finish_erasing(self) -> None:
        """Finishes an erasure that a crash, a busy moment or a long read cut short."""
        await self._erase_the_rest()

    async def _erase_the_rest(self) -> None:
        db = self.services.db
        is_left = await db.read(erasure.is_under_way)
        while is_left and not self.services.closing:
            is_left = await db.write(erasure.advance)
            self._wal_may_hold_erased_rows = True
        if self._wal_may_hold_erased_rows:
            self._wal_may_hold_erased_rows = not await db.empty_wal()


class CancelCog(CasinoCog):
    @handles(actions.Cancel)
    async def cancel(self, request: Request, _cancel: actions.Cancel) -> Screen:
        await request.write(confirmations.answer, request.caller, confirmed=False)
        return confirm.cancelled()


async def setup(bot: CasinoBot) -> None:
    await bot.add_cog(AccountCog(bot))
    await bot.add_cog(MyDataCog(bot))
    await bot.add_cog(CancelCog(bot))
