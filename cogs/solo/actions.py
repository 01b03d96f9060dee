"""The buttons between solo hands. A tournament's hands have the same ones, but bet its chips."""

from discord import ButtonStyle

from casino.play.moves import NotYourHand
from casino.scenes import Player
from cogs.shared.actions import Action, Owned, entered
from cogs.shared.language import _, pgettext
from cogs.shared.screen import Button
from cogs.tournament.actions import AskChips, DealChips, ShowStandings


class OfOwnGame(Owned):
    """A button that everyone in the channel sees, and only its game's player may press."""

    def require_allowed(self, user_id: int, now: float) -> None:
        if user_id != self.owner:
            raise NotYourHand


class AskBet(OfOwnGame, name="bet"):
    ticket: int


class DealTyped(OfOwnGame, name="bet-typed"):
    ticket: int
    bet: str = entered("")


class Deal(OfOwnGame, name="deal"):
    ticket: int
    bet: int


class Restart(OfOwnGame, name="restart"):
    last_entry: int
    """The ledger entry that left the player out, so that the button pays only once."""


class Leave(OfOwnGame, name="leave"): ...


def deal_action(player: Player, ticket: int, cents: int) -> Action:
    if player.tournament:
        return DealChips(player.user_id, ticket, player.tournament.tournament_id, cents)
    return Deal(player.user_id, ticket, cents)


def bet_button(player: Player, ticket: int, style: ButtonStyle) -> Button:
    label = pgettext("button", "Bet")
    if player.tournament:
        return Button(
            label, AskChips(player.user_id, ticket, player.tournament.tournament_id), style
        )
    return Button(label, AskBet(player.user_id, ticket), style)


def way_out(player: Player) -> Button:
    if player.tournament:
        return Button(_("Standings"), ShowStandings(player.tournament.tournament_id))
    return Button(_("Leave"), Leave(player.user_id))
