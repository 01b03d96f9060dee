"""Messages for a channel, which are kept until Discord has taken them."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from db import notes
from db.tx import Tx


class News(StrEnum):
    TOURNAMENT_OPENED = "tournament-opened"
    FINAL_STANDINGS = "final-standings"
    """This edits the message that opened the tournament."""
    TOURNAMENT_ENDED = "tournament-ended"
    SEASON_ENDED = "season-ended"


class Obstacle(StrEnum):
    """Discord refuses a post in this kind of place. The two need different permissions."""

    CHANNEL = "channel"
    THREAD = "thread"


class Announcement(NamedTuple):
    id: int
    guild_id: int
    channel_id: int
    language: str
    kind: str
    subject: int
    """This is a tournament's id, or the number of a season."""
    obstacle: str | None = None


@dataclass(frozen=True, slots=True)
class Queued:
    """An event: this server may have something to post."""

    guild_id: int


def add(tx: Tx, guild_id: int, channel_id: int, language: str, kind: News, subject: int) -> None:
    news = Announcement(_new_id(tx), guild_id, channel_id, language, kind, subject)
    tx.run("INSERT INTO announcements VALUES (?, ?, ?, ?, ?, ?, ?)", *news)
    tx.announce(Queued(guild_id))


def _new_id(tx: Tx) -> int:
    """Ids rise and are never used again, since Discord would drop a post with a repeated one."""
    new_id = max(tx.new_id(), int(notes.read(tx, "last_announcement") or 0) + 1)
    notes.write(tx, "last_announcement", str(new_id))
    return new_id


def find(tx: Tx, announcement_id: int) -> Announcement | None:
    row = tx.row("SELECT * FROM announcements WHERE id = ?", announcement_id)
    return Announcement(*row) if row else None


def servers(tx: Tx) -> list[int]:
    return tx.column("SELECT DISTINCT guild_id FROM announcements")


def waiting(tx: Tx, guild_id: int) -> list[int]:
    """Returns the ids of a server's announcements, oldest first, unless a rollout has closed it."""
    query = """SELECT id FROM announcements
        WHERE guild_id = ?1 AND NOT EXISTS (SELECT 1 FROM steps WHERE guild_id = ?1) ORDER BY id"""
    return tx.column(query, guild_id)


def note_obstacle(tx: Tx, announcement_id: int, obstacle: Obstacle) -> None:
    tx.run("UPDATE announcements SET obstacle = ? WHERE id = ?", obstacle, announcement_id)


def obstacles(tx: Tx, guild_id: int) -> dict[int, Obstacle]:
    """Returns the channels in which a post is still being refused."""
    query = (
        "SELECT channel_id, obstacle FROM announcements WHERE guild_id = ? AND obstacle NOT NULL"
    )
    return {channel_id: Obstacle(obstacle) for channel_id, obstacle in tx.rows(query, guild_id)}


def remove(tx: Tx, announcement_id: int) -> None:
    tx.run("DELETE FROM announcements WHERE id = ?", announcement_id)
