"""Refusals about buttons and commands of any kind."""

from casino.refusals.base import Refusal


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
