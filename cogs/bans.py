"""`/casino ban`, `unban` and `bans`."""

from dataclasses import replace

from casino import Refusal, bans
from casino.bans import BanList, Banned
from cogs.ledger import Reason
from cogs.shared.actions import Expiring
from cogs.shared.cog import CasinoCog, handles
from cogs.shared.commands import command
from cogs.shared.language import N_, _
from cogs.shared.refusals import explains
from cogs.shared.request import Member, Request
from cogs.shared.screen import Screen, aside, embed, pager, private
from cogs.shared.text import Money, blocks, bold, lines, plain, shortened, who

_LONGEST_REASON = 150
"""A page of longer reasons might not fit in a message."""


class TurnBans(Expiring, name="bans"):
    page: int


class BansCog(CasinoCog):
    @command(
        "casino ban",
        N_("Keep a member from play, prizes and boards"),
        member=N_("Which member"),
        reason=N_("They are told this"),
    )
    async def ban(self, request: Request, member: Member, reason: Reason | None = None) -> Screen:
        name = request.about(member).display_name
        ban = await request.write(bans.ban, request.guild_id, member.id, reason)
        return _banned(name, ban)

    @command(
        "casino unban",
        N_("Let a banned member play again"),
        member=N_("Which member"),
    )
    async def unban(self, request: Request, member: Member) -> Screen:
        await request.write(bans.unban, request.guild_id, member.id)
        return _unbanned(member.display_name)

    @command("casino bans", N_("List the members who are banned"))
    async def list_bans(self, request: Request) -> Screen:
        return await self.turn_bans(request, TurnBans(request.user_id, int(request.now), 0))

    @handles(TurnBans)
    async def turn_bans(self, request: Request, to: TurnBans) -> Screen:
        return _page(to, await request.read(bans.listed, request.guild_id, to.page))


def _banned(name: str, ban: Banned) -> Screen:
    text = _(
        "**{name}** is banned: no play, no prizes and no place on a board. Their bankroll is kept.",
        name=plain(name),
    )
    forfeit = _(
        "They forfeit the {fee} that they paid to enter the tournament, "
        "unless you unban them before it ends or it has no winner.",
        fee=Money(ban.settings.currency)(ban.forfeited_fee),
    )
    return aside(blocks(text, forfeit if ban.forfeited_fee else None))


def _unbanned(name: str) -> Screen:
    return aside(_("**{name}** may play again.", name=plain(name)))


def _page(turn: TurnBans, listed: BanList) -> Screen:
    entries = [
        lines(
            bold(who(ban.name, ban.user_id)),
            plain(shortened(ban.reason, _LONGEST_REASON)) if ban.reason else None,
        )
        for ban in listed.bans
    ]
    how = _("`/casino unban` lifts a ban.") if entries else _("Nobody is banned.")
    shown = embed(_("Banned members"), blocks(*entries, how))
    turning = pager(listed.page, listed.more, lambda page: replace(turn, page=page))
    return private(shown, turning) if listed.page or listed.more else private(shown)


@explains
def _why_not(refusal: Refusal) -> str | None:
    match refusal:
        case bans.NotBanned():
            return _("That member is not banned.")
    return None
