"""A player's bankroll in one casino, and whether they may bet from it."""

from collections.abc import Iterable
from dataclasses import dataclass, field, fields

from blackjack.deck import SEED_BYTES
from blackjack.rules import Rules
from db import casinos, ledger
from db.casinos import Casino
from db.errors import RefusedError
from db.live import Message
from db.tx import DAY, Tx


@dataclass(frozen=True, slots=True)
class Visit:
    """Who is asking, and where."""

    guild_id: int
    user_id: int
    name: str
    channels: tuple[int, ...]
    """The channel, with its parent if it is a thread."""
    message: Message


@dataclass(frozen=True, slots=True)
class Bankroll:
    id: int
    guild_id: int
    user_id: int
    name: str
    balance: int
    last_entry: int
    changed_at: float
    preset: str | None
    coached: bool
    bonus_day: int
    played_day: int
    played: int
    server_seed: bytes = field(repr=False)
    next_seed: bytes = field(repr=False)
    phrase: str
    counter: int
    open_round: int | None
    break_until: float | None

    def rules_in(self, casino: Casino) -> Rules:
        return Rules.preset(self.preset) if self.preset else casino.rules


_SELECT = f"""
    SELECT {", ".join(column.name for column in fields(Bankroll)[:-2])},
        (SELECT round_id FROM seats INDEXED BY one_open_round
         WHERE bankroll_id = b.id AND net IS NULL),
        (SELECT until FROM breaks WHERE user_id = b.user_id)
    FROM bankrolls b
"""


def find(tx: Tx, guild_id: int, user_id: int) -> Bankroll | None:
    row = tx.row(f"{_SELECT} WHERE guild_id = ? AND user_id = ?", guild_id, user_id)
    return Bankroll(*row) if row else None


def by_id(tx: Tx, bankroll_id: int) -> Bankroll:
    return Bankroll(*tx.rows(f"{_SELECT} WHERE id = ?", bankroll_id)[0])


def of_user(tx: Tx, user_id: int) -> list[Bankroll]:
    return [Bankroll(*row) for row in tx.rows(f"{_SELECT} WHERE user_id = ?", user_id)]


def enter(tx: Tx, visit: Visit) -> tuple[Casino, Bankroll]:
    casino = casinos.load(tx, visit.guild_id)
    return casino, ensure(tx, casino, visit.user_id, visit.name)


def ensure(tx: Tx, casino: Casino, user_id: int, name: str) -> Bankroll:
    """The player's bankroll, opened if they are new, under their current name."""
    bankroll = find(tx, casino.guild_id, user_id)
    if bankroll is None:
        open_all(tx, casino, [(user_id, name)])
    elif bankroll.name != name:
        tx.run("UPDATE bankrolls SET name = ? WHERE id = ?", name, bankroll.id)
    else:
        return bankroll
    return ensure(tx, casino, user_id, name)


def open_all(tx: Tx, casino: Casino, players: Iterable[tuple[int, str]]) -> None:
    """Open a bankroll for each who has none, under whatever outlived a deletion of theirs."""
    newest, seed = tx.value("SELECT coalesce(max(id), 0) FROM bankrolls"), tx.setup.entropy
    tx.run_each(
        "INSERT OR IGNORE INTO bankrolls (guild_id, user_id, name, server_seed, next_seed)"
        " VALUES (?, ?, ?, ?, ?)",
        ((casino.guild_id, *player, seed(SEED_BYTES), seed(SEED_BYTES)) for player in players),
    )
    new = "FROM bankrolls b LEFT JOIN holds h USING (user_id, guild_id) WHERE b.id > ?1"
    tx.run(
        "INSERT INTO records (guild_id, season, bankroll_id, ranked)"
        f" SELECT guild_id, ?2, b.id, unranked_season IS NOT ?2 {new}",
        *(newest, casino.season),
    )
    starts = tx.rows(
        f"SELECT b.id, iif(balance_until > ?2, h.balance, ?3) {new}",
        *(newest, tx.now, casino.settings.starting_bankroll),
    )
    ledger.post(tx, "start", map(tuple, starts))
    tx.run(
        """UPDATE bankrolls AS b
        SET (bonus_day, played_day, played) = (
            SELECT coalesce(bonus_day, 0), coalesce(played_day, 0), coalesce(played, 0)
            FROM holds WHERE user_id = b.user_id AND guild_id = b.guild_id)
        WHERE id > ? AND EXISTS (
            SELECT 1 FROM holds WHERE user_id = b.user_id AND guild_id = b.guild_id)""",
        newest,
    )


def balance_of(tx: Tx, casino: Casino, user_id: int) -> int:
    """What they have, or would start with. Looking opens no bankroll."""
    balance = tx.value(
        """SELECT balance FROM bankrolls WHERE user_id = ?1 AND guild_id = ?2 UNION ALL
        SELECT balance FROM holds WHERE user_id = ?1 AND guild_id = ?2 AND balance_until > ?3""",
        *(user_id, casino.guild_id, tx.now),
    )
    return casino.settings.starting_bankroll if balance is None else int(balance)


def require_channel(casino: Casino, visit: Visit) -> None:
    allowed = casino.settings.channels
    if allowed and not set(allowed) & set(visit.channels):
        places = ", ".join(f"<#{channel}>" for channel in allowed)
        raise RefusedError(f"Blackjack is played in {places} here.")


def require_free_to_play(tx: Tx, casino: Casino, bankroll: Bankroll) -> None:
    if bankroll.open_round:
        raise RefusedError("You have a hand open. Finish it first: `/blackjack` shows it.")
    if bankroll.break_until and bankroll.break_until > tx.now:
        raise RefusedError(f"You are on a break until <t:{int(bankroll.break_until)}:f>.")
    limit = casino.settings.daily_hands
    if limit and bankroll.played_day == tx.today and bankroll.played >= limit:
        raise RefusedError(
            f"You have reached today's limit of hands ({limit:,}). "
            f"It starts afresh <t:{(tx.today + 1) * DAY}:R>."
        )
