"""Finds out how much memory the host allows, and how large a `/simulate` fits into it."""

import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

_ROOM_FOR_NUMBA = 512 * 10**6
_ROOM_TO_SIMULATE = 300 * 10**6
"""With less than this, the bot and its other work leave a simulation no room to spare."""


def hands_that_fit(allowed_bytes: int | None) -> int:
    if allowed_bytes is None or allowed_bytes >= _ROOM_FOR_NUMBA:
        return 100_000_000
    return 100_000 if allowed_bytes >= _ROOM_TO_SIMULATE else 0


def allowed(environment: Mapping[str, str], root: Path = Path("/")) -> int | None:
    """Returns the lowest of the panel's, the container's and the machine's limits, in bytes."""
    limits = list(_cgroup_limits(root))
    if (mebibytes := environment.get("SERVER_MEMORY", "")).isdecimal():  # a panel sets this
        limits.append(int(mebibytes) * 2**20)
    with suppress(AttributeError, ValueError):  # Windows has no sysconf
        limits.append(os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"))
    return min((limit for limit in limits if limit > 0), default=None)


def _cgroup_limits(root: Path) -> Iterator[int]:
    """Yields the limits of this process's control groups, and of every group above them."""
    for line in _text_of(root / "proc/self/cgroup").splitlines():
        _, controllers, name = line.split(":", 2)
        group = Path(name.lstrip("/"))
        if not controllers:  # version 2
            top, file = root / "sys/fs/cgroup", "memory.max"
        elif controllers == "memory":
            top, file = root / "sys/fs/cgroup/memory", "memory.limit_in_bytes"
        else:
            continue
        for folder in (group, *group.parents):
            if (limit := _text_of(top / folder / file).strip()).isdecimal():
                yield int(limit)


def _text_of(file: Path) -> str:
    try:
        return file.read_text()
    except OSError:
        return ""
