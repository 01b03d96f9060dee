"""All that reaches into simcord's internals: its preview has one channel, and no running clock."""

import asyncio
import io
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from time import perf_counter
from typing import Any, Self

import simcord
from discord import PartialEmoji
from simcord.backend.cdn import CDN_BASE
from simcord.preview._markdown import _FIELD_POLICIES

from bot.client import BlackjackBot
from cogs.ui import art

_CDN = "https://cdn.discordapp.com"


def give_locales(environment: simcord.Env, locale_of: Callable[[int], str]) -> None:
    """By user id. simcord's own are all en-US."""

    def set_locale(event: str, payload: Any) -> None:
        if event == "INTERACTION_CREATE":
            payload["locale"] = locale_of(int(payload.get("member", payload)["user"]["id"]))

    environment.backend.subscribers.insert(0, set_locale)


class Previews:
    def __init__(self, environment: simcord.Env, bot: BlackjackBot) -> None:
        self._environment, self._bot = environment, bot
        self._previews: list[Any] = []
        self._turn = asyncio.Lock()
        """Moving the clock during a click freezes the page."""

    @property
    def urls(self) -> list[str]:
        return [preview.url for preview in self._previews]

    @asynccontextmanager
    async def showing(
        self, channels: Sequence[simcord.ChannelHandle], viewers: Sequence[simcord.MemberActor]
    ) -> AsyncIterator[Self]:
        for part in ("embed_description", "embed_field_value"):  # Discord shows mentions there
            _FIELD_POLICIES[part].update(mentions=True, commands=True)
        async with AsyncExitStack() as stack:
            for channel in channels:
                self._environment._preview = None  # it allows one at a time
                preview = self._environment.preview(
                    channel, viewers=viewers, layout="channel", assets=self._pictures()
                )
                self._previews.append(await stack.enter_async_context(preview))
                self._take_turns(preview)
            yield self

    def _pictures(self) -> dict[str, tuple[str, bytes]]:
        """What Discord would serve: emojis, and its six default avatars."""
        pictures = {}
        for card, mention in self._bot.services.emojis.items():
            url = f"{CDN_BASE}/emojis/{PartialEmoji.from_str(mention).id}.png"
            pictures[url] = ("emoji.png", art.emoji(card))
        for number, dollars in enumerate((1, 5, 25, 100, 500, 1000)):
            art.chips(art.chip_colours(dollars) * 2, 64).save(png := io.BytesIO(), "PNG")
            pictures[f"{_CDN}/embed/avatars/{number}.png"] = ("avatar.png", png.getvalue())
        return pictures

    def _take_turns(self, preview: Any) -> None:
        act = preview._action

        async def act_alone(*arguments: Any) -> Any:
            async with self._turn:
                preview._advance_presentation_time()  # or its "now" is that of the last refresh
                return await act(*arguments)

        preview._action = act_alone

    async def refresh(self) -> None:
        for preview in self._previews:
            await preview.refresh()

    async def keep_time(self) -> None:
        environment, last = self._environment, perf_counter()
        while True:
            await asyncio.sleep(1)
            async with self._turn:
                requests, passed, last = (
                    len(environment.http_requests),
                    perf_counter() - last,
                    perf_counter(),
                )
                await environment.advance_time(min(passed, 60))
                if len(environment.http_requests) > requests:
                    await self.refresh()

    async def wait_closed(self) -> None:
        await self._previews[0].wait_closed()
