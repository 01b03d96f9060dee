"""Roles on offer, the claims that players have to them, and what Discord has been asked for."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from db.tx import DAY, Tx


class Source(StrEnum):
    BOUGHT = "bought"
    RANK = "rank"
    WON = "won"


class GrantState(StrEnum):
    WANTED = "wanted"
    GIVING = "giving"
    """Discord may or may not have done it."""
    GIVEN = "given"
    THEIRS = "theirs"
    """They had it from someone else, so the bot never takes it."""


class RoleFault(StrEnum):
    """Why a role cannot be given."""

    EVERYONE = "everyone"
    MANAGED = "managed"
    POWERFUL = "powerful"
    NOT_THEIRS_TO_GIVE = "not-theirs-to-give"
    NO_PERMISSION = "no-permission"
    ABOVE_THE_BOT = "above-the-bot"
    DELETED = "deleted"
    NOT_A_MEMBER = "not-a-member"
    REFUSED = "refused"


class Reward(NamedTuple):
    role_id: int
    price: int | None = None
    days: int | None = None
    rank: int | None = None


class Holder(NamedTuple):
    guild_id: int
    role_id: int
    user_id: int


class Grant(NamedTuple):
    holder: Holder
    state: str
    is_owed: bool


class ClaimsChanged:
    """An event: Discord may have roles to give or to take."""


_HOLDER = "(guild_id, role_id, user_id) = (?1, ?2, ?3)"
_CLAIMS = """SELECT c.id FROM claims c JOIN bankrolls b ON b.id = bankroll_id
    WHERE (b.guild_id, c.role_id, b.user_id)"""
_IS_OWED = f"EXISTS ({_CLAIMS} = (g.guild_id, g.role_id, g.user_id))"


def rewards(tx: Tx, guild_id: int) -> list[Reward]:
    query = "SELECT role_id, price, days, rank FROM rewards WHERE guild_id = ? ORDER BY price, rank"
    return [Reward(*row) for row in tx.rows(query, guild_id)]


def servers_with_ranks(tx: Tx) -> list[int]:
    return [guild for (guild,) in tx.rows("SELECT DISTINCT guild_id FROM rewards WHERE rank")]


def save_reward(tx: Tx, guild_id: int, reward: Reward) -> None:
    tx.run("INSERT OR REPLACE INTO rewards VALUES (?, ?, ?, ?, ?)", guild_id, *reward)


def remove_reward(tx: Tx, guild_id: int, role_id: int) -> bool:
    tx.run("DELETE FROM role_faults WHERE guild_id = ? AND role_id = ?", guild_id, role_id)
    query = "DELETE FROM rewards WHERE guild_id = ? AND role_id = ?"
    return bool(tx.run(query, guild_id, role_id).rowcount)


def claim(
    tx: Tx,
    bankroll_id: int,
    role_id: int,
    source: Source,
    days: int | None = None,
    price: int = 0,
) -> int:
    """Gives its id, which is never that of an earlier purchase."""
    last = tx.value(
        """SELECT max(coalesce((SELECT max(id) FROM claims), 0),
            coalesce((SELECT max(event_id) FROM ledger WHERE event_id IS NOT NULL), 0))"""
    )
    claim_id = max(tx.new_id(), last + 1)
    row = (claim_id, bankroll_id, role_id, source, days, price)
    tx.run("INSERT INTO claims VALUES (?, ?, ?, ?, ?, NULL, ?)", *row)
    query = """INSERT INTO grants (guild_id, role_id, user_id, state)
        SELECT guild_id, ?, user_id, 'wanted' FROM bankrolls WHERE id = ? AND 1
        ON CONFLICT DO UPDATE SET retry_at = 0, state = iif(state = 'theirs', 'wanted', state)"""
    tx.run(query, role_id, bankroll_id)
    tx.announce(ClaimsChanged())
    return claim_id


def claimants(tx: Tx, guild_id: int, source: Source) -> set[tuple[int, int]]:
    """Bankrolls, each with a role."""
    query = """SELECT bankroll_id, role_id FROM claims CROSS JOIN bankrolls b ON b.id = bankroll_id
        WHERE guild_id = ? AND source = ?"""
    return set(map(tuple, tx.rows(query, guild_id, source)))


def replace_claims(tx: Tx, guild_id: int, source: Source, wanted: set[tuple[int, int]]) -> None:
    held = claimants(tx, guild_id, source)
    query = "DELETE FROM claims WHERE bankroll_id = ? AND role_id = ? AND source = ?"
    tx.run_each(query, ((*lost, source) for lost in held - wanted))
    for bankroll_id, role_id in sorted(wanted - held):
        claim(tx, bankroll_id, role_id, source)
    tx.announce(ClaimsChanged())


def has_claim(tx: Tx, holder: Holder) -> bool:
    return bool(tx.rows(f"{_CLAIMS} = (?, ?, ?)", *holder))


def drop_honours(tx: Tx, bankroll_id: int) -> None:
    tx.run("DELETE FROM claims WHERE bankroll_id = ? AND source != 'bought'", bankroll_id)
    tx.announce(ClaimsChanged())


def drop_lapsed(tx: Tx) -> None:
    tx.run("DELETE FROM claims WHERE until <= ?", tx.now)


def drop_claims_to(tx: Tx, role_id: int) -> None:
    tx.run("DELETE FROM claims WHERE role_id = ? AND NOT refundable", role_id)


def take_refundable(tx: Tx, holder: Holder) -> list[tuple[int, int, int]]:
    """Drops a purchase that has not been given. Gives its id, bankroll and price."""
    query = f"""DELETE FROM claims WHERE refundable AND id IN ({_CLAIMS} = (?, ?, ?))
        RETURNING id, bankroll_id, refundable"""
    return list(map(tuple, tx.rows(query, *holder)))


def make_final(tx: Tx, holder: Holder) -> None:
    query = f"""UPDATE claims SET refundable = 0, until = ? + days * {DAY}
        WHERE refundable AND id IN ({_CLAIMS} = (?, ?, ?))"""
    tx.run(query, tx.now, *holder)


def outstanding(tx: Tx, limit: int) -> list[Holder]:
    """Whose roles are not as they are owed. A wait of over a day came from a wrong clock."""
    query = f"""SELECT guild_id, role_id, user_id FROM grants g
        WHERE retry_at NOT BETWEEN ?1 AND ?1 + {DAY}
        AND (state IN ('wanted', 'giving') OR NOT {_IS_OWED}) LIMIT ?2"""
    return [Holder(*row) for row in tx.rows(query, tx.now, limit)]


def grant_of(tx: Tx, holder: Holder) -> Grant | None:
    row = tx.row(f"SELECT state, {_IS_OWED} FROM grants g WHERE {_HOLDER}", *holder)
    return Grant(holder, *row) if row else None


def set_state(tx: Tx, holder: Holder, state: GrantState) -> None:
    tx.run(f"UPDATE grants SET state = ?4, retry_at = 0 WHERE {_HOLDER}", *holder, state)


def put_off(tx: Tx, holder: Holder, seconds: float) -> None:
    tx.run(f"UPDATE grants SET retry_at = ?4 WHERE {_HOLDER}", *holder, tx.now + seconds)


def forget_grant(tx: Tx, holder: Holder) -> None:
    tx.run(f"DELETE FROM grants WHERE {_HOLDER}", *holder)


def all_grants(tx: Tx) -> list[tuple[int, int, int, str]]:
    return list(map(tuple, tx.rows("SELECT guild_id, role_id, user_id, state FROM grants")))


def start_over(tx: Tx, later: Iterable[tuple[int, int, int, str]] | None) -> None:
    """After a restore. `later` is what Discord was last asked for, if that can still be read."""
    if later is None:
        tx.run("UPDATE grants SET state = 'giving' WHERE state = 'given'")
        return
    tx.run("UPDATE grants SET state = 'wanted'")
    rows = (
        (*holder, GrantState.GIVING if state == GrantState.GIVEN else state)
        for *holder, state in later
    )
    tx.run_each("INSERT OR REPLACE INTO grants VALUES (?, ?, ?, ?, 0)", rows)


def note_fault(tx: Tx, guild_id: int, role_id: int, fault: RoleFault | None) -> None:
    tx.run("DELETE FROM role_faults WHERE guild_id = ? AND role_id = ?", guild_id, role_id)
    if fault:
        tx.run("INSERT INTO role_faults VALUES (?, ?, ?, ?)", guild_id, role_id, fault, tx.now)


def faults(tx: Tx, guild_id: int) -> dict[int, tuple[RoleFault, float]]:
    """Each role's last, with its time."""
    rows = tx.rows("SELECT role_id, fault, at FROM role_faults WHERE guild_id = ?", guild_id)
    return {role_id: (RoleFault(fault), at) for role_id, fault, at in rows}
