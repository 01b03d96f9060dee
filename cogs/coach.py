"""Hints, drills, and the note after a mistake."""

from discord import Interaction, app_commands

from blackjack.cards import Card
from blackjack.hand import Hand
from blackjack.round import INSURANCE_MOVES, Move
from casino.play import turns
from casino.players import account as players
from casino.players import practice
from cogs.dispatch.cog import Feature, answers, control
from cogs.ui import coach
from cogs.ui.screen import Screen, aside


class Coach(Feature):
    @control("hint")
    async def hint(self, interaction: Interaction, round_id: int, step: int) -> Screen:
        asked = await self.write(interaction, turns.hint, self.visit(interaction), round_id, step)
        if not isinstance(asked, turns.Question):
            return self.house.show(asked)
        odds = await self.house.lab.odds(asked.rules)
        return coach.hint(asked, odds.values(asked.spot))

    @app_commands.command(
        name="coach", description="Turn the note after a costly mistake on or off"
    )
    @app_commands.describe(notes="Whether a finished hand mentions a better move")
    @answers(private=True)
    async def set_notes(self, interaction: Interaction, notes: bool) -> Screen:
        await self.write(interaction, players.set_coached, self.visit(interaction), notes)
        return aside(f"Notes on mistakes are {'on' if notes else 'off'} for this bankroll.")

    @app_commands.command(name="practice", description="Drill decisions, with nothing at stake")
    @answers(private=True)
    async def start_drills(self, interaction: Interaction) -> Screen:
        visit = self.visit(interaction)
        spot = await self.write(interaction, practice.next_drill, visit)
        rules, settings = await self.read(players.rules_for, visit)
        self.house.in_background(self.house.grader.catch_up(rules))
        return coach.drill(visit.user_id, spot, None, settings.currency)

    @control("drill")
    async def drill(
        self, interaction: Interaction, owner: int, cards: str, up: str, move: Move
    ) -> Screen:
        visit = self.visit(interaction)
        rules, settings = await self.read(players.rules_for, visit)
        spot = practice.spot_for(
            rules, Hand.parse(cards), Card.parse(up), insurance=move in INSURANCE_MOVES
        )
        if move not in spot.moves:  # the rules have changed since it was dealt
            following = await self.write(interaction, practice.next_drill, visit)
            return coach.drill(owner, following, None, settings.currency)
        grade = (await self.house.lab.odds(rules)).grade(spot, move)
        # Timed from now, not from the click: the solver may have used that up, and no bet is made.
        following = await self.house.db.write(
            lambda tx: practice.answer(tx, visit, spot, move, grade)
        )
        return coach.drill(owner, following, (spot, grade), settings.currency)
