"""Open solo rounds and open tables: when each next acts by itself, and where its message is."""

from dataclasses import dataclass, field

from db.tx import Tx

_SENDING_SECONDS = 4
_ABANDONED = "due < ?1 - 900 AND id IN (SELECT id FROM tables WHERE paused AND NOT deals)"
_AT_TABLE = "id IN (SELECT id FROM tables)"
_PAUSED = "id IN (SELECT id FROM tables WHERE paused)"
_IN_A_CLOSED_CASINO = """EXISTS (SELECT 1 FROM steps WHERE guild_id IN (
    SELECT guild_id FROM tables WHERE id = live.id
    UNION ALL SELECT guild_id FROM rounds WHERE id = live.id))"""


@dataclass(frozen=True, slots=True)
class Message:
    channel_id: int
    message_id: int | None
    """None until Discord has said which message a command's answer became."""
    token: str = field(repr=False)
    token_at: float
    """0 once the message has proved to be out of reach."""
    server_id: int = 0
    """Where the channel is. 0 for a DM."""
    language: str = "en"
    asked_id: int = 0
    """Of the interaction. Ids rise with time, so this places a message that has no id yet."""

    def is_older_than(self, other: "Message") -> bool:
        """Whether it is known to be the older of the two."""
        is_on_its_way = self.token_at - other.token_at < _SENDING_SECONDS
        place = other.message_id or (other.asked_id if is_on_its_way else 0)
        return bool(self.message_id and self.message_id < place)


@dataclass(frozen=True, slots=True)
class Live:
    id: int
    due: float
    stale: bool
    """Whether its message has to be redrawn."""
    hinted_step: int | None
    message: Message


class WentStale:
    """An event: something other than a click has left a message to redraw."""


def find(tx: Tx, live_id: int) -> Live | None:
    row = tx.row(
        """SELECT due, stale, hinted_step, channel_id, message_id, token, token_at, server_id,
            language, asked_id
        FROM live WHERE id = ?""",
        live_id,
    )
    if row is None:
        return None
    due, stale, hinted_step, *message = row
    return Live(live_id, due, stale, hinted_step, Message(*message))


def start(tx: Tx, live_id: int, seconds: float, message: Message) -> None:
    query = """INSERT INTO live (id, due, language, channel_id, message_id, token, token_at,
        server_id, asked_id) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)"""
    tx.run(query, live_id, tx.now + seconds, message.language, *_columns(message))


def wait(tx: Tx, live_id: int, seconds: float) -> None:
    tx.run("UPDATE live SET due = ?, hinted_step = NULL WHERE id = ?", tx.now + seconds, live_id)


def note_hint(tx: Tx, live_id: int, step: int) -> None:
    tx.run("UPDATE live SET hinted_step = ? WHERE id = ?", step, live_id)


def move_to(tx: Tx, live_id: int, message: Message) -> None:
    query = """UPDATE live SET language = ?, channel_id = ?, message_id = ?, token = ?,
        token_at = ?, server_id = ?, asked_id = ? WHERE id = ?"""
    tx.run(query, message.language, *_columns(message), live_id)


def sent_as(tx: Tx, live_id: int, token: str, message_id: int) -> Message | None:
    """Gives the game's message, if it has moved on to another meanwhile."""
    tx.run("UPDATE live SET message_id = ? WHERE id = ? AND token = ?", message_id, live_id, token)
    found = find(tx, live_id)
    if found and found.stale:
        tx.announce(WentStale())
    return found.message if found and found.message.message_id != message_id else None


def unreachable(tx: Tx, live_id: int, token: str) -> None:
    """Leave the message alone until a click shows that it is there after all."""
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
    """Tables first, since others are waiting there."""
    has_a_message = f"(message_id OR token_at NOT BETWEEN ?1 - {_SENDING_SECONDS} AND ?1)"
    query = f"""SELECT id FROM live
        WHERE (due <= ?1 OR stale AND {has_a_message}) AND NOT {_IN_A_CLOSED_CASINO}
        ORDER BY {_AT_TABLE} DESC, due LIMIT ?"""
    return [live_id for (live_id,) in tx.rows(query, tx.now, limit)]


def in_server(tx: Tx, guild_id: int) -> list[int]:
    return [live_id for (live_id,) in tx.rows("SELECT id FROM live WHERE server_id = ?", guild_id)]


def next_due(tx: Tx) -> float | None:
    soonest: float | None = tx.value("SELECT min(due) FROM live")
    return soonest


def restart_clocks(tx: Tx, game_id: int | None, solo: float, turn: float, idle: float) -> None:
    """Of one round or table, or of all. Tables show their clock, so they are redrawn."""
    one = "id IN (?5, (SELECT table_id FROM rounds WHERE id = ?5))"
    query = f"""UPDATE live SET stale = stale OR {_AT_TABLE}, due = ?1 + CASE
            WHEN {_ABANDONED} THEN 0 WHEN {_PAUSED} THEN ?4
            WHEN {_AT_TABLE} THEN min(max(due - ?1, ?3), ?4) ELSE ?2 END
        WHERE {one if game_id else "?5 IS NULL"}"""
    tx.run(query, tx.now, solo, turn, idle, game_id)


def _columns(at: Message) -> tuple[object, ...]:
    return at.channel_id, at.message_id, at.token, at.token_at, at.server_id, at.asked_id
