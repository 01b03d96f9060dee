"""Finding the time zone that an admin means.

The names of countries, cities and zones are Babel's, which is loaded by the first search.
"""

import re
import unicodedata
import zoneinfo
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import timedelta
from functools import cache, lru_cache
from typing import NamedTuple

from casino import Refusal
from db.days import Calendar
from db.tx import DAY

_OFFSET = re.compile(r"(?:utc|gmt)?([+-])(\d\d?)(?:[:.h]?(00|30|45))?")
_FIXED = "Etc/GMT"
"""The tz database's fixed offsets start with this, and have reversed signs: Etc/GMT+8 is UTC-8."""
_OPPOSITE_SIGN = {"+": "-", "-": "+"}
_NOT_OFFERED = {"localtime", "Factory", "GMT+0", "GMT-0"}
_SPOKEN = {
    "UTC": ["UTC", "GMT"],
    "America/New_York": ["ET", "EST", "EDT", "Eastern"],
    "America/Chicago": ["CT", "CST", "CDT", "Central"],
    "America/Denver": ["MT", "MST", "MDT", "Mountain"],
    "America/Los_Angeles": ["PT", "PST", "PDT", "Pacific"],
    "America/Anchorage": ["AKST", "AKDT", "Alaska"],
    "America/Halifax": ["AST", "ADT", "Atlantic"],
    "America/Sao_Paulo": ["BRT", "Brasília"],
    "Pacific/Honolulu": ["HST", "Hawaii"],
    "Europe/London": ["BST", "UK", "England", "Scotland", "Wales"],
    "Europe/Lisbon": ["WET", "WEST"],
    "Europe/Berlin": ["CET", "CEST", "MET", "MEZ", "MESZ"],
    "Europe/Athens": ["EET", "EEST"],
    "Europe/Moscow": ["MSK", "МСК"],
    "Asia/Kolkata": ["IST"],
    "Asia/Tokyo": ["JST"],
    "Asia/Seoul": ["KST"],
    "Australia/Perth": ["AWST"],
    "Australia/Adelaide": ["ACST", "ACDT"],
    "Australia/Sydney": ["AET", "AEST", "AEDT"],
    "Pacific/Auckland": ["NZST", "NZDT"],
}
"""People say EST all year, and mean New York. The tz database's EST has no summer time."""
_LARGE_PLACES = {
    "America/New_York": ["NYC", "Washington DC", "Boston", "Miami", "Atlanta"],
    "America/Chicago": ["Texas", "Houston", "Dallas"],
    "America/Los_Angeles": ["California", "San Francisco", "Seattle"],
    "America/Sao_Paulo": ["Rio de Janeiro"],
    "Asia/Kolkata": ["Delhi", "New Delhi", "Mumbai", "Bengaluru", "Bangalore", "Chennai"],
    "Asia/Shanghai": ["Beijing"],
}
"""Babel knows only the cities that name a zone."""
_MAINLANDS = {
    "CL": "America/Santiago",
    "CN": "Asia/Shanghai",
    "EC": "America/Guayaquil",
    "ES": "Europe/Madrid",
    "NZ": "Pacific/Auckland",
    "PT": "Europe/Lisbon",
    "UA": "Europe/Kyiv",
}
"""These countries have several times, but their name alone means this one."""
_BETTER_KNOWN = ("America/Toronto", "America/Manaus", "Asia/Almaty", "Asia/Novosibirsk")
"""These stand for their time, where a smaller city would otherwise be named."""


class Place(NamedTuple):
    name: str
    zone: str


class NoSuchZone(Refusal):
    name: str


class SeveralZones(Refusal):
    name: str
    cities: tuple[str, ...]


def read(typed: str, locale: str, now: float) -> str:
    """Returns the zone for a country, city or zone's name in `locale` or English, or an offset."""
    if offset := _offset(typed):
        return offset
    places = _places(locale).get(_key(typed), ())
    match _one_for_each_time((place.zone for place in places), now):
        case []:
            raise NoSuchZone(typed[:50])
        case [zone]:
            return zone
        case several:
            raise SeveralZones(typed[:50], tuple(city(zone, locale) for zone in several))


def suggest(typed: str, locale: str, now: float, most: int) -> list[Place]:
    """Returns each matching zone once, with the closest matches first."""
    if offset := _offset(typed):
        return [Place(shown(offset), offset)]
    key, places = _key(typed), _places(locale)
    if not key:
        return [Place(city(zone, locale), zone) for zone in _SPOKEN][:most]
    matches = (name for name in places if key in name)
    found: dict[str, Place] = {}
    for name in sorted(matches, key=lambda name: (not name.startswith(key), len(name))):
        for zone in _one_for_each_time((place.zone for place in places[name]), now):
            matched, there = places[name][0].name, city(zone, locale)
            label = matched if there in matched else f"{matched} ({there})"
            found.setdefault(zone, Place(label, zone))
        if len(found) >= most:
            break
    return list(found.values())[:most]


def shown(zone: str) -> str:
    """Returns the zone's name as people write it, which `read` also accepts."""
    if zone.startswith((f"{_FIXED}+", f"{_FIXED}-")):
        offset = zone.removeprefix(_FIXED)
        return f"UTC{_OPPOSITE_SIGN[offset[0]]}{offset[1:]}"
    return re.sub(r"(?<=^UTC.)0|:00$", "", zone).replace("_", " ")


def city(zone: str, locale: str) -> str:
    from babel import Locale

    names = Locale.parse(locale, sep="-").time_zones.get(zone, {})
    return str(names.get("city") or _last_part(zone))


def _last_part(zone: str) -> str:
    return shown(zone).rpartition("/")[2]


def _offset(typed: str) -> str | None:
    match = _OFFSET.fullmatch("".join(re.sub("[−–—]", "-", typed.lower()).split()))
    if not match or int(match[2]) > (14 if match[1] == "+" else 12):
        return None
    return f"UTC{match[1]}{int(match[2]):02}:{match[3] or '00'}"


def _key(name: str) -> str:
    """Leaves out case, accents, spaces and punctuation."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    return "".join(char for char in letters if char.isalnum() or char == "+")


def _one_for_each_time(zones: Iterable[str], now: float) -> list[str]:
    """Keeps the first of the zones whose clocks agree all year, and sorts them from the west."""
    by_offsets: dict[tuple[timedelta, ...], str] = {}
    for zone in zones:
        months = (Calendar(zone).local(now + days * DAY) for days in range(0, 365, 30))
        by_offsets.setdefault(tuple(local.utcoffset() or timedelta() for local in months), zone)
    return [by_offsets[offsets] for offsets in sorted(by_offsets)]


@lru_cache(maxsize=4)
def _places(locale: str) -> dict[str, list[Place]]:
    """Returns what each name's key may mean. Of two uses of one name, the first stands."""
    places: dict[str, list[Place]] = {}
    for name, zones in _names(locale):
        if known := [Place(name, zone) for zone in zones if zone in _zones()]:
            places.setdefault(_key(name), known)
    return places


def _names(locale: str) -> Iterator[tuple[str, list[str]]]:
    from babel import Locale
    from babel.core import get_global

    for zone, names in (*_SPOKEN.items(), *_LARGE_PLACES.items()):
        yield from ((name, [zone]) for name in names)
    renamed, regions = get_global("zone_aliases"), _regions()
    for language in (Locale.parse(locale, sep="-"), Locale("en")):
        for code, zones in get_global("territory_zones").items():
            meant = [_MAINLANDS[code]] if code in _MAINLANDS else _best_known_first(zones)
            yield language.territories.get(code, code), meant
        for zone, names in language.time_zones.items():
            if "city" in names:
                yield names["city"], [renamed.get(zone, zone)]
        for region, names in language.meta_zones.items():
            for name in (*names.get("long", {}).values(), *names.get("short", {}).values()):
                yield name, regions.get(region, [])
    for name in ("US", "USA"):
        yield name, _best_known_first(get_global("territory_zones")["US"])
    for zone in sorted(_zones(), key=lambda zone: (zone in renamed, zone)):
        yield zone, [zone]
        if not zone.startswith(_FIXED):  # a key has no minus, so "UTC 8" would find UTC-8
            yield _last_part(zone), [zone]


def _regions() -> dict[str, list[str]]:
    """Returns the zones for each of Babel's names such as Eastern Time, which span many."""
    from babel.core import get_global

    renamed, regions = get_global("zone_aliases"), defaultdict(list)
    for zone, region in get_global("meta_zones").items():
        regions[region].append(renamed.get(zone, zone))
    return {
        region: [zone for zone in zones if zone in _SPOKEN][:1] or _best_known_first(zones)
        for region, zones in regions.items()
    } | {"GMT": ["UTC"]}


def _best_known_first(zones: Iterable[str]) -> list[str]:
    first = {*_SPOKEN, *_BETTER_KNOWN}
    return sorted(zones, key=lambda zone: (zone not in first, zone not in _main_zones(), zone))


@cache
def _main_zones() -> set[str]:
    """Windows names one zone for each time, and that is mostly its largest city."""
    from babel.core import get_global

    renamed = get_global("zone_aliases")
    return {renamed.get(zone, zone) for zone in get_global("windows_zone_mapping").values()}


@cache
def _zones() -> set[str]:
    return zoneinfo.available_timezones() - _NOT_OFFERED
