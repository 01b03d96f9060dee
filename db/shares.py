"""Keeps one user, or one server, from filling a queue that all of them wait in."""

from collections import Counter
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
        self._limits = {"total": total, "server": per_server, "user": per_user}
        self._held: Counter[tuple[str, int]] = Counter()

    def __len__(self) -> int:
        return self._held["total", 0]

    def has_room(self, who: Who | None) -> bool:
        return all(self._held[share] < self._limits[share[0]] for share in _shares(who))

    def require_room(self, who: Who | None) -> None:
        if not self.has_room(who):
            raise BusyError

    @contextmanager
    def held(self, who: Who | None) -> Iterator[None]:
        self.require_room(who)
        self._held.update(shares := _shares(who))
        try:
            yield
        finally:
            for share in shares:
                self._held[share] -= 1
                if not self._held[share]:
                    del self._held[share]


def _shares(who: Who | None) -> list[tuple[str, int]]:
    if who is None:
        return [("total", 0)]
    if who.guild_id == PERSONAL:  # these are strangers to each other
        return [("total", 0), ("user", who.user_id)]
    return [("total", 0), ("server", who.guild_id), ("user", who.user_id)]
