"""Money moves only by an entry here. A trigger applies each entry to its bankroll."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from db import names, records
from db.tx import Tx


class Kind(StrEnum):
    START = "start"
    STAKE = "stake"
    PAYOUT = "payout"
    DAILY = "daily"
    RESTART = "restart"
    GIVE = "give"
    TAKE = "take"
    RESET = "reset"
    SEASON = "season"
    IMPORT = "import"
    FEE = "fee"
    PRIZE = "prize"
    ROLE = "role"
    REFUND = "refund"
    PAYMENT = "payment"
    """Another bot paid or charged this."""
    GIFT = "gift"
    """The giver and the receiver have an entry each, with the same `event_id`."""


BY_ADMINS = "kind IN ('give', 'take', 'reset', 'season', 'import')"  # spelled as in the index
_ALWAYS_BY_AN_ADMIN = (Kind.GIVE, Kind.TAKE, Kind.RESET, Kind.SEASON)
"""An import may come from the host's terminal instead."""


class Admin(NamedTuple):
    id: int
    name: str


def post(
    tx: Tx,
    kind: Kind,
    bankroll_id: int,
    amount: int,
    *,
    round_id: int | None = None,
    event_id: int | None = None,
    admin: Admin | None = None,
    reason: str | None = None,
) -> int:
    """Adds an entry to the ledger, and returns its id."""
    if admin:
        names.save(tx, tx.value("SELECT guild_id FROM bankrolls WHERE id = ?", bankroll_id), *admin)
    values = (bankroll_id, tx.now, kind, amount, round_id, event_id, reason, admin and admin.id)
    inserted = tx.run(
        """INSERT INTO ledger
            (id, bankroll_id, guild_id, at, kind, amount, balance, round_id, event_id, reason,
             admin_id)
        SELECT 1 + max(coalesce((SELECT max(id) FROM ledger), 0),
                       coalesce((SELECT max(id) FROM former_entries), 0)),
            id, guild_id, ?2, ?3, ?4, balance + ?4, ?5, ?6, ?7, ?8
        FROM bankrolls WHERE id = ?1""",
        *values,
    )
    if amount > 0 and kind not in (Kind.PAYOUT, Kind.SEASON):  # their callers mark the peak
        records.mark_peak(tx, bankroll_id)
    assert inserted.lastrowid
    return inserted.lastrowid


def last_entry(tx: Tx) -> int:
    return int(tx.value("SELECT coalesce(max(id), 0) FROM ledger"))


def total(tx: Tx, guild_id: int, kind: Kind, after_entry: int) -> int:
    """Sums the entries in Python, since their total may pass SQLite's largest integer."""
    query = "SELECT amount FROM ledger WHERE guild_id = ? AND id > ? AND kind = ?"
    return sum(amount for (amount,) in tx.run(query, guild_id, after_entry, kind))


@dataclass(frozen=True, slots=True)
class Entry:
    id: int
    at: float
    user_id: int
    """This is 0 once the player has been erased, along with the name, balance and reason."""
    name: str
    kind: str
    amount: int
    balance: int | None
    round_id: int | None
    admin_id: int | None
    admin_name: str | None
    reason: str | None
    to_self: bool
    other_id: int | None
    """This is whom a gift went to or came from, unless they have been erased."""
    other_name: str | None

    @property
    def by_a_former_admin(self) -> bool:
        return self.admin_id is None and (self.to_self or self.kind in _ALWAYS_BY_AN_ADMIN)


class Filter(NamedTuple):
    user_id: int = 0
    by_admins: bool = False


def entries(tx: Tx, guild_id: int, only: Filter, limit: int, skip: int = 0) -> list[Entry]:
    """Returns a page of a server's ledger, newest first."""
    mine = "bankroll_id = (SELECT id FROM bankrolls WHERE guild_id = ?1 AND user_id = ?2)"
    which = mine if only.user_id else "guild_id = ?1"
    query = f"""SELECT l.id, at, max(coalesce(b.user_id, 0), 0), {names.of()}, kind, amount,
            l.balance, round_id, admin_id, admin.name, reason,
            coalesce(to_self, admin_id = b.user_id, 0), other.user_id, {names.of("other.user_id")}
        FROM (
            SELECT id, at, bankroll_id, kind, amount, balance, round_id, admin_id, reason,
                NULL AS to_self, iif(kind = 'gift', event_id, NULL) AS gift_id
            FROM ledger WHERE {which} AND {BY_ADMINS if only.by_admins else 1}
            UNION ALL SELECT id, at, NULL, kind, amount, NULL, NULL, admin_id, NULL, to_self, NULL
            FROM former_entries WHERE guild_id = ?1 AND NOT ?2
            ORDER BY id DESC LIMIT ?3 OFFSET ?4) l
        LEFT JOIN bankrolls b ON b.id = l.bankroll_id
        LEFT JOIN names admin ON admin.guild_id = ?1 AND admin.user_id = admin_id
        LEFT JOIN bankrolls other ON other.user_id > 0 AND other.id = (
            SELECT bankroll_id FROM ledger WHERE event_id = gift_id AND id != l.id)
        ORDER BY l.id DESC"""
    return [Entry(*row) for row in tx.rows(query, guild_id, only.user_id, limit, skip)]


class LastChange(NamedTuple):
    entry_id: int
    at: float
    balance: int


def before_bonuses(tx: Tx, bankroll_id: int, min_bet: int) -> LastChange | None:
    """Returns the entry that left the player below this bet, if only bonuses came after.

    A gift or another bot's payment counts as a bonus, so that neither costs anyone their restart.
    """
    query = """SELECT id, at, balance FROM ledger WHERE bankroll_id = ?
        AND (kind NOT IN ('daily', 'payment', 'gift') OR amount < 0) ORDER BY id DESC LIMIT 1"""
    row = tx.row(query, bankroll_id)
    return LastChange(*row) if row and row["balance"] < min_bet else None
