"""The daily challenge. It has buttons on other screens, and no command."""

from dataclasses import replace
from functools import partial

from blackjack.rules import Rules
from casino import challenge
from casino.challenge import Progress
from cogs.challenge import actions, screens
from cogs.shared.cards import with_faces
from cogs.shared.cog import CasinoCog, handles
from cogs.shared.language import publicly
from cogs.shared.loops import every
from cogs.shared.refusals import sentence_for
from cogs.shared.request import Request
from cogs.shared.screen import Screen, Visibility
from db import challenges


class ChallengeCog(CasinoCog):
    @handles(actions.OpenChallenge)
    async def open(self, request: Request, _open: actions.OpenChallenge) -> Screen:
        return replace(await self._todays(request), visibility=Visibility.ASIDE)

    @handles(actions.AnswerChallenge)
    async def answer(self, request: Request, answer: actions.AnswerChallenge) -> Screen:
        try:
            progress = await request.write(
                challenge.answer, request.caller, answer.day, answer.number, answer.move
            )
        except challenge.AlreadyAnswered as refusal:
            return replace(self._draw(refusal.progress), notice=sentence_for(refusal))
        except challenge.ChallengeOver as refusal:
            return replace(await self._todays(request), notice=sentence_for(refusal))
        return self._draw(progress)

    @handles(actions.ShareChallenge)
    async def share(self, request: Request, share: actions.ShareChallenge) -> Screen:
        caller = request.caller
        try:
            progress = await request.write(challenge.share, caller, share.day)
        except challenge.ChallengeOver as refusal:
            return replace(await self._todays(request), notice=sentence_for(refusal))
        with publicly(progress.casino.settings):
            return screens.shared(caller.name, caller.avatar, progress)

    @handles(actions.ShowChallengeBoard)
    async def show_board(self, request: Request, _show: actions.ShowChallengeBoard) -> Screen:
        return screens.board(request.user_id, await request.scan(challenge.board, request.caller))

    @handles(actions.ShowLastWeeksBoard)
    async def show_last_week(self, request: Request, _show: actions.ShowLastWeeksBoard) -> Screen:
        scores = await request.scan(challenge.board, request.caller)
        return screens.last_week(request.user_id, scores)

    @every(minutes=10)
    async def drop_old(self) -> None:
        await self.services.db.write(challenges.drop_old)

    async def _todays(self, request: Request) -> Screen:
        """Only the day's first player waits for the solver."""
        odds = None
        while isinstance(
            begun := await request.write(challenge.begin, request.caller, odds), Rules
        ):
            odds = await self.odds(request, begun)
        return self._draw(begun)

    def _draw(self, progress: Progress) -> Screen:
        draw = partial(screens.attempt, progress)
        return with_faces(draw, progress.casino.settings, self.services.emojis)
