"""Hints, and the note after a mistake."""

from casino import account
from casino.play import moves
from cogs.coach import screens
from cogs.round.moves import Hint
from cogs.shared.cog import CasinoCog, handles
from cogs.shared.commands import command
from cogs.shared.language import N_
from cogs.shared.request import Request
from cogs.shared.screen import Screen


class CoachCog(CasinoCog):
    @handles(Hint)
    async def hint(self, request: Request, hint: Hint) -> Screen:
        asked = await request.write(moves.hint, request.caller, hint.round_id, hint.step)
        if not isinstance(asked, moves.HintRequest):
            return self.draw(asked)
        return screens.hint(asked, await self.odds(request, asked.rules))

    @command(
        "coach",
        N_("Turn the note after a costly mistake on or off"),
        private=True,
        notes=N_("Whether a finished hand mentions a better move"),
    )
    async def set_notes(self, request: Request, notes: bool) -> Screen:
        await request.write(account.set_coached, request.caller, notes)
        return screens.notes_turned(on=notes)
