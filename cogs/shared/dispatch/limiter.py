"""Decides which interactions are let in."""

from collections import Counter, OrderedDict

from cogs.shared.refusals import CoolingDown, TooFast

_REMEMBERED = 10_000


class Duplicates:
    """Spots an interaction that a resumed gateway connection has delivered a second time."""

    def __init__(self) -> None:
        self._seen: OrderedDict[int, None] = OrderedDict()

    def is_duplicate(self, interaction_id: int) -> bool:
        if interaction_id in self._seen:
            return True
        self._seen[interaction_id] = None
        if len(self._seen) > _REMEMBERED:
            self._seen.popitem(last=False)
        return False


class RateLimiter:
    """Limits each user's commands and clicks together. discord.py's cooldowns skip clicks."""

    def __init__(self, per_minute: int) -> None:
        self._limit = per_minute
        self._minute = 0
        self._clicks: Counter[int] = Counter()

    def admit(self, user_id: int, now: float) -> None:
        if not self._limit:
            return
        if (minute := int(now // 60)) != self._minute:
            self._minute, self._clicks = minute, Counter()
        self._clicks[user_id] += 1
        if self._clicks[user_id] > self._limit:
            raise TooFast(self._limit, (minute + 1) * 60)


class Cooldown:
    """Lets each user start a long job only so often.

    discord.py's own would start before the job is checked, and so count one that is then refused.
    """

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._until: dict[int, float] = {}

    def start(self, user_id: int, now: float) -> None:
        self._until = {user: until for user, until in self._until.items() if until > now}
        if user_id in self._until:
            raise CoolingDown(self._until[user_id])
        self._until[user_id] = now + self._seconds
