"""The /fairness command, and the buttons that check a hand."""

from dataclasses import replace

from discord import app_commands

from casino import fairness
from cogs.fairness import actions, screens
from cogs.shared.buttons import CheckHand
from cogs.shared.cog import CasinoCog, handles
from cogs.shared.commands import command
from cogs.shared.language import N_
from cogs.shared.request import Request
from cogs.shared.screen import Form, Screen, Visibility

Phrase = app_commands.Range[str, 1, fairness.MAX_PHRASE]


class FairnessCog(CasinoCog):
    @command(
        "fairness",
        N_("Get a code that lets you check your next hands"),
        private=True,
        phrase=N_("Mix your own words into the shuffle"),
    )
    async def show(self, request: Request, phrase: Phrase | None = None) -> Screen:
        if phrase is None:
            return await self.show_code(request, actions.ShowCode(request.user_id))
        return await self.set_phrase(request, actions.SetPhrase(request.user_id, phrase))

    @handles(actions.ShowCode)
    async def show_code(self, request: Request, asked: actions.ShowCode) -> Screen:
        return screens.code(asked.owner, await request.write(fairness.show, request.caller))

    @handles(actions.GetNewCode)
    async def new_code(self, request: Request, asked: actions.GetNewCode) -> Screen:
        """Answers in a new message, so that the Check screen keeps its link and its files."""
        screen = await self.show_code(request, actions.ShowCode(asked.owner))
        return replace(screen, visibility=Visibility.ASIDE)

    @handles(actions.ExplainFairness)
    async def explain(self, request: Request, asked: actions.ExplainFairness) -> Screen:
        return screens.explanation(asked.owner, await request.write(fairness.show, request.caller))

    @handles(actions.AskPhrase)
    async def ask_phrase(self, request: Request, asked: actions.AskPhrase) -> Form:
        return screens.phrase_form(asked.owner)

    @handles(actions.SetPhrase)
    async def set_phrase(self, request: Request, typed: actions.SetPhrase) -> Screen:
        seeds = await request.write(fairness.choose_phrase, request.caller, typed.phrase)
        return screens.phrase_set(typed.owner, seeds)

    @handles(CheckHand)
    async def check(self, request: Request, asked: CheckHand) -> Screen:
        checked = await request.write(fairness.check, asked.owner, asked.round_id)
        return screens.check(asked, checked, self.services.verify_url)

    @handles(actions.GetPage)
    async def page(self, request: Request, asked: actions.GetPage) -> Screen:
        receipt = await request.read(fairness.receipt, asked.owner, asked.round_id)
        return screens.page_file(receipt)

    @handles(actions.GetReceipt)
    async def receipt(self, request: Request, asked: actions.GetReceipt) -> Screen:
        receipt = await request.read(fairness.receipt, asked.owner, asked.round_id)
        return screens.receipt_file(receipt)
