"""What each button, menu and form asks for.

Controls are stateless: an id is an action's name and its fields, such as `move:81:2:hit`.
Old messages keep their ids for good, so neither a name nor its fields may ever change.
"""

from dataclasses import Field, dataclass, field, fields
from typing import Any, ClassVar, dataclass_transform

from blackjack.lab.coach import Spot
from blackjack.round import Move
from casino import refusals
from db.boards import Ranking
from db.ledger import Filter

_BY_NAME: dict[str, type["Action"]] = {}


def entered(default: Any) -> Any:
    """A field that is not in the id, since it is typed into a form or picked from a menu."""
    return field(default=default, metadata={"entered": True})


@dataclass_transform(frozen_default=True)
@dataclass(frozen=True)
class Action:
    """Anyone may use it, for good. Its use case decides whether they have a part in the game."""

    name: ClassVar[str]
    _fields: ClassVar[tuple[Field[Any], ...]]

    def __init_subclass__(cls, name: str = "") -> None:
        cls.name, cls._fields = name, fields(dataclass(frozen=True)(cls))
        if name:
            _BY_NAME[name] = cls

    @property
    def id(self) -> str:
        values = (str(getattr(self, one.name)) for one in self._fields if not one.metadata)
        return ":".join((self.name, *values))

    @property
    def game_id(self) -> int | None:
        """The round or table that it acts on."""
        return None

    def require_allowed(self, user_id: int, now: float) -> None:
        return


def read(custom_id: str, *typed: str) -> Action:
    name, *words = custom_id.split(":")
    try:
        kind = _BY_NAME[name]
        pairs = zip(kind._fields, (*words, *typed), strict=True)
        return kind(*(_value(one.type, word) for one, word in pairs))
    except (KeyError, ValueError):
        raise refusals.UnknownControl from None


def _value(kind: Any, word: str) -> Any:
    value = kind(word)
    if kind is int and not -1 <= value < 2**63:  # the page before the first is -1
        raise ValueError(word)
    return value


class Owned(Action):
    """Only for the user who was given it."""

    owner: int

    def require_allowed(self, user_id: int, now: float) -> None:
        if user_id != self.owner:
            raise refusals.NotYourButton


class Expiring(Owned):
    """It carries the rights that its owner had when asking, so it must not last."""

    SECONDS: ClassVar[int] = 15 * 60
    asked_at: int

    def require_allowed(self, user_id: int, now: float) -> None:
        super().require_allowed(user_id, now)
        if now - self.asked_at > self.SECONDS:
            raise refusals.Expired


# A solo game.


class OfOwnGame(Owned):
    def require_allowed(self, user_id: int, now: float) -> None:
        if user_id != self.owner:
            raise refusals.NotYourHand


class AskBet(OfOwnGame, name="bet"):
    ticket: int


class DealTyped(OfOwnGame, name="bet-typed"):
    ticket: int
    bet: str = entered("")


class Deal(OfOwnGame, name="deal"):
    ticket: int
    bet: int


class Restart(OfOwnGame, name="restart"):
    last_entry: int


class Leave(OfOwnGame, name="leave"): ...


# A round in play, solo or at a table.


class InRound(Action):
    round_id: int
    step: int

    @property
    def game_id(self) -> int:
        return self.round_id


class Play(InRound, name="move"):
    move: Move


class Hint(InRound, name="hint"): ...


# A table.


class AtTable(Action):
    table_id: int
    deals: int

    @property
    def game_id(self) -> int:
        return self.table_id


class AskTableBet(AtTable, name="table-join"): ...


class JoinTable(AtTable, name="table-bet"):
    bet: str = entered("")


class SameBet(AtTable, name="table-again"): ...


class LeaveTable(AtTable, name="table-leave"): ...


class DealTable(AtTable, name="table-deal"): ...


# A tournament.


class OnStandings(Action):
    tournament_id: int


class EnterTournament(OnStandings, name="tournament-enter"): ...


class PlayTournament(OnStandings, name="tournament-play"): ...


class ShowStandings(OnStandings, name="standings"): ...


class ForChips(Owned):
    ticket: int
    tournament_id: int

    def require_allowed(self, user_id: int, now: float) -> None:
        if user_id != self.owner:
            raise refusals.NotYourChips


class AskChips(ForChips, name="chips"): ...


class DealTypedChips(ForChips, name="chips-typed"):
    bet: str = entered("")


class DealChips(ForChips, name="chips-deal"):
    bet: int


# The coach and the record.


class AnswerAnyDrill(Owned, name="drill"):
    """One that had every move that the rules allow."""

    cards: str
    up: str
    move: Move


class AnswerDrill(AnswerAnyDrill, name="drill-2"):
    offered: int
    """A bit for each `Move`, in order."""

    @classmethod
    def of(cls, owner: int, spot: Spot, move: Move) -> "AnswerDrill":
        offered = sum(1 << bit for bit, one in enumerate(Move) if one in spot.moves)
        return cls(owner, str(spot.hand), str(spot.up), move, offered)

    @property
    def moves(self) -> tuple[Move, ...]:
        return tuple(one for bit, one in enumerate(Move) if self.offered >> bit & 1)


class TurnChart(Action, name="chart"):
    caller: int
    kind: str


class TurnHistory(Owned, name="history"):
    page: int


class OpenHand(Owned, name="past-hand"):
    page: int
    round_id: int = entered(0)


class GetReceipt(Owned, name="receipt"):
    round_id: int


class CheckHand(Owned, name="check"):
    round_id: int


class TurnLeaderboard(Action, name="leaderboard"):
    caller: int
    by: Ranking
    season: int
    page: int


# What cannot be undone, and the admins' controls.


class TakeBreak(Expiring, name="break"):
    hours: int


class Erase(Expiring, name="erase"): ...


class EndSeason(Expiring, name="season"):
    season: int


class EndTournament(Expiring, name="tournament-end"):
    tournament_id: int


class CancelTournament(EndTournament, name="tournament-cancel"): ...


class PickRole(Owned, name="shop"):
    role_id: int = entered(0)


class BuyRole(Expiring, name="buy"):
    role_id: int
    price: int
    days: int


class SetRestartWait(Expiring, name="restart-wait"):
    minutes: int


class Cancel(Owned, name="cancel"): ...


class PickChannels(Expiring, name="channels"):
    ids: str = entered("")


class SetUp(Expiring, name="setup"):
    part: str
    picked: str = entered("")


class OnLedger(Expiring):
    BY_ADMINS: ClassVar[bool] = False
    user_id: int

    @property
    def only(self) -> Filter:
        return Filter(self.user_id, self.BY_ADMINS)


class TurnLedger(OnLedger, name="ledger"):
    page: int


class TurnAdminsLedger(TurnLedger, name="admins-ledger"):
    BY_ADMINS = True


class DownloadLedger(OnLedger, name="ledger-csv"):
    part: int


class DownloadAdminsLedger(DownloadLedger, name="admins-ledger-csv"):
    BY_ADMINS = True
