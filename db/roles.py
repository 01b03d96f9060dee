"""Roles on offer, the claims that players have to them, and what Discord has been asked for."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from db import casinos
from db.tx import DAY, Tx

_HOLDER = "(guild_id, role_id, user_id) = (?1, ?2, ?3)"
_CLAIMS = """SELECT c.id FROM claims c JOIN bankrolls b ON b.id = bankroll_id
    WHERE (b.guild_id, c.role_id, b.user_id)"""
_GRANTS_CLAIMS = f"{_CLAIMS} = (g.guild_id, g.role_id, g.user_id)"
# Every claim has a grant, whose key finds a server's claims without reading any other's.
_SERVERS_CLAIMS = """SELECT c.id FROM grants g CROSS JOIN bankrolls b USING (guild_id, user_id)
    CROSS JOIN claims c ON c.bankroll_id = b.id AND c.role_id = g.role_id WHERE g.guild_id = ?"""
_MAKE_FINAL = f"UPDATE claims SET refundable = 0, until = ? + days * {DAY} WHERE refundable"


class Source(StrEnum):
    BOUGHT = "bought"
    RANK = "rank"
    WON = "won"


class GrantState(StrEnum):
    WANTED = "wanted"
    """The member does not have the role from the bot."""
    GIVING = "giving"
    """Discord was asked, and may or may not have given the role."""
    GIVEN = "given"
    THEIRS = "theirs"
    """The member had the role from someone else, so the bot never takes it."""
    LEFT = "left"
    """The member has left the server, and is not looked up again until they are seen there."""


class RoleFault(StrEnum):
    """Says why a role cannot be given."""

    EVERYONE = "everyone"
    MANAGED = "managed"
    POWERFUL = "powerful"
    RUNS_THE_CASINO = "runs-the-casino"
    NOT_THEIRS_TO_GIVE = "not-theirs-to-give"
    NO_PERMISSION = "no-permission"
    ABOVE_THE_BOT = "above-the-bot"
    DELETED = "deleted"
    NOT_A_MEMBER = "not-a-member"
    REFUSED = "refused"


class Power(NamedTuple):
    """A permission that keeps a role from being a reward."""

    permission: str
    channel_id: int | None = None
    """This is None if the role has the permission in the whole server."""


class Reward(NamedTuple):
    role_id: int
    price: int | None = None
    days: int | None = None
    rank: int | None = None


class Claim(NamedTuple):
    """A player is owed a role for as long as they have a claim to it."""

    id: int
    role_id: int
    source: Source
    until: float | None
    is_pending: bool
    """It was paid for, and is refunded if Discord refuses the role."""


class Holder(NamedTuple):
    guild_id: int
    role_id: int
    user_id: int


class Grant(NamedTuple):
    holder: Holder
    state: GrantState
    is_owed: bool
    is_pending: bool

    @property
    def may_be_from_the_bot(self) -> bool:
        return self.state in (GrantState.GIVING, GrantState.GIVEN)

    @property
    def is_in_order(self) -> bool:
        """The member is owed the role, and has it or has left, so Discord need not be asked."""
        is_settled = self.state in (GrantState.GIVEN, GrantState.THEIRS, GrantState.LEFT)
        return is_settled and self.is_owed and not self.is_pending


@dataclass(frozen=True, slots=True)
class ClaimsChanged:
    """An event: this server may have roles to give or to take."""

    guild_id: int


def rewards(tx: Tx, guild_id: int) -> list[Reward]:
    query = "SELECT role_id, price, days, rank FROM rewards WHERE guild_id = ? ORDER BY price, rank"
    return [Reward(*row) for row in tx.rows(query, guild_id)]


def servers_with_ranks(tx: Tx) -> list[int]:
    return tx.column("SELECT DISTINCT guild_id FROM rewards WHERE rank")


def servers_with_grants(tx: Tx) -> list[int]:
    return tx.column("SELECT DISTINCT guild_id FROM grants")


def save_reward(tx: Tx, guild_id: int, reward: Reward) -> None:
    tx.run("INSERT OR REPLACE INTO rewards VALUES (?, ?, ?, ?, ?)", guild_id, *reward)
    casinos.note_prices(tx, guild_id)


def remove_reward(tx: Tx, guild_id: int, role_id: int) -> bool:
    note_fault(tx, guild_id, role_id, None)
    query = "DELETE FROM rewards WHERE guild_id = ? AND role_id = ?"
    was_on_offer = bool(tx.run(query, guild_id, role_id).rowcount)
    casinos.note_prices(tx, guild_id)
    return was_on_offer


def new_purchase_id(tx: Tx) -> int:
    """Returns an id that no claim has, and that no earlier purchase has left in the ledger."""
    last_id: int = tx.value(
        """SELECT max(coalesce((SELECT max(id) FROM claims), 0),
            coalesce((SELECT max(event_id) FROM ledger WHERE event_id IS NOT NULL), 0))"""
    )
    return max(tx.new_id(), last_id + 1)


def claim(
    tx: Tx,
    bankroll_id: int,
    role_id: int,
    source: Source,
    days: int | None = None,
    price: int = 0,
) -> int:
    """Records that a player is owed a role, and returns the claim's id."""
    claim_id = new_purchase_id(tx)
    row = (claim_id, bankroll_id, role_id, source, days, price)
    tx.run("INSERT INTO claims VALUES (?, ?, ?, ?, ?, NULL, ?)", *row)
    query = """INSERT INTO grants (guild_id, role_id, user_id, state)
        SELECT guild_id, ?, user_id, 'wanted' FROM bankrolls WHERE id = ?
        ON CONFLICT DO UPDATE SET state = iif(state IN ('theirs', 'left'), 'wanted', state)
        RETURNING guild_id"""
    tx.announce(ClaimsChanged(tx.value(query, role_id, bankroll_id)))
    return claim_id


def extend(tx: Tx, claim_id: int, days: int | None) -> None:
    """Adds days to a claim. With no days, it lasts for good."""
    tx.run(f"UPDATE claims SET until = until + ? * {DAY} WHERE id = ?", days, claim_id)


def claims_of(tx: Tx, guild_id: int, user_id: int) -> list[Claim]:
    query = """SELECT c.id, role_id, source, until, refundable
        FROM claims c JOIN bankrolls b ON b.id = bankroll_id
        WHERE guild_id = ? AND user_id = ? ORDER BY c.id"""
    return [
        Claim(claim_id, role_id, Source(source), until, bool(refundable))
        for claim_id, role_id, source, until, refundable in tx.rows(query, guild_id, user_id)
    ]


def claimants(tx: Tx, guild_id: int, source: Source) -> set[tuple[int, int]]:
    """Returns a bankroll's id and a role's id for each of a server's claims from this source."""
    query = (
        f"SELECT bankroll_id, role_id FROM claims WHERE id IN ({_SERVERS_CLAIMS}) AND source = ?"
    )
    return set(map(tuple, tx.rows(query, guild_id, source)))


def replace_claims(tx: Tx, guild_id: int, source: Source, wanted: set[tuple[int, int]]) -> None:
    held = claimants(tx, guild_id, source)
    query = "DELETE FROM claims WHERE bankroll_id = ? AND role_id = ? AND source = ?"
    tx.run_each(query, ((*lost, source) for lost in held - wanted))
    for bankroll_id, role_id in sorted(wanted - held):
        claim(tx, bankroll_id, role_id, source)
    tx.announce(ClaimsChanged(guild_id))


def has_claim(tx: Tx, holder: Holder) -> bool:
    return bool(tx.rows(f"{_CLAIMS} = (?, ?, ?)", *holder))


def drop_earned_claims(tx: Tx, guild_id: int, bankroll_id: int) -> None:
    """Drops a player's claims by rank and as a champion. What they bought stays."""
    tx.run("DELETE FROM claims WHERE bankroll_id = ? AND source != 'bought'", bankroll_id)
    tx.announce(ClaimsChanged(guild_id))


def any_lapsed(tx: Tx) -> bool:
    return bool(tx.value("SELECT 1 FROM claims WHERE until <= ? LIMIT 1", tx.now))


def drop_lapsed(tx: Tx) -> None:
    query = """DELETE FROM claims WHERE until <= ?
        RETURNING (SELECT guild_id FROM bankrolls b WHERE b.id = bankroll_id)"""
    for guild_id in set(tx.column(query, tx.now)):
        tx.announce(ClaimsChanged(guild_id))


def drop_claims_to(tx: Tx, guild_id: int, role_id: int) -> None:
    """Drops every claim to a role, except the purchases that are still to be refunded."""
    query = (
        f"DELETE FROM claims WHERE id IN ({_SERVERS_CLAIMS} AND g.role_id = ?) AND NOT refundable"
    )
    tx.run(query, guild_id, role_id)
    tx.announce(ClaimsChanged(guild_id))


def take_refundable(tx: Tx, holder: Holder) -> list[tuple[int, int, int]]:
    """Drops a purchase whose role was never given, and returns its id, bankroll and price."""
    query = f"""DELETE FROM claims WHERE refundable AND id IN ({_CLAIMS} = (?, ?, ?))
        RETURNING id, bankroll_id, refundable"""
    return list(map(tuple, tx.rows(query, *holder)))


def make_final(tx: Tx, holder: Holder) -> None:
    """Starts a purchase's days. It can no longer be refunded."""
    tx.run(f"{_MAKE_FINAL} AND id IN ({_CLAIMS} = (?, ?, ?))", tx.now, *holder)


def make_all_final(tx: Tx, guild_id: int) -> None:
    tx.run(f"{_MAKE_FINAL} AND id IN ({_SERVERS_CLAIMS})", tx.now, guild_id)


def grants_in(tx: Tx, guild_id: int) -> list[Grant]:
    return _grants(tx, "guild_id = ?", guild_id)


def grant_of(tx: Tx, holder: Holder) -> Grant | None:
    return next(iter(_grants(tx, _HOLDER, *holder)), None)


def _grants(tx: Tx, condition: str, *values: int) -> list[Grant]:
    query = f"""SELECT guild_id, role_id, user_id, state,
        EXISTS ({_GRANTS_CLAIMS}), EXISTS ({_GRANTS_CLAIMS} AND refundable)
        FROM grants g WHERE {condition}"""
    return [
        Grant(Holder(*holder), GrantState(state), bool(is_owed), bool(is_pending))
        for *holder, state, is_owed, is_pending in tx.rows(query, *values)
    ]


def set_state(tx: Tx, holder: Holder, state: GrantState) -> None:
    tx.run(f"UPDATE grants SET state = ?4 WHERE {_HOLDER}", *holder, state)


def forget_grant(tx: Tx, holder: Holder) -> None:
    tx.run(f"DELETE FROM grants WHERE {_HOLDER}", *holder)


def all_grants(tx: Tx) -> list[tuple[int, int, int, str]]:
    return list(map(tuple, tx.rows("SELECT guild_id, role_id, user_id, state FROM grants")))


def recheck_grants(tx: Tx, later: Iterable[tuple[int, int, int, str]] | None) -> None:
    """Has every grant checked against Discord again, after a restore.

    `later` holds the grants of the database that was replaced, if that could still be read.
    """
    if later is not None:
        tx.run("UPDATE grants SET state = 'wanted'")
        tx.run_each("INSERT OR REPLACE INTO grants VALUES (?, ?, ?, ?)", later)
    tx.run("UPDATE grants SET state = 'giving' WHERE state = 'given'")


def note_fault(tx: Tx, guild_id: int, role_id: int, fault: RoleFault | None) -> None:
    tx.run("DELETE FROM role_faults WHERE guild_id = ? AND role_id = ?", guild_id, role_id)
    if fault:
        tx.run("INSERT INTO role_faults VALUES (?, ?, ?, ?)", guild_id, role_id, fault, tx.now)


def faults(tx: Tx, guild_id: int) -> dict[int, tuple[RoleFault, float]]:
    """Returns why each role could last not be given or taken, and when that was."""
    rows = tx.rows("SELECT role_id, fault, at FROM role_faults WHERE guild_id = ?", guild_id)
    return {role_id: (RoleFault(fault), at) for role_id, fault, at in rows}
