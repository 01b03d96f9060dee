"""Plays the frames in which the dealer turns one card at a time. The round is already settled."""

from collections.abc import Awaitable, Callable, Sequence

from discord.ext import tasks

from cogs.shared.screen import Screen

_MAX_FRAMES = 4
_FRAME_SECONDS = 0.8
_TOTAL_SECONDS = 2.4


def thinned_out(frames: Sequence[Screen]) -> Sequence[Screen]:
    """Drops early frames of a long draw, since Discord limits how fast a message may be edited."""
    return (frames[0], *frames[1:][1 - _MAX_FRAMES :])


class FramePlayer:
    """Goes on from a first frame that is already on the message, and ends on the result."""

    def __init__(
        self,
        frames: Sequence[Screen],
        result: Screen,
        clock: Callable[[], float],
        show_next: Callable[[Screen, Screen], Awaitable[bool]],
        on_end: Callable[["FramePlayer"], None],
    ) -> None:
        """`show_next` replaces one screen with another, and returns False if that is not wanted."""
        self._screens, self._clock, self._show_next = [*frames, result], clock, show_next
        self._pause = min(_FRAME_SECONDS, _TOTAL_SECONDS / len(frames))
        self._started, self._step, self._last_step = clock(), 0, len(frames)
        self._loop = tasks.loop(seconds=self._pause)(self._tick)
        self._loop.start().add_done_callback(lambda _: on_end(self))

    async def _tick(self) -> None:
        if self._loop.current_loop:
            # After a slow edit, the frames whose time has passed are left out.
            due = round((self._clock() - self._started) / self._pause)
            if not await self._go_to(max(self._step + 1, due)) or self._step == self._last_step:
                self._loop.stop()

    async def _go_to(self, step: int) -> bool:
        shown, self._step = self._screens[self._step], min(step, self._last_step)
        return await self._show_next(shown, self._screens[self._step])

    async def finish(self) -> None:
        self._loop.cancel()
        await self._go_to(self._last_step)
