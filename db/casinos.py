"""A server's rules, settings and season."""

import json
import unicodedata
from dataclasses import asdict, dataclass, field, replace
from functools import lru_cache
from typing import Any

from blackjack.bets import BetRange
from blackjack.money import DOLLAR, MAX_AMOUNT, MAX_BET, MIN_BET, STARTING_BANKROLL, money, signed
from blackjack.rules import Rules, dump_rules, load_rules
from db.errors import RefusedError
from db.tx import Tx

PERSONAL = 0
"""The guild id of bankrolls used where the bot is not installed in a server."""
MAX_CHANNELS = 25
MAX_SYMBOL = 5


@dataclass(frozen=True, slots=True)
class Settings:
    starting_bankroll: int = STARTING_BANKROLL
    min_bet: int = MIN_BET
    max_bet: int = MAX_BET
    daily_bonus: int = 100 * DOLLAR
    restart_minutes: int = 0
    daily_hands: int = 0
    """0 for no limit."""
    channels: tuple[int, ...] = ()
    """Empty for all."""
    hints: bool = True
    currency: str = "$"
    cards: str = "text"

    def __post_init__(self) -> None:
        if problem := self._problem():
            raise RefusedError(problem)

    def _problem(self) -> str | None:
        if not 1 <= len(self.currency) <= MAX_SYMBOL or not all(map(_fits_symbol, self.currency)):
            return f"A currency symbol is 1 to {MAX_SYMBOL} letters, currency signs or plain emoji."
        if not (MIN_BET <= self.min_bet <= MAX_BET and MIN_BET <= self.max_bet <= MAX_BET):
            return f"Bet limits run from {self.money(MIN_BET)} to {self.money(MAX_BET)}."
        smallest = f"the smallest bet ({self.money(self.min_bet)})"
        if self.max_bet < self.min_bet:
            return f"The largest bet would be below {smallest}, so nobody could bet."
        if self.starting_bankroll < self.min_bet:
            return (
                f"The starting bankroll would be below {smallest}, so a new player could not bet."
            )
        if self.starting_bankroll > MAX_AMOUNT or not 0 <= self.daily_bonus <= MAX_AMOUNT:
            return f"An amount runs from {self.money(0)} to {self.money(MAX_AMOUNT)}."
        if len(self.channels) > MAX_CHANNELS:
            return f"Name at most {MAX_CHANNELS} channels."
        return None

    def money(self, cents: int) -> str:
        return money(cents, self.currency)

    def signed(self, cents: int) -> str:
        return signed(cents, self.currency)

    def bets(self, balance: int) -> BetRange:
        return BetRange(balance, self.min_bet, self.max_bet, self.currency)


def _fits_symbol(char: str) -> bool:
    """Nothing that could read as a digit, a mention or markdown, so it never needs escaping."""
    kind = unicodedata.category(char)
    return kind[0] == "L" or kind in ("Sc", "So") or char == "\ufe0f"


@dataclass(frozen=True, slots=True)
class Casino:
    guild_id: int
    rules: Rules = field(default_factory=lambda: Rules.preset("classic"))
    settings: Settings = Settings()
    season: int = 1


def load(tx: Tx, guild_id: int) -> Casino:
    row = tx.row("SELECT * FROM casinos WHERE guild_id = ?", guild_id)
    if row is None:
        return Casino(guild_id)
    return Casino(guild_id, load_rules(row["rules"]), _settings(row["settings"]), row["season"])


def save(tx: Tx, casino: Casino) -> Casino:
    tx.run(
        "INSERT OR REPLACE INTO casinos VALUES (?, ?, ?, ?)",
        casino.guild_id,
        dump_rules(casino.rules),
        json.dumps(asdict(casino.settings)),
        casino.season,
    )
    return casino


def change_rules(tx: Tx, guild_id: int, preset: str | None, changes: dict[str, Any]) -> Casino:
    casino = load(tx, guild_id)
    rules = (Rules.preset(preset) if preset else casino.rules).change(**changes)
    return save(tx, replace(casino, rules=rules))


def change_settings(tx: Tx, guild_id: int, changes: dict[str, Any]) -> Casino:
    casino = load(tx, guild_id)
    return save(tx, replace(casino, settings=replace(casino.settings, **changes)))


@lru_cache(maxsize=1024)
def _settings(text: str) -> Settings:
    stored = json.loads(text)
    return Settings(**stored | {"channels": tuple(stored["channels"])})
