"""Reading the record: statistics, history and leaderboards."""

from dataclasses import dataclass
from enum import Enum, auto
from math import sqrt
from statistics import NormalDist

from casino import Refusal, entry, fairness
from casino.badges import Collection, collection
from casino.entry import Caller
from casino.play import moves
from casino.scenes import Game
from db import bankrolls, bans, boards, habits, limits, records, rounds
from db.boards import Ranking, Standing
from db.casinos import Casino, Settings
from db.habits import Habit
from db.records import Record, RecordKey
from db.rounds import PastHand
from db.tx import Tx

PAGE = 10
CHART_HANDS = 1000


@dataclass(frozen=True, slots=True)
class Stats:
    name: str
    casino: Casino
    balance: int
    record: Record
    habits: tuple[Habit, ...]
    badges: Collection
    balances: tuple[int, ...]
    """The chart runs from before the recent hands, through each, to the bankroll as it is now."""

    @property
    def charted_hands(self) -> int:
        return min(self.record.hands, CHART_HANDS)

    @property
    def ungraded(self) -> int:
        return self.record.hands - self.record.graded

    @property
    def edge(self) -> int:
        return round(self.record.expected)

    @property
    def luck(self) -> int:
        """Luck is whatever makes edge - mistakes + luck equal the net exactly."""
        return self.record.net - self.edge + self.record.mistakes

    @property
    def luck_percentile(self) -> float:
        """Returns the share of players who, on the same bets, would have had worse luck."""
        variance = self.record.variance
        return NormalDist(0, sqrt(variance)).cdf(self.luck) if variance else 0.5


class NoHands(Refusal):
    name: str
    season: int


def stats(tx: Tx, guild_id: int, user_id: int, name: str) -> Stats:
    casino, bankroll = entry.casino_of(tx, guild_id), bankrolls.find(tx, guild_id, user_id)
    record = records.find(tx, entry.record_key(casino, bankroll.id)) if bankroll else None
    if not (bankroll and record):
        raise NoHands(name, casino.season)
    earned = collection(tx, bankroll.id, record.right_in_a_row)
    balance = bankroll.balance + rounds.on_table(tx, bankroll.id)
    if not record.hands:
        if not earned.earned:
            raise NoHands(name, casino.season)
        return Stats(name, casino, balance, record, (), earned, ())
    costliest = tuple(habits.costliest(tx, bankroll.id))
    balances = rounds.recent_balances(tx, bankroll.id, min(record.hands, CHART_HANDS))
    if balances[-1] != balance:  # a bonus, a restart or a purchase came after the last hand
        balances = (*balances, balance)
    return Stats(name, casino, balance, record, costliest, earned, balances)


@dataclass(frozen=True, slots=True)
class History:
    page: int
    hands: tuple[PastHand, ...]
    more: bool
    settings: Settings


def history(tx: Tx, caller: Caller, page: int) -> History:
    settings = entry.casino_of(tx, caller.guild_id).settings
    bankroll = bankrolls.find(tx, caller.guild_id, caller.user_id)
    hands = rounds.past_hands(tx, bankroll.id, PAGE + 1, page * PAGE) if bankroll else []
    return History(page, tuple(hands[:PAGE]), len(hands) > PAGE, settings)


def past_hand(tx: Tx, user_id: int, round_id: int) -> tuple[Game, int]:
    """Returns a settled round and the player's place in it."""
    stored, place, _ = fairness.settled_for(tx, user_id, round_id)
    return moves.game_of(tx, stored), place


class Unranked(Enum):
    TOO_FEW = auto()
    ERASED = auto()
    BANNED = auto()


@dataclass(frozen=True, slots=True)
class Leaderboard:
    casino: Casino
    season: int
    by: Ranking
    page: int
    standings: tuple[Standing, ...]
    more: bool
    own: Standing | Unranked


def _own_place(tx: Tx, caller: Caller, season: int, by: Ranking) -> Standing | Unranked:
    if bans.find(tx, caller.guild_id, caller.user_id) is not None:
        return Unranked.BANNED
    hold = limits.hold_of(tx, caller.guild_id, caller.user_id)
    bankroll = bankrolls.find(tx, caller.guild_id, caller.user_id)
    record = records.find(tx, RecordKey(caller.guild_id, season, bankroll.id)) if bankroll else None
    if (hold and hold.unranked_season == season) or (record and not record.ranked):
        return Unranked.ERASED
    if bankroll and (standing := boards.standing_of(tx, bankroll, season, by)):
        return standing
    return Unranked.TOO_FEW


class NoSuchSeason(Refusal):
    season: int
    current: int


def leaderboard(
    tx: Tx, caller: Caller, by: Ranking | None, season: int | None, page: int
) -> Leaderboard:
    """With no ranking given, returns the first board that has people on it."""
    casino = entry.server_casino(tx, caller.guild_id)
    season = season or casino.season
    if season > casino.season:
        raise NoSuchSeason(season, casino.season)
    by = by or boards.first_with_players(tx, casino.guild_id, season)
    standings = boards.standings(tx, casino.guild_id, season, by, PAGE + 1, page * PAGE)
    own = _own_place(tx, caller, season, by)
    return Leaderboard(
        casino, season, by, page, tuple(standings[:PAGE]), len(standings) > PAGE, own
    )
