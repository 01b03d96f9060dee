"""Which of Confirm and Cancel was pressed first on a message."""

from db.tx import DAY, Tx


def find(tx: Tx, message_id: int) -> bool | None:
    confirmed = tx.value("SELECT confirmed FROM answers WHERE message_id = ?", message_id)
    return None if confirmed is None else bool(confirmed)


def add(tx: Tx, message_id: int, *, confirmed: bool) -> None:
    tx.run("DELETE FROM answers WHERE at < ?", tx.now - DAY)  # their buttons expired long ago
    tx.run("INSERT INTO answers VALUES (?, ?, ?)", message_id, confirmed, tx.now)
