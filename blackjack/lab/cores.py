"""How many threads the lab may use."""

import os


def usable_workers(wanted: int | None) -> int:
    """Returns at most one worker for each core, since more would only take memory."""
    cores = (
        len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    )
    return min(wanted or cores, cores)
