"""The buttons of the daily challenge."""

from blackjack.round import Move
from cogs.shared.actions import Action, Owned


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


class ShowLastWeeksBoard(Action, name="challenge-last-week"): ...
