"""Hit, Stay and the other buttons under a hand, and what pressing them does."""

from discord import ButtonStyle

from blackjack.round import Move
from casino import Refusal
from casino.play import moves, rounds
from casino.scenes import Game
from cogs.shared.actions import Action
from cogs.shared.cog import CasinoCog, handles
from cogs.shared.language import _
from cogs.shared.refusals import explains
from cogs.shared.request import Request
from cogs.shared.screen import Button, Row, Screen
from cogs.shared.text import Money, dotted, move_name


class InRound(Action):
    round_id: int
    step: int

    @property
    def game_id(self) -> int:
        return self.round_id


class MakeMove(InRound, name="move"):
    move: Move


class Hint(InRound, name="hint"): ...


class Skip(InRound, name="skip"): ...


class MovesCog(CasinoCog):
    async def cog_unload(self) -> None:
        await self.services.messages.finish_frames()
        await super().cog_unload()

    @handles(MakeMove)
    async def move(self, request: Request, play: MakeMove) -> Screen:
        return await self.play(request, moves.move, play.round_id, play.step, play.move)

    @handles(Skip)
    async def skip(self, request: Request, skip: Skip) -> Screen:
        return await self.play(request, moves.skip, skip.round_id)


_STYLES = {Move.HIT: ButtonStyle.success, Move.STAY: ButtonStyle.primary}


def move_rows(game: Game) -> tuple[Row, ...]:
    assert game.seen.turn
    player, money = game.players[game.seen.turn.seat], Money(game.settings.currency)
    buttons: Row = ()
    for move, cost in game.seen.offers:
        label, play = move_name(move), MakeMove(game.id, game.step, move)
        too_dear = priced(label, play, cost, player.balance if player else 0, money)
        buttons += (too_dear or Button(label, play, _STYLES.get(move, ButtonStyle.secondary)),)
    if game.settings.hints:
        buttons += (Button(_("Hint"), Hint(game.id, game.step)),)
    return (buttons,) if len(buttons) <= 4 else (buttons[:3], buttons[3:])  # to fit a phone


def frame_rows(game: Game) -> tuple[Row, ...]:
    """Keeps Skip out of the first row, where the result puts a button that bets at once."""
    waiting = Button(_("The dealer plays…"), Skip(game.id, game.step + 1), disabled=True)
    return (waiting,), (Button(_("Skip"), Skip(game.id, game.step)),)


def priced(label: str, action: Action, cost: int, balance: int, money: Money) -> Button | None:
    """Returns a greyed-out button that names its cost, or None if the player can pay it."""
    if cost <= balance:
        return None
    return Button(dotted(label, _("needs {amount}", amount=money(cost))), action, disabled=True)


@explains
def _why_not(refusal: Refusal) -> str | None:
    match refusal:
        case moves.StillPlaying():
            return _("That hand is still being played.")
        case rounds.MovedOn():
            return _("The game had already moved on, so that tap changed nothing.")
        case rounds.JustEnded():
            return _(
                "The cards were dealt a moment ago, so that tap bet nothing. Tap again to bet."
            )
        case rounds.NoSuchRound():
            return _("That hand is no longer on record. `/blackjack` starts a new one.")
        case moves.NotYourTurn():
            return _("It's not your turn.")
        case moves.NotYourHand(at_table=True):
            return _("That's not your hand. You can join this table for the next round.")
        case moves.NotYourHand():
            return _("That's not your hand. `/blackjack` deals you one.")
        case rounds.MoveNotAllowed(move, legal):
            text = _("{move} is not allowed now. Choose from: {moves}.")
            return text.format(move=move_name(move), moves=", ".join(map(move_name, legal)))
        case rounds.CannotCover(move):
            return _("Your bankroll does not cover what {move} costs.", move=move_name(move))
    return None
