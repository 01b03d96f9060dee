"""Refusals about bets, moves and tables."""

from blackjack.bets import BetRange
from blackjack.errors import AmountError
from blackjack.round import Move
from casino.refusals.base import Refusal
from db.live import Message


class WrongChannel(Refusal):
    allowed: tuple[int, ...]


class HandOpen(Refusal): ...


class HandElsewhere(Refusal):
    at: Message


class OnBreak(Refusal):
    until: float


class Banned(Refusal):
    reason: str


class DailyLimit(Refusal):
    hands: int
    until: float


class ServersOnly(Refusal): ...


class CasinoClosed(Refusal): ...


class BadBet(Refusal):
    error: AmountError
    bets: BetRange


class AmbiguousAmount(Refusal):
    typed: str


class OutOfMoney(Refusal): ...


class AllOnTheTable(Refusal): ...


class BetNotPlaced(Refusal): ...


class FinishFirst(Refusal): ...


class AlreadyDealt(Refusal): ...


class MovedOn(Refusal):
    """The button was for an earlier step of the game."""


class NotOut(Refusal): ...


class RestartWait(Refusal):
    until: float


class NoSuchRound(Refusal): ...


class NotYourHand(Refusal):
    at_table: bool = False


class NotYourTurn(Refusal): ...


class MoveNotAllowed(Refusal):
    move: Move
    legal: tuple[Move, ...]


class CannotCover(Refusal):
    move: Move


class HintsOff(Refusal): ...


class TableClosed(Refusal): ...


class TableFull(Refusal):
    seats: int


class TableElsewhere(Refusal):
    channel_id: int


class AtAnotherTable(Refusal): ...


class TooLateToJoin(Refusal): ...


class InTheNextRound(Refusal): ...


class NothingToReview(Refusal): ...


class NoLastBet(Refusal): ...


class NotSeated(Refusal): ...


class NotTheirDeal(Refusal):
    name: str


class NobodySeated(Refusal): ...
