"""Keeps one user, or one server, from filling a queue that all of them wait in."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from db.casinos import PERSONAL
from db.errors import BusyError


class Who(NamedTuple):
    guild_id: int
    user_id: int


class Shares:
    """Limits how many jobs wait or run at once. The bot's own jobs count only towards the total."""

    def __init__(self, *, total: int, per_server: int, per_user: int) -> None:
        self._total, self._per_server, self._per_user = total, per_server, per_user
        self._held = 0
        self._by_server: dict[int, int] = {}
        self._by_user: dict[int, int] = {}

    def __len__(self) -> int:
        return self._held

    def has_room(self, who: Who | None) -> bool:
        if who is None:
            return self._held < self._total
        # Those who play with personal bankrolls are strangers to each other, and share no limit.
        server_has_room = self._by_server.get(who.guild_id, 0) < self._per_server
        return (
            self._held < self._total
            and self._by_user.get(who.user_id, 0) < self._per_user
            and (server_has_room or who.guild_id == PERSONAL)
        )

    def require_room(self, who: Who | None) -> None:
        if not self.has_room(who):
            raise BusyError

    @contextmanager
    def held(self, who: Who | None) -> Iterator[None]:
        self.require_room(who)
        self._count(who, 1)
        try:
            yield
        finally:
            self._count(who, -1)

    def _count(self, who: Who | None, change: int) -> None:
        self._held += change
        if who:
            for counts, key in ((self._by_server, who.guild_id), (self._by_user, who.user_id)):
                if count := counts.pop(key, 0) + change:
                    counts[key] = count
