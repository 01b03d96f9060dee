"""A server's own day, through daylight saving and changes of zone."""

from datetime import datetime
from itertools import pairwise
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from casino import account, mydata, zones
from casino.entry import DailyLimit
from db import casinos, limits
from db.days import Calendar
from db.tx import DAY

HOUR = 3600
LOS_ANGELES, TOKYO = "America/Los_Angeles", "Asia/Tokyo"
# The two extremes, odd offsets, and zones whose clocks change at midnight.
AWKWARD = ["UTC", "Pacific/Kiritimati", "Etc/GMT+12", "Asia/Kathmandu", "Australia/Lord_Howe"]
AWKWARD += ["America/Santiago", "America/Havana", "America/Nuuk", LOS_ANGELES, TOKYO]


def at(local_time, zone="UTC"):
    return datetime.fromisoformat(local_time).replace(tzinfo=ZoneInfo(zone)).timestamp()


def claim(floor, local_time, zone="UTC"):
    """Returns the streak, or None if the bonus was refused."""
    floor.now = at(local_time, zone)
    try:
        return floor(account.claim_daily, floor.one).streak
    except account.BonusTaken:
        return None


def next_midnight(floor):
    return floor(casinos.load, floor.guild).next_midnight(floor.now)


def test_a_streak_follows_the_servers_midnight(floor):
    floor.settings(time_zone=LOS_ANGELES)
    assert claim(floor, "2027-01-10 15:30", LOS_ANGELES) == 1
    assert claim(floor, "2027-01-11 16:30", LOS_ANGELES) == 2
    assert claim(floor, "2027-01-11 23:59", LOS_ANGELES) is None
    assert claim(floor, "2027-01-12 00:00", LOS_ANGELES) == 3


@pytest.mark.parametrize(
    "dates", [("03-13", "03-14", "03-15"), ("11-06", "11-07", "11-08")], ids=["spring", "autumn"]
)
def test_daylight_saving_pays_each_date_once(floor, dates):
    floor.settings(time_zone=LOS_ANGELES)
    for streak, date in enumerate(dates, 1):
        assert claim(floor, f"2027-{date} 00:00", LOS_ANGELES) == streak
        assert claim(floor, f"2027-{date} 23:59", LOS_ANGELES) is None


def test_the_daily_limit_turns_at_the_servers_midnight(floor):
    floor.settings(time_zone=TOKYO, daily_hands=1)
    floor.now = at("2027-01-10 08:00", TOKYO)
    floor.deal("9 A 7 K")
    floor.now = at("2027-01-10 23:59", TOKYO)
    with pytest.raises(DailyLimit) as refused:
        floor.deal("9 A 7 K")
    assert refused.value.until == at("2027-01-11 00:00", TOKYO)
    floor.now = refused.value.until
    assert floor.deal("9 A 7 K").seen.is_over


def test_moving_to_where_it_is_already_tomorrow_pays_nothing(floor):
    assert claim(floor, "2027-01-10 20:00") == 1
    floor.settings(time_zone=TOKYO)
    assert claim(floor, "2027-01-10 20:01") is None
    assert next_midnight(floor) == at("2027-01-12 00:00", TOKYO)
    assert claim(floor, "2027-01-11 20:00") == 2


def test_changing_back_and_forth_leaves_the_day_as_it_was(floor):
    claim(floor, "2027-01-10 11:00")
    for zone in AWKWARD * 2:
        floor.settings(time_zone=zone)
        assert claim(floor, "2027-01-10 11:00") is None
    floor.settings(time_zone="UTC")
    assert next_midnight(floor) == at("2027-01-11 00:00")
    assert claim(floor, "2027-01-11 00:00") == 2


def test_a_zone_chosen_under_a_wrong_clock_does_not_stop_the_days(floor):
    claim(floor, "2028-01-10 12:00")
    floor.settings(time_zone=TOKYO)
    assert claim(floor, "2027-01-10 12:00") == 1
    assert claim(floor, "2027-01-10 12:01") is None
    assert claim(floor, "2027-01-11 12:00") == 2


def test_a_deleted_players_bonus_is_remembered_until_the_servers_midnight(floor):
    floor.settings(time_zone=LOS_ANGELES)
    claim(floor, "2027-01-10 09:00", LOS_ANGELES)
    floor.now = at("2027-01-10 23:00", LOS_ANGELES)
    floor(mydata.erase, floor.one.user_id)
    floor(limits.drop_lapsed_holds)
    assert claim(floor, "2027-01-10 23:30", LOS_ANGELES) is None


@given(
    st.sampled_from(["2027-03-11", "2027-03-25", "2027-04-01", "2027-09-02", "2027-11-04"]),
    st.lists(st.tuples(st.sampled_from(AWKWARD), st.integers(0, 60)), min_size=2, max_size=12),
)
def test_no_run_of_changes_skips_repeats_or_shortens_a_day(start, changes):
    now, step, calendar, starts = at(start), HOUR // 4, Calendar("UTC"), []
    day = calendar.day(now)
    for zone, hours in changes:
        calendar = Calendar(zone, calendar.change_at(now))
        assert calendar.day(now) == day
        for _ in range(4 * hours):
            midnight, now = calendar.next_midnight(now), now + step
            if now >= midnight:
                day += 1
                starts.append(now)
            assert calendar.day(now) == day
    assert day <= now // DAY + 1  # or a bankroll would take it for a wrong clock's
    assert all(later - earlier >= 23 * HOUR for earlier, later in pairwise(starts))


@pytest.mark.parametrize(
    ("typed", "zone"),
    [
        ("Europe/Berlin", "Europe/Berlin"),
        (" europe/berlin ", "Europe/Berlin"),
        ("new york", "America/New_York"),
        ("utc", "UTC"),
        ("UTC−8", "Etc/GMT+8"),
        ("GMT +02:00", "Etc/GMT-2"),
    ],
)
def test_a_zone_is_read_as_people_type_it(floor, typed, zone):
    assert floor.settings(time_zone=typed).time_zone == zone


@pytest.mark.parametrize("typed", ["", "Mars", "../../etc/passwd", "Europe", "UTC+99", "localtime"])
def test_an_unknown_zone_is_refused(floor, typed):
    with pytest.raises(zones.NoSuchZone):
        floor.settings(time_zone=typed)


def test_every_suggestion_is_accepted():
    assert all(zones.shown(zones.read(name)) == name for name in zones.suggest(""))
