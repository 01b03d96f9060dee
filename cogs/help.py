"""`/help`: what a player can do here."""

from collections.abc import Mapping

from casino import account
from casino.account import Offers
from cogs.challenge.screens import challenge_button
from cogs.shared.buttons import play_button
from cogs.shared.cog import CasinoCog
from cogs.shared.commands import clickable, command
from cogs.shared.language import N_, _, number
from cogs.shared.request import Request
from cogs.shared.screen import Screen, embed, private


class HelpCog(CasinoCog):
    @command("help", N_("List what this bot can do"), private=True)
    async def show_help(self, request: Request) -> Screen:
        offers = await request.read(account.offers, request.guild_id)
        command_ids = await self.services.menu.ids(request.guild_id)
        return _overview(command_ids, offers, self.services.simulate_hands)


def _overview(command_ids: Mapping[str, int], offers: Offers, simulate_hands: int) -> Screen:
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
