"""Backs up and restores the database."""

import logging
import re
import shutil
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

Rescued = TypeVar("Rescued")

log = logging.getLogger(__name__)

ROOM_FOR_PLAY = 100 * 2**20
"""This is enough for the largest WAL and for about 50,000 hands."""
_ROOM_TO_COPY = 16 * 2**20
"""A backup may leave as little as this, where the only other choice is to make none."""
_WORTH_FREEING = 0.05
"""Old backups are deleted for play only if that adds this share to the free room."""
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
    """Makes the checks that SQLite can make alone. Replaying every round would take too long."""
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
    """Lists the daily backups, oldest first."""
    return _named(path, r"daily-[\d-]{10}\.db")


def _named(path: Path, pattern: str) -> list[Path]:
    ours = re.compile(f"{re.escape(path.stem)}-{pattern}")
    return sorted(file for file in files.backup_folder(path).glob("*") if ours.fullmatch(file.name))


def back_up_daily(path: Path, today: Path, keep: int) -> None:
    """Makes today's backup, and then deletes all but the newest `keep`."""
    size = files.size_of(path)
    if _free(path) + sum(map(files.size_of, _prunable(path, today)[:-1])) < size + _ROOM_TO_COPY:
        raise StorageError(f"The disk has no room for a copy of {path}. Free some.")
    make_room(path, today, size)
    back_up(path, today)
    with files.explained(today.parent):
        for old in _prunable(path, today)[:-keep]:
            old.unlink()


def make_room(path: Path, today: Path, needed: int = 0) -> None:
    """Deletes the oldest daily backups, but never the last, until play has room to spare."""
    with files.explained(today.parent):
        spare = _prunable(path, today)[:-1]
        would_help = sum(map(files.size_of, spare)) >= _free(path) * _WORTH_FREEING
        for old in spare:
            if _free(path) < needed + (ROOM_FOR_PLAY if would_help else _ROOM_TO_COPY):
                old.unlink()


def is_short_of_room(path: Path, needed: int = 0) -> bool:
    return _free(path) < needed + ROOM_FOR_PLAY


def _free(path: Path) -> int:
    folder = files.backup_folder(path)
    return shutil.disk_usage(folder if folder.exists() else path.parent).free


def _prunable(path: Path, today: Path) -> list[Path]:
    """Lists the daily backups in the order to delete them. One dated in the future goes first."""
    return sorted(dailies(path), key=lambda file: file <= today)


def remove_unfinished(path: Path) -> None:
    """Deletes what a crash left of the bot's own backups."""
    with files.explained(files.backup_folder(path)):
        for file in _named(path, r"(daily|format)-[\d-]+\.db\.partial(-\w+)?"):
            file.unlink()


def restore(path: Path, backup: Path) -> tuple[int, Path | None]:
    """Returns how many open rounds were settled, and where the old database now is."""
    with files.exclusively(path):
        return _restore(path, backup)


def file_to_restore(path: Path) -> Path:
    """Returns the file that a host with no shell puts beside the database to have it restored."""
    return path.with_name("restore-me.db")


def restore_if_asked(path: Path) -> None:
    """Restores that file, and renames it so that this happens once. The caller holds the lock."""
    if (backup := file_to_restore(path)) == path or not backup.exists():
        return
    try:
        settled, kept = _restore(path, backup)
    except StorageError as error:
        raise StorageError(f"{error} Delete or replace {backup}, and start again.") from None
    with files.explained(backup):
        used = _set_aside(backup, f"{path.stem}-restored")
    log.warning("Restored %s, which is now %s. Rounds settled as Stay: %d.", backup, used, settled)
    if kept:
        log.warning("The old database is now %s.", kept)


def _restore(path: Path, backup: Path) -> tuple[int, Path | None]:
    _check(backup)
    ready = path.with_name(f"{path.name}.restoring")
    try:
        settled = _prepare(backup, ready, path)
        with files.explained(path):
            kept = _set_aside(path, f"{path.stem}-replaced")
            ready.replace(path)
    finally:
        _remove(ready)
    return settled, kept


def _rescue(path: Path, read: Callable[[Tx], list[Rescued]]) -> list[Rescued] | None:
    """Returns rows of the old database, or None if it is damaged, missing or too old a format."""
    with suppress(StorageError), files.as_it_is(path) as tx:
        return read(tx)
    return None


def _check(backup: Path) -> None:
    try:
        if backup.is_dir() or not files.version_of(backup, check="integrity_check"):
            raise StorageError(f"{backup} is empty or a folder, so it is no backup.")
    except DamagedError:
        raise StorageError(f"{backup} is damaged or is no backup. Nothing was changed.") from None
    except files.ForeignError:
        raise StorageError(
            f"{backup} is not a backup of this bot, so nothing was changed. To bring in another "
            "bot's balances, save them as CSV or JSON and use /casino import."
        ) from None


def _prepare(backup: Path, ready: Path, old: Path) -> int:
    _remove(ready)
    files.copy(backup, ready)
    files.migrate(ready, back_up=False)
    with files.opened(ready, writing=True) as tx:
        if problems := list(islice(audit.problems(tx), 3)):
            raise StorageError(
                f"{backup} fails its audit, so nothing was changed. {' '.join(problems)}"
            )
        later = recovery.Later(
            _rescue(old, limits.breaks),
            _rescue(old, bans.every),
            _rescue(old, roles.all_grants),
            _rescue(old, challenges.every_row),
        )
        return recovery.after_restore(tx, later)


def _set_aside(path: Path, name: str) -> Path | None:
    """Renames a database and returns its new path. It may be too damaged to copy."""
    kept, tries = None, 0
    while kept is None or kept.exists():
        kept = path.with_name(f"{name}-{files.stamp(time.time() + tries)}.db")
        tries += 1
    for suffix in _SIDE_FILES:
        if (side := Path(f"{path}{suffix}")).exists():
            side.rename(f"{kept}{suffix}")
    _tidy_beside(kept)
    return kept if kept.exists() else None


def _tidy_beside(path: Path) -> None:
    """Deletes the side files that reading leaves. A WAL that holds commits is part of the data."""
    Path(f"{path}-shm").unlink(missing_ok=True)
    if (wal := Path(f"{path}-wal")).exists() and not wal.stat().st_size:
        wal.unlink()


def _remove(path: Path) -> None:
    for suffix in _SIDE_FILES:
        Path(f"{path}{suffix}").unlink(missing_ok=True)
