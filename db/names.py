"""Keeps each user's name and avatar in one server, where erasing them leaves no trace.

SQLite overwrites a deleted row, but not the copy that a row leaves behind when it moves to another
page. Rows move when a neighbour grows or is deleted. So a row here is only ever added at the end or
emptied, and never moves.
"""

from db.tx import Tx

_EMPTY = "UPDATE names SET user_id = NULL, guild_id = NULL, name = '', avatar = '' WHERE"


def of(user_id: str = "b.user_id", guild_id: str = "b.guild_id", column: str = "name") -> str:
    """Returns the SQL for a user's name or avatar, which is empty if there is none."""
    return f"""coalesce((SELECT n.{column} FROM names n
        WHERE n.user_id = {user_id} AND n.guild_id = {guild_id}), '')"""


def save(tx: Tx, guild_id: int, user_id: int, name: str, avatar: str | None = None) -> None:
    """Sets a user's name, and their avatar if one is given."""
    theirs = "guild_id = ? AND user_id = ?"
    old = tuple(tx.row(f"SELECT name, avatar FROM names WHERE {theirs}", guild_id, user_id) or ())
    old_name, old_avatar = old or ("", "")
    new = (name or old_name, old_avatar if avatar is None else avatar)
    if new != (old_name, old_avatar):
        if old:
            tx.run(f"{_EMPTY} {theirs}", guild_id, user_id)
        query = "INSERT INTO names (guild_id, user_id, name, avatar) VALUES (?, ?, ?, ?)"
        tx.run(query, guild_id, user_id, *new)


def erase(tx: Tx, user_id: int) -> None:
    tx.run(f"{_EMPTY} user_id = ?", user_id)
