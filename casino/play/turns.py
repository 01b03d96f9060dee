"""Use cases for a round in play, solo or at a table: moves, hints and timeouts."""

from collections.abc import Container
from dataclasses import dataclass

from blackjack.lab.coach import Spot
from blackjack.round import Move
from blackjack.rules import Rules
from casino.play import rounds, tables
from casino.play.rounds import Stored
from casino.scenes import Game, Scene, Table
from db import casinos, live, notes
from db.bankrolls import Visit
from db.casinos import Settings
from db.decisions import By
from db.errors import RefusedError
from db.live import Message
from db.tx import Tx, label

_BATCH = 50


@dataclass(frozen=True, slots=True)
class Question:
    """What a hint is worked out from."""

    rules: Rules
    spot: Spot
    bet: int
    settings: Settings


def move(tx: Tx, visit: Visit, round_id: int, step: int, wanted: Move) -> Scene:
    """The button names its step, so any other click gets the game as it stands."""
    stored = rounds.load(tx, round_id)
    if _is_their_turn(stored, visit, step):
        hinted = tx.value("SELECT hinted_step FROM live WHERE id = ?", stored.live_id) == step
        stored = rounds.play(tx, stored, wanted, By.HINT if hinted else By.PLAYER)
        _wait_for(tx, stored)
    return _show(tx, stored, visit.message)


def hint(tx: Tx, visit: Visit, round_id: int, step: int) -> Question | Scene:
    stored = rounds.load(tx, round_id)
    if not _is_their_turn(stored, visit, step):
        return _show(tx, stored, visit.message)
    settings = casinos.load(tx, stored.guild_id).settings
    if not settings.hints:
        raise RefusedError("Hints are turned off in this server.")
    tx.run("UPDATE live SET hinted_step = ? WHERE id = ?", step, stored.live_id)
    bet = stored.seen.seats[stored.place_of(visit.user_id) or 0].bet
    return Question(stored.seen.rules, stored.spot, bet, settings)


def _is_their_turn(stored: Stored, visit: Visit, step: int) -> bool:
    """False for a stale click. Anyone else's click is refused."""
    if stored.place_of(visit.user_id) is None:
        way_in = "Join the next round" if stored.table_id else "`/blackjack` deals you one"
        raise RefusedError(f"That's not your hand. {way_in}.")
    if stored.state is None or step != stored.step:
        return False
    if stored.in_turn.user_id != visit.user_id:
        raise RefusedError("It's not your turn.")
    return True


def _wait_for(tx: Tx, stored: Stored) -> None:
    if stored.table_id:
        tables.wait_for(tx, stored)
    elif stored.state:
        live.wait(tx, stored.id, tx.setup.turn_seconds)


def _show(tx: Tx, stored: Stored, message: Message) -> Scene:
    if stored.table_id and tables.is_open(tx, stored.table_id):
        return tables.show_on(tx, stored.table_id, message)
    game = Game.of(stored, casinos.load(tx, stored.guild_id).settings)
    if stored.state:
        live.move_to(tx, stored.id, message)
    else:  # its result is about to be shown, so nothing may redraw that message later
        live.end(tx, stored.id)
    return Table(stored.table_id, game.settings, game) if stored.table_id else game


def due(tx: Tx) -> tuple[list[int], float]:
    """Some of the games that need `time_out`, and by when to ask again if there are none."""
    notes.write(tx, "swept_at", str(tx.now))  # fails on a full disk, which is downtime too
    ids = tx.rows(
        "SELECT id FROM live WHERE due <= ? OR stale ORDER BY due LIMIT ?", tx.now, _BATCH
    )
    # No clock that is started from now on can run out sooner than this.
    soonest = tx.now + min(tx.setup.turn_seconds, tables.TURN_SECONDS, tables.COUNTDOWN_SECONDS)
    return [row[0] for row in ids], min(soonest, tx.value("SELECT min(due) FROM live") or soonest)


def time_out(tx: Tx, live_id: int) -> tuple[Message, Scene] | None:
    """Act for a game whose time is up. None if a click got there first."""
    row = tx.row("SELECT due FROM live WHERE id = ? AND (due <= ? OR stale)", live_id, tx.now)
    if row is None:
        return None
    tx.run("UPDATE live SET stale = 0 WHERE id = ?", live_id)
    message = live.message_of(tx, live_id)
    round_id = tables.round_in_play(tx, live_id) if tables.is_open(tx, live_id) else live_id
    if round_id is None:
        return message, (tables.time_up if row["due"] <= tx.now else tables.show)(tx, live_id)
    stored = rounds.load(tx, round_id)
    if stored.state and row["due"] <= tx.now:
        tx.events.append(f"Round {label(round_id)} timed out.")
        stored = rounds.stay(tx, stored, By.TIMEOUT, whole_round=False)
        _wait_for(tx, stored)
    return message, _show(tx, stored, message)


def postpone(tx: Tx, live_id: int) -> None:
    """For a game that `time_out` failed on, so that it does not hold up the rest."""
    tx.run("UPDATE live SET due = ?, stale = 0 WHERE id = ?", tx.now + 60, live_id)


def forgive_downtime(tx: Tx) -> None:
    """Give everyone a whole turn again. Tables show their clock, so they are redrawn."""
    at_table = "id IN (SELECT id FROM tables)"
    tx.run(
        f"""UPDATE live SET due = ?1 + iif({at_table}, min(max(due - ?1, ?2), ?3), ?4),
            stale = stale OR {at_table}""",
        *(tx.now, tables.TURN_SECONDS, tables.IDLE_SECONDS, tx.setup.turn_seconds),
    )


def settle_open(tx: Tx, guild_id: int | None = None, users: Container[int] | None = None) -> int:
    """Settle open rounds as a Stay, for one server or some of its players. Says how many."""
    seats = tx.rows(
        """SELECT round_id, user_id FROM seats INDEXED BY one_open_round
        JOIN bankrolls b ON b.id = bankroll_id WHERE net IS NULL AND coalesce(guild_id = ?, 1)""",
        guild_id,
    )
    round_ids = {round_id for round_id, user_id in seats if users is None or user_id in users}
    for round_id in round_ids:
        stored = rounds.stay(tx, rounds.load(tx, round_id), By.HOUSE, whole_round=True)
        _wait_for(tx, stored)
        live.mark_stale(tx, stored.live_id)
    return len(round_ids)
