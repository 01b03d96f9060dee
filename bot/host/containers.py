"""Notices the two ways in which a container loses or refuses a database."""

import os
from pathlib import Path

from bot.config import Config
from db.errors import StorageError

_MOUNTS = Path("/proc/self/mountinfo")


def is_container() -> bool:
    has_mark = Path("/.dockerenv").exists() or Path("/run/.containerenv").exists()
    return has_mark or os.environ.get("container") == "oci"  # noqa: SIM112 (the Dockerfile sets it)


def check_volume(config: Config) -> None:
    """Refuses to have a database made where it would go with the container."""
    db = config.db
    if config.require_volume and not (db.exists() or _is_on_a_volume(db)):
        raise StorageError(
            f"The bot makes no database, because {db.resolve().parent} is not on a volume and each "
            "deploy would lose every balance. Mount a volume there, as with `docker run -v "
            f"blackjack:{db.resolve().parent}`. For a throwaway casino, set "
            "BLACKJACK_REQUIRE_VOLUME=0."
        )


def _is_on_a_volume(db: Path) -> bool:
    """Reads Linux's list, since `os.path.ismount` misses a volume on the container's own disk."""
    lines = _MOUNTS.read_bytes().splitlines() if _MOUNTS.exists() else []
    mounted = {Path(os.fsdecode(line.split()[4]).replace(r"\040", " ")) for line in lines}
    return not mounted.isdisjoint([db.resolve(), *db.resolve().parents[:-1]])


def would_lose(db: Path) -> str | None:
    """Returns a warning if the database is in the container's own files, and not on a volume."""
    if not is_container() or _is_on_a_volume(db):
        return None
    return (
        f"{db.resolve()} is not on a volume, so every balance will be lost when this container is "
        f"replaced. Mount a volume at {db.resolve().parent}. If that would hide the bot's code, "
        "move the database to a volume elsewhere, and point BLACKJACK_DB at it."
    )


def cannot_write(db: Path) -> str | None:
    """Returns advice if the database's volume belongs to another user, as Railway's do."""
    folder = db.resolve().parent
    if not (is_container() and folder.exists()) or os.access(folder, os.W_OK):
        return None
    return (
        f"The volume at {folder} belongs to user {folder.stat().st_uid}, and the bot is user "
        f"{os.getuid()}. On Railway, set the variable RAILWAY_RUN_UID=0. With Docker, run once: "
        f"docker run --rm --user 0 -v VOLUME:{folder} IMAGE chown -R {os.getuid()} {folder}"
    )
