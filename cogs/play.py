"""The solo game, and the moves that tables share with it."""

from contextlib import suppress

from discord import Interaction, app_commands

from blackjack.bets import BetRange
from blackjack.errors import AmountError
from blackjack.money import money
from blackjack.round import Move
from casino.play import solo, turns
from cogs.dispatch.cog import Feature, answers, control
from cogs.ui import hand
from cogs.ui.screen import Form, Screen, action
from db.errors import BusyError, StorageError


async def suggest_bets(
    cog: Feature, interaction: Interaction, typed: str
) -> list[app_commands.Choice[str]]:
    """What the typed text would bet, then common bets that start with it."""
    try:
        bets = await cog.read(solo.bet_range, cog.visit(interaction))
    except (BusyError, StorageError):
        return []
    typed, choices = typed.strip().lower(), {}
    for text in (typed, "10", "25", "100", "half", "max"):
        if text.startswith(typed):
            with suppress(AmountError):
                amount = money(bets.read(text), bets.symbol)
                choices[text] = f"{amount} ({text})" if text.isalpha() or "%" in text else amount
    return [app_commands.Choice(name=name, value=text) for text, name in choices.items()]


class Play(Feature):
    @app_commands.command(description="Play a hand of blackjack")
    @app_commands.describe(bet=hand.BET_HELP)
    @answers()
    async def blackjack(self, interaction: Interaction, bet: str | None = None) -> Screen:
        if bet is None:
            return await self.play(interaction, solo.sit_down, interaction.id)
        return await self.play(interaction, solo.deal, interaction.id, bet)

    @blackjack.autocomplete("bet")
    async def suggest(self, interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return await suggest_bets(self, interaction, typed)

    @control("bet")
    async def ask_bet(self, interaction: Interaction, owner: int, ticket: int) -> Form:
        return hand.bet_form(action("bet-typed", owner, ticket))

    @control("bet-typed")
    async def deal_typed(
        self, interaction: Interaction, owner: int, ticket: int, bet: str
    ) -> Screen:
        return await self.play(interaction, solo.deal, ticket, bet)

    @control("deal")
    async def deal(self, interaction: Interaction, owner: int, ticket: int, bet: int) -> Screen:
        return await self.play(interaction, solo.deal, ticket, bet)

    @control("move")
    async def move(self, interaction: Interaction, round_id: int, step: int, move: Move) -> Screen:
        return await self.play(interaction, turns.move, round_id, step, move)

    @control("restart")
    async def restart(self, interaction: Interaction, owner: int, last_entry: int) -> Screen:
        return await self.play(interaction, solo.restart, interaction.id, last_entry)

    @control("leave")
    async def leave(self, interaction: Interaction, owner: int) -> Screen:
        visit = self.visit(interaction)
        left = await self.write(interaction, solo.leave, visit)
        return (
            hand.farewell(visit.name, left) if isinstance(left, BetRange) else self.house.show(left)
        )
