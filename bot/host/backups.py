"""Backing up and restoring the database."""

import re
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path
from typing import TypeVar

from bot.host import audit
from casino.admin import recovery
from db import bans, challenges, checks, files, limits, roles
from db.errors import DamagedError, StorageError
from db.tx import Tx

Found = TypeVar("Found")

_SIDE_FILES = ("", "-wal", "-shm")


def back_up(path: Path, target: Path) -> None:
    if not files.version_of(path):
        raise StorageError(f"{path} is empty, so there is nothing to back up.")
    if target.is_dir():
        raise StorageError(f"{target} is a folder. Name a file, such as {target / 'backup.db'}.")
    if target.exists():
        raise StorageError(f"{target} already exists. Choose a new name.")
    files.copy(path, target, lambda copied: require_sound(copied, path))


def require_sound(copied: Path, original: Path) -> None:
    """The checks that SQLite can make alone. Replaying every round would take too long."""
    try:
        files.version_of(copied, check="integrity_check")
    except DamagedError:
        raise files.damaged(original, "it fails SQLite's check") from None
    with files.as_it_is(copied) as tx:
        if next(checks.balances_off_their_ledger(tx), None):
            raise files.damaged(original, "a balance differs from its ledger")


def daily(path: Path, now: float) -> Path:
    day = datetime.fromtimestamp(now, UTC)
    return files.backup_folder(path) / f"{path.stem}-daily-{day:%Y-%m-%d}.db"


def dailies(path: Path) -> list[Path]:
    """Oldest first."""
    return _named(path, r"daily-[\d-]{10}\.db")


def _named(path: Path, pattern: str) -> list[Path]:
    ours = re.compile(f"{re.escape(path.stem)}-{pattern}")
    return sorted(file for file in files.backup_folder(path).glob("*") if ours.fullmatch(file.name))


def back_up_daily(path: Path, today: Path, keep: int) -> None:
    """Then keep only the newest. One from the future, made under a wrong clock, goes first."""
    back_up(path, today)
    with files.explained(today.parent):
        for old in sorted(dailies(path), key=lambda file: file <= today)[:-keep]:
            old.unlink()


def remove_unfinished(path: Path) -> None:
    """What a crash left of the bot's own backups."""
    with files.explained(files.backup_folder(path)):
        for file in _named(path, r"(daily|format)-[\d-]+\.db\.partial(-\w+)?"):
            file.unlink()


def restore(path: Path, backup: Path) -> tuple[int, Path | None]:
    """How many open rounds were settled, and where the old database now is."""
    with files.exclusively(path):
        _check(backup)
        ready = path.with_name(f"{path.name}.restoring")
        try:
            settled = _prepare(backup, ready, path)
            with files.explained(path):
                kept = _set_aside(path)
                ready.replace(path)
        finally:
            _remove(ready)
    return settled, kept


def _rescue(path: Path, read: Callable[[Tx], list[Found]]) -> list[Found] | None:
    """If they can still be read. The file may be damaged, missing or of an older format."""
    with suppress(StorageError), files.as_it_is(path) as tx:
        return read(tx)
    return None


def _check(backup: Path) -> None:
    try:
        if backup.is_dir() or not files.version_of(backup, check="integrity_check"):
            raise StorageError(f"{backup} is empty or a folder, so it is no backup.")
    except DamagedError:
        raise StorageError(f"{backup} is damaged or is no backup. Nothing was changed.") from None


def _prepare(backup: Path, ready: Path, old: Path) -> int:
    _remove(ready)
    files.copy(backup, ready)
    files.migrate(ready, back_up=False)
    with files.opened(ready, writing=True) as tx:
        if found := list(islice(audit.problems(tx), 3)):
            raise StorageError(
                f"{backup} fails its audit, so nothing was changed. {' '.join(found)}"
            )
        later = recovery.Later(
            _rescue(old, limits.breaks),
            _rescue(old, bans.every),
            _rescue(old, roles.all_grants),
            _rescue(old, challenges.every_row),
        )
        return recovery.after_restore(tx, later)


def _set_aside(path: Path) -> Path | None:
    """Moved, not copied, since it may be too damaged to read."""
    kept, tries = None, 0
    while kept is None or kept.exists():
        kept = path.with_name(f"{path.stem}-replaced-{files.stamp(time.time() + tries)}.db")
        tries += 1
    for suffix in _SIDE_FILES:
        if (side := Path(f"{path}{suffix}")).exists():
            side.rename(f"{kept}{suffix}")
    return kept if kept.exists() else None


def _remove(path: Path) -> None:
    for suffix in _SIDE_FILES:
        Path(f"{path}{suffix}").unlink(missing_ok=True)
