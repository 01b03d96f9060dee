"""A server's own days, which turn at midnight in its time zone.

Days are numbered one after another, and bonuses, streaks and limits store those numbers. Until the
zone is changed, a day's number is its date, counted from 1970. A change moves the end of the
current day to the new zone's nearest midnight, and the numbers carry on from there, so no day is
skipped or repeated. After changes, a day's number may be any distance from its date.
"""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta, timezone, tzinfo
from functools import cache
from typing import NamedTuple
from zoneinfo import ZoneInfo

from db.tx import DAY

_EPOCH = date(1970, 1, 1)


@cache
def clock_of(zone: str) -> tzinfo:
    """A zone is stored as its name in the tz database, or as an offset such as `UTC+05:30`."""
    if zone.startswith(("UTC+", "UTC-")):
        return timezone(datetime.strptime(zone, "UTC%z").utcoffset() or timedelta())
    return ZoneInfo(zone)


class ZoneChange(NamedTuple):
    day: int
    """The zone was last changed on the day with this number."""
    counted_from: float
    """Later days are counted from the new zone's first midnight from this time on."""
    began: float | None = None
    ends: float | None = None
    """These two bound the day of the change. Older releases stored neither, and ended it at the
    midnight that later days are counted from."""


@dataclass(frozen=True, slots=True)
class Calendar:
    zone: str
    change: ZoneChange | None = None

    def day(self, now: float) -> int:
        by_date = (self.local(now).date() - self.date_of(0)).days
        if self.change is None:
            return by_date
        changed_on = self.change.day
        if now >= self._start_of(changed_on + 1):
            return max(by_date, changed_on + 1)
        began = self.change.began or self.change.counted_from - 2 * DAY
        return changed_on if now >= began else min(by_date, changed_on - 1)

    def date_of(self, day: int) -> date:
        """Returns the date that the day with this number stands for."""
        if self.change is None:
            return _EPOCH + timedelta(days=day)
        # A second earlier, since midnight itself already belongs to the next date.
        changed_on = self.local(self.change.counted_from - 1).date()
        return changed_on + timedelta(days=day - self.change.day)

    def local(self, now: float) -> datetime:
        return datetime.fromtimestamp(now, clock_of(self.zone))

    def next_midnight(self, now: float) -> float:
        """Returns the time at which the next day begins."""
        return self._start_of(self.day(now) + 1)

    def moved_to(self, zone: str, now: float) -> "Calendar":
        """Ends today at the midnight in `zone` that makes it nearest to 24 hours long.

        That is measured from the day's start, so changes within one day do not add up. If it would
        take away most of the time that players have left, today keeps its end and tomorrow is
        adjusted instead.
        """
        today, there = self.day(now), Calendar(zone)
        began, promised = min(now, self._start_of(today)), self._start_of(today + 1)
        ends = midnight = there._nearest_midnight(began + DAY)
        if midnight < (now + promised) / 2:
            ends, midnight = promised, there._nearest_midnight(promised)
        return Calendar(zone, ZoneChange(today, midnight, began, ends))

    def _start_of(self, day: int) -> float:
        change = self.change
        if change and change.began and change.ends and day in (change.day, change.day + 1):
            return change.began if day == change.day else change.ends
        return datetime.combine(self.date_of(day), time(), clock_of(self.zone)).timestamp()

    def _nearest_midnight(self, to: float) -> float:
        before, after = self._start_of(self.day(to)), self.next_midnight(to)
        return before if to - before < after - to else after
