"""Making a restored backup safe to play on."""

from typing import NamedTuple

from casino.play import turns
from db import bankrolls, bans, limits, live, roles, seeds
from db.tx import Tx


class Later(NamedTuple):
    """What the database that is being replaced knew. None where it could not be read."""

    breaks: list[tuple[int, float]] | None
    bans: list[tuple[int, int, str | None]] | None
    grants: list[tuple[int, int, int, str]] | None


def after_restore(tx: Tx, later: Later) -> int:
    """Says how many rounds it settled. A restore lifts no break and no ban."""
    # Play after the backup may have shown these hands' cards, and any of the seeds.
    settled = turns.settle_open(tx)
    for _ in ("current", "next"):
        for bankroll_id, seed in bankrolls.all_seeds(tx):
            seeds.reveal(tx, bankroll_id, seed)
    for user_id, until in later.breaks or ():
        limits.extend_break(tx, user_id, until)
    for ban in later.bans or ():
        bans.add(tx, *ban)
    roles.start_over(
        tx, later.grants
    )  # so that a role bought since is taken back with its purchase
    live.end_all(tx)  # their messages have moved on
    return settled
