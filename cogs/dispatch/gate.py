"""Which interactions are let in."""

from collections import Counter, OrderedDict

from db.errors import RefusedError

_REMEMBERED = 10_000


class Gate:
    def __init__(self, clicks_per_minute: int) -> None:
        self.closed = False
        self._limit = clicks_per_minute
        self._minute = 0
        self._clicks: Counter[int] = Counter()
        self._seen: OrderedDict[int, None] = OrderedDict()

    def is_replay(self, interaction_id: int) -> bool:
        """A resumed gateway connection may deliver an event a second time."""
        if interaction_id in self._seen:
            return True
        self._seen[interaction_id] = None
        if len(self._seen) > _REMEMBERED:
            self._seen.popitem(last=False)
        return False

    def admit(self, user_id: int, now: float) -> None:
        if self.closed:
            raise RefusedError("The bot is restarting, so nothing was changed. Try again shortly.")
        if not self._limit:
            return
        if (minute := int(now // 60)) != self._minute:
            self._minute, self._clicks = minute, Counter()
        self._clicks[user_id] += 1
        if self._clicks[user_id] > self._limit:
            raise RefusedError(
                f"Slow down: the limit is {self._limit} clicks a minute. Nothing was changed. "
                f"Try again <t:{(minute + 1) * 60}:R>."
            )
