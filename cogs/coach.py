"""Hints, drills, and the note after a mistake."""

from blackjack.cards import Card
from blackjack.errors import BlackjackError
from blackjack.hand import Hand
from blackjack.round import INSURANCE_MOVES
from casino import refusals
from casino.play import turns
from casino.players import account, practice
from cogs.dispatch import actions
from cogs.dispatch.cog import CasinoBot, CasinoCog, command, handles
from cogs.dispatch.request import Request
from cogs.ui import coach, commands
from cogs.ui.screen import Screen


class CoachCog(CasinoCog):
    @handles(actions.Hint)
    async def hint(self, request: Request, hint: actions.Hint) -> Screen:
        asked = await request.write(turns.hint, request.caller, hint.round_id, hint.step)
        if not isinstance(asked, turns.Question):
            return self.draw(asked)
        return coach.hint(asked, await self.odds(request, asked.rules))

    @command(commands.COACH, private=True)
    async def set_notes(self, request: Request, notes: bool) -> Screen:
        await request.write(account.set_coached, request.caller, notes)
        return coach.notes_turned(on=notes)

    @command(commands.PRACTICE, private=True)
    async def start_drills(self, request: Request) -> Screen:
        spot = await request.write(practice.next_drill, request.caller)
        _, settings = await request.read(account.rules_for, request.caller)
        return coach.drill(request.user_id, spot, None, settings.currency)

    @handles(actions.AnswerDrill)
    async def drill(self, request: Request, answer: actions.AnswerDrill) -> Screen:
        caller, move = request.caller, answer.move
        rules, settings = await request.read(account.rules_for, caller)
        try:
            hand, up = Hand.parse(answer.cards), Card.parse(answer.up)
        except BlackjackError:
            raise refusals.UnknownControl from None
        spot = practice.spot_for(rules, hand, up, insurance=move in INSURANCE_MOVES)
        if move not in spot.moves:  # the rules have changed since it was dealt
            following = await request.write(practice.next_drill, caller)
            return coach.drill(answer.owner, following, None, settings.currency)
        grade = (await self.odds(request, rules)).grade(spot, move)
        following = await request.write(practice.answer, caller, spot, move, grade)
        return coach.drill(answer.owner, following, (spot, grade), settings.currency)


async def setup(bot: CasinoBot) -> None:
    await bot.add_cog(CoachCog(bot))
