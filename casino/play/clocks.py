"""What a game does by itself when its time is up."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from casino.play import moves, rounds, tables
from casino.scenes import Scene
from db import live, notes
from db.live import Message
from db.tables import find as find_table
from db.tables import pause_late_deals
from db.tx import Tx, label


def due(tx: Tx, most: int) -> tuple[list[int], float]:
    """Returns some of the games that need `time_out`, and when to ask again if there are none."""
    notes.write(tx, "swept_at", str(tx.now))  # fails on a full disk, which is downtime too
    # No clock that is started from now on can run out sooner than this.
    soonest = tx.now + min(tx.turn_seconds, tables.RESULT_SECONDS)
    return live.due(tx, most), min(soonest, live.next_due(tx) or soonest)


class Redraw(NamedTuple):
    message: Message
    scene: Scene
    settled_round: int | None
    """The round whose result this shows, if it has one."""


def time_out(tx: Tx, live_id: int) -> Redraw | None:
    """Acts for a game whose time is up or whose message is stale, unless a click came first."""
    game = live.find(tx, live_id)
    if game is None or not (game.due <= tx.now or game.stale):
        return None
    live.mark_drawn(tx, live_id)
    table, is_up = find_table(tx, live_id), game.due <= tx.now
    if table and not table.playing:
        scene = tables.time_up(tx, table) if is_up else tables.show(tx, live_id)
        last = scene.game
        return Redraw(game.message, scene, last.id if last and last.seen.is_over else None)
    stored = rounds.load(tx, (table and table.round_id) or live_id)
    if has_timed_out := bool(stored.state) and is_up:
        tx.announce(f"Round {label(stored.id)} timed out.")
        stored = moves.with_new_clock(tx, rounds.time_out(tx, stored))
        moves.note_unseen(tx, stored)
    shown = moves.show(tx, stored, game.message, has_just_moved=has_timed_out)
    return Redraw(game.message, shown, None if stored.state else stored.id)


def postpone(tx: Tx, live_id: int, seconds: float) -> None:
    """Puts off a game that `time_out` failed on, so that it does not hold up the rest."""
    live.mark_drawn(tx, live_id)
    live.wait(tx, live_id, seconds)


def start_afresh(tx: Tx, game_ids: Iterable[int | None]) -> None:
    """Gives a whole turn again where players could not act. None stands for every game."""
    pause_late_deals(tx, tables.IDLE_SECONDS)
    for game_id in game_ids:
        live.restart_clocks(tx, game_id, tx.turn_seconds, tables.TURN_SECONDS, tables.IDLE_SECONDS)


def reopen(tx: Tx, guild_id: int) -> None:
    """Gives a whole turn again in a server that was closed.

    The host's `import` has only the host's clock, so the time is held close to the bot's last
    sweep. A bot that is not sweeping restarts every clock anyway, once it goes on.
    """
    swept_at = float(notes.read(tx, "swept_at") or tx.now)
    now = min(max(tx.now, swept_at), swept_at + 2 * tables.RESULT_SECONDS)
    start_afresh(replace(tx, now=now), live.in_server(tx, guild_id))
