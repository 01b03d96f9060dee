"""Changing a server's rules and settings."""

import unicodedata
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from blackjack.errors import AmountError, Fault, PeekError
from blackjack.money import MAX_AMOUNT, MAX_BET, MIN_BET, read_amount
from blackjack.rules import Rules
from casino import entry, refusals
from db import casinos
from db.casinos import Casino, Settings
from db.tx import Tx

MAX_CHANNELS = 25
MAX_SYMBOL = 5

_AMOUNTS = {
    "starting_bankroll": (0, MAX_AMOUNT),
    "min_bet": (MIN_BET, MAX_BET),
    "max_bet": (MIN_BET, MAX_BET),
    "daily_bonus": (0, MAX_AMOUNT),
}


def change_rules(tx: Tx, guild_id: int, preset: str | None, changes: Mapping[str, Any]) -> Casino:
    casino = entry.server_casino(tx, guild_id)
    try:
        rules = (Rules.preset(preset) if preset else casino.rules).change(**changes)
    except PeekError as error:
        raise refusals.PeekNeeded(tuple(error.needed_by)) from None
    return casinos.save(tx, replace(casino, rules=rules))


def change_settings(tx: Tx, guild_id: int, changes: Mapping[str, Any]) -> Casino:
    """Amounts come as they were typed."""
    casino = entry.server_casino(tx, guild_id)
    amounts: dict[str, Any] = {
        name: read_within(name, changes[name], least, most, casino.settings.currency)
        for name, (least, most) in _AMOUNTS.items()
        if name in changes
    }
    settings = replace(casino.settings, **{**changes, **amounts})
    _require_playable(settings)
    return casinos.save(tx, replace(casino, settings=settings))


def read_within(option: str, typed: str, least: int, most: int, currency: str) -> int:
    try:
        amount = read_amount(typed, currency)
        if not least <= amount <= most:
            raise AmountError(Fault.OUT_OF_RANGE)
    except AmountError as error:
        raise refusals.BadAmount(option, error, least, most, currency) from None
    return amount


def _require_playable(settings: Settings) -> None:
    currency = settings.currency
    if not 1 <= len(currency) <= MAX_SYMBOL or not all(map(_fits_symbol, currency)):
        raise refusals.BadCurrency(MAX_SYMBOL)
    if settings.max_bet < settings.min_bet:
        raise refusals.LargestBelowSmallest(settings.min_bet, currency)
    if settings.starting_bankroll < settings.min_bet:
        raise refusals.StartBelowSmallest(settings.min_bet, currency)
    if len(settings.channels) > MAX_CHANNELS:
        raise refusals.TooManyChannels(MAX_CHANNELS)


def _fits_symbol(char: str) -> bool:
    """Nothing that could read as a digit, a mention or markdown, so it never needs escaping."""
    kind = unicodedata.category(char)
    return kind[0] == "L" or kind in ("Sc", "So") or char == "\ufe0f"
