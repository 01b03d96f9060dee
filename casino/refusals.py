"""Why the house said no. Raising one rolls the transaction back, and a screen puts it in words."""

from dataclasses import dataclass
from typing import dataclass_transform

from blackjack.bets import BetRange
from blackjack.errors import AmountError
from blackjack.round import Move
from db.live import Message
from db.roles import Fault as RoleFault


@dataclass_transform(eq_default=False)
class Refusal(Exception):
    """Each kind is a dataclass, whose fields are all that its sentence needs."""

    def __init_subclass__(cls) -> None:
        dataclass(eq=False)(cls)


# Who may play, and where.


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


# Bets and moves.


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


class RulesChanged(Refusal): ...


# Tables.


class TableClosed(Refusal): ...


class TableFull(Refusal):
    seats: int


class TableElsewhere(Refusal):
    channel_id: int


class AtAnotherTable(Refusal): ...


class TooLateToJoin(Refusal): ...


class InTheNextRound(Refusal): ...


class TooLateToLeave(Refusal): ...


class NoLastBet(Refusal): ...


class NotSeated(Refusal): ...


class NotTheirDeal(Refusal):
    name: str


class NobodySeated(Refusal): ...


# Tournaments and roles.


class NoTournament(Refusal): ...


class TournamentOver(Refusal): ...


class TournamentRunning(Refusal): ...


class NotBegun(Refusal): ...


class NotYourChips(Refusal): ...


class NotEntered(Refusal): ...


class AlreadyEntered(Refusal): ...


class NoSecondEntry(Refusal): ...


class NothingLeftToPlay(Refusal): ...


class TooLongForWeekly(Refusal): ...


class CannotAfford(Refusal):
    cost: int
    balance: int
    currency: str


class NotOnSale(Refusal): ...


class HasTheRole(Refusal): ...


class BadRole(Refusal):
    fault: RoleFault
    invite: str = ""


class PriceOrRank(Refusal): ...


class TooManyRewards(Refusal):
    most: int


class NoSuchReward(Refusal): ...


class NotBanned(Refusal): ...


# A player's own affairs.


class NoDailyBonus(Refusal): ...


class BonusTaken(Refusal):
    until: float


class AdminsSetRules(Refusal): ...


class BadPhrase(Refusal):
    longest: int


class SeedInUse(Refusal): ...


class StillPlaying(Refusal): ...


class HandOpenSomewhere(Refusal): ...


class NoHands(Refusal):
    name: str
    season: int


class NoSuchSeason(Refusal):
    season: int
    current: int


class BotsDoNotPlay(Refusal): ...


class PersonalBankroll(Refusal): ...


class BadHandCount(Refusal):
    error: AmountError
    most: int


# Admins.


class SeasonIsOver(Refusal):
    season: int


class BadAmount(Refusal):
    option: str
    error: AmountError
    least: int
    most: int
    currency: str


class OverCeiling(Refusal):
    user_id: int
    ceiling: int
    currency: str


class TooLittleToTake(Refusal):
    balance: int
    on_table: int
    currency: str


class BadCurrency(Refusal):
    longest: int


class LargestBelowSmallest(Refusal):
    smallest: int
    currency: str


class StartBelowSmallest(Refusal):
    smallest: int
    currency: str


class TooManyChannels(Refusal):
    most: int


class NoSuchChannel(Refusal):
    name: str


class NothingToPeekAt(Refusal): ...


class PeekNeeded(Refusal):
    by: tuple[str, ...]


# The way in.


class UnknownControl(Refusal): ...


class NotYourButton(Refusal): ...


class Expired(Refusal): ...


class AlreadyConfirmed(Refusal): ...


class AlreadyCancelled(Refusal): ...


class TooFast(Refusal):
    per_minute: int
    until: float


class CoolingDown(Refusal):
    until: float


class Restarting(Refusal): ...
