"""The screen of `/help`."""

import re
from collections.abc import Mapping

from cogs.ui.language import _
from cogs.ui.screen import Screen, embed, private


def overview(command_ids: Mapping[str, int]) -> Screen:
    def clickable(text: str) -> str:
        def mention(named: re.Match[str]) -> str:
            command_id = command_ids.get(named[1].split()[0])
            return f"</{named[1]}:{command_id}>" if command_id else named[0]

        return re.sub(r"`/([a-z ]+)`", mention, text)

    sections = {
        _("Play"): (
            _("`/table` plays one dealer with friends"),
            _("`/balance` and `/daily` show and top up your bankroll"),
            _("`/tournament` and `/shop` show what this server has on offer"),
            _("`/rules` explains the game"),
        ),
        _("Get better"): (
            _("`/strategy` shows the best move for every hand"),
            _("`/practice` drills decisions, with nothing at stake"),
            _("`/simulate` tries a strategy on millions of hands"),
            _("`/coach` turns the note after a mistake on or off"),
        ),
        _("Your record"): (
            _("`/stats`, `/history` and `/leaderboard` tell luck from skill"),
            _("`/fairness` explains how `/history` checks any hand's cards"),
        ),
        _("Controls"): (
            _("`/break` keeps you from playing for a while"),
            _("`/mydata export` and `/mydata delete` cover what is held about you"),
            _("`/casino setup` lets admins add double, split and pictures"),
        ),
    }
    intro = _("Type `/blackjack`, place a bet, then press **Hit** or **Stay**.")
    shown = embed(_("Blackjack"), clickable(intro))
    for name, lines in sections.items():
        shown.add_field(name=name, value=clickable("\n".join(lines)), inline=False)
    footer = _("Chips are play money. They cannot be bought, sold or redeemed.")
    return private(shown.set_footer(text=footer))
