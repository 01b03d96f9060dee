"""Makes a restored backup safe to play on."""

from typing import NamedTuple

from casino import bans, mydata
from casino.play import moves
from db import bankrolls, challenges, deletions, erasure, limits, live, roles
from db.challenges import SavedRow
from db.deletions import Deletion
from db.tx import Tx


class Later(NamedTuple):
    """Holds what the replaced database knew. A part is None if it could not be read."""

    breaks: list[tuple[int, float]]
    deletions: set[Deletion]
    bans: list[tuple[int, int, str | None]] | None
    grants: list[tuple[int, int, int, str]] | None
    challenges: list[SavedRow] | None


def after_restore(tx: Tx, later: Later) -> int:
    """Settles the open rounds, and returns how many. It undoes no break, ban or deletion."""
    # Play after the backup may have shown these hands' cards, and any of the seeds.
    settled = moves.settle_open(tx)
    for _ in ("current", "next"):
        for bankroll_id, seed in bankrolls.all_seeds(tx):
            bankrolls.reveal_seed(tx, bankroll_id, seed)
    for user_id, until in later.breaks:
        limits.extend_break(tx, user_id, until)
    for ban in later.bans or ():
        bans.impose(tx, *ban)
    _repeat(tx, later.deletions)
    roles.recheck_grants(tx, later.grants)  # a role bought since goes back with its purchase
    challenges.after_restore(tx, later.challenges)
    live.end_all(tx)  # their messages have moved on
    return settled


def _repeat(tx: Tx, made: set[Deletion]) -> None:
    """Repeats the deletions that the backup lacks. Who came back after any other one stays."""
    if missed := made - set(deletions.every(tx)):
        for user_id in deletions.users_in(tx, missed):
            mydata.forget(tx, user_id)
        deletions.add(tx, missed)
        while erasure.advance(tx):
            pass
