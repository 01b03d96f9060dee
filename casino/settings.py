"""Changing a server's rules and settings."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from blackjack.errors import AmountError, Fault, NoHoleCardError, PeekError
from blackjack.money import MAX_AMOUNT, MAX_BET, MIN_BET, SERVER_EMOJI, goes_in_front, read_amount
from blackjack.round import Move
from blackjack.rules import PRESETS, Rules
from casino import Refusal, entry
from db import casinos
from db.casinos import LOOKS, Casino, Settings
from db.tx import Tx

MAX_CHANNELS = 25
MAX_SYMBOL = 20
OPTIONAL_MOVES = {
    "double": Move.DOUBLE,
    "split": Move.SPLIT,
    "surrender": Move.SURRENDER,
    "insurance": Move.INSURE,
}

_MOST_FORMS = 3
_SKIN_TONES = "".join(map(chr, range(0x1F3FB, 0x1F400)))
AMOUNTS = {
    "starting_bankroll": (0, MAX_AMOUNT),
    "min_bet": (MIN_BET, MAX_BET),
    "max_bet": (MIN_BET, MAX_BET),
    "daily_bonus": (0, MAX_AMOUNT),
    "gift_limit": (0, MAX_AMOUNT),
}


class EmojisWanted:
    """This event says that a server has chosen to show its cards as emojis."""


class NothingToPeekAt(Refusal): ...


class PeekNeeded(Refusal):
    by: tuple[str, ...]


def with_changes(rules: Rules, changes: Mapping[str, Any]) -> Rules:
    try:
        return rules.change(**changes)
    except PeekError as error:
        raise PeekNeeded(tuple(error.needed_by)) from None
    except NoHoleCardError:
        raise NothingToPeekAt from None


def with_moves(rules: Rules, picked: list[str]) -> Rules:
    """Returns these rules with just the picked ones of `OPTIONAL_MOVES`."""
    changes: dict[str, Any] = {
        rule: rule in picked for rule in ("double", "surrender", "insurance")
    }
    hands = rules.max_hands if rules.max_hands > 1 else 4
    changes["max_hands"] = hands if "split" in picked else 1
    if rules.change(peek=None).peek:  # the peek was on only because these moves need it
        changes["peek"] = None
    return with_changes(rules, changes)


def save_rules(tx: Tx, guild_id: int, rules: Rules) -> Casino:
    return casinos.save(tx, replace(entry.server_casino(tx, guild_id), rules=rules))


def replace_rules(tx: Tx, guild_id: int, old: Rules, new: Rules) -> Casino | None:
    """Saves nothing if the old rules are no longer in force."""
    is_current = entry.server_casino(tx, guild_id).rules == old
    return save_rules(tx, guild_id, new) if is_current else None


def change_settings(tx: Tx, guild_id: int, changes: Mapping[str, Any]) -> Casino:
    """Applies the changes, in which amounts are still text as it was typed."""
    casino = entry.server_casino(tx, guild_id)
    amounts: dict[str, Any] = {
        name: read_within(name, changes[name], least, most, casino.settings.currency)
        for name, (least, most) in AMOUNTS.items()
        if name in changes
    }
    settings = replace(casino.settings, **{**changes, **amounts})
    settings = replace(settings, currency=_read_currency(settings.currency))
    if settings.time_zone != casino.settings.time_zone:
        moved = casino.settings.calendar.moved_to(settings.time_zone, tx.now)
        # Until somebody has played, there is no bonus or streak to protect.
        change = moved.change if casinos.has_counted_days(tx, guild_id) else None
        settings = replace(settings, zone_change=change)
    _require_playable(settings)
    if settings.cards == "emoji":
        tx.announce(EmojisWanted())
    return casinos.save(tx, replace(casino, settings=settings))


def set_up(tx: Tx, guild_id: int, part: str, picked: list[str]) -> Casino:
    """Applies what was picked in a menu of `/casino setup`. No preset favours the player."""
    match part, picked:
        case "preset", [preset] if preset in PRESETS:
            return save_rules(tx, guild_id, PRESETS[preset])
        case "cards", [look] if look in LOOKS:
            return change_settings(tx, guild_id, {"cards": look})
        case "language", [language]:
            return change_settings(tx, guild_id, {"language": language})
        case "channels", _ if all(map(str.isdecimal, picked)):
            return change_settings(tx, guild_id, {"channels": tuple(map(int, picked))})
    raise entry.UnknownControl


class BadAmount(Refusal):
    option: str
    error: AmountError
    least: int
    most: int
    currency: str


def read_within(option: str, typed: str, least: int, most: int, currency: str) -> int:
    try:
        amount = read_amount(typed, currency)
        if not least <= amount <= most:
            raise AmountError(Fault.OUT_OF_RANGE)
    except AmountError as error:
        raise BadAmount(option, error, least, most, currency) from None
    return amount


class BadCurrency(Refusal):
    longest: int


class LargestBelowSmallest(Refusal):
    smallest: int
    currency: str


class StartBelowSmallest(Refusal):
    smallest: int
    currency: str


class GiftsBelowSmallest(Refusal):
    smallest: int
    currency: str


class TooManyChannels(Refusal):
    most: int


def _read_currency(typed: str) -> str:
    """Takes a sign, an emoji, a word, or a word's forms with a slash or a comma between them."""
    forms = [" ".join(form.split()) for form in re.split("[/,]", typed)]
    if len(forms) == 1:
        is_valid = bool(SERVER_EMOJI.fullmatch(forms[0])) or _is_a_word_or_a_sign(forms[0])
    else:
        are_words = all(_is_a_word_or_a_sign(form) and not goes_in_front(form) for form in forms)
        is_valid = are_words and len(forms) <= _MOST_FORMS
    if not is_valid:
        raise BadCurrency(MAX_SYMBOL)
    return "/".join(forms)


def _require_playable(settings: Settings) -> None:
    currency = settings.currency
    if settings.max_bet < settings.min_bet:
        raise LargestBelowSmallest(settings.min_bet, currency)
    if settings.starting_bankroll < settings.min_bet:
        raise StartBelowSmallest(settings.min_bet, currency)
    if 0 < settings.gift_limit < settings.min_bet:
        raise GiftsBelowSmallest(settings.min_bet, currency)
    if len(settings.channels) > MAX_CHANNELS:
        raise TooManyChannels(MAX_CHANNELS)


def _is_a_word_or_a_sign(currency: str) -> bool:
    """Rules out digits, mentions and markdown, so that a currency never needs escaping."""

    def is_visible(char: str) -> bool:
        return (kind := unicodedata.category(char))[0] == "L" or kind in ("Sc", "So")

    def joins(char: str) -> bool:
        return char in " .'-\u200d" or unicodedata.category(char)[0] == "M" or char in _SKIN_TONES

    fits = all(is_visible(char) or joins(char) for char in currency)
    return 1 <= len(currency) <= MAX_SYMBOL and is_visible(currency[0]) and fits
