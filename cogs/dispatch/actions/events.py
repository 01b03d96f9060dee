"""The controls of tournaments, roles, seasons and bans."""

from casino import refusals
from cogs.dispatch.actions.base import Action, Expiring, Owned, entered


class OnStandings(Action):
    tournament_id: int


class EnterTournament(OnStandings, name="tournament-enter"): ...


class PlayTournament(OnStandings, name="tournament-play"): ...


class ShowStandings(OnStandings, name="standings"): ...


class ForChips(Owned):
    ticket: int
    tournament_id: int

    def require_allowed(self, user_id: int, now: float) -> None:
        if user_id != self.owner:
            raise refusals.NotYourChips


class AskChips(ForChips, name="chips"): ...


class DealTypedChips(ForChips, name="chips-typed"):
    bet: str = entered("")


class DealChips(ForChips, name="chips-deal"):
    bet: int


class Erase(Expiring, name="erase"): ...


class EndSeason(Expiring, name="season"):
    season: int


class EndSeasonAndTournament(EndSeason, name="season-and-tournament"):
    tournament_id: int


class EndTournament(Expiring, name="tournament-end"):
    tournament_id: int


class CancelTournament(EndTournament, name="tournament-cancel"): ...


class OfferRole(Expiring, name="offer"):
    question_id: int


class PickRole(Owned, name="shop"):
    role_id: int = entered(0)


class BuyRole(Expiring, name="buy"):
    role_id: int
    price: int
    days: int


class ExtendRole(BuyRole, name="extend"): ...


class ShowShop(Owned, name="shop-again"): ...


class TurnBans(Expiring, name="bans"):
    page: int


class SetRestartWait(Expiring, name="restart-wait"):
    minutes: int
