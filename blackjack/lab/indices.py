"""The former name of `blackjack.lab.plays`."""

from blackjack.lab.plays import INSURANCE, SURRENDER, Indices, Play

__all__ = ["INSURANCE", "SURRENDER", "Indices", "Play"]
