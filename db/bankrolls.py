"""A player's bankroll in one casino, and its seeds."""

from collections.abc import Iterable, Iterator
from itertools import starmap
from typing import NamedTuple

from blackjack.deck import SEED_BYTES
from blackjack.fairness import commitment
from blackjack.rules import Rules
from db import names
from db.casinos import Casino
from db.tx import DAY, Tx

_IN_ROUND = "id IN (SELECT bankroll_id FROM seats WHERE round_id = ?1)"


class Bankroll(NamedTuple):
    id: int
    guild_id: int
    user_id: int
    name: str
    avatar: str
    balance: int
    last_entry: int
    changed_at: float
    preset: str | None
    coached: bool
    bonus_day: int
    bonus_streak: int
    played_day: int
    played: int
    server_seed: bytes
    next_seed: bytes
    phrase: str
    counter: int
    unseen_round: int | None
    """A round that ended without a click, whose result the player may not have seen."""
    open_round: int | None
    break_until: float | None
    is_banned: bool
    has_new_badges: bool

    def __repr__(self) -> str:
        return f"<Bankroll {self.id}>"  # never the seeds: this may reach a log

    def played_on(self, day: int) -> int:
        return self.played if self.played_day == day else 0

    def took_bonus_on(self, day: int) -> bool:
        """The next day's counts too, as a clock may step back. A later one was a wrong clock's."""
        return self.bonus_day in (day, day + 1)

    def rules_in(self, casino: Casino) -> Rules:
        return Rules.preset(self.preset) if self.preset else casino.rules


def columns(balance: str = "b.balance") -> str:
    """Returns the SQL for the fields of a `Bankroll` called `b`, given the time as `?1`.

    A time that is over a day ahead was written under a wrong clock, and is read as long past.
    """
    return f"""b.id, b.guild_id, b.user_id, {names.of()}, {names.of(column="avatar")},
        {balance}, b.last_entry,
        iif(b.changed_at > ?1 + {DAY}, 0, b.changed_at), b.preset, b.coached,
        b.bonus_day, b.bonus_streak,
        b.played_day, b.played, b.server_seed, b.next_seed, b.phrase, b.counter, b.unseen_round,
        (SELECT round_id FROM seats INDEXED BY one_open_round
         WHERE bankroll_id = b.id AND net IS NULL),
        (SELECT until FROM breaks WHERE user_id = b.user_id),
        EXISTS (SELECT 1 FROM bans WHERE guild_id = b.guild_id AND user_id = b.user_id),
        EXISTS (SELECT 1 FROM badges INDEXED BY badges_to_announce
                WHERE bankroll_id = b.id AND NOT is_announced)"""


_SELECT = f"SELECT {columns()} FROM bankrolls b WHERE "


def _select(tx: Tx, which: str, *values: object) -> Iterator[Bankroll]:
    return starmap(Bankroll, tx.run(_SELECT + which, tx.now, *values))


def find(tx: Tx, guild_id: int, user_id: int) -> Bankroll | None:
    matches = list(_select(tx, "guild_id = ? AND user_id = ?", guild_id, user_id))
    return matches[0] if matches else None


def by_id(tx: Tx, bankroll_id: int) -> Bankroll:
    (bankroll,) = _select(tx, "id = ?", bankroll_id)
    return bankroll


def of_user(tx: Tx, user_id: int) -> list[Bankroll]:
    return list(_select(tx, "user_id = ?", user_id))


def of_server(tx: Tx, guild_id: int) -> Iterator[Bankroll]:
    return _select(tx, "guild_id = ? ORDER BY user_id", guild_id)


def users_of(tx: Tx, guild_id: int) -> list[int]:
    return tx.column("SELECT user_id FROM bankrolls WHERE guild_id = ?", guild_id)


def any_in(tx: Tx, guild_id: int) -> bool:
    return bool(tx.row("SELECT 1 FROM bankrolls WHERE guild_id = ? LIMIT 1", guild_id))


def largest(tx: Tx, guild_id: int) -> int:
    return int(tx.value("SELECT max(balance) FROM bankrolls WHERE guild_id = ?", guild_id) or 0)


def add(tx: Tx, guild_id: int, user_id: int, name: str) -> int:
    """Adds an empty bankroll with seeds of its own, and returns its id."""
    added: int = tx.value(
        """INSERT INTO bankrolls (guild_id, user_id, server_seed, next_seed)
        VALUES (?, ?, ?, ?) RETURNING id""",
        guild_id,
        user_id,
        tx.entropy(SEED_BYTES),
        tx.entropy(SEED_BYTES),
    )
    names.save(tx, guild_id, user_id, name)
    return added


def change(tx: Tx, bankroll_id: int, **values: object) -> None:
    """Sets any column but the balance, which only the ledger moves."""
    changes = ", ".join(f"{name} = ?" for name in values)
    tx.run(f"UPDATE bankrolls SET {changes} WHERE id = ?", *values.values(), bankroll_id)


def count_hand(tx: Tx, bankroll_id: int, day: int, played: int) -> None:
    """Moves on to the next hand's key, and records how many hands this day has had."""
    query = """UPDATE bankrolls
        SET counter = counter + 1, played_day = ?, played = ?, unseen_round = NULL WHERE id = ?"""
    tx.run(query, day, played, bankroll_id)


def note_unseen(tx: Tx, round_id: int) -> None:
    tx.run(f"UPDATE bankrolls SET unseen_round = ?1 WHERE {_IN_ROUND}", round_id)


def note_seen(tx: Tx, round_id: int) -> None:
    query = f"UPDATE bankrolls SET unseen_round = NULL WHERE {_IN_ROUND} AND unseen_round = ?1"
    tx.run(query, round_id)


def all_seeds(tx: Tx) -> Iterable[tuple[int, bytes]]:
    return map(tuple, tx.rows("SELECT id, server_seed FROM bankrolls"))


def reveal_seed(tx: Tx, bankroll_id: int, seed: bytes) -> None:
    """Stores the seed as revealed, and moves the bankroll on to its next seed."""
    query = "INSERT OR IGNORE INTO revealed_seeds (bankroll_id, commitment, seed) VALUES (?, ?, ?)"
    tx.run(query, bankroll_id, commitment(seed), seed)
    query = "UPDATE bankrolls SET server_seed = next_seed, next_seed = ?, counter = 0 WHERE id = ?"
    tx.run(query, tx.entropy(SEED_BYTES), bankroll_id)


def revealed_seed(tx: Tx, bankroll_id: int, committed: bytes) -> bytes | None:
    query = "SELECT seed FROM revealed_seeds WHERE bankroll_id = ? AND commitment = ?"
    seed: bytes | None = tx.value(query, bankroll_id, committed)
    return seed


def last_revealed_seed(tx: Tx, bankroll_id: int) -> bytes | None:
    query = "SELECT seed FROM revealed_seeds WHERE bankroll_id = ? ORDER BY id DESC LIMIT 1"
    seed: bytes | None = tx.value(query, bankroll_id)
    return seed
