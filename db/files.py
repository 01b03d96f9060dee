"""Opens, checks, locks, copies and migrates the database file."""

import logging
import os
import shutil
import sqlite3
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir

from filelock import FileLock, Timeout

from db import checks, copies, swap
from db.errors import DamagedError, StorageError, UncertainError
from db.tx import Tx

log = logging.getLogger(__name__)

APPLICATION_ID = 0x424A3231  # "BJ21"
_OLDEST_SQLITE = (3, 37)  # for STRICT tables
_BEFORE_THE_COMMIT = ("SQLITE_FULL", "SQLITE_IOERR_WRITE", "SQLITE_BUSY", "SQLITE_CONSTRAINT")
_LOCK_TIMEOUT_SECONDS = 30
_LEFT_BY_A_REHEARSAL = 16 * 2**20

PRAGMAS = """
    PRAGMA foreign_keys = ON;
    PRAGMA synchronous = FULL;
    PRAGMA fullfsync = ON; -- without it, macOS can lose a commit in a power cut
    PRAGMA secure_delete = ON;
    PRAGMA journal_size_limit = 67108864; -- without it, one large import sizes the WAL for good
"""


class ForeignError(StorageError):
    """The file is another program's database."""


def connect(path: Path, *, writable: bool = True) -> sqlite3.Connection:
    """Opens a connection for a host's tool or a worker, which have no event loop."""
    path = path.resolve()
    unlocked = not writable and _is_out_of_use_on_a_read_only_disk(path)
    options = "mode=rw" if writable else _reading_alone(path) if unlocked else "mode=ro"
    uri = f"{path.as_uri()}?{options}"
    sql = sqlite3.connect(uri, uri=True, timeout=_LOCK_TIMEOUT_SECONDS, isolation_level=None)
    sql.row_factory = sqlite3.Row
    try:
        if unlocked:
            sql.execute("PRAGMA locking_mode = EXCLUSIVE")  # keeps the WAL's index in memory
        sql.executescript(PRAGMAS)
    except BaseException:
        sql.close()
        raise
    return sql


def _is_out_of_use_on_a_read_only_disk(path: Path) -> bool:
    """Says whether SQLite would fail to make the -shm file that it needs to share a WAL."""
    shared = all(Path(f"{path}-{side}").exists() for side in ("wal", "shm"))
    return not (shared or os.access(path.parent, os.W_OK))


def _reading_alone(path: Path) -> str:
    if Path(f"{path}-wal").exists():  # `immutable` would miss the commits in it
        return f"mode=ro&vfs={'win32' if os.name == 'nt' else 'unix'}-none"
    return "mode=ro&immutable=1"


@contextmanager
def transaction(sql: sqlite3.Connection, *, writing: bool) -> Iterator[None]:
    sql.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
    try:
        yield
        with committing():
            sql.commit()
    finally:
        if sql.in_transaction:
            sql.rollback()


@contextmanager
def committing() -> Iterator[None]:
    """Raises `UncertainError` for a commit that failed too late to be sure that nothing is kept."""
    try:
        yield
    except sqlite3.Error as error:
        if code_of(error).startswith(_BEFORE_THE_COMMIT):
            raise
        raise UncertainError(
            f"The database failed as it saved ({error}), so it is not known whether the change "
            "was kept. Check the disk, then look before you repeat it."
        ) from None


def is_damage(error: Exception) -> bool:
    return code_of(error).startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))


def code_of(error: Exception) -> str:
    """Returns SQLite's name for an error, such as `SQLITE_BUSY`."""
    return str(getattr(error, "sqlite_errorname", ""))


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turns a fault of the file into a message that says what to do."""
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        if is_damage(error):
            raise damaged(path, str(error)) from None
        if code_of(error).startswith("SQLITE_BUSY"):
            raise StorageError(f"Another program holds {path} locked. Close it first.") from None
        raise StorageError(
            f"Cannot use {path}: {error}. Check that it is a file, that this user may write to "
            "it and its folder, and that the disk has room."
        ) from None


def damaged(path: Path, cause: str) -> DamagedError:
    return DamagedError(
        f"{path} is damaged or is not a database ({cause}). It was left as it is. "
        "Put a good copy back with `blackjack-bot restore`, or point BLACKJACK_DB elsewhere."
    )


@contextmanager
def exclusively(path: Path) -> Iterator[None]:
    """Holds the lock that a running bot holds. The system frees it however the process ends."""
    with explained(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        lock = FileLock(f"{path.resolve()}.lock", timeout=0, thread_local=False)
        try:
            lock.acquire()
        except Timeout:
            raise StorageError(f"A bot is already running on {path}. Stop it first.") from None
        swap.give_to_owner(path, Path(lock.lock_file))
    try:
        yield
    finally:
        lock.release()


def migrations() -> list[str]:
    scripts = sorted(
        files(__package__).joinpath("migrations").iterdir(), key=lambda file: file.name
    )
    return [file.read_text("utf-8") for file in scripts if file.name.endswith(".sql")]


def version_of(path: Path, *, check: str | None = None) -> int:
    """Returns the schema's version, or 0 if there is none yet. Refuses a file that is not ours."""
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise StorageError(f"SQLite {sqlite3.sqlite_version} is too old. Install 3.37 or later.")
    if not path.exists():
        _require_not_lost(path)
        return 0
    with explained(path), closing(connect(path, writable=False)) as sql:
        version: int = sql.execute("PRAGMA user_version").fetchone()[0]
        ours = sql.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID
        if not ours and sql.execute("SELECT 1 FROM sqlite_schema").fetchone():
            raise ForeignError(
                f"{path} is another program's database. Point BLACKJACK_DB elsewhere."
            )
        if version > len(migrations()):
            raise StorageError(
                f"{path} comes from a newer version of the bot (format {version}; this one reads "
                f"up to {len(migrations())}). Upgrade the bot, or restore an older backup."
            )
        if not version:
            _require_not_lost(path)
        if check and (verdict := sql.execute(f"PRAGMA {check}(1)").fetchone()[0]) != "ok":
            raise damaged(path, verdict.splitlines()[-1])
    return version


def require_sound(copied: Path, original: Path) -> None:
    """Makes the checks that SQLite can make alone. Replaying every round would take too long."""
    try:
        version_of(copied, check="integrity_check")
    except DamagedError:
        raise damaged(original, "it fails SQLite's check") from None
    with as_it_is(copied) as tx:
        if next(checks.balances_off_their_ledger(tx), None):
            raise damaged(original, "a balance differs from its ledger")


def newest_sound(oldest_first: Sequence[Path]) -> Path | None:
    for file in reversed(oldest_first):
        with suppress(StorageError):
            require_sound(file, file)
            return file
    return None


def advice_to_restore(path: Path) -> str | None:
    """Says how to put the newest sound copy back, if there is one."""
    if sound := newest_sound(copies.every(path)):
        return (
            f"The newest sound one is {sound}. Run `blackjack-bot restore {sound}`, or with no "
            f"shell, copy it to {copies.file_to_restore(path)} and start again."
        )
    return None


def _require_not_lost(path: Path) -> None:
    """Refuses to begin an empty casino where one has been, since its copies would then expire."""
    if places := " and ".join(copies.patterns(path)):
        raise StorageError(
            f"{path} is {'empty' if path.exists() else 'missing'}, though it has backups. "
            f"{advice_to_restore(path) or 'None is sound.'} To begin anew, move {places} away."
        )


def check_usable(path: Path) -> None:
    """Refuses a file that the bot could not run on. One that has never existed is fine."""
    version_of(path, check="quick_check")
    for place in (path, next(folder for folder in path.resolve().parents if folder.exists())):
        if place.exists() and not os.access(place, os.W_OK):
            raise StorageError(f"Cannot write to {place}. Give this user the right to.")


def migrate(path: Path) -> None:
    """Creates the database or brings it up to date. The caller holds `exclusively`."""
    with explained(path):
        copies.remove_unfinished(path)
        if not (version := version_of(path)):
            path.touch(mode=0o600)  # it holds the seeds
            run_migrations(path)
        elif version < len(migrations()):
            _upgrade(path, version)
        with closing(connect(path)) as sql:
            sql.execute("PRAGMA journal_mode = WAL")


def _upgrade(path: Path, version: int) -> None:
    """Upgrades a copy and swaps it in, so that the old file itself becomes the backup."""
    version_of(path, check="integrity_check")  # since it may take the last backup's place
    swap.make_whole(path)
    copies.make_way(path, copies.size_of(path), copies.dailies(path))
    kept = copies.new_name(path, f"format-{version}", time.time())
    with swap.replacing(path, kept) as new:
        copy_upgraded(path, new)
    log.info("Upgraded the database. The old one is now %s.", kept)


def copy_upgraded(path: Path, target: Path) -> None:
    """Copies only the rows, since an older format's unused space may hold stray names."""
    with explained(target), closing(connect(path, writable=False)) as source:
        target.touch(mode=0o600)
        source.execute("VACUUM INTO ?", (str(target.resolve()),))
    run_migrations(target, journal="OFF")


def run_migrations(path: Path, journal: str = "WAL") -> None:
    """Runs all that the file lacks in one transaction. A throwaway copy needs no journal."""
    steps = migrations()
    script = ";\n".join(steps[version_of(path) :])
    with explained(path), closing(connect(path)) as sql:
        sql.executescript(
            f"PRAGMA journal_mode = {journal}; BEGIN IMMEDIATE; {script}; "
            f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {len(steps)}; COMMIT"
        )


@contextmanager
def connected(path: Path, *, writing: bool) -> Iterator[sqlite3.Connection]:
    """Connects a command or a worker to the database, whether or not a bot is running."""
    if writing and version_of(path) < len(migrations()):
        with exclusively(path):
            migrate(path)
    with explained(path), closing(connect(path, writable=writing)) as sql:
        yield sql


@contextmanager
def opened(path: Path, *, writing: bool = False) -> Iterator[Tx]:
    """Opens a transaction. Reading never upgrades the file, which may be on a read-only disk."""
    if writing or version_of(path) == len(migrations()):
        with connected(path, writing=writing) as sql, transaction(sql, writing=writing):
            yield Tx(sql, time.time())
    elif path.exists():
        with rehearsal(path) as tx:
            yield tx
    else:
        raise StorageError(f"There is no database at {path}.")


@contextmanager
def as_it_is(path: Path) -> Iterator[Tx]:
    """Opens a file of any format for reading, without migrating it."""
    with explained(path), closing(connect(path, writable=False)) as sql:
        yield Tx(sql, time.time())


@contextmanager
def rehearsal(path: Path) -> Iterator[Tx]:
    """Opens a transaction on a throwaway copy, which neither changes nor locks the database."""
    with TemporaryDirectory(prefix="rehearsal-", dir=_roomiest_folder(path)) as folder:
        scratch = Path(folder) / "rehearsal.db"
        if version_of(path):
            copy_upgraded(path, scratch)
        with opened(scratch, writing=True) as tx:
            yield tx


def _roomiest_folder(path: Path) -> Path:
    """Picks /tmp or the database's own folder, since a panel's /tmp has only 100 MB."""
    folders = [folder for folder in (Path(gettempdir()), path.parent) if os.access(folder, os.W_OK)]
    roomiest = max(folders, key=lambda folder: shutil.disk_usage(folder).free)
    if shutil.disk_usage(roomiest).free < copies.size_of(path) + _LEFT_BY_A_REHEARSAL:
        raise StorageError(f"There is no room for a temporary copy of {path}. Set TMPDIR.")
    return roomiest


def copy(path: Path, target: Path, check: Callable[[Path], object] = lambda copied: None) -> None:
    """Makes a consistent copy, even during play. It appears whole and checked, or not at all."""
    partial = target.with_name(f"{target.name}.partial")
    with explained(target):
        target.parent.mkdir(parents=True, exist_ok=True)
        partial.unlink(missing_ok=True)
        partial.touch(mode=0o600)
        try:
            with closing(connect(path, writable=False)) as source, closing(connect(partial)) as new:
                source.backup(new)
                new.execute("PRAGMA journal_mode = DELETE")  # one file, which can be moved alone
            check(partial)
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
