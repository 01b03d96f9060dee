"""Refusals about a player's own bonus, record and practice."""

from casino.refusals.base import Refusal


class RulesChanged(Refusal): ...


class NoDailyBonus(Refusal): ...


class BonusTaken(Refusal):
    until: float


class AdminsSetRules(Refusal): ...


class NoHands(Refusal):
    name: str
    season: int


class NoSuchSeason(Refusal):
    season: int
    current: int


class BotsDoNotPlay(Refusal): ...


class PersonalBankroll(Refusal): ...


class AlreadyAnswered(Refusal): ...


class ChallengeOver(Refusal): ...


class ChallengeClosed(Refusal):
    until: float


class AttemptErased(Refusal):
    until: float


class JustShared(Refusal): ...
