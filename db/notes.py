"""Small things that the bot remembers: about itself, and how its questions were answered."""

from db.tx import DAY, Tx


def read(tx: Tx, name: str) -> str | None:
    value: str | None = tx.value("SELECT value FROM notes WHERE name = ?", name)
    return value


def write(tx: Tx, name: str, value: str) -> None:
    tx.run("INSERT OR REPLACE INTO notes VALUES (?, ?)", name, value)


def of_commands(application_id: int | None) -> str:
    """Names the note that the bot leaves when it runs alone, and so syncs its own commands."""
    return f"commands of {application_id}"


def alone_until(tx: Tx, application_id: int | None) -> float:
    """Returns when another bot first took over the application, or 0 if it never ran this alone."""
    if not read(tx, of_commands(application_id)):
        return 0
    if not (until := read(tx, name := f"{application_id} alone until")):
        write(tx, name, until := str(tx.now))
    return float(until)


def note_setup_offered(tx: Tx, guild_id: int) -> bool:
    """Returns False if that had been noted before."""
    query = "INSERT OR IGNORE INTO notes VALUES (?, '')"
    return bool(tx.run(query, f"set-up offered in {guild_id}").rowcount)


def answer_on(tx: Tx, message_id: int) -> bool | None:
    """Returns True if Confirm was pressed first on this message, and False if Cancel was."""
    confirmed = tx.value("SELECT confirmed FROM answers WHERE message_id = ?", message_id)
    return None if confirmed is None else bool(confirmed)


def add_answer(tx: Tx, message_id: int, *, confirmed: bool) -> None:
    tx.run("DELETE FROM answers WHERE at < ?", tx.now - DAY)  # their buttons expired long ago
    tx.run("INSERT INTO answers VALUES (?, ?, ?)", message_id, confirmed, tx.now)
