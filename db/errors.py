"""Why the database did not do what was asked. The messages are for the host."""


class BusyError(Exception):
    """There was no room or no time for the work, so it was not started."""

    def __init__(self) -> None:
        super().__init__("Too much work is waiting, or another program holds the database locked.")


class StorageError(Exception):
    """The file or the disk failed."""


class UncertainError(StorageError):
    """The disk failed during a commit, which a restart may or may not find there."""


class DamagedError(StorageError):
    """The file is corrupt, or is not a database."""
