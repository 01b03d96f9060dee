"""The controls of practice, the leaderboard and a player's own account."""

from blackjack.lab.coach import Spot
from blackjack.round import Move
from cogs.dispatch.actions.base import Action, Expiring, Owned
from db.boards import Ranking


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


class TurnLeaderboard(Action, name="leaderboard"):
    caller: int
    by: Ranking
    season: int
    page: int


class TakeBreak(Expiring, name="break"):
    hours: int


class OpenChallenge(Action, name="challenge"):
    """Opens today's challenge for whoever presses it, however old the button is."""


class AnswerChallenge(Owned, name="challenge-answer"):
    """Its id holds no cards and no hint of the right move, which stay in the database."""

    day: int
    number: int
    move: Move


class ShareChallenge(Owned, name="challenge-share"):
    day: int


class ShowChallengeBoard(Action, name="challenge-board"): ...
