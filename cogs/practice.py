"""`/practice`: drills, with nothing at stake."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from blackjack.cards import Card
from blackjack.errors import BlackjackError
from blackjack.hand import Hand
from blackjack.lab.coach import SolvedOdds, Spot
from blackjack.round import INSURANCE_MOVES, Move, moves_for
from blackjack.rules import Rules
from casino import Refusal, account, practice
from casino.entry import UnknownControl
from cogs.challenge.screens import already_answered, challenge_button
from cogs.coach import screens as coach
from cogs.shared.actions import Owned
from cogs.shared.buttons import StartPractice
from cogs.shared.cards import Faces, with_faces
from cogs.shared.cog import CasinoCog, handles
from cogs.shared.commands import command
from cogs.shared.language import N_, _
from cogs.shared.refusals import explains, sentence_for
from cogs.shared.request import Request
from cogs.shared.screen import FELT, LOSS, WIN, Screen, embed, private
from cogs.shared.text import Money, bold, lines
from db.casinos import Settings


class AnswerAnyDrill(Owned, name="drill"):
    """Answers a drill on an old message, which offered every move that the rules allow."""

    cards: str
    up: str
    move: Move


class AnswerDrill(AnswerAnyDrill, name="drill-2"):
    offered: int
    """Each bit says whether one `Move` was offered, in the order of that enum."""

    @classmethod
    def of(cls, owner: int, spot: Spot, move: Move) -> "AnswerDrill":
        offered = sum(1 << bit for bit, legal in enumerate(Move) if legal in spot.moves)
        return cls(owner, str(spot.hand), str(spot.up), move, offered)

    @property
    def moves(self) -> tuple[Move, ...]:
        return tuple(move for bit, move in enumerate(Move) if self.offered >> bit & 1)


class Feedback(NamedTuple):
    text: str
    colour: int
    footer: str | None = None


class RulesChanged(Refusal): ...


class PracticeCog(CasinoCog):
    @command("practice", N_("Drill decisions, with nothing at stake"), private=True)
    async def start_drills(self, request: Request) -> Screen:
        _, settings = await request.read(account.rules_for, request.caller)
        spot = await request.write(practice.next_drill, request.caller)
        return self._drill(request, spot, None, settings)

    @handles(StartPractice)
    async def start_from_a_button(self, request: Request, _start: StartPractice) -> Screen:
        return await self.start_drills(request)

    @handles(AnswerDrill, AnswerAnyDrill)
    async def drill(self, request: Request, answer: AnswerAnyDrill) -> Screen:
        caller, move = request.caller, answer.move
        rules, settings = await request.read(account.rules_for, caller)
        spot = _spot(answer, rules)
        if not (move in spot.moves and practice.is_offered(rules, spot)):
            following = await request.write(practice.next_drill, caller)
            why = sentence_for(RulesChanged())
            return replace(self._drill(request, following, None, settings), notice=why)
        odds = await self.odds(request, rules)
        marked = await request.write(practice.answer, caller, spot, move, odds.grade(spot, move))
        last = _feedback(marked.answered.spot, marked.answered.move, odds, settings.currency)
        notice = already_answered() if marked.is_second_tap else None
        return replace(self._drill(request, marked.next_drill, last, settings), notice=notice)

    def _drill(
        self, request: Request, spot: Spot, last: Feedback | None, settings: Settings
    ) -> Screen:
        return with_faces(
            partial(_drill_screen, request.user_id, spot, last), settings, self.services.emojis
        )


def _spot(answer: AnswerAnyDrill, rules: Rules) -> Spot:
    try:
        hand, up = Hand.parse(answer.cards), Card.parse(answer.up)
    except BlackjackError:
        raise UnknownControl from None
    if isinstance(answer, AnswerDrill):
        return Spot(hand, up, answer.moves)
    return Spot(
        hand,
        up,
        INSURANCE_MOVES if answer.move in INSURANCE_MOVES else moves_for(rules, hand, up=up),
    )


def _feedback(spot: Spot, move: Move, odds: SolvedOdds, currency: str) -> Feedback:
    grade, money = odds.grade(spot, move), Money(currency)
    costs = {move: grade.loss} if grade.loss else {}
    text = coach.marked_answer(spot, move, grade.best, costs, money)
    if grade.loss:
        return Feedback(text, LOSS, coach.costs_explained(money))
    return Feedback(lines(text, coach.exception_to_the_chart(spot, odds)), WIN)


def _drill_screen(user_id: int, spot: Spot, last: Feedback | None, faces: Faces) -> Screen:
    text, colour, footer = last or Feedback(_("Nothing is at stake."), FELT)
    question = _("Next hand: what is your move?") if last else _("What is your move?")
    shown = embed(
        _("Practice"), lines(text, "", bold(question), coach.spot_lines(spot, faces)), colour
    )
    moves = coach.move_buttons(spot, partial(AnswerDrill.of, user_id, spot))
    return private(shown.set_footer(text=footer), *moves, (challenge_button(),))


@explains
def _why_not(refusal: Refusal) -> str | None:
    match refusal:
        case RulesChanged():
            return _("The rules have changed, so that answer was not marked.")
    return None
