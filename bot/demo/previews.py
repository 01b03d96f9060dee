"""Adapts simcord's browser preview to the demo. Only this file uses simcord's internals."""

import asyncio
import io
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from functools import cache
from itertools import count
from pathlib import Path
from time import perf_counter
from typing import Any, Self

import simcord
from discord import PartialEmoji
from simcord.backend.cdn import CDN_BASE
from simcord.components import walk_components
from simcord.preview._actions import ACTION_SPECS
from simcord.preview._dependencies import _DependencyRead
from simcord.preview._markdown import _FIELD_POLICIES
from simcord.preview._server import PreviewServer

from bot.client import BlackjackBot
from cogs.round.picture import art

_CDN = "https://cdn.discordapp.com"


def complete_interactions(environment: simcord.Env, locale_of: Callable[[int], str]) -> None:
    """Adds what simcord leaves out: each user's locale, and that the server installed the bot."""

    def complete(event: str, payload: Any) -> None:
        if event == "INTERACTION_CREATE":
            payload["locale"] = locale_of(int(payload.get("member", payload)["user"]["id"]))
            if not payload["authorizing_integration_owners"]:
                payload["authorizing_integration_owners"] = {"0": payload.get("guild_id", "0")}

    environment.backend.subscribers.insert(0, complete)


def _look_like_discord() -> None:
    for part in ("embed_description", "embed_field_value"):  # Discord shows mentions there
        _FIELD_POLICIES[part].update(mentions=True, commands=True)
    styles = str(Path(__file__).with_name("preview.css"))
    PreviewServer._STATIC_FILES.update({"/preview.css": styles, "/simcord.css": "preview.css"})
    PreviewServer._STATIC_CONTENT_TYPES[styles] = "text/css"
    script = str(Path(__file__).with_name("preview.js"))
    PreviewServer._STATIC_FILES.update({"/app.js": script, "/simcord.js": "app.js"})


@cache  # so that it wraps once
def _name_every_command() -> None:
    """Discord names a mentioned command even for those who may not use it. simcord would not."""
    may_see = _DependencyRead.entity

    def entity(self: Any, kind: str, identity: Any) -> bool:
        return kind == "command" or may_see(self, kind, identity)

    _DependencyRead.entity = entity  # type: ignore[method-assign]


def _scroll_to_answer(preview: Any, page_id: str | None, outcomes: list[dict[str, Any]]) -> None:
    """The page follows new messages only from its very bottom, and then shows a long one's end."""
    new = [
        one["messageId"] for one in outcomes if "messageId" in one and one["kind"] != "source_edit"
    ]
    if new and (page := preview._pages.get(page_id)):
        page.target_id, page.window_end_id = int(new[-1]), None
        preview._publish(page)


def _renumber_edited_controls(backend: Any) -> None:
    """Gives a message's controls new numbers whenever it is edited.

    The page knows a control only by its number, which is otherwise its place on the message. A tap
    in a tab that missed an edit would press the button that took that place, and a new menu would
    show the old one's choice.
    """
    edit, numbers = backend.edit_message, count(1000)  # above those of an unedited message

    def edit_and_renumber(*arguments: Any, **options: Any) -> Any:
        message = edit(*arguments, **options)
        for control in walk_components(message.components):
            control["id"] = next(numbers)
        return message

    backend.edit_message = edit_and_renumber


class Previews:
    """Serves a page for each channel and runs the clock. simcord has one page and no clock."""

    def __init__(self, environment: simcord.Env, bot: BlackjackBot) -> None:
        self._environment, self._bot = environment, bot
        self._previews: list[Any] = []
        self._lock = asyncio.Lock()
        """Keeps the clock still during a click, since moving it then freezes the page."""

    @property
    def urls(self) -> list[str]:
        return [preview.url for preview in self._previews]

    @asynccontextmanager
    async def showing(
        self, channels: Sequence[simcord.ChannelHandle], viewers: Sequence[simcord.MemberActor]
    ) -> AsyncIterator[Self]:
        _look_like_discord()
        _name_every_command()
        _renumber_edited_controls(self._environment.backend)
        async with AsyncExitStack() as stack:
            for channel in channels:
                self._environment._preview = None  # it allows one at a time
                preview = self._environment.preview(
                    channel, viewers=viewers, layout="channel", assets=self._pictures()
                )
                self._previews.append(await stack.enter_async_context(preview))
                self._wrap_actions(preview)
            yield self

    def _pictures(self) -> dict[str, tuple[str, bytes]]:
        """Returns what Discord would serve, by address: emojis and six default avatars."""
        pictures = {}
        for card, mention in self._bot.services.emojis.items():
            url = f"{CDN_BASE}/emojis/{PartialEmoji.from_str(mention).id}.png"
            pictures[url] = ("emoji.png", art.emoji(card))
        for number, dollars in enumerate((1, 5, 25, 100, 500, 1000)):
            art.chips(art.chip_colours(dollars) * 2, 64).save(png := io.BytesIO(), "PNG")
            pictures[f"{_CDN}/embed/avatars/{number}.png"] = ("avatar.png", png.getvalue())
        return pictures

    def _wrap_actions(self, preview: Any) -> None:
        act = preview._action

        async def act_alone(page_id: str | None, asked: Any) -> Any:
            async with self._lock:
                preview._advance_presentation_time()  # or its "now" is that of the last refresh
                result = await act(page_id, asked)
                if result["dispatched"] and ACTION_SPECS[asked["kind"]].mutating:
                    _scroll_to_answer(preview, page_id, result["outcomes"])
                    self._update_tabs(but=page_id)
                return result

        preview._action = act_alone

    def _update_tabs(self, but: str | None) -> None:
        for preview in self._previews:
            for page in tuple(preview._pages.values()):
                if page.id != but and page.id in preview._pages:  # publishing drops expired pages
                    preview._publish(page)

    async def refresh(self) -> None:
        for preview in self._previews:
            await preview.refresh()

    async def keep_time(self) -> None:
        environment, last = self._environment, perf_counter()
        while True:
            await asyncio.sleep(1)
            async with self._lock:
                requests, now = len(environment.http_requests), perf_counter()
                await environment.advance_time(min(now - last, 60))
                last = now
                if len(environment.http_requests) > requests:
                    await self.refresh()

    async def wait_closed(self) -> None:
        await self._previews[0].wait_closed()
