"""Tournaments and their terms."""

import json
from dataclasses import asdict, dataclass
from enum import StrEnum

from blackjack.rules import Rules, dump_rules, load_rules
from db.tx import Row, Tx


class TournamentState(StrEnum):
    WAITING = "waiting"
    OPEN = "open"
    PAYING = "paying"
    OVER = "over"


@dataclass(frozen=True, slots=True)
class Terms:
    hands: int
    hours: int
    chips: int
    """In hundredths, as money is."""
    fee: int = 0
    prize: int = 0
    role_id: int | None = None
    weekly: bool = False
    sealed: bool = False
    """Hands and scores are private until the end."""

    def pot(self, entrants: int) -> int:
        return self.prize + self.fee * entrants


@dataclass(frozen=True, slots=True)
class Tournament:
    id: int
    guild_id: int
    state: TournamentState
    cancelled: bool
    starts_at: float
    ends_at: float
    terms: Terms
    rules: Rules
    min_bet: int
    max_bet: int
    channel_id: int
    language: str
    message_id: int | None = None

    def is_open_at(self, now: float) -> bool:
        return self.state is TournamentState.OPEN and now < self.ends_at

    @property
    def has_results(self) -> bool:
        return self.state in (TournamentState.PAYING, TournamentState.OVER)


def save(tx: Tx, one: Tournament) -> Tournament:
    row = asdict(one) | {"terms": json.dumps(asdict(one.terms)), "rules": dump_rules(one.rules)}
    marks, changes = (
        ", ".join("?" * len(row)),
        ", ".join(f"{name} = excluded.{name}" for name in row),
    )
    query = f"INSERT INTO tournaments ({', '.join(row)}) VALUES ({marks})"
    tx.run(f"{query} ON CONFLICT (id) DO UPDATE SET {changes}", *row.values())
    return one


def find(tx: Tx, tournament_id: int) -> Tournament | None:
    return next(iter(_select(tx, "id = ?", tournament_id)), None)


def latest(tx: Tx, guild_id: int) -> Tournament | None:
    """The one that is not over, or else the last."""
    order = "ORDER BY state = 'over', ends_at DESC LIMIT 1"
    return next(iter(_select(tx, f"guild_id = ? {order}", guild_id)), None)


def last_played(tx: Tx, guild_id: int) -> Tournament | None:
    """The last that was decided, or else the one that is open."""
    which = "guild_id = ? AND NOT cancelled AND id IN (SELECT tournament_id FROM entrants)"
    order = "ORDER BY state = 'open', ends_at DESC LIMIT 1"
    return next(iter(_select(tx, f"{which} {order}", guild_id)), None)


def unfinished(tx: Tx) -> list[Tournament]:
    return _select(tx, "state != 'over'")


def any_with_a_fee(tx: Tx, guild_id: int) -> bool:
    query = "SELECT 1 FROM tournaments WHERE guild_id = ? AND json_extract(terms, '$.fee')"
    return bool(tx.value(f"{query} LIMIT 1", guild_id))


def posted_as(tx: Tx, tournament_id: int, message_id: int | None) -> None:
    tx.run("UPDATE tournaments SET message_id = ? WHERE id = ?", message_id, tournament_id)


def _select(tx: Tx, which: str, *values: object) -> list[Tournament]:
    return list(map(_load, tx.rows(f"SELECT * FROM tournaments WHERE {which}", *values)))


def _load(row: Row) -> Tournament:
    stored = dict(row)
    stored.update(
        state=TournamentState(row["state"]),
        terms=Terms(**json.loads(row["terms"])),
        rules=load_rules(row["rules"]),
    )
    return Tournament(**stored)
