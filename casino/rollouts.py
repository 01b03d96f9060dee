"""Carries out a new season or an import in steps, between which other servers play.

It is still all or nothing. The steps are committed together, the server is closed until the last
is done, and whoever finds some left over after a crash goes on with them.
"""

from collections.abc import Callable

from casino import imports, seasons
from casino.play import clocks
from casino.tournament import running
from db import casinos, steps
from db.announcements import Queued
from db.tx import Tx

_KINDS: dict[str, Callable[..., None]] = {
    seasons.STEP: seasons.restart_players,
    imports.STEP: imports.set_balances,
}


def advance(tx: Tx, guild_id: int) -> bool:
    """Takes this server's next step, and returns True if more are left."""
    is_new_season = steps.next_kind(tx, guild_id) == seasons.STEP
    if is_new_season and (tournament := running.holding_fees(tx, guild_id)):
        running.wind_up(tx, tournament)  # its pot is paid before any bankroll is reset
        return True
    if step := steps.take(tx, guild_id):
        _KINDS[step.kind](tx, casinos.load(tx, guild_id), **step.work)
        if not steps.any_for(tx, guild_id):
            clocks.reopen(tx, guild_id)
            tx.announce(f"Server {guild_id} is open again: its {step.kind} is done.")
            tx.announce(Queued(guild_id))
    return steps.any_for(tx, guild_id)


def finish(tx: Tx, guild_id: int) -> None:
    """Takes every step at once, which suits a database that nobody else is waiting for."""
    while advance(tx, guild_id):
        pass
