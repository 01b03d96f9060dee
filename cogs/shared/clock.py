"""The bot's one clock. It follows Discord's, since the host's may be wrong."""

import math
import time
from collections.abc import Callable
from email.utils import parsedate_to_datetime

import discord
from discord.utils import DISCORD_EPOCH

_SECONDS_BETWEEN_ASKS = 600
_NO_CHANNEL = 1


class Clock:
    """Counts on from the last time that Discord told, on a timer that nobody can set.

    Whatever Discord tells has already happened, so this clock may lag a little but does not lead.
    Nothing that cannot be undone, such as the end of a break, ever comes early.
    """

    def __init__(self, client: discord.Client, host_clock: Callable[[], float]) -> None:
        self._client, self._host_clock = client, host_clock
        self._zero = self._hosts_zero = self._zero_by_host()
        """The time at which the timer read 0, by Discord's clock and by the host's."""
        self._asked_at = -math.inf

    def now(self) -> float:
        return self._zero + time.monotonic()

    def age_of(self, interaction_id: int) -> float:
        """Returns how long ago Discord sent an interaction, or infinity if that cannot be told.

        An id holds the time at which it was made, so one from the future moves the clock on.
        """
        age = self.now() - ((interaction_id >> 22) + DISCORD_EPOCH) / 1000
        if age < 0:
            self._zero -= age
        return math.inf if self._may_have_slept() else age

    async def keep_right(self) -> None:
        """Asks Discord again if the timer may have drifted or stood still."""
        if self._may_have_slept() or time.monotonic() - self._asked_at > _SECONDS_BETWEEN_ASKS:
            await self.ask_discord()

    async def ask_discord(self) -> None:
        """Sets the clock by a response's Date header.

        discord.py shows headers only with an error, so this fetches a channel that does not exist.
        """
        date = None
        try:
            await self._client.fetch_channel(_NO_CHANNEL)
        except discord.HTTPException as error:
            date = error.response.headers.get("Date")
        self._asked_at, self._hosts_zero = time.monotonic(), self._zero_by_host()
        if date:
            self._zero = parsedate_to_datetime(date).timestamp() - self._asked_at
        else:  # only the demo's Discord gives no date, and its clock is the host's
            self._zero = self._hosts_zero

    def _may_have_slept(self) -> bool:
        """The timer stands still while the machine sleeps, which looks like a clock being set."""
        return abs(self._zero_by_host() - self._hosts_zero) > 1

    def _zero_by_host(self) -> float:
        return self._host_clock() - time.monotonic()
