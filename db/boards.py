"""Leaderboards. They scan a season's records, which costs less than an index that hands update."""

from dataclasses import dataclass
from enum import StrEnum

from db import names
from db.bankrolls import Bankroll
from db.bans import BANNED_BANKROLLS
from db.tx import Tx

MIN_HANDS = 20
"""A place by win rate or by accuracy takes this many hands."""


@dataclass(frozen=True, slots=True)
class ScoresChanged:
    """An event: something other than a settled hand has changed a server's boards or standings."""

    guild_id: int


class Ranking(StrEnum):
    NET = "net"
    BANKROLL = "bankroll"
    WIN_RATE = "win-rate"
    ACCURACY = "accuracy"


_ON_TABLE = """(SELECT bet + raised FROM seats s INDEXED BY one_open_round
    WHERE s.bankroll_id = r.bankroll_id AND s.net IS NULL AND entrant_id IS NULL)"""
_SCORES = {
    Ranking.NET: "net",
    Ranking.BANKROLL: f"""coalesce(final_balance,
        (SELECT balance FROM bankrolls WHERE id = bankroll_id) + coalesce({_ON_TABLE}, 0))""",
    Ranking.WIN_RATE: "1.0 * wins / hands",
    Ranking.ACCURACY: "1.0 * correct / decisions",
}
_QUALIFIES = {
    Ranking.NET: "hands > 0",
    Ranking.BANKROLL: f"(hands > 0 OR imported OR final_balance IS NULL AND {_ON_TABLE})",
    Ranking.WIN_RATE: f"hands >= {MIN_HANDS}",
    Ranking.ACCURACY: f"hands >= {MIN_HANDS} AND decisions >= {MIN_HANDS}",
}


@dataclass(frozen=True, slots=True)
class Standing:
    place: int
    user_id: int
    name: str
    score: float
    """This is in cents, or a fraction for win rate and accuracy."""
    restarts: int


def standings(
    tx: Tx, guild_id: int, season: int, by: Ranking, limit: int, skip: int
) -> list[Standing]:
    """Returns a page of a board, best first. Equal scores share a place."""
    query = f"""SELECT user_id, {names.of()}, score, restarts
        FROM (SELECT * FROM {_board(by)} ORDER BY score DESC, bankroll_id LIMIT ?3 OFFSET ?4)
        JOIN bankrolls b ON id = bankroll_id ORDER BY score DESC, bankroll_id"""
    rows = tx.rows(query, guild_id, season, limit, skip)
    places = (
        {rows[0]["score"]: _place(tx, guild_id, season, by, rows[0]["score"])}
        if rows and skip
        else {}
    )
    return [
        Standing(places.setdefault(row["score"], n), *row) for n, row in enumerate(rows, skip + 1)
    ]


def first_with_players(tx: Tx, guild_id: int, season: int) -> Ranking:
    """Imported players have a place by bankroll before anyone has played a hand."""
    filled = (
        by for by in Ranking if tx.row(f"SELECT 1 FROM {_board(by)} LIMIT 1", guild_id, season)
    )
    return next(filled, Ranking.NET)


def down_to(tx: Tx, guild_id: int, season: int, last_place: int) -> list[Standing]:
    """Returns the net winners who are in `last_place` or better, however many are tied."""
    leaders = standings(tx, guild_id, season, Ranking.NET, last_place + 1, 0)
    leaders = [leader for leader in leaders if leader.score > 0]
    if leaders and leaders[-1].place <= last_place < len(leaders):
        query = f"SELECT count(*) FROM {_board(Ranking.NET)} WHERE score >= ?3"
        with_ties = tx.value(query, guild_id, season, leaders[-1].score)
        return standings(tx, guild_id, season, Ranking.NET, with_ties, 0)
    return leaders[:last_place]


def standing_of(tx: Tx, mine: Bankroll, season: int, by: Ranking) -> Standing | None:
    query = f"SELECT score, restarts FROM {_board(by)} WHERE bankroll_id = ?3"
    if row := tx.row(query, mine.guild_id, season, mine.id):
        place = _place(tx, mine.guild_id, season, by, row["score"])
        return Standing(place, mine.user_id, mine.name, *row)
    return None


def _place(tx: Tx, guild_id: int, season: int, by: Ranking, score: float) -> int:
    query = f"SELECT count(*) + 1 FROM {_board(by)} WHERE score > ?3"
    return int(tx.value(query, guild_id, season, score))


def _board(by: Ranking) -> str:
    return f"""(SELECT bankroll_id, restarts, {_SCORES[by]} AS score FROM records r
        WHERE guild_id = ?1 AND season = ?2 AND ranked AND {_QUALIFIES[by]}
            AND bankroll_id NOT IN {BANNED_BANKROLLS})"""
