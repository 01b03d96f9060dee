"""Finding the time zone that an admin means."""

import re
import zoneinfo
from functools import cache

from casino import Refusal

_OFFSET = re.compile(r"(?:utc|gmt)_?([+-])_?(\d\d?)(?::00)?")
_FIXED = "Etc/GMT"
"""Zones with a fixed offset start with this. Their signs are reversed: Etc/GMT+8 is UTC-8."""
_OPPOSITE_SIGN = {"+": "-", "-": "+"}
_NOT_OFFERED = {"localtime", "Factory", "GMT+0", "GMT-0"}


class NoSuchZone(Refusal):
    name: str


def read(typed: str) -> str:
    """Returns the zone for its name, its city or an offset such as UTC-8, in any case."""
    key = _key(typed)
    if offset := _OFFSET.fullmatch(key):
        key = _key(f"{_FIXED}{_OPPOSITE_SIGN[offset[1]]}{int(offset[2])}")
    by_name = (zone for zone in _zones() if _key(zone) == key)
    by_city = (zone for zone in _zones() if _key(zone).endswith(f"/{key}"))
    if zone := next(by_name, None) or next(by_city, None):
        return zone
    raise NoSuchZone(typed[:50])


def shown(zone: str) -> str:
    """Returns the zone's name as people write it, which `read` also accepts."""
    if zone.startswith((f"{_FIXED}+", f"{_FIXED}-")):
        offset = zone.removeprefix(_FIXED)
        return f"UTC{_OPPOSITE_SIGN[offset[0]]}{offset[1:]}"
    return zone.replace("_", " ")


def suggest(typed: str) -> list[str]:
    """Returns the names that contain what was typed, first those with a part that starts so."""
    key = _key(typed)
    names = dict.fromkeys(map(shown, ("UTC", *_zones())))
    matches = (name for name in names if key in _key(name))
    return sorted(matches, key=lambda name: f"/{key}" not in f"/{_key(name)}")


def _key(name: str) -> str:
    return "_".join(name.lower().replace("−", "-").split())


@cache
def _zones() -> list[str]:
    return sorted(zoneinfo.available_timezones() - _NOT_OFFERED)
