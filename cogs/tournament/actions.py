"""The buttons of a tournament."""

from casino.play.moves import NotYourChips
from cogs.shared.actions import Action, Expiring, Owned, entered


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
            raise NotYourChips


class AskChips(ForChips, name="chips"): ...


class DealTypedChips(ForChips, name="chips-typed"):
    bet: str = entered("")


class DealChips(ForChips, name="chips-deal"):
    bet: int


class EndTournament(Expiring, name="tournament-end"):
    tournament_id: int


class CancelTournament(EndTournament, name="tournament-cancel"): ...
