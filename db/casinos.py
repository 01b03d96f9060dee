"""A server's rules, settings and season."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from functools import lru_cache
from typing import Any

from blackjack.bets import BetRange
from blackjack.money import DOLLAR, MAX_BET, MIN_BET, STARTING_BANKROLL
from blackjack.rules import PRESETS, Rules, dump_rules, load_rules
from db.days import Calendar, ZoneChange
from db.tx import DAY, Row, Tx

AUTO = "auto"
"""With this setting, a message is in the language of whoever it is for."""
LOOKS = ("text", "emoji", "picture")
PERSONAL = 0
"""Bankrolls have this guild id in DMs, and in servers where the bot is not installed."""
NOT_CHOSEN = -1
COLUMNS = "casinos.rules, casinos.settings, casinos.season"


@dataclass(frozen=True, slots=True)
class Settings:
    starting_bankroll: int = STARTING_BANKROLL
    min_bet: int = MIN_BET
    max_bet: int = MAX_BET
    daily_bonus: int = 100 * DOLLAR
    daily_streak: bool = True
    restart_minutes: int = NOT_CHOSEN
    """This is the admin's choice. `restart_seconds` is the wait in force."""
    has_prices: bool = False
    """Whether a role, a tournament or another bot takes chips. `note_prices` keeps it current."""
    gift_limit: int = 0
    """A member may give this much in a day, and receive as much. 0 means no gifts."""
    daily_hands: int = 0
    """A player may start this many hands a day. 0 means no limit."""
    channels: tuple[int, ...] = ()
    """Games may start only in these channels, or anywhere if there are none."""
    hints: bool = True
    currency: str = "$"
    cards: str = "text"
    language: str = AUTO
    """Public messages are in this language."""
    suspense: bool = True
    """Whether the dealer reveals one card at a time on big hands and at tables."""
    time_zone: str = "UTC"
    zone_change: ZoneChange | None = None

    @property
    def restart_seconds(self) -> int:
        """Free restarts would mint chips, so by default they wait where chips buy something."""
        if self.restart_minutes != NOT_CHOSEN:
            return 60 * self.restart_minutes
        return DAY if self.has_prices or self.gift_limit else 0

    @property
    def calendar(self) -> Calendar:
        return Calendar(self.time_zone, self.zone_change)

    def bets(self, balance: int) -> BetRange:
        return BetRange(balance, self.min_bet, self.max_bet, self.currency)


@dataclass(frozen=True, slots=True)
class Casino:
    guild_id: int
    rules: Rules = PRESETS["classic"]
    settings: Settings = Settings()
    season: int = 1

    def today(self, now: float) -> int:
        """Returns the number of the server's own day."""
        return self.settings.calendar.day(now)

    def next_midnight(self, now: float) -> float:
        return self.settings.calendar.next_midnight(now)


def load(tx: Tx, guild_id: int) -> Casino:
    row = tx.row(f"SELECT {COLUMNS} FROM casinos WHERE guild_id = ?", guild_id)
    return from_columns(guild_id, row) if row else Casino(guild_id)


def todays(tx: Tx, servers_query: str, *values: object) -> list[tuple[int, int]]:
    """Returns each server that the query finds, with the number of its current day."""
    servers = tx.rows(servers_query, *values)
    return [(guild_id, load(tx, guild_id).today(tx.now)) for (guild_id,) in servers]


def has_counted_days(tx: Tx, guild_id: int) -> bool:
    """Says whether any row holds a day's number. Some outlive a deleted bankroll."""
    tables = ("bankrolls", "holds", "challenges")
    return any(tx.row(f"SELECT 1 FROM {table} WHERE guild_id = ?", guild_id) for table in tables)


def load_if_open(tx: Tx, guild_id: int) -> Casino | None:
    """Returns None while the server has steps of a rollout left."""
    query = f"""SELECT {COLUMNS} FROM (SELECT ?1 AS guild_id) LEFT JOIN casinos USING (guild_id)
        WHERE NOT EXISTS (SELECT 1 FROM steps WHERE guild_id = ?1)"""
    row = tx.row(query, guild_id)
    return from_columns(guild_id, row) if row else None


def from_columns(guild_id: int, columns: Sequence[Any] | Row) -> Casino:
    """Reads `COLUMNS`, which a left join leaves empty where no admin has changed anything."""
    rules, settings, season = columns
    if rules is None:
        return Casino(guild_id)
    return Casino(guild_id, load_rules(rules), _settings(settings), season)


def any_with_cards(tx: Tx, look: str) -> bool:
    query = "SELECT 1 FROM casinos WHERE json_extract(settings, '$.cards') = ? LIMIT 1"
    return bool(tx.row(query, look))


def save(tx: Tx, casino: Casino) -> Casino:
    tx.run(
        "INSERT OR REPLACE INTO casinos VALUES (?, ?, ?, ?)",
        casino.guild_id,
        dump_rules(casino.rules),
        json.dumps(asdict(casino.settings)),
        casino.season,
    )
    return casino


def note_prices(tx: Tx, guild_id: int) -> None:
    """Brings `has_prices` up to date. It is stored so that no hand has to look it up."""
    query = """SELECT EXISTS (SELECT 1 FROM payments WHERE guild_id = ?1)
        OR EXISTS (SELECT 1 FROM rewards WHERE guild_id = ?1 AND price)
        OR EXISTS (SELECT 1 FROM tournaments
                   WHERE guild_id = ?1 AND state != 'over' AND json_extract(terms, '$.fee'))"""
    casino, has_prices = load(tx, guild_id), bool(tx.value(query, guild_id))
    if has_prices != casino.settings.has_prices:
        save(tx, replace(casino, settings=replace(casino.settings, has_prices=has_prices)))


@lru_cache(maxsize=1024)
def _settings(text: str) -> Settings:
    stored = json.loads(text)
    stored["channels"] = tuple(stored["channels"])
    if change := stored.get("zone_change"):
        stored["zone_change"] = ZoneChange(*change)
    return Settings(**stored)
