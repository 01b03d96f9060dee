"""Puts screens on Discord's messages. It is best effort: the money has already been committed."""

import asyncio
import io
import logging
from collections import deque
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import aiohttp
import discord
from discord.http import handle_message_parameters
from discord.webhook.async_ import async_context

from cogs.ui.screen import Attachment, Button, Form, Row, Screen
from db.live import Message

log = logging.getLogger(__name__)

Parts = dict[str, Any]
Send = Callable[[Parts], Awaitable[object]]

UNDELIVERED = (discord.HTTPException, aiohttp.ClientError, OSError)
TOKEN_SECONDS = 14.5 * 60
_DEAD_ENDS = {10003, 10008, 10015, 10062, 40060, 50001, 50027, 50083, 160005}


def is_dead_end(error: Exception) -> bool:
    """Whether the token, message or channel is gone, so that another try only risks a ban."""
    if not isinstance(error, discord.HTTPException):
        return False
    return error.code in _DEAD_ENDS or error.status in (401, 404, 429)


def cause(error: Exception) -> str:
    """Without the URL, which holds a token."""
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}"
    return type(error).__name__


def parts(screen: Screen) -> Parts:
    """As the arguments of an edit. Everything is given, so nothing old stays on the message."""
    embed, files = screen.embed, screen.files[:1]
    if embed and screen.picture:
        embed = embed.copy().set_image(url=f"attachment://{screen.picture.name}")
        files = (screen.picture, *files)
    return {
        "content": screen.text,
        "embeds": [embed] if embed else [],
        "view": _view(screen.rows),
        "attachments": list(map(file, files)),
    }


def as_new(edit: Parts) -> Parts:
    """The same, as the arguments of a new message."""
    renamed = {"files" if name == "attachments" else name: part for name, part in edit.items()}
    return {name: part for name, part in renamed.items() if part}


def file(attachment: Attachment) -> discord.File:
    return discord.File(io.BytesIO(attachment.data), attachment.name, description=attachment.alt)


def _view(rows: tuple[Row, ...]) -> discord.ui.View | None:
    if not rows:
        return None
    view = discord.ui.View(timeout=None)
    for row, controls in enumerate(rows):
        for control in controls:
            if isinstance(control, Button):
                view.add_item(
                    discord.ui.Button(
                        label=control.label,
                        custom_id=control.id,
                        style=control.style,
                        disabled=control.disabled,
                        row=row,
                    )
                )
            else:
                options = [
                    discord.SelectOption(label=text, value=value) for text, value in control.options
                ]
                view.add_item(
                    discord.ui.Select(
                        custom_id=control.id,
                        placeholder=control.placeholder,
                        options=options,
                        row=row,
                    )
                )
    view.stop()  # discord.py keeps no stopped view, and `Router` routes clicks by their id
    return view


def modal(form: Form) -> discord.ui.Modal:
    built = discord.ui.Modal(title=form.title, custom_id=form.id)
    text: discord.ui.TextInput[Any] = discord.ui.TextInput(
        custom_id="bet", max_length=form.max_length
    )
    built.add_item(discord.ui.Label(text=form.label, description=form.description, component=text))
    built.stop()
    return built


async def deliver(screen: Screen, send: Send) -> None:
    """Send it with its felt picture, or as text alone if drawing or attaching that fails."""
    if screen.felt and (picture := await asyncio.to_thread(_draw, screen)):
        try:
            await send(parts(replace(screen, picture=picture)))
            return
        except UNDELIVERED as error:
            if is_dead_end(error):
                raise
            log.warning("Could not attach a picture (%s). Sending text.", cause(error))
    await send(parts(screen))


def _draw(screen: Screen) -> Attachment | None:
    try:
        from cogs.ui.felt import draw

        return draw(screen.felt) if screen.felt else None
    except Exception:
        log.exception("Could not draw a picture. Sending text.")
        return None


@dataclass
class _Newest:
    screen: Screen
    senders: int = 0


async def _send_until_newest(newest: _Newest, send: Send) -> None:
    sent = None
    while newest.screen != sent:
        sent = newest.screen
        await deliver(sent, send)


def _is_gone(error: Exception) -> bool:
    """Unlike a rate limit or an outage, these will not pass."""
    return isinstance(error, discord.HTTPException) and (
        error.status in (401, 403, 404) or error.code in _DEAD_ENDS
    )


class Messages:
    """Discord may apply overlapping edits in any order. So whoever finishes an edit that is no
    longer the newest sends the newest again, and the last edit to land is always right."""

    def __init__(self, client: discord.Client, clock: Callable[[], float]) -> None:
        self._client, self._clock = client, clock
        self._newest: dict[int, _Newest] = {}
        self._dead_tokens: deque[str] = deque(maxlen=1000)

    async def show(self, message_id: int, screen: Screen, send: Send) -> None:
        """Call this and `redraw` straight after the commit: the last call is taken as newest."""
        newest = self._claim(message_id, screen)
        try:
            await _send_until_newest(newest, send)
        finally:
            self._release(message_id, newest)

    def redraw(self, message: Message, screen: Screen) -> Coroutine[Any, Any, bool]:
        """Without a click: by token while it lasts, then by channel. False if neither can work."""
        return self._redraw(message, self._claim(message.message_id, screen))

    async def _redraw(self, message: Message, newest: _Newest) -> bool:
        fresh = self._clock() - message.token_at < TOKEN_SECONDS
        routes = [self._by_token] if fresh and message.token not in self._dead_tokens else []
        routes += [self._by_channel] if message.message_id else []
        reachable = False
        try:
            for route in routes:
                try:
                    await _send_until_newest(newest, partial(route, message))
                    return True
                except UNDELIVERED as error:
                    log.info("Could not update a game's message (%s).", cause(error))
                    if not _is_gone(error):
                        reachable = True
                    elif route == self._by_token:
                        self._dead_tokens.append(message.token)
            return reachable
        finally:
            self._release(message.message_id, newest)

    def _claim(self, message_id: int | None, screen: Screen) -> _Newest:
        newest = (
            self._newest.setdefault(message_id, _Newest(screen)) if message_id else _Newest(screen)
        )
        newest.screen, newest.senders = screen, newest.senders + 1
        return newest

    def _release(self, message_id: int | None, newest: _Newest) -> None:
        newest.senders -= 1
        if message_id and not newest.senders:
            del self._newest[message_id]

    async def _by_token(self, message: Message, edit: Parts) -> None:
        # What Interaction.edit_original_response does, for a token that has outlived its object.
        assert self._client.application_id
        with handle_message_parameters(
            **edit, allowed_mentions=discord.AllowedMentions.none()
        ) as sent:
            await async_context.get().edit_original_interaction_response(
                self._client.application_id,
                message.token,
                session=self._client.http._HTTPClient__session,  # type: ignore[attr-defined]
                payload=sent.payload,
                multipart=sent.multipart,
                files=sent.files,
            )

    async def _by_channel(self, message: Message, edit: Parts) -> None:
        assert message.message_id
        channel = self._client.get_partial_messageable(message.channel_id)
        await channel.get_partial_message(message.message_id).edit(**edit)
