"""A tournament's players, their chips and their places."""

from collections.abc import Iterable
from typing import NamedTuple

from db import names
from db.bankrolls import Bankroll
from db.bans import BANNED_BANKROLLS
from db.ledger import Kind
from db.tournaments import Tournament
from db.tx import Tx

_CAN_BE_PLACED = f"bankroll_id NOT NULL AND bankroll_id NOT IN {BANNED_BANKROLLS}"
_OPEN_STAKE = """(SELECT bet + raised FROM seats s INDEXED BY one_open_round
    WHERE s.bankroll_id = e.bankroll_id AND net IS NULL AND entrant_id = e.id)"""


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
    """An entrant who has no place yet, or whose place is sealed."""

    user_id: int
    name: str
    played: int
    score: int | None
    """This is None while scores are sealed."""


class Needs(NamedTuple):
    """What an entrant still lacks for a place."""

    hands: int
    a_score: bool
    is_too_late: bool
    """They have too few hands or chips left to make it up."""


class Tally(NamedTuple):
    score: int
    played: int
    """These are the hands that count towards a place."""
    needs: Needs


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


def count_timeout(tx: Tx, entrant_id: int) -> None:
    tx.run("UPDATE entrants SET timed_out = timed_out + 1 WHERE id = ?", entrant_id)


def open_rounds(tx: Tx, tournament_id: int, limit: int) -> list[int]:
    query = """SELECT round_id FROM seats INDEXED BY one_open_round
        CROSS JOIN entrants e ON e.id = entrant_id
        WHERE net IS NULL AND tournament_id = ? LIMIT ?"""
    return tx.column(query, tournament_id, limit)


def _tallies(tournament: Tournament) -> str:
    """Returns a subquery of each entrant's score and hands, as the tournament's terms count them.

    It takes the server's id and the tournament's. A score is the stack with its open stake, less
    what the unplayed hands cost.
    """
    terms, played, tiebreak, has_score = tournament.terms, "played", "0", "1"
    unplayed, is_open = f"({terms.hands} - played)", f"({_OPEN_STAKE} NOT NULL)"
    score = f"stack + coalesce({_OPEN_STAKE}, 0) - {unplayed} * {tournament.min_bet}"
    playable = f"iif({is_open} OR stack >= {tournament.min_bet}, {unplayed} + {is_open}, 0)"
    if terms.must_play_half:
        # Where the hands do not divide the chips, this much is left after losing every one.
        odd_chips = terms.chips - terms.hands * tournament.min_bet
        has_score = f"{score} > {odd_chips}"
        score = f"iif({has_score}, {score}, 0)"
        played = tiebreak = f"played - timed_out - {is_open}"
    elif terms.must_play:
        score = f"max(0, {score})"
    if tournament.has_results:
        score, is_placed = f"coalesce(score, {score})", "place NOT NULL"
    else:
        is_placed = f"{has_score} AND {played} >= {terms.hands_for_a_place} AND {_CAN_BE_PLACED}"
    return f"""(SELECT id, bankroll_id, payout, {score} AS score, {played} AS played,
            {playable} AS playable,
            {tiebreak} AS tiebreak, {has_score} AS has_score, {is_placed} AS is_placed
        FROM entrants e WHERE tournament_id = ?2)"""


def standings(tx: Tx, tournament: Tournament, limit: int = -1) -> list[Placing]:
    """Returns the entrants who have a place, best first. Those whom nothing parts share one."""
    best_first = "ORDER BY e.score DESC, e.tiebreak DESC, e.id"
    query = f"""SELECT e.tiebreak, e.id, coalesce(b.user_id, 0), {names.of()},
            score, e.played, payout
        FROM (SELECT * FROM {_tallies(tournament)} e WHERE is_placed {best_first} LIMIT ?3) e
        LEFT JOIN bankrolls b ON b.id = bankroll_id {best_first}"""
    places: dict[tuple[int, int], int] = {}
    rows = tx.rows(query, tournament.guild_id, tournament.id, limit)
    return [
        Placing(places.setdefault((row["score"], row["tiebreak"]), number), *row[1:])
        for number, row in enumerate(rows, 1)
    ]


def progress(tx: Tx, tournament: Tournament, limit: int) -> list[Progress]:
    """Returns those who have no place yet. While sealed it is everyone, and tells no score."""
    score, listed = ("NULL", "1") if tournament.hides_scores else ("score", "NOT is_placed")
    query = f"""SELECT b.user_id, {names.of()}, e.played, {score} AS shown
        FROM {_tallies(tournament)} e JOIN bankrolls b ON b.id = bankroll_id
        WHERE {listed} AND {_CAN_BE_PLACED} ORDER BY shown DESC, e.played DESC, e.id LIMIT ?3"""
    return [Progress(*row) for row in tx.rows(query, tournament.guild_id, tournament.id, limit)]


def tally(tx: Tx, tournament: Tournament, entrant_id: int) -> Tally:
    query = f"SELECT score, played, has_score, playable FROM {_tallies(tournament)} WHERE id = ?3"
    [row] = tx.rows(query, tournament.guild_id, tournament.id, entrant_id)
    hands, a_score = (
        max(0, tournament.terms.hands_for_a_place - row["played"]),
        not row["has_score"],
    )
    is_too_late = row["playable"] < max(hands, a_score)
    return Tally(row["score"], row["played"], Needs(hands, a_score, is_too_late))


def place_of(tx: Tx, tournament: Tournament, entrant_id: int) -> int | None:
    query = f"""SELECT 1 + (SELECT count(*) FROM {_tallies(tournament)}
            WHERE is_placed AND (score, tiebreak) > (own.score, own.tiebreak))
        FROM {_tallies(tournament)} own WHERE id = ?3 AND is_placed"""
    place: int | None = tx.value(query, tournament.guild_id, tournament.id, entrant_id)
    return place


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
    return tx.column(query, tournament.guild_id, tournament.id)


def forget_the_erased(tx: Tx, tournament_id: int) -> None:
    query = "UPDATE entrants SET user_id = NULL WHERE tournament_id = ? AND bankroll_id IS NULL"
    tx.run(query, tournament_id)
