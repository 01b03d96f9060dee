"""Live games, which are open solo rounds and open tables: each one's clock and its message."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from db.tx import Row, Tx

COLUMNS = """live.id, live.due, live.stale, live.hinted_step, live.channel_id, live.message_id,
    live.token, live.token_at, live.server_id, live.language, live.asked_id"""
_SENDING_SECONDS = 4
_NEVER_DEALT_AND_LONG_OVERDUE = """due < ?1 - 900
    AND id IN (SELECT id FROM tables WHERE paused AND NOT deals)"""
_AT_TABLE = "id IN (SELECT id FROM tables)"
_PAUSED = "id IN (SELECT id FROM tables WHERE paused)"
_IN_A_CLOSED_CASINO = """EXISTS (SELECT 1 FROM steps WHERE guild_id IN (
    SELECT guild_id FROM tables WHERE id = live.id
    UNION ALL SELECT guild_id FROM rounds WHERE id = live.id))"""


@dataclass(frozen=True, slots=True)
class Message:
    channel_id: int
    message_id: int | None
    """It is None until Discord has said which message a command's answer became."""
    token: str = field(repr=False)
    token_at: float
    """When the token was issued, or 0 once the message has proved to be out of reach."""
    server_id: int = 0
    """The server that the channel is in, or 0 for a DM."""
    language: str = "en"
    asked_id: int = 0
    """The interaction's id. Ids rise with time, so it dates a message that has no id yet."""

    def is_older_than(self, other: "Message") -> bool:
        """Returns False where the order of the two is not known."""
        is_on_its_way = self.token_at - other.token_at < _SENDING_SECONDS
        place = other.message_id or (other.asked_id if is_on_its_way else 0)
        return bool(self.message_id and self.message_id < place)


class Live(NamedTuple):
    id: int
    due: float
    """When the game acts by itself, unless someone clicks first."""
    stale: bool
    """Whether its message has to be redrawn."""
    hinted_step: int | None
    message: Message

    def due_at(self, due: float) -> "Live":
        """Returns the game with its clock set for a new turn, on which no hint has been given."""
        return Live(self.id, due, self.stale, None, self.message)


class WentStale:
    """An event: something other than a click has left a message to redraw."""


def from_columns(columns: Sequence[Any] | Row) -> Live | None:
    """Reads `COLUMNS`, which a left join leaves empty for a game that is over."""
    live_id, due, stale, hinted_step, *message = columns
    return Live(live_id, due, stale, hinted_step, Message(*message)) if live_id else None


def find(tx: Tx, live_id: int) -> Live | None:
    row = tx.row(f"SELECT {COLUMNS} FROM live WHERE id = ?", live_id)
    return from_columns(row) if row else None


def start(tx: Tx, live_id: int, seconds: float, message: Message) -> None:
    query = """INSERT INTO live (id, due, language, channel_id, message_id, token, token_at,
        server_id, asked_id) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)"""
    tx.run(query, live_id, tx.now + seconds, *_columns(message))


def wait(tx: Tx, live_id: int, seconds: float) -> None:
    """Sets the game's clock to run out after this long."""
    tx.run("UPDATE live SET due = ?, hinted_step = NULL WHERE id = ?", tx.now + seconds, live_id)


def note_hint(tx: Tx, live_id: int, step: int) -> None:
    tx.run("UPDATE live SET hinted_step = ? WHERE id = ?", step, live_id)


def save(tx: Tx, game: Live) -> None:
    """Saves the game's clock and its message."""
    query = """UPDATE live SET due = ?, hinted_step = ?, language = ?, channel_id = ?,
        message_id = ?, token = ?, token_at = ?, server_id = ?, asked_id = ? WHERE id = ?"""
    tx.run(query, game.due, game.hinted_step, *_columns(game.message), game.id)


def sent_as(tx: Tx, live_id: int, token: str, message_id: int) -> Message | None:
    """Records a new message's id. Returns the game's home, if that has become another meanwhile."""
    tx.run("UPDATE live SET message_id = ? WHERE id = ? AND token = ?", message_id, live_id, token)
    game = find(tx, live_id)
    if game and game.stale:
        tx.announce(WentStale())
    return game.message if game and game.message.message_id != message_id else None


def unreachable(tx: Tx, live_id: int, token: str) -> None:
    """Leaves the message alone until a click shows that it is there after all."""
    tx.run(
        "UPDATE live SET message_id = NULL, token_at = 0 WHERE id = ? AND token = ?", live_id, token
    )


def mark_stale(tx: Tx, live_id: int) -> None:
    tx.run("UPDATE live SET stale = 1 WHERE id = ?", live_id)
    tx.announce(WentStale())


def mark_drawn(tx: Tx, live_id: int) -> None:
    tx.run("UPDATE live SET stale = 0 WHERE id = ?", live_id)


def end(tx: Tx, live_id: int) -> None:
    tx.run("DELETE FROM live WHERE id = ?", live_id)


def end_all(tx: Tx) -> None:
    tx.run("DELETE FROM tables")
    tx.run("DELETE FROM live")


def due(tx: Tx, limit: int) -> list[int]:
    """Returns the games to time out or redraw. Tables come first, since others wait there."""
    has_a_message = f"(message_id OR token_at NOT BETWEEN ?1 - {_SENDING_SECONDS} AND ?1)"
    query = f"""SELECT id FROM live
        WHERE (due <= ?1 OR stale AND {has_a_message}) AND NOT {_IN_A_CLOSED_CASINO}
        ORDER BY {_AT_TABLE} DESC, due LIMIT ?"""
    return tx.column(query, tx.now, limit)


def in_server(tx: Tx, guild_id: int) -> list[int]:
    return tx.column("SELECT id FROM live WHERE server_id = ?", guild_id)


def next_due(tx: Tx) -> float | None:
    soonest: float | None = tx.value("SELECT min(due) FROM live")
    return soonest


def restart_clocks(tx: Tx, game_id: int | None, solo: float, turn: float, idle: float) -> None:
    """Gives one game, or all, a whole turn again. Tables show their clock, so they are redrawn."""
    this_game = "id IN (?5, (SELECT table_id FROM rounds WHERE id = ?5))"
    query = f"""UPDATE live SET stale = stale OR {_AT_TABLE}, due = ?1 + CASE
            WHEN {_NEVER_DEALT_AND_LONG_OVERDUE} THEN 0
            WHEN {_PAUSED} THEN ?4
            WHEN {_AT_TABLE} THEN min(max(due - ?1, ?3), ?4) ELSE ?2 END
        WHERE {this_game if game_id else "?5 IS NULL"}"""
    tx.run(query, tx.now, solo, turn, idle, game_id)


def _columns(at: Message) -> tuple[object, ...]:
    sent = at.channel_id, at.message_id, at.token, at.token_at
    return at.language, *sent, at.server_id, at.asked_id
