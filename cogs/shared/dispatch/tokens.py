"""Stops the use of interaction tokens that have died, since Discord bans a bot that keeps on."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

import discord

_DEAD_STATUSES = (401, 404)
"""Other refusals, such as a locked thread's, are about the channel and may pass."""


class DeadTokenError(Exception):
    """A request was not sent, because Discord has already refused its token for good."""


class TokenGuard:
    """Guards one sender's use of a token, and tells later senders if the token dies.

    It does not heed what other senders find. A timeout's edit that overtakes a click's first
    answer is refused as if the token were dead, and that answer must still go.
    """

    def __init__(self, token: str, dead_tokens: deque[str]) -> None:
        self._token, self._dead_tokens = token, dead_tokens
        self._is_dead = False

    @contextmanager
    def in_use(self) -> Iterator[None]:
        """Refuses to use a dead token, and notes one that dies within the block."""
        if self._is_dead:
            raise DeadTokenError
        try:
            yield
        except discord.HTTPException as error:
            if error.status in _DEAD_STATUSES:
                self._is_dead = True
                self._dead_tokens.append(self._token)
            raise
