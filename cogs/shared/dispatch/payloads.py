"""Turns screens into discord.py's objects."""

import io
from typing import Any

import discord

from blackjack.money import without_server_emojis
from cogs.shared.screen import Attachment, Button, ChannelPicker, Control, Form, Row, Screen
from cogs.shared.text import shortened

Parts = dict[str, Any]

NO_PINGS = discord.AllowedMentions.none()
"""Every message says so itself, since the bot's default is not ours to set."""

_PLAYABLE = [
    discord.ChannelType[kind]
    for kind in ("text", "news", "voice", "stage_voice", "forum", "public_thread", "private_thread")
]


def parts(screen: Screen) -> Parts:
    """Returns the arguments of an edit. All are given, so nothing old stays on the message."""
    embeds, files = [] if screen.embed is None else [screen.embed], screen.files
    if screen.picture and screen.embed:
        url, files = f"attachment://{screen.picture.name}", (screen.picture, *files)
        if screen.felt:  # an embed's picture comes under its text, so it gets one of its own
            caption = screen.felt.caption.copy()
            top = discord.Embed(colour=caption.colour).set_image(url=url)
            if caption.author.name:
                top.set_author(name=caption.author.name, icon_url=caption.author.icon_url)
            embeds = [top, caption.remove_author()]
        else:
            embeds = [screen.embed.copy().set_image(url=url)]
    for embed in embeds:
        if "<" in (footer := embed.footer.text or ""):
            embed.set_footer(text=without_server_emojis(footer))
    return {
        "content": screen.text,
        "embeds": embeds,
        "view": _view(screen.rows),
        "attachments": list(map(file, files)),
        "allowed_mentions": NO_PINGS,
    }


def as_new(edit: Parts) -> Parts:
    """Turns the arguments of an edit into those of a new message."""
    renamed = {"files" if name == "attachments" else name: part for name, part in edit.items()}
    return {name: part for name, part in renamed.items() if part}


def file(attachment: Attachment) -> discord.File:
    data = io.BytesIO(attachment.data) if isinstance(attachment.data, bytes) else attachment.data
    return discord.File(
        data, attachment.name, description=attachment.alt and without_server_emojis(attachment.alt)
    )


def _view(rows: tuple[Row, ...]) -> discord.ui.View | None:
    if not rows:
        return None
    view = discord.ui.View(timeout=None)
    for row, controls in enumerate(rows):
        for control in controls:
            view.add_item(_item(control, row))
    view.stop()  # discord.py keeps no stopped view, and clicks are routed by their id
    return view


def _item(control: Control, row: int) -> discord.ui.Item[Any]:
    custom_id = control.action.id
    if isinstance(control, Button):
        label, style, disabled = _plain(control.label, 80), control.style, control.disabled
        return discord.ui.Button(
            label=label, custom_id=custom_id, style=style, disabled=disabled, row=row
        )
    if isinstance(control, ChannelPicker):
        return discord.ui.ChannelSelect(
            custom_id=custom_id,
            placeholder=control.placeholder,
            channel_types=_PLAYABLE,
            min_values=0,
            required=False,
            max_values=control.most,
            default_values=[discord.Object(channel) for channel in control.chosen],
            row=row,
        )
    options = [
        discord.SelectOption(
            label=_plain(text, 100),
            value=value,
            description=_plain(control.descriptions.get(value, ""), 100) or None,
            default=value in control.chosen,
        )
        for text, value in control.options
    ]
    return discord.ui.Select(
        custom_id=custom_id,
        placeholder=control.placeholder,
        options=options,
        min_values=0 if control.any_number else 1,
        required=not control.any_number,  # Discord refuses a required menu that may be empty
        max_values=len(options) if control.any_number else 1,
        row=row,
    )


def _plain(label: str, most: int) -> str:
    return shortened(without_server_emojis(label), most)


def modal(form: Form) -> discord.ui.Modal:
    built = discord.ui.Modal(title=form.title, custom_id=form.action.id)
    text: discord.ui.TextInput[Any] = discord.ui.TextInput(
        custom_id="bet", max_length=form.max_length
    )
    built.add_item(discord.ui.Label(text=form.label, description=form.description, component=text))
    built.stop()
    return built
