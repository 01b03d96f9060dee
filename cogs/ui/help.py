"""The screen of `/help`, and commands that can be tapped."""

import re
from collections.abc import Mapping

from casino.account import Offers
from cogs.ui.coach import challenge_button
from cogs.ui.hand import play_button
from cogs.ui.language import _, number
from cogs.ui.screen import Screen, embed, private


def clickable(text: str, command_ids: Mapping[str, int]) -> str:
    """Turns each `/command` into a link that opens it.

    Discord cannot link a translated name, so that stays as text, spelled as in the reader's menu.
    """

    def mention(command: re.Match[str]) -> str:
        command_id = command_ids.get(command[1].split()[0])
        return f"</{command[1]}:{command_id}>" if command_id else command[0]

    return re.sub(r"`/([a-z ]+)`", mention, text)


def overview(command_ids: Mapping[str, int], offers: Offers, simulate_hands: int) -> Screen:
    """Lists only the commands that lead somewhere here."""
    simulate = _("`/simulate` up to {hands} hands", hands=number(simulate_hands))
    sections = {
        _("Play"): (
            offers.is_server and _("`/table` play with friends"),
            offers.has_tournament and _("`/tournament` compete for a prize"),
            _("`/daily` the challenge, and any bonus"),
            _("`/balance` your bankroll"),
            offers.has_shop and _("`/shop` spend it on roles"),
            _("`/rules` how the game goes"),
        ),
        _("Get better"): (
            _("`/strategy` the best move for any hand"),
            _("`/practice` drills, with nothing at stake"),
            simulate_hands > 0 and simulate,
            _("`/coach` notes on mistakes, on or off"),
        ),
        _("Your record"): (
            _("`/stats` your luck and your skill"),
            _("`/history` your past hands"),
            offers.is_server and _("`/leaderboard` the best players here"),
            _("`/fairness` a code to check your hands"),
        ),
        _("Controls"): (
            _("`/break` stop playing for a while"),
            _("`/mydata export` a copy of your data"),
            _("`/mydata delete` erase your data"),
            offers.is_server and _("`/casino setup` for admins"),
        ),
    }
    intro = _("Type `/blackjack`, place a bet, then press **Hit** or **Stay**.")
    shown = embed(_("Blackjack"), clickable(intro, command_ids))
    for name, lines in sections.items():
        text = "\n".join(line for line in lines if line)
        shown.add_field(name=name, value=clickable(text, command_ids), inline=False)
    footer = _("Chips are play money. They cannot be bought, sold or redeemed.")
    return private(shown.set_footer(text=footer), (play_button(), challenge_button()))
