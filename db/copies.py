"""Names and finds the copies that the bot makes of its database, and clears them away."""

import re
import shutil
import time
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path

from db.errors import StorageError
from db.tx import DAY

RESTORE_ME = "restore-me.db"
_NAME = r"-(daily|format-\d+|replaced|restored)-(?P<time>\d{4}-\d\d-\d\d(-\d{6})?)\.db"
_GROWTH = 1.25
"""An upgrade or a restore adds rows and indexes to the copy that it works on."""


def folder(path: Path) -> Path:
    return path.parent / "backups"


def daily(path: Path, now: float) -> Path:
    return folder(path) / f"{path.stem}-daily-{datetime.fromtimestamp(now, UTC):%Y-%m-%d}.db"


def new_name(path: Path, kind: str, now: float) -> Path:
    """Returns an unused name for a copy of the kind `format-N`, `replaced` or `restored`."""
    place = folder(path) if kind.startswith("format") else path.parent
    name = place / f"{path.stem}-{kind}-{_stamp(now)}.db"
    return new_name(path, kind, now + 1) if name.exists() else name


def successor(path: Path) -> Path:
    """Returns the name under which an upgrade or a restore builds the next database."""
    return Path(f"{path.resolve()}.next")


def file_to_restore(path: Path) -> Path:
    """Returns the file that a host with no shell puts beside the database to have it restored."""
    return path.with_name(f"restore-{path.stem}.db" if _shares_its_folder(path) else RESTORE_ME)


def _shares_its_folder(path: Path) -> bool:
    names = {match[1] for _, match in _matching(path, r"(.+)-daily-[\d-]{10}\.db")} - {path.stem}
    return any(path.with_stem(name).exists() for name in names)


def every(path: Path) -> list[Path]:
    """Lists the copies that the bot has named, oldest first. A host's own are never among them."""
    times = _times(path)
    return sorted(times, key=lambda file: _when(file, times[file]))


def _when(file: Path, named_time: str) -> tuple[str, bool]:
    """A daily backup's name has only its day, so its hour is the file's, if that is on that day.

    Within one second the daily one is the later, since a start upgrades and then backs up.
    """
    written = _stamp(file.stat().st_mtime)
    return written if written.startswith(named_time) else named_time, len(named_time) < len(written)


def dailies(path: Path) -> list[Path]:
    return [file for file in every(path) if file.name.startswith(f"{path.stem}-daily-")]


def patterns(path: Path) -> list[str]:
    """Names the copies in few words, such as `backups/blackjack-daily-*.db`."""
    return sorted({str(file).replace(f"{made}.db", "*.db") for file, made in _times(path).items()})


def made_before(path: Path, moment: float) -> list[Path]:
    return [file for file, made in _times(path).items() if made < _stamp(moment)]


def _times(path: Path) -> dict[Path, str]:
    named = _matching(path, re.escape(path.stem) + _NAME)
    return {file: match["time"] for file, match in named}


def _matching(path: Path, pattern: str) -> list[tuple[Path, re.Match[str]]]:
    found = (*path.parent.glob("*"), *folder(path).glob("*"))
    return [(file, match) for file in found if (match := re.fullmatch(pattern, file.name))]


def _stamp(now: float) -> str:
    return f"{datetime.fromtimestamp(now, UTC):%Y-%m-%d-%H%M%S}"


def size_of(path: Path) -> int:
    """Returns the bytes of a database and its WAL, which is the most that a copy takes."""
    return sum(file.stat().st_size for file in (path, Path(f"{path}-wal")) if file.exists())


def room_beside(path: Path) -> int:
    return shutil.disk_usage(path.resolve().parent).free


def make_way(path: Path, size: int, spare: Sequence[Path]) -> None:
    """Makes room for a copy beside this file, or refuses and deletes nothing."""
    if (short := size - room_beside(path) - sum(map(size_of, _on_disk_of(path, spare)))) > 0:
        raise StorageError(
            f"There is no room beside {path} for the copy that this needs, so nothing was "
            f"changed. Free at least {short // 2**20 + 1:,} MiB."
        )
    free_up(path, size, spare)


def free_up(path: Path, size: int, spare: Sequence[Path]) -> None:
    """Deletes as few of `spare` as will leave room for a copy of this size."""
    for file in _on_disk_of(path, spare):
        if room_beside(path) < size * _GROWTH:
            remove(file)


def _on_disk_of(path: Path, others: Sequence[Path]) -> list[Path]:
    return [file for file in others if file.stat().st_dev == path.resolve().parent.stat().st_dev]


def remove_unfinished(path: Path) -> None:
    """Deletes what a kill left of the bot's own copies. The caller holds the database's lock."""
    remove(successor(path))
    remove(Path(f"{successor(path)}.partial"))
    for file, _ in _matching(path, re.escape(path.stem) + _NAME + r"\.partial(-\w+)?"):
        file.unlink()
    for file in every(path):
        if path.exists() and file.samefile(path) and file.resolve() != path.resolve():
            file.unlink()  # a second name of the database, from a swap that did not happen
    for rehearsed in {file.parent for file in path.parent.glob("rehearsal-*/rehearsal.db*")}:
        if rehearsed.stat().st_mtime < time.time() - DAY:  # a rehearsal takes no lock
            shutil.rmtree(rehearsed, ignore_errors=True)


def remove(path: Path) -> None:
    for side in ("-wal", "-shm", "-journal", ""):
        Path(f"{path}{side}").unlink(missing_ok=True)
