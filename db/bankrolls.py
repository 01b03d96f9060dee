"""A player's bankroll in one casino."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import starmap

from blackjack.deck import SEED_BYTES
from blackjack.rules import Rules
from db.casinos import Casino
from db.tx import DAY, Tx


@dataclass(frozen=True, slots=True)
class Bankroll:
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
    server_seed: bytes = field(repr=False)
    next_seed: bytes = field(repr=False)
    phrase: str
    counter: int
    open_round: int | None
    break_until: float | None
    is_banned: bool

    def rules_in(self, casino: Casino) -> Rules:
        return Rules.preset(self.preset) if self.preset else casino.rules


# A time that is over a day ahead was written under a wrong clock, and is read as long past.
_SELECT = f"""
    SELECT id, guild_id, user_id, name, avatar, balance, last_entry,
        iif(changed_at > ?1 + {DAY}, 0, changed_at), preset, coached,
        iif(bonus_day > ?1 / {DAY} + 1, 0, bonus_day), bonus_streak,
        played_day, played, server_seed, next_seed, phrase, counter,
        (SELECT round_id FROM seats INDEXED BY one_open_round
         WHERE bankroll_id = b.id AND net IS NULL),
        (SELECT until FROM breaks WHERE user_id = b.user_id),
        EXISTS (SELECT 1 FROM bans WHERE guild_id = b.guild_id AND user_id = b.user_id)
    FROM bankrolls b WHERE """


def _select(tx: Tx, which: str, *values: object) -> Iterator[Bankroll]:
    return starmap(Bankroll, tx.run(_SELECT + which, tx.now, *values))


def find(tx: Tx, guild_id: int, user_id: int) -> Bankroll | None:
    found = list(_select(tx, "guild_id = ? AND user_id = ?", guild_id, user_id))
    return found[0] if found else None


def by_id(tx: Tx, bankroll_id: int) -> Bankroll:
    (found,) = _select(tx, "id = ?", bankroll_id)
    return found


def of_user(tx: Tx, user_id: int) -> list[Bankroll]:
    return list(_select(tx, "user_id = ?", user_id))


def of_server(tx: Tx, guild_id: int) -> Iterator[Bankroll]:
    return _select(tx, "guild_id = ? ORDER BY user_id", guild_id)


def users_of(tx: Tx, guild_id: int) -> list[int]:
    return [
        user for (user,) in tx.run("SELECT user_id FROM bankrolls WHERE guild_id = ?", guild_id)
    ]


def any_in(tx: Tx, guild_id: int) -> bool:
    return bool(tx.row("SELECT 1 FROM bankrolls WHERE guild_id = ? LIMIT 1", guild_id))


def largest(tx: Tx, guild_id: int) -> int:
    return int(tx.value("SELECT max(balance) FROM bankrolls WHERE guild_id = ?", guild_id) or 0)


def add(tx: Tx, guild_id: int, user_id: int, name: str) -> int:
    """An empty one, with seeds of its own. Gives its id."""
    added: int = tx.value(
        """INSERT INTO bankrolls (guild_id, user_id, name, server_seed, next_seed)
        VALUES (?, ?, ?, ?, ?) RETURNING id""",
        guild_id,
        user_id,
        name,
        tx.entropy(SEED_BYTES),
        tx.entropy(SEED_BYTES),
    )
    return added


def change(tx: Tx, bankroll_id: int, **values: object) -> None:
    """Anything but the balance, which only the ledger moves."""
    columns = ", ".join(f"{name} = ?" for name in values)
    tx.run(f"UPDATE bankrolls SET {columns} WHERE id = ?", *values.values(), bankroll_id)


def all_seeds(tx: Tx) -> Iterable[tuple[int, bytes]]:
    return map(tuple, tx.rows("SELECT id, server_seed FROM bankrolls"))
