"""Reads the channels that an admin has typed."""

import re
from collections import defaultdict

import discord

from casino import Refusal
from cogs.shared.language import _
from cogs.shared.refusals import explains
from cogs.shared.text import plain


class NoSuchChannel(Refusal):
    name: str


def read_channels(guild: discord.Guild | None, text: str) -> tuple[int, ...]:
    """Reads channels from mentions, ids or names. `all` gives no ids, which allows every channel.

    A mention is taken on trust, since the bot may see none of the server's channels.
    """
    text = text.strip().lower()
    if text in ("all", "any"):
        return ()
    places = [*guild.channels, *guild.threads] if guild else []
    categories = {place.id for place in guild.categories} if guild else set()
    known: defaultdict[str, list[int]] = defaultdict(list)
    for place in places:
        if place.id not in categories:
            known[place.name.lower()].append(place.id)
            known[str(place.id)].append(place.id)
    word, spaced = r"[^\s,;<>#]", sorted((name for name in known if " " in name), key=len)
    forms = [
        r"<#[0-9]{1,19}>",
        *(f"{re.escape(name)}(?!{word})" for name in spaced[::-1]),
        f"{word}+",
    ]

    def channels(name: str) -> list[int]:
        if name.startswith("<#") and name[2:-1].isdecimal() and int(name[2:-1]) not in categories:
            return [int(name[2:-1])]
        if name not in known:
            raise NoSuchChannel(name[:50])
        return known[name]

    named = re.findall("|".join(forms), text) or ["#"]
    return tuple(dict.fromkeys(channel for name in named for channel in channels(name)))


@explains
def _why_not(refusal: Refusal) -> str | None:
    match refusal:
        case NoSuchChannel(name):
            text = _("There is no channel **{name}** here. Pick some in `/casino settings`.")
            return text.format(name=plain(name))
    return None
