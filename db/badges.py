"""The badges that each bankroll has earned."""

from collections.abc import Iterable
from enum import StrEnum

from db.tx import Tx


class Badge(StrEnum):
    """They are listed from the quickest to earn to the slowest."""

    COOL_HEAD = "cool-head"
    TEN_RIGHT = "ten-right"
    NATURAL = "natural"
    PERFECT_CHALLENGE = "perfect-challenge"
    SOFT_TOUCH = "soft-touch"
    FIFTY_RIGHT = "fifty-right"
    SUITED_NATURAL = "suited-natural"
    FIVE_CARD_21 = "five-card-21"
    CHAMPION = "champion"
    SIX_CARDS = "six-cards"
    THREE_ACES = "three-aces"
    THREE_SEVENS = "three-sevens"


def award(tx: Tx, bankroll_id: int, *earned: Badge) -> None:
    """Records each badge, unless the player has it already."""
    query = "INSERT OR IGNORE INTO badges (bankroll_id, badge, earned_at) VALUES (?, ?, ?)"
    tx.run_each(query, ((bankroll_id, badge, tx.now) for badge in earned))


def take_new(tx: Tx, bankroll_id: int) -> tuple[Badge, ...]:
    """Returns the badges that no screen has announced yet. The caller's screen now has to."""
    query = """UPDATE badges SET is_announced = 1 WHERE bankroll_id = ? AND NOT is_announced
        RETURNING badge"""
    return in_order(tx.column(query, bankroll_id))


def earned_by(tx: Tx, bankroll_id: int) -> tuple[Badge, ...]:
    rows = tx.rows("SELECT badge FROM badges WHERE bankroll_id = ?", bankroll_id)
    return in_order(badge for (badge,) in rows)


def in_order(names: Iterable[str]) -> tuple[Badge, ...]:
    return tuple(sorted(map(Badge, names), key=list(Badge).index))
