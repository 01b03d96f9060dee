"""Refusals about phrases, seeds and receipts."""

from casino.refusals.base import Refusal


class BadPhrase(Refusal):
    longest: int


class SeedInUse(Refusal): ...


class StillPlaying(Refusal): ...
