"""Puts a new file in the database's place in one step, and keeps the old one whole."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from db import copies


@contextmanager
def replacing(path: Path, kept: Path) -> Iterator[Path]:
    """Yields the name under which to build the new file. If all goes well, `kept` is the old one.

    A kill at any moment leaves either the old database or the new one, with all of its commits.
    """
    real = path.resolve()  # a link to the database has to stay one
    try:
        yield (new := copies.successor(path))
        make_whole(new)
        make_whole(real)
        if real.exists():
            with suppress(OSError):
                shutil.copymode(real, new)
            give_to_owner(real, new)
            _link(real, kept)
        _move_wal(real, kept)
        new.replace(real)
    finally:
        copies.remove_unfinished(path)


def make_whole(path: Path) -> None:
    """Folds the WAL's commits into the file. SQLite refuses while another program has it open."""
    if not path.exists():
        return
    try:
        with closing(sqlite3.connect(path)) as sql:
            sql.execute("PRAGMA journal_mode = DELETE")
    except sqlite3.OperationalError:
        raise  # the file is locked, or the disk has failed
    except sqlite3.DatabaseError:
        pass  # a damaged file is kept as it is


def give_to_owner(path: Path, made: Path) -> None:
    """Gives the database's owner what a tool made beside it, in case the tool was run as root."""
    if hasattr(os, "chown"):
        with suppress(OSError):
            os.chown(made, path.stat().st_uid, path.stat().st_gid, follow_symlinks=False)


def _link(path: Path, kept: Path) -> None:
    """Gives the file a second name, which takes no room, or copies it where a disk cannot."""
    if not kept.parent.exists():
        kept.parent.mkdir()
        give_to_owner(path, kept.parent)
    try:
        kept.hardlink_to(path)
    except OSError:
        partial = Path(shutil.copy(path, f"{kept}.partial"))
        with partial.open("r+b") as file:
            os.fsync(file.fileno())
        give_to_owner(path, partial)
        partial.replace(kept)


def _move_wal(path: Path, kept: Path) -> None:
    """Moves the WAL of a missing or unreadable file, since SQLite would apply it to the new one."""
    Path(f"{path}-shm").unlink(missing_ok=True)
    for side in ("-wal", "-journal"):
        with suppress(FileNotFoundError):
            shutil.move(f"{path}{side}", f"{kept}{side}")
