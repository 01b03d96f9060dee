"""Brings Discord into line with the database, in the same way for roles, standings and posts.

The database says what is owed, so a job may be lost in a crash or run twice. Each server's jobs
run one after another, and servers take turns. A job that fails waits longer each time, holds up
no other, and is never given up: it ends by returning, when it is done or its target is gone.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Hashable, Iterable
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

import discord

from casino.entry import CasinoClosed
from casino.play.rounds import Settled
from cogs.shared.cog import CasinoCog
from cogs.shared.dispatch.delivery import UNDELIVERED, cause
from cogs.shared.loops import every
from cogs.shared.services import Services
from db.boards import ScoresChanged
from db.errors import BusyError, StorageError
from db.tx import Tx

log = logging.getLogger(__name__)

Subject = TypeVar("Subject", bound=Hashable)

_FIRST_WAIT_SECONDS, _LONGEST_WAIT_SECONDS = 5, 3600
_MOST_REFUSALS, _REFUSALS_COUNT_FOR_SECONDS = 1000, 600
"""Retries pause at this rate of refusals, since Discord bans an address at ten times that."""
_REFUSALS = (401, 403, 429)
_SERVERS_AT_ONCE = 8
_TURN_SECONDS = 1
"""A job that takes longer goes on, but no longer keeps another server waiting."""


class NotYetError(Exception):
    """A job cannot be done for now, for a reason that it has already recorded.

    If that reason is Discord's refusal, raise this from it, so that the refusal is counted.
    """


class _Job(NamedTuple):
    guild_id: int
    work: Callable[..., Awaitable[None]]
    subject: Hashable


@dataclass(slots=True)
class _Backoff:
    seconds: float
    until: float


class Backlog:
    def __init__(self, services: Services) -> None:
        self._services, self._timer = services, asyncio.get_running_loop().time
        self._turns = asyncio.Semaphore(_SERVERS_AT_ONCE)
        self._ready: dict[int, dict[_Job, None]] = {}
        """Each server that is being served has its jobs here, in order."""
        self._failing: dict[_Job, _Backoff] = {}
        self._is_closed = False

    def add(
        self, guild_id: int, work: Callable[[Subject], Awaitable[None]], subject: Subject
    ) -> None:
        """Has `work(subject)` run soon, unless it is already waiting to."""
        if (job := _Job(guild_id, work, subject)) not in self._failing:
            self._queue(job)

    def retry_due(self) -> None:
        now = self._timer()
        self._retry(lambda job: self._failing[job].until <= now)

    def retry_now(self, guild_id: int | None = None) -> None:
        """Cuts short the waits of one server's jobs, or of every server's."""
        self._retry(lambda job: guild_id in (None, job.guild_id))

    def close(self) -> None:
        self._is_closed = True

    def _are_retries_paused(self) -> bool:
        refused_at = self._services.refused_at
        while refused_at and refused_at[0] < self._timer() - _REFUSALS_COUNT_FOR_SECONDS:
            refused_at.popleft()
        return len(refused_at) >= _MOST_REFUSALS

    def _retry(self, is_wanted: Callable[[_Job], bool]) -> None:
        if self._are_retries_paused():
            return
        now = self._timer()
        for job in filter(is_wanted, self._failing):
            backoff = self._failing[job]
            if backoff.until <= now:  # a wait that is cut short does not grow
                backoff.seconds = min(2 * backoff.seconds, _LONGEST_WAIT_SECONDS)
            backoff.until = float("inf")  # until this attempt has failed too
            self._queue(job)

    def _queue(self, job: _Job) -> None:
        if job.guild_id not in self._ready:
            self._ready[job.guild_id] = {}
            self._services.in_background(self._serve(job.guild_id))
        self._ready[job.guild_id][job] = None

    async def _serve(self, guild_id: int) -> None:
        jobs = self._ready[guild_id]
        while jobs:
            async with self._turns:
                if self._is_closed or self._services.closing:
                    break
                del jobs[job := next(iter(jobs))]
                if job in self._failing and self._are_retries_paused():
                    self._failing[job].until = self._timer()  # it was queued before the pause
                    continue
                self._services.track(attempt := asyncio.create_task(self._attempt(job)))
                await asyncio.wait([attempt], timeout=_TURN_SECONDS)
            await attempt
        del self._ready[guild_id]

    async def _attempt(self, job: _Job) -> None:
        try:
            await job.work(job.subject)
        except Exception as error:
            earlier = self._failing.get(job)
            wait = earlier.seconds if earlier else _FIRST_WAIT_SECONDS
            if _is_refusal(error) or _is_refusal(error.__cause__):
                self._services.refused_at.append(self._timer())
            self._failing[job] = _Backoff(wait, self._timer() + wait)
            self._ready[job.guild_id].pop(job, None)
            _log_failure(job, error, wait)
        else:
            self._failing.pop(job, None)


def _is_refusal(error: BaseException | None) -> bool:
    return isinstance(error, discord.HTTPException) and error.status in _REFUSALS


def _log_failure(job: _Job, error: Exception, wait: float) -> None:
    text = "%s in server %s is put off for %d s (%s)."
    details = (job.work.__qualname__, job.guild_id, wait, cause(error))
    if isinstance(error, NotYetError | CasinoClosed):
        log.debug(text, *details)
    elif isinstance(error, (*UNDELIVERED, BusyError, StorageError)):
        log.warning(text, *details)
    else:
        log.error(text, *details, exc_info=error)


class BacklogCog(CasinoCog):
    """A cog with a backlog, which it retries on time and whenever a server's setup changes."""

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.backlog = Backlog(self.services)
        self.with_new_scores: set[int] = set()
        self._next_review = 0.0
        self.listen(Settled, self._note_new_scores)
        self.listen(ScoresChanged, self._note_new_scores)

    def _note_new_scores(self, event: Settled | ScoresChanged) -> None:
        self.with_new_scores.add(event.guild_id)

    async def follow_new_scores(
        self, among: Callable[[Tx], Iterable[int]], work: Callable[[int], Awaitable[None]]
    ) -> None:
        """Adds a job for each of these servers whose scores have changed since the last call."""
        if self.with_new_scores:
            for guild_id in self.with_new_scores.intersection(await self.services.db.scan(among)):
                self.backlog.add(guild_id, work, guild_id)
            self.with_new_scores.clear()

    async def review_everything(self) -> None:
        """Adds a job for all that is owed. This catches what a crash or a lost event has left."""
        raise NotImplementedError

    async def cog_unload(self) -> None:
        self.backlog.close()
        await super().cog_unload()

    @every(seconds=_FIRST_WAIT_SECONDS)
    async def keep_trying(self) -> None:
        self.backlog.retry_due()
        if (now := asyncio.get_running_loop().time()) >= self._next_review:
            await self.review_everything()
            self._next_review = now + _LONGEST_WAIT_SECONDS

    @CasinoCog.listener("on_ready")
    @CasinoCog.listener("on_resumed")
    async def retry_all(self) -> None:
        self.backlog.retry_now()

    @CasinoCog.listener("on_guild_join")
    @CasinoCog.listener("on_guild_available")
    async def retry_server(self, guild: discord.Guild) -> None:
        self.backlog.retry_now(guild.id)

    @CasinoCog.listener("on_guild_role_update")
    async def retry_with_new_permissions(self, before: discord.Role, role: discord.Role) -> None:
        if (before.permissions, before.position) != (role.permissions, role.position):
            self.backlog.retry_now(role.guild.id)

    @CasinoCog.listener("on_guild_channel_update")
    async def retry_with_new_overwrites(
        self, before: discord.abc.GuildChannel, channel: discord.abc.GuildChannel
    ) -> None:
        if before.overwrites != channel.overwrites:
            self.backlog.retry_now(channel.guild.id)
