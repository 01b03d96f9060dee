"""Messages for a channel, kept until Discord has taken them."""

from enum import StrEnum
from typing import NamedTuple

from db.tx import Tx


class News(StrEnum):
    TOURNAMENT_OPENED = "tournament-opened"
    TOURNAMENT_ENDED = "tournament-ended"
    SEASON_ENDED = "season-ended"


class Announcement(NamedTuple):
    id: int
    guild_id: int
    channel_id: int
    language: str
    kind: str
    subject: int


class Queued:
    """An event: there is one to post."""


def add(tx: Tx, guild_id: int, channel_id: int, language: str, kind: News, subject: int) -> None:
    last = tx.value("SELECT coalesce(max(id), 0) FROM announcements")
    row = (max(tx.new_id(), last + 1), guild_id, channel_id, language, kind, subject)
    tx.run("INSERT INTO announcements VALUES (?, ?, ?, ?, ?, ?)", *row)
    tx.announce(Queued())


def waiting(tx: Tx) -> list[Announcement]:
    query = "SELECT * FROM announcements WHERE guild_id NOT IN (SELECT guild_id FROM steps)"
    return [Announcement(*row) for row in tx.rows(f"{query} ORDER BY id")]


def remove(tx: Tx, announcement_id: int) -> None:
    tx.run("DELETE FROM announcements WHERE id = ?", announcement_id)
