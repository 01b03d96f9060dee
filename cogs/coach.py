"""Hints, drills, and the note after a mistake."""

from dataclasses import replace
from functools import partial

from blackjack.cards import Card
from blackjack.errors import BlackjackError
from blackjack.hand import Hand
from blackjack.lab.coach import Spot
from blackjack.round import INSURANCE_MOVES, moves_for
from blackjack.rules import Rules
from casino import account, practice, refusals
from casino.play import moves
from cogs.dispatch import actions
from cogs.dispatch.cog import CasinoBot, CasinoCog, handles
from cogs.dispatch.commands import command
from cogs.dispatch.request import Request
from cogs.ui import coach, errors
from cogs.ui.language import N_
from cogs.ui.scenes import with_faces
from cogs.ui.screen import Screen
from db.casinos import Settings


class CoachCog(CasinoCog):
    @handles(actions.Hint)
    async def hint(self, request: Request, hint: actions.Hint) -> Screen:
        asked = await request.write(moves.hint, request.caller, hint.round_id, hint.step)
        if not isinstance(asked, moves.HintRequest):
            return self.draw(asked)
        return coach.hint(asked, await self.odds(request, asked.rules))

    @command(
        "coach",
        N_("Turn the note after a costly mistake on or off"),
        private=True,
        notes=N_("Whether a finished hand mentions a better move"),
    )
    async def set_notes(self, request: Request, notes: bool) -> Screen:
        await request.write(account.set_coached, request.caller, notes)
        return coach.notes_turned(on=notes)


class PracticeCog(CasinoCog):
    @command("practice", N_("Drill decisions, with nothing at stake"), private=True)
    async def start_drills(self, request: Request) -> Screen:
        _, settings = await request.read(account.rules_for, request.caller)
        spot = await request.write(practice.next_drill, request.caller)
        return self._drill(request, spot, None, settings)

    @handles(actions.AnswerDrill, actions.AnswerAnyDrill)
    async def drill(self, request: Request, answer: actions.AnswerAnyDrill) -> Screen:
        caller, move = request.caller, answer.move
        rules, settings = await request.read(account.rules_for, caller)
        spot = _spot(answer, rules)
        if not (move in spot.moves and practice.is_offered(rules, spot)):
            following = await request.write(practice.next_drill, caller)
            why = errors.sentence_for(refusals.RulesChanged())
            return replace(self._drill(request, following, None, settings), notice=why)
        odds = await self.odds(request, rules)
        marked = await request.write(practice.answer, caller, spot, move, odds.grade(spot, move))
        last = coach.feedback(marked.answered.spot, marked.answered.move, odds, settings.currency)
        notice = errors.sentence_for(refusals.AlreadyAnswered()) if marked.is_second_tap else None
        return replace(self._drill(request, marked.next_drill, last, settings), notice=notice)

    def _drill(
        self, request: Request, spot: Spot, last: coach.Feedback | None, settings: Settings
    ) -> Screen:
        return with_faces(
            partial(coach.drill, request.user_id, spot, last), settings, self.services.emojis
        )


def _spot(answer: actions.AnswerAnyDrill, rules: Rules) -> Spot:
    try:
        hand, up = Hand.parse(answer.cards), Card.parse(answer.up)
    except BlackjackError:
        raise refusals.UnknownControl from None
    if isinstance(answer, actions.AnswerDrill):
        return Spot(hand, up, answer.moves)
    return Spot(
        hand, up, INSURANCE_MOVES if answer.move in INSURANCE_MOVES else moves_for(rules, hand)
    )


async def setup(bot: CasinoBot) -> None:
    await bot.add_cog(CoachCog(bot))
    await bot.add_cog(PracticeCog(bot))
