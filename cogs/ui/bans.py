"""Screens that admins see of bans."""

from dataclasses import replace

from casino.bans import BanList, Banned
from cogs.dispatch import actions
from cogs.ui.language import _
from cogs.ui.screen import Screen, aside, embed, pager, private
from cogs.ui.text import Money, blocks, bold, lines, plain, shortened, who

_LONGEST_REASON = 150
"""A page of longer reasons might not fit in a message."""


def banned(name: str, ban: Banned) -> Screen:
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


def unbanned(name: str) -> Screen:
    return aside(_("**{name}** may play again.", name=plain(name)))


def page(turn: actions.TurnBans, listed: BanList) -> Screen:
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
