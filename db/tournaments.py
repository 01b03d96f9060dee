"""Tournaments and their terms."""

import json
from dataclasses import asdict, dataclass
from enum import StrEnum

from blackjack.rules import Rules, dump_rules, load_rules
from db import casinos
from db.tx import Row, Tx

_DUE_AT = "CASE state WHEN 'waiting' THEN starts_at WHEN 'open' THEN ends_at ELSE 0 END"
"""This is when an unfinished tournament next has to open, to end or to pay."""
_IS_DUE = f"state != 'over' AND {_DUE_AT} <= ?"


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
    """Chips are counted in hundredths, as money is."""
    fee: int = 0
    prize: int = 0
    role_id: int | None = None
    weekly: bool = False
    sealed: bool = False
    """Hands and scores are private until the end."""
    must_play: bool = False
    """A place takes a played hand, and no score is below zero. Older tournaments lack this."""
    must_play_half: bool = False
    """A place takes half of the hands and a score above zero. Older tournaments lack this."""
    from_setup: bool = False
    """The Community set-up began this series, so another set-up may stop it."""
    ended_with_season: int | None = None
    """The season whose end cut the tournament short, and then reset what it paid."""

    def pot(self, entrants: int) -> int:
        return self.prize + self.fee * entrants

    @property
    def has_stakes(self) -> bool:
        return bool(self.fee or self.prize or self.role_id)

    @property
    def hands_for_a_place(self) -> int:
        return (self.hands + 1) // 2 if self.must_play_half else int(self.must_play)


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

    @property
    def hides_scores(self) -> bool:
        return self.terms.sealed and not self.has_results


def save(tx: Tx, tournament: Tournament) -> Tournament:
    terms, rules = json.dumps(asdict(tournament.terms)), dump_rules(tournament.rules)
    row = asdict(tournament) | {"terms": terms, "rules": rules}
    marks = ", ".join("?" for _ in row)
    changes = ", ".join(f"{name} = excluded.{name}" for name in row)
    query = f"INSERT INTO tournaments ({', '.join(row)}) VALUES ({marks})"
    tx.run(f"{query} ON CONFLICT (id) DO UPDATE SET {changes}", *row.values())
    casinos.note_prices(tx, tournament.guild_id)
    return tournament


def remove(tx: Tx, tournament_id: int) -> None:
    guild_id = tx.value("DELETE FROM tournaments WHERE id = ? RETURNING guild_id", tournament_id)
    casinos.note_prices(tx, guild_id)


def find(tx: Tx, tournament_id: int) -> Tournament | None:
    return _first(tx, "id = ?", tournament_id)


def unfinished_in(tx: Tx, guild_id: int) -> Tournament | None:
    return _first(tx, "guild_id = ? AND state != 'over'", guild_id)


def last_finished(tx: Tx, guild_id: int) -> Tournament | None:
    # Older databases keep a week that was cancelled before it began, with an end before its start.
    finished = "guild_id = ? AND state = 'over' AND starts_at <= ends_at"
    return _first(tx, f"{finished} ORDER BY ends_at DESC", guild_id)


def latest(tx: Tx, guild_id: int) -> Tournament | None:
    return unfinished_in(tx, guild_id) or last_finished(tx, guild_id)


def last_with_places(tx: Tx, guild_id: int) -> Tournament | None:
    has_places = "EXISTS (SELECT 1 FROM entrants WHERE tournament_id = tournaments.id AND place)"
    return _first(tx, f"guild_id = ? AND {has_places} ORDER BY ends_at DESC", guild_id)


def due(tx: Tx) -> list[Tournament]:
    return list(map(_load, tx.rows(f"SELECT * FROM tournaments WHERE {_IS_DUE}", tx.now)))


def find_due(tx: Tx, tournament_id: int) -> Tournament | None:
    return _first(tx, f"id = ? AND {_IS_DUE}", tournament_id, tx.now)


def next_due(tx: Tx) -> float | None:
    at: float | None = tx.value(f"SELECT min({_DUE_AT}) FROM tournaments WHERE state != 'over'")
    return at


def servers_with_open(tx: Tx) -> list[int]:
    query = "SELECT guild_id FROM tournaments WHERE state != 'over' AND state = 'open'"
    return tx.column(query)


def posted_as(tx: Tx, tournament_id: int, message_id: int | None) -> None:
    tx.run("UPDATE tournaments SET message_id = ? WHERE id = ?", message_id, tournament_id)


def _first(tx: Tx, condition: str, *values: object) -> Tournament | None:
    row = tx.row(f"SELECT * FROM tournaments WHERE {condition} LIMIT 1", *values)
    return _load(row) if row else None


def _load(row: Row) -> Tournament:
    stored = dict(row)
    stored.update(
        state=TournamentState(row["state"]),
        terms=Terms(**json.loads(row["terms"])),
        rules=load_rules(row["rules"]),
    )
    return Tournament(**stored)
