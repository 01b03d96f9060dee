"""Keeps the files that may hold the token from the machine's other users."""

import logging
import os
import stat
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

log = logging.getLogger(__name__)

_OTHERS = stat.S_IRWXG | stat.S_IRWXO


def exposed(folder: Path) -> Iterator[Path]:
    """Yields the files that are open to others. Another owner may share one with our group."""
    if os.name != "posix":
        return
    for file in (folder / ".env", folder / ".env.txt"):
        if file.is_file() and file.stat().st_mode & (_OTHERS if _is_ours(file) else stat.S_IRWXO):
            yield file


def make_private(folder: Path) -> None:
    """Leaves another user's file as it is, since closing that could lock out its real reader."""
    for file in exposed(folder):
        with suppress(OSError):  # the disk may be read-only
            if _is_ours(file):
                file.chmod(stat.S_IMODE(file.stat().st_mode) & ~_OTHERS)
                log.info("Made %s private, since it may hold the token.", file)
    for file in exposed(folder):
        log.warning("%s", advice(file))


def advice(file: Path) -> str:
    return f"Other users can read {file}. Give it to the bot's user, and run: chmod 600 {file}"


def _is_ours(file: Path) -> bool:
    return file.stat().st_uid == os.geteuid()
