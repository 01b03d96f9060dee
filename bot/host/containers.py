"""Notices the two ways in which a container loses or refuses a database."""

import os
from pathlib import Path


def is_container() -> bool:
    has_mark = Path("/.dockerenv").exists() or Path("/run/.containerenv").exists()
    return has_mark or os.environ.get("container") == "oci"  # noqa: SIM112 (the Dockerfile sets it)


def would_lose(db: Path) -> str | None:
    """Returns a warning if the database is in the container's own files, and not on a volume."""
    folders = db.resolve().parents[:-1]
    if not is_container() or any(map(os.path.ismount, folders)):
        return None
    return (
        f"{db.resolve()} is not on a volume, so every balance will be lost when this container is "
        f"replaced. Mount a volume at {db.resolve().parent}."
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
