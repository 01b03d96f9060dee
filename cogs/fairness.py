"""Commitments, phrases and receipts."""

from discord import app_commands

from casino.players import fairness
from cogs.dispatch import actions
from cogs.dispatch.cog import CasinoBot, CasinoCog, command, handles
from cogs.dispatch.request import Request
from cogs.ui import commands
from cogs.ui import fairness as screens
from cogs.ui.screen import Screen

Phrase = app_commands.Range[str, 1, fairness.MAX_PHRASE]


class FairnessCog(CasinoCog):
    @command(commands.FAIRNESS, private=True)
    async def show(self, request: Request, phrase: Phrase | None = None) -> Screen:
        if phrase is None:
            found = await request.write(fairness.show, request.caller)
        else:
            found = await request.write(fairness.choose_phrase, request.caller, phrase)
        return screens.commitments(found)

    @handles(actions.GetReceipt)
    async def receipt(self, request: Request, get: actions.GetReceipt) -> Screen:
        return screens.receipt(await request.read(fairness.receipt, get.owner, get.round_id))

    @handles(actions.CheckHand)
    async def check(self, request: Request, asked: actions.CheckHand) -> Screen:
        found = await request.write(fairness.check, asked.owner, asked.round_id)
        return screens.check(found, self.services.verify_url)


async def setup(bot: CasinoBot) -> None:
    await bot.add_cog(FairnessCog(bot))
