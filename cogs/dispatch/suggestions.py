"""Autocomplete for a bet. It has no way to give a reason, so it fails in silence."""

from functools import partial

from discord import Interaction, app_commands

from casino.play import solo
from casino.refusals import Refusal
from cogs.dispatch.cog import CasinoBot
from cogs.dispatch.request import caller_of, who_is
from cogs.ui import hand
from cogs.ui.language import speaking
from db.errors import BusyError, StorageError


async def suggest_bets(
    interaction: Interaction[CasinoBot], typed: str
) -> list[app_commands.Choice[str]]:
    db = interaction.client.services.db
    caller = caller_of(interaction, db.clock())
    try:
        bets = await db.read(partial(solo.bet_range, caller=caller), who_is(interaction))
    except (BusyError, StorageError, Refusal):
        return []
    with speaking(caller.message.language):
        suggested = hand.suggested_bets(bets, typed)
    return [app_commands.Choice(name=name, value=text) for text, name in suggested.items()]
