"""Why a use case did nothing. Each one rolls its transaction back."""

from blackjack.errors import BlackjackError


class RefusedError(BlackjackError):
    """The casino's rules or the state of the game forbid it."""


class BusyError(BlackjackError):
    def __init__(self) -> None:
        super().__init__("The casino is busy, so nothing was changed. Try again in a moment.")


class StorageError(Exception):
    """The file or the disk failed. The message is for the host."""


class DamagedError(StorageError):
    """The file is corrupt, or is not a database."""
