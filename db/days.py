"""A server's own days, which turn at midnight in its time zone.

Days are numbered one after another, and bonuses, streaks and limits store those numbers. Until the
zone is changed, a day's number is its date, counted from 1970. A change makes the current day
longer, up to a midnight of the new zone, and the numbers carry on from there. No day is skipped,
repeated or cut short, so a change can neither pay a bonus twice nor break a streak.
"""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from db.tx import DAY

_EPOCH = date(1970, 1, 1)


class ZoneChange(NamedTuple):
    day: int
    """The zone was last changed on the day with this number."""
    earliest_end: float
    """That day lasts until the new zone's first midnight from this time on."""


@dataclass(frozen=True, slots=True)
class Calendar:
    zone: str
    change: ZoneChange | None = None

    def day(self, now: float) -> int:
        if self.change is None:
            return (self.date(now) - _EPOCH).days
        # A second earlier, so that an end at midnight itself still belongs to the old date.
        last_date = self.date(self.change.earliest_end - 1)
        days_since = (self.date(now) - last_date).days
        # Only a clock that was wrong at the change can show a time long before it.
        if days_since <= 0 and now > self.change.earliest_end - 2 * DAY:
            return self.change.day
        return self.change.day + days_since

    def next_midnight(self, now: float) -> float:
        """Returns the time at which the next day begins."""
        if self.change and self.day(now) == self.change.day:
            now = self.change.earliest_end - 1
        tomorrow = self.date(now) + timedelta(days=1)
        return datetime.combine(tomorrow, time(), ZoneInfo(self.zone)).timestamp()

    def date(self, now: float) -> date:
        return datetime.fromtimestamp(now, ZoneInfo(self.zone)).date()

    def change_at(self, now: float) -> ZoneChange:
        """Returns what to store when the zone is changed now.

        Changes within one day do not add up, so changing back restores the old midnight.
        """
        today = self.day(now)
        if self.change and self.change.day == today:
            return ZoneChange(today, max(self.change.earliest_end, now + 1))
        return ZoneChange(today, self.next_midnight(now))
