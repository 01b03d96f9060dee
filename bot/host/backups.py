"""Backs up the database, and deletes the copies that have had their day."""

import shutil
from pathlib import Path

from db import copies, files
from db.errors import StorageError
from db.tx import DAY

DAYS_KEPT = 30
"""The copies that an upgrade or a restore leaves hold deleted players, so they expire."""
ROOM_FOR_PLAY = 100 * 2**20
"""This is enough for the largest WAL and for about 50,000 hands."""
_ROOM_TO_COPY = 16 * 2**20
"""A backup may leave as little as this, where the only other choice is to make none."""
_WORTH_FREEING = 0.05
"""Old backups are deleted for play only if that adds this share to the free room."""


def back_up(path: Path, target: Path) -> None:
    if not files.version_of(path):
        raise StorageError(f"{path} is empty, so there is nothing to back up.")
    if target.is_dir():
        raise StorageError(f"{target} is a folder. Name a file, such as {target / 'backup.db'}.")
    if target.exists():
        raise StorageError(f"{target} already exists. Choose a new name.")
    files.copy(path, target, lambda copied: files.require_sound(copied, path))


def back_up_daily(path: Path, today: Path, keep: int) -> None:
    """Makes today's backup, and then deletes all but the newest `keep`."""
    size = copies.size_of(path)
    if _free(path) + sum(map(copies.size_of, _prunable(path, today)[:-1])) < size + _ROOM_TO_COPY:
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
        would_help = sum(map(copies.size_of, spare)) >= _free(path) * _WORTH_FREEING
        for old in spare:
            if _free(path) < needed + (ROOM_FOR_PLAY if would_help else _ROOM_TO_COPY):
                old.unlink()


def is_short_of_room(path: Path, needed: int = 0) -> bool:
    return _free(path) < needed + ROOM_FOR_PLAY


def _free(path: Path) -> int:
    folder = copies.folder(path)
    return shutil.disk_usage(folder if folder.exists() else path.parent).free


def _prunable(path: Path, today: Path) -> list[Path]:
    """Lists the daily backups in the order to delete them. One dated in the future goes first."""
    return sorted(copies.dailies(path), key=lambda file: file <= today)


def expired(path: Path, now: float, keep: int) -> list[Path]:
    """Lists the copies that are past their age. Daily ones go by number, unless they are off."""
    counted = copies.dailies(path) if keep else []
    return [file for file in copies.made_before(path, now - DAYS_KEPT * DAY) if file not in counted]


def remove_expired(path: Path, now: float, keep: int) -> None:
    """Deletes the expired copies, but never the newest sound backup."""
    last = files.newest_sound(copies.made_before(path, now))
    with files.explained(path):
        for file in expired(path, now, keep):
            if last and file != last:
                copies.remove(file)
