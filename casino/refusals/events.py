"""Refusals about tournaments, roles, seasons and bans."""

from casino.refusals.base import Refusal
from db.roles import Power, RoleFault


class NoTournament(Refusal): ...


class TournamentOver(Refusal): ...


class TournamentRunning(Refusal): ...


class NoResults(Refusal): ...


class NoResultsYet(Refusal): ...


class StillSealed(Refusal): ...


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


class OwnsTheRole(Refusal): ...


class NothingToExtend(Refusal): ...


class BadRole(Refusal):
    fault: RoleFault
    invite: str = ""
    power: Power | None = None


class NewRoleOrRole(Refusal): ...


class RoleExists(Refusal):
    role_id: int


class NoRoomForARole(Refusal): ...


class RoleNotMade(Refusal): ...


class RoleNotChecked(Refusal): ...


class RoleWithheld(Refusal): ...


class PriceOrRank(Refusal): ...


class TooManyRewards(Refusal):
    most: int


class NoSuchReward(Refusal): ...


class NotBanned(Refusal): ...


class SeasonIsOver(Refusal):
    season: int


class HandOpenSomewhere(Refusal): ...


class WeeklyNeedsTheBot(Refusal):
    invite: str


class NobodyPlaced(Refusal): ...


class TournamentBegunSince(Refusal): ...


class NextTournament(Refusal):
    starts_at: float
