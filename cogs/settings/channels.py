"""Reads the channels that an admin has typed."""

import re
from collections import defaultdict
from collections.abc import Iterable

import discord

from casino import Refusal
from cogs.shared.language import _
from cogs.shared.refusals import explains
from cogs.shared.text import plain

_MENTION = r"<#[0-9]{1,19}>"
_PART_OF_A_NAME = r"[^\s,;<>#]"


class NoSuchChannel(Refusal):
    name: str


def read_channels(guild: discord.Guild | None, text: str) -> tuple[int, ...]:
    """Reads channels from mentions, ids or names. `all` gives no ids, which allows every channel.

    A mention is taken on trust, since the bot may see none of the server's channels.
    """
    text = text.strip().lower()
    if text in ("all", "any"):
        return ()
    categories = {category.id for category in guild.categories} if guild else set()
    known: defaultdict[str, list[int]] = defaultdict(list)
    for place in (*guild.channels, *guild.threads) if guild else ():
        if place.id not in categories:
            known[place.name.lower()].append(place.id)
            known[str(place.id)].append(place.id)
    ids: list[int] = []
    for name in _names_in(text, known) or ["#"]:  # text with no name in it is refused too
        if re.fullmatch(_MENTION, name) and int(name[2:-1]) not in categories:
            ids.append(int(name[2:-1]))
        elif name in known:
            ids += known[name]
        else:
            raise NoSuchChannel(name[:50])
    return tuple(dict.fromkeys(ids))


def _names_in(text: str, known: Iterable[str]) -> list[str]:
    """Splits a list into its words, but keeps whole a known name with spaces, longest first."""
    with_spaces = sorted((name for name in known if " " in name), key=len, reverse=True)
    whole_names = (f"{re.escape(name)}(?!{_PART_OF_A_NAME})" for name in with_spaces)
    return re.findall("|".join([_MENTION, *whole_names, f"{_PART_OF_A_NAME}+"]), text)


@explains
def _why_not(refusal: Refusal) -> str | None:
    match refusal:
        case NoSuchChannel(name):
            text = _("There is no channel **{name}** here. Pick some in `/casino settings`.")
            return text.format(name=plain(name))
    return None
