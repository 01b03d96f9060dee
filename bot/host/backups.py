"""Backs up the database, and deletes the copies that have had their day."""

from pathlib import Path

from db import copies, files
from db.errors import StorageError
from db.tx import DAY

DAYS_KEPT = 30
"""The copies that an upgrade or a restore leaves hold deleted players, so they expire."""
_ROOM_FOR_PLAY = 16 * 2**20


def back_up(path: Path, target: Path) -> None:
    if not files.version_of(path):
        raise StorageError(f"There is no database at {path}, so there is nothing to back up.")
    if target.is_dir():
        raise StorageError(f"{target} is a folder. Name a file, such as {target / 'backup.db'}.")
    if target.exists():
        raise StorageError(f"{target} already exists. Choose a new name.")
    files.copy(path, target, lambda copied: files.require_sound(copied, path))


def back_up_daily(path: Path, today: Path, keep: int) -> None:
    """Makes today's backup, and then deletes all but the newest `keep`."""
    with files.explained(today.parent):
        today.parent.mkdir(exist_ok=True)
        copies.remove_unfinished(path)
        copies.make_way(today, _room_needed(path), _prunable(path, today)[:-1])
        back_up(path, today)
        for old in _prunable(path, today)[:-keep]:
            old.unlink()


def make_room(path: Path, today: Path) -> None:
    """Deletes the oldest daily backups, but never the last, until play and a restore have room."""
    with files.explained(today.parent):
        copies.free_up(path, _room_needed(path), _prunable(path, today)[:-1])


def is_short_of_room(path: Path) -> bool:
    return copies.room_beside(path) < _room_needed(path)


def _room_needed(path: Path) -> int:
    return copies.size_of(path) + _ROOM_FOR_PLAY


def _prunable(path: Path, today: Path) -> list[Path]:
    """Lists the daily backups in the order to delete them. One dated in the future goes first."""
    return sorted(copies.dailies(path), key=lambda file: file <= today)


def expired(path: Path, now: float, keep: int) -> list[Path]:
    """Lists the copies that are past their age. Daily ones go by number, unless they are off."""
    counted = copies.dailies(path) if keep else []
    return [file for file in copies.made_before(path, now - DAYS_KEPT * DAY) if file not in counted]


def remove_expired(path: Path, now: float, keep: int) -> None:
    """Deletes the expired copies, but never the newest sound backup."""
    if last := files.newest_sound(copies.every(path)):
        with files.explained(path):
            for file in set(expired(path, now, keep)) - {last}:
                copies.remove(file)
