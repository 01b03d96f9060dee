"""Commitments, phrases and receipts."""

import json

from discord import Interaction, app_commands

from casino.players import fairness as seeds
from cogs.dispatch.cog import Feature, answers, control
from cogs.ui.screen import Attachment, Place, Screen, aside, card
from cogs.ui.text import plain

_HOW = (
    "Your cards come from a secret seed, your phrase and a counter. The commitment fixes that "
    "seed before you bet, so keep a copy of it.\n"
    "`/fairness phrase:<text>` reveals the seed and moves to the next one. Then any receipt from "
    "`/history` can be checked in full with `blackjack verify`."
)


class Fairness(Feature):
    @app_commands.command(description="Check that the shuffle is fair")
    @app_commands.describe(phrase="Mix your own words into the shuffle, and reveal the old seed")
    @answers(private=True)
    async def fairness(
        self,
        interaction: Interaction,
        phrase: app_commands.Range[str, 1, seeds.MAX_PHRASE] | None = None,
    ) -> Screen:
        visit = self.visit(interaction)
        if phrase is None:
            shown = await self.write(interaction, seeds.show, visit)
        else:
            shown = await self.write(interaction, seeds.choose_phrase, visit, phrase)
        embed = card("Provably fair", _HOW)
        embed.add_field(name="Commitment", value=f"`{shown.commitment.hex()}`", inline=False)
        embed.add_field(
            name="Next commitment", value=f"`{shown.next_commitment.hex()}`", inline=False
        )
        embed.add_field(name="Phrase", value=plain(shown.phrase))
        embed.add_field(name="Counter", value=str(shown.counter))
        if shown.revealed:
            embed.add_field(name="Revealed seed", value=f"`{shown.revealed.hex()}`", inline=False)
        return Screen(embed, place=Place.PRIVATE)

    @control("receipt")
    async def receipt(self, interaction: Interaction, owner: int, round_id: int) -> Screen:
        receipt = await self.read(seeds.receipt, owner, round_id)
        name = f"receipt-{receipt['round']}.json"
        text = f"Check it with `blackjack verify {name}`."
        if receipt["server_seed"] is None:
            text += (
                " Its seed is still secret: `/fairness phrase:<text>` reveals it for a full check."
            )
        data = json.dumps(receipt, indent=2, ensure_ascii=False).encode()
        return aside(text, Attachment(name, data))
