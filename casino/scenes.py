"""What the game's use cases hand to the screens. No scene holds a seed or a hidden card."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple

from blackjack.bets import BetRange
from blackjack.view import RoundView
from casino import Refusal
from casino.play import replays
from casino.play.rounds import StoredRound
from db.badges import Badge
from db.bankrolls import Bankroll
from db.casinos import Settings
from db.decisions import Decision
from db.entrants import Entrant, Needs
from db.live import Message
from db.rounds import Highlights
from db.tables import Chair
from db.tournaments import Terms, Tournament


@dataclass(frozen=True, slots=True)
class TournamentRun:
    """A player's part in a tournament."""

    tournament_id: int
    hands_left: int
    is_open: bool
    terms: Terms
    needs: Needs | None
    """This is left out during a hand."""

    @classmethod
    def of(cls, tournament: Tournament, entrant: Entrant, needs: Needs | None) -> "TournamentRun":
        hands_left = tournament.terms.hands - entrant.played
        return cls(tournament.id, hands_left, not tournament.has_results, tournament.terms, needs)


def for_chips(settings: Settings, tournament: Tournament) -> Settings:
    """Returns the settings as they apply to a tournament's hands."""
    least, most = tournament.min_bet, tournament.max_bet
    return replace(settings, currency="", hints=False, min_bet=least, max_bet=most)


class Player(NamedTuple):
    user_id: int
    name: str
    bets: BetRange
    is_out: bool
    coached: bool
    last_entry: int
    restart_at: float
    avatar: str = ""
    tournament: TournamentRun | None = None
    """This is set while they play for a tournament's chips, which are then their balance."""

    @classmethod
    def of(
        cls, bankroll: Bankroll, settings: Settings, run: TournamentRun | None = None
    ) -> "Player":
        bets = settings.bets(bankroll.balance)
        return cls(
            bankroll.user_id,
            bankroll.name,
            bets,
            bets.is_out and not bankroll.open_round,
            bankroll.coached and not run,
            bankroll.last_entry,
            bankroll.changed_at + settings.restart_seconds,
            bankroll.avatar,
            run,
        )

    @property
    def balance(self) -> int:
        return self.bets.bankroll


class OwedRestart(NamedTuple):
    """A player who went out may restart, even after a bonus, until they bet again."""

    entry_id: int
    """This is the ledger entry that left them out."""
    ready_at: float
    """This is 0 once the wait is over."""


@dataclass(frozen=True, slots=True)
class Lobby:
    player: Player
    settings: Settings
    ticket: int
    owed_restart: OwedRestart | None = None


@dataclass(frozen=True, slots=True)
class Game:
    id: int
    step: int
    seen: RoundView
    players: tuple[Player | None, ...]
    decisions: tuple[tuple[Decision, ...], ...]
    settings: Settings
    highlights: tuple[Highlights, ...] = ()
    """What each seat's result notes besides the money."""
    has_suspense: bool = False
    """Whether the dealer's cards are to be turned one at a time before the result is shown."""
    dealer_cards_up: int | None = None
    """In one frame of that suspense, this many are face up and no result is known."""

    @classmethod
    def of(
        cls,
        stored: StoredRound,
        settings: Settings,
        run: TournamentRun | None = None,
        *,
        has_just_moved: bool = False,
    ) -> "Game":
        return cls(
            stored.id,
            stored.step,
            stored.seen,
            tuple([Player.of(who, settings, run) if who else None for who in stored.players]),
            replays.decisions(stored.row),
            settings,
            tuple([seat.highlights for seat in stored.row.seats]),
            has_just_moved and settings.suspense and _is_worth_suspense(stored),
        )


def _is_worth_suspense(stored: StoredRound) -> bool:
    """Returns True where the dealer has just decided a table's round or a very large bet.

    A table's round that ended at the deal has it too, so that it is seen to be a new one.
    """
    seen, player = stored.seen, stored.players[0]
    if not (seen.is_over and player):
        return False
    if stored.row.table_id and not stored.step:
        return True
    kept_back = player.balance - seen.seats[0].payout
    is_large = stored.row.table_id is not None or seen.seats[0].stake >= kept_back
    return is_large and any(
        seen.rules.needs_dealer(held.hand) for seat in seen.seats for held in seat.hands
    )


class Closing(Enum):
    """Why a table closed."""

    NO_BETS = auto()
    OFFLINE = auto()
    ALL_LEFT = auto()


@dataclass(frozen=True, slots=True)
class Table:
    id: int
    settings: Settings
    game: Game | None
    """The round in play, or else the last one."""
    deals: int = 0
    chairs: tuple[Chair, ...] = ()
    awaited: tuple[Chair, ...] = ()
    """The seated players who may still bet on the next round."""
    opener_id: int | None = None
    due: float | None = None
    """When the table next acts by itself. A closed table has no such time."""
    paused: bool = False
    language: str | None = None
    """The language of the player who opened it."""
    closing: Closing | None = None

    @property
    def is_playing(self) -> bool:
        return bool(self.game and self.game.seen.turn)

    @property
    def waiting(self) -> list[Chair]:
        """The players who have bet on the next round."""
        return [chair for chair in self.chairs if chair.has_bet and not chair.left_out]

    @property
    def starter(self) -> Chair | None:
        """Who may deal early, once that leaves nobody out: the opener, or else the first seated."""
        ready = [] if self.awaited else self.waiting
        return min(ready, key=lambda chair: chair.user_id != self.opener_id, default=None)


@dataclass(frozen=True, slots=True)
class Farewell:
    """A player has left a solo game."""

    name: str
    avatar: str
    balance: int
    settings: Settings


@dataclass(frozen=True, slots=True)
class Signpost:
    """A link from an old copy of a game's message to the current one."""

    to: Message
    settings: Settings
    is_table: bool


@dataclass(frozen=True, slots=True)
class Moved:
    """A game on a new message. The old one becomes a signpost."""

    scene: "Scene"
    old: Message


@dataclass(frozen=True, slots=True)
class Instead:
    """What is shown to someone who asked for something else, and why."""

    scene: "Scene"
    why: Refusal


@dataclass(frozen=True, slots=True)
class LeftTable:
    """A player has given up their seat at a table."""

    balance: int
    currency: str
    is_still_playing: bool


@dataclass(frozen=True, slots=True)
class Missed:
    """A player's last round ended without them, and no message has shown its result."""

    net: int
    currency: str
    new_badges: tuple[Badge, ...]


@dataclass(frozen=True, slots=True)
class WithNote:
    """A scene, with a private note for the player who asked for it."""

    scene: "Scene"
    note: LeftTable | Missed


Scene = Lobby | Game | Table | Farewell | Signpost | Moved | Instead | WithNote
