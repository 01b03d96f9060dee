"""`/casino give`, `take` and `reset`, and the ledger that records them."""

from collections.abc import Callable

from discord.app_commands import Range

from casino import downloads, entry, ledger
from cogs.ledger import actions, screens
from cogs.shared import names
from cogs.shared.cog import CasinoCog, handles
from cogs.shared.commands import command
from cogs.shared.language import N_
from cogs.shared.request import Member, Request
from cogs.shared.screen import Attachment, Screen
from db.ledger import Admin
from db.tx import Tx

Reason = Range[str, 1, ledger.MAX_REASON]
_MEMBER, _REASON = N_("Whose bankroll"), N_("Kept in the ledger. The player can read it")


class LedgerCog(CasinoCog):
    @command(
        "casino give",
        N_("Add to a player's bankroll"),
        amount=N_("Such as 500 or 1.5k"),
        member=_MEMBER,
        reason=_REASON,
    )
    async def give(
        self, request: Request, member: Member, amount: str, reason: Reason | None = None
    ) -> Screen:
        return await _order(request, ledger.give, member, amount, reason)

    @command(
        "casino take",
        N_("Take from a player's bankroll"),
        amount=N_("Such as 500, 1.5k or all"),
        member=_MEMBER,
        reason=_REASON,
    )
    async def take(
        self, request: Request, member: Member, amount: str, reason: Reason | None = None
    ) -> Screen:
        return await _order(request, ledger.take, member, amount, reason)

    @command(
        "casino reset",
        N_("Settle a player's open round as a Stay, and reset their bankroll"),
        amount=N_("Default: the starting bankroll"),
        member=_MEMBER,
        reason=_REASON,
    )
    async def reset(
        self,
        request: Request,
        member: Member,
        amount: str | None = None,
        reason: Reason | None = None,
    ) -> Screen:
        return await _order(request, ledger.reset, member, amount, reason)

    @command(
        "casino ledger",
        N_("Page through every change of a bankroll"),
        member=N_("Only this player's"),
        admins=N_("Only admins' changes"),
    )
    async def show_ledger(
        self, request: Request, member: Member | None = None, admins: bool = False
    ) -> Screen:
        turn = actions.TurnAdminsLedger if admins else actions.TurnLedger
        first = turn(request.user_id, int(request.now), member.id if member else 0, 0)
        return await self.turn_ledger(request, first)

    @handles(actions.TurnLedger, actions.TurnAdminsLedger)
    async def turn_ledger(self, request: Request, to: actions.TurnLedger) -> Screen:
        def read(tx: Tx) -> ledger.LedgerPage:
            return ledger.ledger_page(tx, request.guild_id, to.only, to.page, screens.PAGE)

        page = await request.scan(read)
        if await names.look_up(self.services, request, page.entries):
            page = await request.scan(read)
        return screens.page(to, page)

    @handles(actions.DownloadLedger, actions.DownloadAdminsLedger)
    async def download_ledger(self, request: Request, get: actions.DownloadLedger) -> Screen:
        await request.read(entry.server_casino, request.guild_id)
        file, more = await self.in_worker(
            request, downloads.ledger, request.guild_id, get.only, get.part
        )
        return screens.download(get, Attachment(*file), downloads.LEDGER_ROWS, more=more)


async def _order(
    request: Request,
    use_case: Callable[[Tx, ledger.Order], ledger.Change],
    member: Member,
    amount: str | None,
    reason: str | None,
) -> Screen:
    name = request.about(member).display_name
    amount = amount and await request.amount(amount)
    order = ledger.Order(
        request.guild_id,
        Admin(request.user_id, request.caller.name),
        member.id,
        name,
        amount,
        reason,
    )
    return screens.changed(await request.write(use_case, order))
