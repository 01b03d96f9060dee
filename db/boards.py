"""Leaderboards. They scan a season's records, which costs less than an index that hands update."""

from dataclasses import dataclass
from enum import StrEnum

from db.bankrolls import Bankroll
from db.tx import Tx

MIN_HANDS = 20
"""For a place by win rate or accuracy."""


class Ranking(StrEnum):
    NET = "net"
    BANKROLL = "bankroll"
    WIN_RATE = "win-rate"
    ACCURACY = "accuracy"


_SCORES = {
    Ranking.NET: "net",
    Ranking.BANKROLL: """coalesce(
        final_balance, (SELECT balance FROM bankrolls WHERE id = bankroll_id))""",
    Ranking.WIN_RATE: "1.0 * wins / hands",
    Ranking.ACCURACY: "1.0 * correct / decisions",
}
_QUALIFIES = {
    Ranking.NET: "hands > 0",
    Ranking.BANKROLL: "1",
    Ranking.WIN_RATE: f"hands >= {MIN_HANDS}",
    Ranking.ACCURACY: f"hands >= {MIN_HANDS} AND decisions >= {MIN_HANDS}",
}


@dataclass(frozen=True, slots=True)
class Standing:
    place: int
    user_id: int
    name: str
    score: float
    """Cents, or a fraction."""


def standings(
    tx: Tx, guild_id: int, season: int, by: Ranking, limit: int, skip: int
) -> list[Standing]:
    query = f"""SELECT user_id, name, score
        FROM (SELECT * FROM {_board(by)} ORDER BY score DESC, bankroll_id LIMIT ?3 OFFSET ?4)
        JOIN bankrolls ON id = bankroll_id ORDER BY score DESC, bankroll_id"""
    rows = tx.rows(query, guild_id, season, limit, skip)
    return [Standing(place, *row) for place, row in enumerate(rows, skip + 1)]


def standing_of(tx: Tx, mine: Bankroll, season: int, by: Ranking) -> Standing | None:
    key = (mine.guild_id, season, mine.id)
    score = tx.value(f"SELECT score FROM {_board(by)} WHERE bankroll_id = ?3", *key)
    if score is None:
        return None
    query = f"SELECT count(*) FROM {_board(by)} WHERE (score, -bankroll_id) > (?4, -?3)"
    return Standing(tx.value(query, *key, score) + 1, mine.user_id, mine.name, score)


def _board(by: Ranking) -> str:
    return f"""(SELECT bankroll_id, {_SCORES[by]} AS score FROM records
        WHERE guild_id = ?1 AND season = ?2 AND ranked AND {_QUALIFIES[by]})"""
