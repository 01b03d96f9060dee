"""A round in play, solo or at a table: moves and hints."""

from collections.abc import Container
from dataclasses import dataclass

from blackjack.lab.coach import Spot
from blackjack.round import Move
from blackjack.rules import Rules
from casino import Refusal, entry
from casino.entry import Caller
from casino.play import homes, rounds, tables
from casino.play.rounds import StoredRound
from casino.scenes import Game, Instead, Scene, Table, TournamentRun, for_chips
from db import bankrolls, entrants, live, tournaments
from db.casinos import Settings
from db.decisions import By
from db.live import Message
from db.rounds import open_seats
from db.tx import Tx


@dataclass(frozen=True, slots=True)
class HintRequest:
    """What a hint is worked out from."""

    rules: Rules
    spot: Spot
    bet: int
    settings: Settings


def move(tx: Tx, caller: Caller, round_id: int, step: int, wanted: Move) -> Scene:
    """Makes the move if its button is for the current step, and shows the game either way."""
    stored = rounds.load(tx, round_id)
    if not _is_their_turn(tx, stored, caller, step):
        return Instead(show(tx, stored, caller.message), rounds.MovedOn())
    by = By.HINT if stored.live and stored.live.hinted_step == step else By.PLAYER
    stored = with_new_clock(tx, rounds.play(tx, stored, wanted, by))
    return show(tx, stored, caller.message, has_just_moved=True)


class HintsOff(Refusal): ...


def hint(tx: Tx, caller: Caller, round_id: int, step: int) -> HintRequest | Scene:
    stored = rounds.load(tx, round_id)
    if not _is_their_turn(tx, stored, caller, step):
        return Instead(show(tx, stored, caller.message), rounds.MovedOn())
    settings = game_of(tx, stored).settings
    if not settings.hints:
        raise HintsOff
    live.note_hint(tx, stored.live_id, step)
    bet = stored.seen.seats[stored.place_of(caller.user_id) or 0].bet
    return HintRequest(stored.seen.rules, stored.spot, bet, settings)


def skip(tx: Tx, caller: Caller, round_id: int) -> Scene:
    """Shows a settled round's result at once. At a table, anyone who is watching may ask."""
    stored = rounds.load(tx, round_id)
    if not stored.row.table_id:
        _require_seated(stored, caller)
    return show(tx, stored, caller.message)


class StillPlaying(Refusal): ...


class NothingToReview(Refusal): ...


def review(tx: Tx, caller: Caller, round_id: int) -> tuple[Game, int]:
    """Returns a table's settled round, and the caller's place in it."""
    stored = rounds.load(tx, round_id)
    if (place := stored.place_of(caller.user_id)) is None:
        raise NothingToReview
    if stored.state:
        raise StillPlaying
    return game_of(tx, stored), place


class NotYourChips(Refusal): ...


class NotYourHand(Refusal):
    at_table: bool = False


def _require_seated(stored: StoredRound, caller: Caller) -> int:
    """Returns the caller's place."""
    if (place := stored.place_of(caller.user_id)) is not None:
        return place
    if stored.row.seats[0].entrant_id:
        raise NotYourChips
    raise NotYourHand(at_table=bool(stored.row.table_id))


class NotYourTurn(Refusal): ...


def _is_their_turn(tx: Tx, stored: StoredRound, caller: Caller, step: int) -> bool:
    """Returns False for a button of an earlier step, and refuses anyone but the player in turn."""
    player = stored.players[_require_seated(stored, caller)]
    if stored.state is None or step != stored.step:
        return False
    assert player
    entry.require_not_banned(tx, player)
    if stored.in_turn.user_id != caller.user_id:
        raise NotYourTurn
    return True


def with_new_clock(tx: Tx, stored: StoredRound) -> StoredRound:
    """Passes the turn on after a move, and gives it its time. `show` saves the clock."""
    stored = tables.stay_for_absent(tx, stored)
    seconds = tables.seconds_for(tx, stored) if stored.row.table_id else tx.turn_seconds
    return stored._replace(live=stored.live and stored.live.due_at(tx.now + seconds))


def game_of(tx: Tx, stored: StoredRound, *, has_just_moved: bool = False) -> Game:
    if stored.is_casino_closed:
        raise entry.CasinoClosed
    settings, run = stored.casino.settings, None
    if entrant_id := stored.row.seats[0].entrant_id:
        entrant = entrants.by_id(tx, entrant_id)
        tournament = tournaments.find(tx, entrant.tournament_id)
        assert tournament
        needs = None if stored.state else entrants.tally(tx, tournament, entrant_id).needs
        settings = for_chips(settings, tournament)
        run = TournamentRun.of(tournament, entrant, needs)
    return Game.of(stored, settings, run, has_just_moved=has_just_moved)


def show(tx: Tx, stored: StoredRound, message: Message, *, has_just_moved: bool = False) -> Scene:
    """Returns the game that this round belongs to, as it stands, and makes `message` its home."""
    game, table_id = game_of(tx, stored, has_just_moved=has_just_moved), stored.row.table_id
    if stored.live is None:
        bankrolls.note_seen(tx, stored.id)
        return Table(table_id, game.settings, game) if table_id else game
    scene = tables.scene_of(tx, stored.live, game) if table_id else game
    return homes.show_on(tx, stored.live, scene, message)


def settle_open(tx: Tx, guild_id: int | None = None, users: Container[int] | None = None) -> int:
    """Settles open rounds as a Stay, for one server or some of its players. Returns how many."""
    seats = open_seats(tx, guild_id)
    round_ids = {round_id for round_id, user_id in seats if users is None or user_id in users}
    for round_id in round_ids:
        settle(tx, round_id)
    return len(round_ids)


def settle(tx: Tx, round_id: int) -> None:
    _redraw_later(tx, rounds.stay(tx, rounds.load(tx, round_id)))


def stay_for_banned(tx: Tx, round_id: int) -> None:
    """Stays for a player who has just been banned, if it is their turn. The others play on."""
    stored = rounds.load(tx, round_id)
    if stored.state and stored.in_turn.is_banned:
        _redraw_later(tx, stored)


def _redraw_later(tx: Tx, stored: StoredRound) -> None:
    stored = with_new_clock(tx, stored)
    note_unseen(tx, stored)
    if stored.live:
        live.save(tx, stored.live)
        live.mark_stale(tx, stored.live_id)


def note_unseen(tx: Tx, stored: StoredRound) -> None:
    """Remembers a result that no click is waiting for, in case its message cannot be edited."""
    if stored.state is None and not stored.row.seats[0].entrant_id:
        bankrolls.note_unseen(tx, stored.id)
