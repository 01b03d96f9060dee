"""A server's own day, through daylight saving and changes of zone."""

import subprocess
import sys
from datetime import datetime
from itertools import pairwise
from zoneinfo import ZoneInfo

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from casino import account, mydata, zones
from casino.entry import DailyLimit
from db import casinos, limits
from db.days import Calendar, ZoneChange
from db.tx import DAY

HOUR = 3600
LOS_ANGELES, TOKYO = "America/Los_Angeles", "Asia/Tokyo"
# The two extremes, odd offsets, and zones whose clocks change at midnight.
AWKWARD = ["UTC", "Pacific/Kiritimati", "Etc/GMT+12", "Asia/Kathmandu", "Australia/Lord_Howe"]
AWKWARD += ["America/Santiago", "America/Havana", "America/Nuuk", LOS_ANGELES, TOKYO]
AWKWARD += ["UTC+05:30", "Europe/London", "Antarctica/Troll", "EST"]
NOW = 1_800_000_000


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
    assert next_midnight(floor) == at("2027-01-11 00:00")
    assert claim(floor, "2027-01-11 00:00") == 2
    assert next_midnight(floor) == at("2027-01-12 00:00", TOKYO)


@pytest.mark.parametrize(
    ("old", "new", "hours"),
    [
        ("UTC", "Europe/Berlin", 23),
        ("UTC", "UTC+05:30", 18.5),
        ("UTC", LOS_ANGELES, 32),
        (LOS_ANGELES, TOKYO, 31),
        (TOKYO, LOS_ANGELES, 17),
    ],
)
def test_the_day_ends_at_the_nearest_midnight(floor, old, new, hours):
    floor.settings(time_zone=old)
    claim(floor, "2027-01-10 09:00", old)
    floor.settings(time_zone=new)
    assert next_midnight(floor) == at("2027-01-10 00:00", old) + hours * HOUR


def test_a_day_is_not_ended_without_warning(floor):
    claim(floor, "2027-01-09 20:00")
    floor.now = at("2027-01-10 23:59", TOKYO)
    floor.settings(time_zone=TOKYO)
    assert claim(floor, "2027-01-10 20:00") == 2


def test_deleting_the_only_bankroll_does_not_let_a_new_zone_pay_again(floor):
    claim(floor, "2027-01-10 20:00")
    floor(mydata.erase, floor.one.user_id)
    floor.settings(time_zone=TOKYO)
    assert claim(floor, "2027-01-10 20:01") is None


def test_going_round_the_globe_stretches_no_day_and_pays_each_once(floor):
    floor.now, eastwards = at("2027-01-10 00:00"), ["UTC+08:00", "UTC-08:00", "UTC"]
    for streak, zone in enumerate(eastwards * 3, 1):
        assert floor(account.claim_daily, floor.one).streak == streak
        floor.settings(time_zone=zone)
        with pytest.raises(account.BonusTaken) as refused:
            floor(account.claim_daily, floor.one)
        assert refused.value.until == floor.now + 16 * HOUR
        floor.now = refused.value.until


def test_a_change_that_an_older_release_stored_keeps_its_days():
    day = int(at("2027-01-10 00:00") // DAY)
    calendar = Calendar(TOKYO, ZoneChange(day, at("2027-01-11 00:00")))
    ends = at("2027-01-12 00:00", TOKYO)
    times = at("2027-01-10 01:00"), ends - 1, ends, ends + DAY
    assert list(map(calendar.day, times)) == [day, day, day + 1, day + 2]
    assert calendar.next_midnight(times[0]) == ends
    assert calendar.moved_to("UTC", times[0]).day(times[0]) == day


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
@example("2027-03-11", [(TOKYO, 48), (LOS_ANGELES, 48), ("America/Nuuk", 48), ("UTC", 60)])
def test_no_run_of_changes_skips_repeats_or_stretches_a_day(start, changes):
    now, step, calendar, starts = at(start), HOUR // 4, Calendar("UTC"), []
    day = calendar.day(now)
    for zone, hours in changes:
        calendar = calendar.moved_to(zone, now)
        assert calendar.day(now) == day
        for _ in range(4 * hours):
            midnight, now = calendar.next_midnight(now), now + step
            if now >= midnight:
                day += 1
                starts.append(now)
            assert calendar.day(now) == day
    # Summer time can come on top of 12 to 36 hours, and Troll's is two hours.
    assert all(10 <= (later - earlier) / HOUR <= 38 for earlier, later in pairwise(starts))


@pytest.mark.parametrize(
    ("typed", "zone"),
    [
        ("Europe/Berlin", "Europe/Berlin"),
        (" europe/berlin ", "Europe/Berlin"),
        ("new york", "America/New_York"),
        ("utc", "UTC"),
        ("UTC−8", "UTC-08:00"),
        ("UTC–3:30", "UTC-03:30"),
        ("GMT +02:00", "UTC+02:00"),
        ("UTC+5:30", "UTC+05:30"),
        ("+0545", "UTC+05:45"),
        ("Etc/GMT+8", "Etc/GMT+8"),
        ("Etc/GMT-8", "Etc/GMT-8"),
        ("India", "Asia/Kolkata"),
        ("mumbai", "Asia/Kolkata"),
        ("Delhi", "Asia/Kolkata"),
        ("Beijing", "Asia/Shanghai"),
        ("Washington, D.C.", "America/New_York"),
        ("California", "America/Los_Angeles"),
        ("Indien", "Asia/Kolkata"),
        ("São Paulo", "America/Sao_Paulo"),
        ("Moskau", "Europe/Moscow"),
        ("Deutschland", "Europe/Berlin"),
        ("Spain", "Europe/Madrid"),
        ("Argentina", "America/Argentina/Buenos_Aires"),
        ("EST", "America/New_York"),
        ("mst", "America/Denver"),
        ("Pacific Standard Time", "America/Los_Angeles"),
        ("Mitteleuropäische Zeit", "Europe/Berlin"),
    ],
)
def test_a_zone_is_read_as_people_type_it(typed, zone):
    assert zones.read(typed, "de", NOW) == zone


@pytest.mark.parametrize(
    "typed", ["", "Mars", "../../etc/passwd", "Europe", "UTC+99", "UTC 8", "localtime"]
)
def test_an_unknown_zone_is_refused(typed):
    with pytest.raises(zones.NoSuchZone):
        zones.read(typed, "en-US", NOW)


@pytest.mark.parametrize("country", ["USA", "Brazil", "Russia", "Australia", "Canada", "Mexico"])
@pytest.mark.parametrize("locale", ["en-US", "es-ES", "ru"])
def test_a_wide_country_offers_cities_that_can_be_typed(country, locale):
    with pytest.raises(zones.SeveralZones) as refused:
        zones.read(country, locale, NOW)
    for city in refused.value.cities:
        assert zones.city(zones.read(city, locale, NOW), locale) == city


@pytest.mark.parametrize("locale", ["en-US", "es-419", "pt-BR", "ru", "zh-TW", "no"])
def test_every_suggestion_is_accepted(locale):
    for typed in ("", "a", "utc-3:30"):
        for place in zones.suggest(typed, locale, NOW, most=1000):
            assert zones.read(place.zone, locale, NOW) == place.zone


def test_babel_is_not_loaded_until_a_name_is_looked_up():
    script = """import sys, cogs.settings, cogs.challenge; from casino import zones
zones.shown(zones.read("UTC+5:30", "de", 0)); print("babel" in sys.modules)"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\n"
