"""Reading the record: statistics, history and leaderboards."""

import json
from dataclasses import dataclass, fields
from math import sqrt
from statistics import NormalDist

from blackjack.round import Move
from blackjack.rules import load_rules
from blackjack.view import RoundView, load_result
from casino.players import fairness as seeds
from casino.scenes import Game
from db import bankrolls, casinos
from db.bankrolls import Visit
from db.casinos import Casino, Settings
from db.errors import RefusedError
from db.tx import Tx

PAGE = 10
CHART_HANDS = 1000
MIN_HANDS = 20
"""For a place by win rate or accuracy."""


@dataclass(frozen=True, slots=True)
class Record:
    hands: int
    wins: int
    ties: int
    naturals: int
    streak: int
    best_streak: int
    worst_streak: int
    peak: int
    restarts: int
    net: int
    graded: int
    decisions: int
    correct: int
    mistakes: int
    expected: float
    variance: float

    @property
    def losses(self) -> int:
        return self.hands - self.wins - self.ties

    @property
    def edge(self) -> int:
        return round(self.expected)

    @property
    def luck(self) -> int:
        """What is left, so that edge - mistakes + luck is exactly the net."""
        return self.net - self.edge + self.mistakes

    @property
    def luck_percentile(self) -> float:
        """The share of players who, on the same bets, would have had worse luck."""
        return NormalDist(0, sqrt(self.variance)).cdf(self.luck) if self.variance else 0.5


@dataclass(frozen=True, slots=True)
class Habit:
    hand: str
    up: int
    move: Move
    times: int
    cost: int


@dataclass(frozen=True, slots=True)
class Stats:
    casino: Casino
    balance: int
    record: Record
    habits: tuple[Habit, ...]
    balances: tuple[int, ...]


def stats(tx: Tx, guild_id: int, user_id: int) -> Stats | None:
    """None for someone who has finished no hand this season."""
    casino, bankroll = casinos.load(tx, guild_id), bankrolls.find(tx, guild_id, user_id)
    row = bankroll and tx.row(
        f"SELECT {', '.join(column.name for column in fields(Record))} FROM records"
        " WHERE guild_id = ? AND season = ? AND bankroll_id = ? AND hands",
        *(guild_id, casino.season, bankroll.id),
    )
    if not (bankroll and row):
        return None
    record = Record(*row)
    habits = tuple(
        Habit(hand, up, Move(move), times, cost)
        for hand, up, move, times, cost in tx.rows(
            """SELECT hand, up, move, times, cost FROM habits WHERE bankroll_id = ? AND times
            ORDER BY cost DESC LIMIT 3""",
            bankroll.id,
        )
    )
    hands = tx.rows(
        "SELECT balance, net FROM seats WHERE bankroll_id = ? AND net IS NOT NULL"
        " ORDER BY id DESC LIMIT ?",
        *(bankroll.id, min(record.hands, CHART_HANDS)),
    )[::-1]
    balances = (hands[0]["balance"] - hands[0]["net"], *(hand["balance"] for hand in hands))
    return Stats(casino, bankroll.balance, record, habits, balances)


@dataclass(frozen=True, slots=True)
class PastHand:
    round_id: int
    at: float
    seen: RoundView
    place: int


@dataclass(frozen=True, slots=True)
class History:
    hands: tuple[PastHand, ...]
    more: bool
    settings: Settings


def history(tx: Tx, visit: Visit, page: int) -> History:
    rows = tx.rows(
        """SELECT r.id, dealt_at, rules, result, place
        FROM (SELECT id, round_id, place FROM seats WHERE net IS NOT NULL AND bankroll_id = (
                SELECT id FROM bankrolls WHERE guild_id = ? AND user_id = ?)
              ORDER BY id DESC LIMIT ? OFFSET ?) s
        JOIN rounds r ON r.id = round_id ORDER BY s.id DESC""",
        *(visit.guild_id, visit.user_id, PAGE + 1, page * PAGE),
    )
    hands = tuple(
        PastHand(round_id, at, load_result(load_rules(rules), json.loads(result)), place)
        for round_id, at, rules, result, place in rows[:PAGE]
    )
    return History(hands, len(rows) > PAGE, casinos.load(tx, visit.guild_id).settings)


def past_hand(tx: Tx, user_id: int, round_id: int) -> tuple[Game, int]:
    """The round and the player's place in it."""
    stored, place, _ = seeds.settled_for(tx, user_id, round_id)
    return Game.of(stored, casinos.load(tx, stored.guild_id).settings), place


# What each ranking sorts by, and who is on it.
RANKINGS = {
    "net": ("net", "hands > 0"),
    "bankroll": (
        "coalesce(final_balance, (SELECT balance FROM bankrolls WHERE id = bankroll_id))",
        "1",
    ),
    "win-rate": ("1.0 * wins / hands", f"hands >= {MIN_HANDS}"),
    "accuracy": ("1.0 * correct / decisions", f"hands >= {MIN_HANDS} AND decisions >= {MIN_HANDS}"),
}


@dataclass(frozen=True, slots=True)
class Standing:
    place: int
    user_id: int
    name: str
    score: float
    """Cents, or a fraction."""


@dataclass(frozen=True, slots=True)
class Leaderboard:
    casino: Casino
    season: int
    standings: tuple[Standing, ...]
    more: bool
    own: Standing | None


def leaderboard(tx: Tx, visit: Visit, by: str, season: int | None, page: int) -> Leaderboard:
    """It scans the season's records, which costs less than an index that every hand updates."""
    if visit.guild_id == casinos.PERSONAL:
        raise RefusedError("Leaderboards are for servers that have the bot installed.")
    casino = casinos.load(tx, visit.guild_id)
    season = season or casino.season
    if season > casino.season:
        raise RefusedError(f"There is no season {season} yet: this is season {casino.season}.")
    score, qualifies = RANKINGS[by]
    board = f"""(SELECT bankroll_id, {score} AS score FROM records
        WHERE guild_id = {visit.guild_id:d} AND season = {season:d} AND ranked AND {qualifies})"""
    rows = tx.rows(
        f"""SELECT user_id, name, score
        FROM (SELECT * FROM {board} ORDER BY score DESC, bankroll_id LIMIT ? OFFSET ?)
        JOIN bankrolls ON id = bankroll_id ORDER BY score DESC, bankroll_id""",
        *(PAGE + 1, page * PAGE),
    )
    standings = tuple(
        Standing(place, *row) for place, row in enumerate(rows[:PAGE], page * PAGE + 1)
    )
    return Leaderboard(casino, season, standings, len(rows) > PAGE, _own_place(tx, visit, board))


def _own_place(tx: Tx, visit: Visit, board: str) -> Standing | None:
    mine = bankrolls.find(tx, visit.guild_id, visit.user_id)
    score = tx.value(f"SELECT score FROM {board} WHERE bankroll_id = ?", mine and mine.id)
    if mine is None or score is None:
        return None
    ahead = tx.value(
        f"SELECT count(*) FROM {board} WHERE (score, -bankroll_id) > (?, ?)", score, -mine.id
    )
    return Standing(ahead + 1, mine.user_id, mine.name, score)
