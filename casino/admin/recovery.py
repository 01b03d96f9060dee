"""Making a restored backup safe to play on."""

from collections.abc import Iterable

from casino.play import turns
from db import bankrolls, limits, live, roles, seeds
from db.tx import Tx


def after_restore(
    tx: Tx, breaks: Iterable[tuple[int, float]], grants: Iterable[tuple[int, int, int, str]]
) -> int:
    """Says how many rounds it settled. Nobody can lift a break, so later `breaks` are kept."""
    # Play after the backup may have shown these hands' cards, and any of the seeds.
    settled = turns.settle_open(tx)
    for _ in ("current", "next"):
        for bankroll_id, seed in bankrolls.all_seeds(tx):
            seeds.reveal(tx, bankroll_id, seed)
    for user_id, until in breaks:
        limits.extend_break(tx, user_id, until)
    roles.start_over(tx, grants)  # so that a role bought since is taken back with its purchase
    live.end_all(tx)  # their messages have moved on
    return settled
