"""The ways to place a bet: a form, buttons with round amounts, and autocomplete."""

from contextlib import suppress
from functools import partial

from discord import Interaction, app_commands

from blackjack.bets import BetRange
from blackjack.errors import AmountError
from blackjack.money import DOLLAR, MAX_TEXT, without_server_emojis
from casino import Refusal
from casino.play import solo
from cogs.shared import typed
from cogs.shared.actions import Action
from cogs.shared.language import N_, _, speaking
from cogs.shared.request import caller_of, who_is
from cogs.shared.screen import Form
from cogs.shared.text import Money
from db.connection import Database
from db.errors import BusyError, StorageError

BET = N_("Such as 25, 12.50, 1.5k, half, 10% or all")
_ROUND_AMOUNTS = sorted({n * DOLLAR * 10**power for n in (1, 5, 25) for power in range(10)})


def bet_form(submit: Action) -> Form:
    return Form(_("Place your bet"), submit, _("Bet"), _(BET), MAX_TEXT)


def quick_bets(bets: BetRange) -> list[int]:
    """Returns round amounts near 2%, 5% and 20% of the bankroll."""
    nearest = (
        max((amount for amount in _ROUND_AMOUNTS if amount <= bets.bankroll // share), default=0)
        for share in (50, 20, 5)
    )
    return sorted({bets.whole(min(max(amount, bets.smallest), bets.most)) for amount in nearest})


async def suggest_bets(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    assert interaction.command
    db: Database = interaction.command.extras["db"]
    caller = caller_of(interaction, db.clock())
    try:
        bets = await db.read(partial(solo.bet_range, caller=caller), who_is(interaction))
    except (BusyError, StorageError, Refusal):
        return []
    with speaking(caller.message.language):
        suggested = suggested_bets(bets, typed)
    return [app_commands.Choice(name=name, value=text) for text, name in suggested.items()]


def suggested_bets(bets: BetRange, start: str) -> dict[str, str]:
    """Returns the typed bet and the common ones that start with it, each with its label."""
    start, labels = start.strip().lower(), {}
    for text in (start, "10", "25", "100", typed.word_for("half"), typed.word_for("max")):
        if text.lower().startswith(start):
            with suppress(AmountError, Refusal):
                amount = without_server_emojis(
                    Money(bets.symbol)(bets.read(typed.own_amount(text, bets.symbol)))
                )
                is_a_share = not any(map(str.isdigit, text)) or "%" in text
                labels[text] = f"{amount} ({text})" if is_a_share else amount
    return labels
