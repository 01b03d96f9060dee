"""What the game's use cases hand to Discord. None holds a seed or a hidden card."""

from dataclasses import dataclass, replace

from blackjack.bets import BetRange
from blackjack.view import RoundView
from casino.play.rounds import StoredRound
from casino.refusals import Refusal
from db.bankrolls import Bankroll
from db.casinos import Settings
from db.decisions import Decision
from db.entrants import Entrant
from db.live import Message
from db.tables import Chair
from db.tournaments import Tournament


@dataclass(frozen=True, slots=True)
class Run:
    """A player's part in a tournament."""

    tournament_id: int
    hands_left: int
    is_open: bool

    @classmethod
    def of(cls, tournament: Tournament, entrant: Entrant, now: float) -> "Run":
        return cls(
            tournament.id, tournament.terms.hands - entrant.played, tournament.is_open_at(now)
        )


def for_chips(settings: Settings, tournament: Tournament) -> Settings:
    least, most = tournament.min_bet, tournament.max_bet
    return replace(settings, currency="", hints=False, min_bet=least, max_bet=most)


@dataclass(frozen=True, slots=True)
class Player:
    user_id: int
    name: str
    bets: BetRange
    is_out: bool
    coached: bool
    last_entry: int
    restart_at: float
    avatar: str = ""
    run: Run | None = None

    @classmethod
    def of(cls, bankroll: Bankroll, settings: Settings, run: Run | None = None) -> "Player":
        bets = settings.bets(bankroll.balance)
        return cls(
            bankroll.user_id,
            bankroll.name,
            bets,
            bets.is_out and not bankroll.open_round,
            bankroll.coached and not run,
            bankroll.last_entry,
            bankroll.changed_at + 60 * settings.restart_minutes,
            bankroll.avatar,
            run,
        )

    @property
    def balance(self) -> int:
        return self.bets.bankroll


@dataclass(frozen=True, slots=True)
class Lobby:
    player: Player
    settings: Settings
    ticket: int


@dataclass(frozen=True, slots=True)
class Game:
    id: int
    step: int
    seen: RoundView
    players: tuple[Player | None, ...]
    decisions: tuple[tuple[Decision, ...], ...]
    settings: Settings

    @classmethod
    def of(cls, stored: StoredRound, settings: Settings, run: Run | None = None) -> "Game":
        players = tuple(Player.of(one, settings, run) if one else None for one in stored.players)
        made = tuple(seat.decisions for seat in stored.row.seats)
        return cls(stored.id, stored.step, stored.seen, players, made, settings)


@dataclass(frozen=True, slots=True)
class Table:
    id: int
    settings: Settings
    game: Game | None
    """The round in play, or else the last one."""
    deals: int = 0
    chairs: tuple[Chair, ...] = ()
    dealer: str | None = None
    """Who may deal early."""
    due: float | None = None
    """None once the table has closed."""
    paused: bool = False
    language: str | None = None
    """Its opener's."""

    @property
    def waiting(self) -> list[Chair]:
        return [chair for chair in self.chairs if not chair.left_out]


@dataclass(frozen=True, slots=True)
class Farewell:
    name: str
    avatar: str
    balance: int
    settings: Settings


@dataclass(frozen=True, slots=True)
class Signpost:
    """For an old copy of a game's message."""

    to: Message
    settings: Settings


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


Scene = Lobby | Game | Table | Farewell | Signpost | Moved | Instead
