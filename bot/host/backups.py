"""Backing up and restoring the database."""

import re
import time
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path

from bot.host import audit
from casino.admin import recovery
from db import files, limits
from db.errors import DamagedError, StorageError

_SIDE_FILES = ("", "-wal", "-shm")


def back_up(path: Path, target: Path) -> None:
    files.version_of(path)
    if target.is_dir():
        raise StorageError(f"{target} is a folder. Name a file, such as {target / 'backup.db'}.")
    if target.exists():
        raise StorageError(f"{target} already exists. Choose a new name.")
    files.copy(path, target)


def back_up_daily(path: Path, now: float, keep: int) -> Path | None:
    """Make today's backup unless there is one, and keep only the newest `keep`."""
    folder = files.backup_folder(path)
    target = folder / f"{path.stem}-daily-{datetime.fromtimestamp(now, UTC):%Y-%m-%d}.db"
    if not keep or target.exists():
        return None
    files.copy(path, target)
    ours = re.compile(rf"{re.escape(path.stem)}-daily-[\d-]{{10}}\.db")
    with files.explained(folder):
        for old in sorted(file for file in folder.iterdir() if ours.fullmatch(file.name))[:-keep]:
            old.unlink()
    return target


def restore(path: Path, backup: Path) -> tuple[int, Path | None]:
    """How many open rounds were settled, and where the old database now is."""
    with files.exclusively(path):
        _check(backup)
        ready = path.with_name(f"{path.name}.restoring")
        try:
            settled = _prepare(backup, ready, files.rescue(path, limits.breaks))
            with files.explained(path):
                kept = _set_aside(path)
                ready.replace(path)
        finally:
            _remove(ready)
    return settled, kept


def _check(backup: Path) -> None:
    try:
        if backup.is_dir() or not files.version_of(backup, check="integrity_check"):
            raise StorageError(f"{backup} is empty or a folder, so it is no backup.")
    except DamagedError:
        raise StorageError(f"{backup} is damaged or is no backup. Nothing was changed.") from None


def _prepare(backup: Path, ready: Path, breaks: list[tuple[int, float]]) -> int:
    _remove(ready)
    files.copy(backup, ready)
    files.migrate(ready, back_up=False)
    with files.opened(ready, writing=True) as tx:
        if found := list(islice(audit.problems(tx), 3)):
            raise StorageError(
                f"{backup} fails its audit, so nothing was changed. {' '.join(found)}"
            )
        return recovery.after_restore(tx, breaks)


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
