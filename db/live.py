"""Open solo rounds and open tables: when each next acts by itself, and where its message is."""

from dataclasses import dataclass, field

from db.tx import Tx


@dataclass(frozen=True, slots=True)
class Message:
    channel_id: int
    message_id: int | None
    """None until Discord has said which message a command's answer became."""
    token: str = field(repr=False)
    token_at: float
    """0 once the message has proved to be out of reach."""


def start(tx: Tx, live_id: int, seconds: float, message: Message) -> None:
    tx.run(
        "INSERT INTO live (id, due, channel_id, message_id, token, token_at)"
        " VALUES (?, ?, ?, ?, ?, ?)",
        *(live_id, tx.now + seconds, *_columns(message)),
    )


def wait(tx: Tx, live_id: int, seconds: float) -> None:
    tx.run("UPDATE live SET due = ?, hinted_step = NULL WHERE id = ?", tx.now + seconds, live_id)


def move_to(tx: Tx, live_id: int, message: Message) -> None:
    """The game is now shown on this message."""
    tx.run(
        "UPDATE live SET channel_id = ?, message_id = ?, token = ?, token_at = ? WHERE id = ?",
        *(*_columns(message), live_id),
    )


def message_of(tx: Tx, live_id: int) -> Message:
    query = "SELECT channel_id, message_id, token, token_at FROM live WHERE id = ?"
    return Message(*tx.rows(query, live_id)[0])


def sent_as(tx: Tx, live_id: int, token: str, message_id: int) -> None:
    tx.run("UPDATE live SET message_id = ? WHERE id = ? AND token = ?", message_id, live_id, token)


def unreachable(tx: Tx, live_id: int, token: str) -> None:
    """Leave the message alone until a click shows that it is there after all."""
    tx.run(
        "UPDATE live SET message_id = NULL, token_at = 0 WHERE id = ? AND token = ?", live_id, token
    )


def mark_stale(tx: Tx, live_id: int) -> None:
    tx.run("UPDATE live SET stale = 1 WHERE id = ?", live_id)


def end(tx: Tx, live_id: int) -> None:
    tx.run("DELETE FROM live WHERE id = ?", live_id)


def _columns(message: Message) -> tuple[object, ...]:
    return message.channel_id, message.message_id, message.token, message.token_at
