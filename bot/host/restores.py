"""Puts a backup in the database's place, and carries over what a restore must not undo."""

import logging
import time
from collections.abc import Callable
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import TypeVar

from bot.host import audit
from bot.host.backups import DAYS_KEPT
from casino import recovery
from db import bans, challenges, copies, deletions, files, limits, roles, swap
from db.errors import DamagedError, StorageError
from db.tx import Tx

Rescued = TypeVar("Rescued")

log = logging.getLogger(__name__)


def restore(path: Path, backup: Path) -> tuple[int, Path | None]:
    """Returns how many open rounds were settled, and where the old database now is."""
    with files.exclusively(path):
        return _restore(path, backup)


def restore_if_asked(path: Path) -> None:
    """Restores `restore-me.db` and renames it, so that it is used once. The caller has the lock."""
    backup, unnamed = copies.file_to_restore(path), path.with_name(copies.RESTORE_ME)
    if unnamed not in (backup, path) and unnamed.exists():
        raise StorageError(
            f"Several bots keep their databases beside {unnamed}, so it could be anyone's. If it "
            f"is to replace {path}, rename it {backup.name}."
        )
    if backup == path or not backup.exists():
        return
    try:
        settled, kept = _restore(path, backup)
    except StorageError as error:
        raise StorageError(f"{error} Delete or replace {backup}, and start again.") from None
    with files.explained(backup):
        swap.make_whole(backup)
        used = backup.rename(copies.new_name(path, "restored", time.time()))
    log.warning("Restored %s, which is now %s. Rounds settled as Stay: %d.", backup, used, settled)
    if kept:
        log.warning("The old database is now %s, and is kept for %d days.", kept, DAYS_KEPT)


def _restore(path: Path, backup: Path) -> tuple[int, Path | None]:
    with files.explained(path):
        copies.remove_unfinished(path)
        _check(backup)
        _require_not_foreign(path)
        if is_current := files.version_of(backup) == len(files.migrations()):
            _audit(backup, backup)  # before any other backup makes way for it
        later = _later(path)
        spare = [file for file in copies.dailies(path)[:-1] if not file.samefile(backup)]
        copies.make_way(path, copies.size_of(backup), spare)
        kept = copies.new_name(path, "replaced", time.time())
        with swap.replacing(path, kept) as new:
            if is_current:
                files.copy(backup, new)
            else:
                files.copy_upgraded(backup, new)
                _audit(new, backup)
            with files.opened(new, writing=True) as tx:
                settled = recovery.after_restore(tx, later)
    return settled, kept if kept.exists() else None


def _check(backup: Path) -> None:
    try:
        if backup.is_dir() or not files.version_of(backup, check="integrity_check"):
            raise StorageError(f"{backup} is missing, empty or a folder, so it is no backup.")
    except DamagedError:
        raise StorageError(f"{backup} is damaged or is no backup. Nothing was changed.") from None
    except files.ForeignError:
        raise StorageError(
            f"{backup} is not a backup of this bot, so nothing was changed. To bring in another "
            "bot's balances, save them as CSV or JSON and use /casino import."
        ) from None


def _require_not_foreign(path: Path) -> None:
    """Refuses to replace another program's database, which would later expire as a copy of ours."""
    try:
        files.version_of(path)
    except files.ForeignError:
        raise
    except StorageError:
        pass  # a damaged or lost database is what a restore is for


def _later(path: Path) -> recovery.Later:
    # Nothing undoes a break or a deletion, so any copy can tell of one that the database has lost.
    sources = [path, deletions.spare_copy(path), *copies.every(path)]
    banned = (_rescue(file, bans.every) for file in (path, *copies.dailies(path)[-1:]))
    return recovery.Later(
        [row for file in sources for row in _rescue(file, limits.breaks) or ()],
        {row for file in sources for row in _rescue(file, deletions.every) or ()},
        next((rows for rows in banned if rows is not None), None),
        _rescue(path, roles.all_grants),
        _rescue(path, challenges.every_row),
    )


def _rescue(path: Path, read: Callable[[Tx], list[Rescued]]) -> list[Rescued] | None:
    """Returns rows of a database, or None if it is damaged, missing or too old a format."""
    with suppress(StorageError), files.as_it_is(path) as tx:
        return read(tx)
    return None


def _audit(file: Path, backup: Path) -> None:
    with files.opened(file) as tx:
        if problems := list(islice(audit.problems(tx), 3)):
            raise StorageError(
                f"{backup} fails its audit, so nothing was changed. {' '.join(problems)}"
            )
