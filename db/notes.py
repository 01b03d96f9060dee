"""Small things that the bot remembers about itself."""

from db.tx import Tx


def read(tx: Tx, name: str) -> str | None:
    value: str | None = tx.value("SELECT value FROM notes WHERE name = ?", name)
    return value


def write(tx: Tx, name: str, value: str) -> None:
    tx.run("INSERT OR REPLACE INTO notes VALUES (?, ?)", name, value)
