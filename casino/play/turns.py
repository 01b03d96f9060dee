"""A round in play, solo or at a table: moves and hints."""

from collections.abc import Container
from dataclasses import dataclass

from blackjack.lab.coach import Spot
from blackjack.round import Move
from blackjack.rules import Rules
from casino import entry, refusals
from casino.entry import Caller
from casino.play import homes, rounds, tables
from casino.play.rounds import StoredRound
from casino.scenes import Game, Instead, Run, Scene, Table, for_chips
from db import entrants, live, tournaments
from db.casinos import Settings
from db.decisions import By
from db.live import Message
from db.rounds import open_seats
from db.tx import Tx


@dataclass(frozen=True, slots=True)
class Question:
    """What a hint is worked out from."""

    rules: Rules
    spot: Spot
    bet: int
    settings: Settings


def move(tx: Tx, caller: Caller, round_id: int, step: int, wanted: Move) -> Scene:
    """The button names its step, so any other click gets the game as it stands."""
    stored = rounds.load(tx, round_id)
    if not _is_their_turn(stored, caller, step):
        return Instead(show(tx, stored, caller.message), refusals.MovedOn())
    game = live.find(tx, stored.live_id)
    by = By.HINT if game and game.hinted_step == step else By.PLAYER
    stored = rounds.play(tx, stored, wanted, by)
    wait_for(tx, stored)
    return _show(tx, stored, game, caller.message)


def hint(tx: Tx, caller: Caller, round_id: int, step: int) -> Question | Scene:
    stored = rounds.load(tx, round_id)
    if not _is_their_turn(stored, caller, step):
        return Instead(show(tx, stored, caller.message), refusals.MovedOn())
    settings = game_of(tx, stored).settings
    if not settings.hints:
        raise refusals.HintsOff
    live.note_hint(tx, stored.live_id, step)
    bet = stored.seen.seats[stored.place_of(caller.user_id) or 0].bet
    return Question(stored.seen.rules, rounds.spot_in(tx, stored), bet, settings)


def _is_their_turn(stored: StoredRound, caller: Caller, step: int) -> bool:
    """False for a stale click. Anyone else's click is refused."""
    if stored.place_of(caller.user_id) is None:
        if stored.row.seats[0].entrant_id:
            raise refusals.NotYourChips
        raise refusals.NotYourHand(at_table=bool(stored.row.table_id))
    if stored.state is None or step != stored.step:
        return False
    if stored.in_turn.user_id != caller.user_id:
        raise refusals.NotYourTurn
    return True


def wait_for(tx: Tx, stored: StoredRound) -> None:
    if stored.row.table_id:
        tables.wait_for(tx, stored)
    elif stored.state:
        live.wait(tx, stored.id, tx.turn_seconds)


def game_of(tx: Tx, stored: StoredRound) -> Game:
    settings = entry.casino_of(tx, stored.row.guild_id).settings
    if not (entrant_id := stored.row.seats[0].entrant_id):
        return Game.of(stored, settings)
    entrant = entrants.by_id(tx, entrant_id)
    tournament = tournaments.find(tx, entrant.tournament_id)
    assert tournament
    return Game.of(stored, for_chips(settings, tournament), Run.of(tournament, entrant, tx.now))


def show(tx: Tx, stored: StoredRound, message: Message) -> Scene:
    return _show(tx, stored, live.find(tx, stored.live_id), message)


def _show(tx: Tx, stored: StoredRound, ongoing: live.Live | None, message: Message) -> Scene:
    table_id = stored.row.table_id
    if table_id and ongoing:
        return tables.show_on(tx, table_id, message)
    game = game_of(tx, stored)
    if ongoing:
        return homes.show_on(tx, stored.id, ongoing.message, game, message)
    return Table(table_id, game.settings, game) if table_id else game


def settle_open(tx: Tx, guild_id: int | None = None, users: Container[int] | None = None) -> int:
    """Settle open rounds as a Stay, for one server or some of its players. Says how many."""
    seats = open_seats(tx, guild_id)
    round_ids = {round_id for round_id, user_id in seats if users is None or user_id in users}
    for round_id in round_ids:
        settle(tx, round_id)
    return len(round_ids)


def settle(tx: Tx, round_id: int) -> None:
    stored = rounds.stay(tx, rounds.load(tx, round_id))
    wait_for(tx, stored)
    live.mark_stale(tx, stored.live_id)
