"""Makes a restored backup safe to play on."""

from typing import NamedTuple

from casino.admin import bans
from casino.play import turns
from db import bankrolls, challenges, limits, live, roles, seeds
from db.challenges import SavedRow
from db.tx import Tx


class Later(NamedTuple):
    """Holds what the replaced database knew. A part is None if it could not be read."""

    breaks: list[tuple[int, float]] | None
    bans: list[tuple[int, int, str | None]] | None
    grants: list[tuple[int, int, int, str]] | None
    challenges: list[SavedRow] | None


def after_restore(tx: Tx, later: Later) -> int:
    """Settles the open rounds, and returns how many. A restore lifts no break and no ban."""
    # Play after the backup may have shown these hands' cards, and any of the seeds.
    settled = turns.settle_open(tx)
    for _ in ("current", "next"):
        for bankroll_id, seed in bankrolls.all_seeds(tx):
            seeds.reveal(tx, bankroll_id, seed)
    for user_id, until in later.breaks or ():
        limits.extend_break(tx, user_id, until)
    for ban in later.bans or ():
        bans.impose(tx, *ban)
    roles.recheck_grants(tx, later.grants)  # a role bought since goes back with its purchase
    challenges.after_restore(tx, later.challenges)
    live.end_all(tx)  # their messages have moved on
    return settled
