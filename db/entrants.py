"""A tournament's players, their chips and their places."""

from collections.abc import Iterable
from typing import NamedTuple

from db import names
from db.bankrolls import Bankroll
from db.bans import BANNED_BANKROLLS
from db.ledger import Kind
from db.tournaments import Tournament
from db.tx import Tx


class Entrant(NamedTuple):
    id: int
    tournament_id: int
    bankroll_id: int | None
    """This is None once the player has deleted their data."""
    stack: int
    played: int


class Placing(NamedTuple):
    place: int
    entrant_id: int
    user_id: int
    name: str
    score: int
    played: int
    payout: int


class Progress(NamedTuple):
    """This is all that others see of an entrant while a tournament is sealed."""

    user_id: int
    name: str
    played: int


_SELECT = "SELECT id, tournament_id, bankroll_id, stack, played FROM entrants"


def find(tx: Tx, tournament_id: int, user_id: int) -> Entrant | None:
    row = tx.row(f"{_SELECT} WHERE tournament_id = ? AND user_id = ?", tournament_id, user_id)
    return Entrant(*row) if row else None


def by_id(tx: Tx, entrant_id: int) -> Entrant:
    return Entrant(*tx.rows(f"{_SELECT} WHERE id = ?", entrant_id)[0])


def add(tx: Tx, tournament_id: int, bankroll: Bankroll) -> int:
    query = (
        "INSERT INTO entrants (tournament_id, user_id, bankroll_id) VALUES (?, ?, ?) RETURNING id"
    )
    return int(tx.value(query, tournament_id, bankroll.user_id, bankroll.id))


def count(tx: Tx, tournament_id: int) -> int:
    return int(tx.value("SELECT count(*) FROM entrants WHERE tournament_id = ?", tournament_id))


def post(tx: Tx, kind: Kind, entrant_id: int, amount: int, *, round_id: int | None = None) -> None:
    """Adds an entry to the chips' ledger, which is the only way that chips move."""
    query = (
        "INSERT INTO chip_ledger (entrant_id, at, kind, amount, round_id) VALUES (?, ?, ?, ?, ?)"
    )
    tx.run(query, entrant_id, tx.now, kind, amount, round_id)


def count_hand(tx: Tx, entrant_id: int) -> None:
    tx.run("UPDATE entrants SET played = played + 1 WHERE id = ?", entrant_id)


def open_rounds(tx: Tx, tournament_id: int, limit: int) -> list[int]:
    query = """SELECT round_id FROM seats INDEXED BY one_open_round
        CROSS JOIN entrants e ON e.id = entrant_id
        WHERE net IS NULL AND tournament_id = ? LIMIT ?"""
    return [round_id for (round_id,) in tx.rows(query, tournament_id, limit)]


_CAN_BE_PLACED = f"bankroll_id NOT NULL AND bankroll_id NOT IN {BANNED_BANKROLLS}"


def _scores(tournament: Tournament) -> str:
    """Returns a subquery of ids and scores, which takes a server's id and the tournament's.

    Until the end, a score is the stack with its open stake, less what the unplayed hands cost.
    """
    if tournament.has_results:
        # `AND ?1` only uses up the parameter that the other query needs.
        return "(SELECT id, score FROM entrants WHERE tournament_id = ?2 AND place AND ?1)"
    terms = tournament.terms
    score = f"""stack - ({terms.hands} - played) * {tournament.min_bet} + coalesce((
        SELECT bet + raised FROM seats s INDEXED BY one_open_round
        WHERE s.bankroll_id = e.bankroll_id AND net IS NULL AND entrant_id = e.id), 0)"""
    score, least_hands = (f"max(0, {score})", 1) if terms.must_play else (score, 0)
    return f"""(SELECT id, {score} AS score FROM entrants e
        WHERE tournament_id = ?2 AND played >= {least_hands} AND {_CAN_BE_PLACED})"""


def standings(tx: Tx, tournament: Tournament, limit: int = -1) -> list[Placing]:
    """Returns the entrants who have a place, best first. Equal scores share a place."""
    query = f"""SELECT e.id, coalesce(b.user_id, 0), {names.of()}, top.score, e.played, payout
        FROM (SELECT * FROM {_scores(tournament)} ORDER BY score DESC, id LIMIT ?3) top
        JOIN entrants e USING (id) LEFT JOIN bankrolls b ON b.id = bankroll_id
        ORDER BY top.score DESC, e.id"""
    places: dict[int, int] = {}
    rows = tx.rows(query, tournament.guild_id, tournament.id, limit)
    return [Placing(places.setdefault(row["score"], n), *row) for n, row in enumerate(rows, 1)]


def progress(tx: Tx, tournament: Tournament, limit: int) -> list[Progress]:
    """Returns the entrants who have played the most hands, in an order that tells no score."""
    query = f"""SELECT b.user_id, {names.of()}, e.played
        FROM entrants e JOIN bankrolls b ON b.id = bankroll_id
        WHERE tournament_id = ?2 AND {_CAN_BE_PLACED} ORDER BY e.played DESC, e.id LIMIT ?3"""
    return [Progress(*row) for row in tx.rows(query, tournament.guild_id, tournament.id, limit)]


def score_of(tx: Tx, tournament: Tournament, entrant_id: int) -> int | None:
    query = f"SELECT score FROM {_scores(tournament)} WHERE id = ?3"
    score: int | None = tx.value(query, tournament.guild_id, tournament.id, entrant_id)
    return score


def count_ahead_of(tx: Tx, tournament: Tournament, score: int) -> int:
    query = f"SELECT count(*) FROM {_scores(tournament)} WHERE score > ?3"
    return int(tx.value(query, tournament.guild_id, tournament.id, score))


def count_placed(tx: Tx, tournament_id: int, last_place: int) -> int:
    """Returns how many entrants ended in `last_place` or better."""
    query = "SELECT count(*) FROM entrants WHERE tournament_id = ? AND place <= ?"
    return int(tx.value(query, tournament_id, last_place))


def save_results(tx: Tx, results: Iterable[Placing]) -> None:
    rows = ((result.place, result.score, result.payout, result.entrant_id) for result in results)
    tx.run_each("UPDATE entrants SET place = ?, score = ?, payout = ? WHERE id = ?", rows)


def owe_each(tx: Tx, tournament_id: int, cents: int) -> None:
    tx.run("UPDATE entrants SET payout = ? WHERE tournament_id = ?", cents, tournament_id)


def take_unpaid(tx: Tx, tournament_id: int, limit: int) -> list[tuple[int, int]]:
    """Marks some payouts as paid, and returns the bankroll and the amount of each."""
    query = """UPDATE entrants SET paid = 1 WHERE id IN (SELECT id FROM entrants
        WHERE tournament_id = ? AND payout AND NOT paid AND bankroll_id NOT NULL LIMIT ?)
        RETURNING bankroll_id, payout"""
    return list(map(tuple, tx.rows(query, tournament_id, limit)))


def winning_bankrolls(tx: Tx, tournament: Tournament) -> list[int]:
    query = f"""SELECT bankroll_id FROM entrants
        WHERE tournament_id = ?2 AND place = 1 AND {_CAN_BE_PLACED}"""
    return [bankroll_id for (bankroll_id,) in tx.rows(query, tournament.guild_id, tournament.id)]


def forget_the_erased(tx: Tx, tournament_id: int) -> None:
    query = "UPDATE entrants SET user_id = NULL WHERE tournament_id = ? AND bankroll_id IS NULL"
    tx.run(query, tournament_id)
