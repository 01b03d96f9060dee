"""What an answer consists of."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from discord import ButtonStyle, Embed

from casino.scenes import Game
from cogs.shared.actions import Action
from cogs.shared.language import _, speaking, spoken
from cogs.shared.text import link, one_line
from db.live import Message

FELT, WIN, LOSS, TIE, QUIET = 0x1F7A4D, 0x3ECF8E, 0xED4245, 0xF0B232, 0x80848E
LONGEST_DESCRIPTION = 4096


class Button(NamedTuple):
    label: str
    action: Action
    style: ButtonStyle = ButtonStyle.secondary
    disabled: bool = False


@dataclass(frozen=True, slots=True)
class Menu:
    placeholder: str
    action: Action
    options: tuple[tuple[str, str], ...]
    """Each option is a label and a value."""
    chosen: tuple[str, ...] = ()
    any_number: bool = False
    descriptions: Mapping[str, str] = field(default_factory=dict)
    """A second line for an option, by its value."""


@dataclass(frozen=True, slots=True)
class ChannelPicker:
    placeholder: str
    action: Action
    chosen: tuple[int, ...]
    most: int


Control = Button | Menu | ChannelPicker
Row = tuple[Control, ...]


@dataclass(frozen=True, slots=True)
class Attachment:
    name: str
    data: bytes | Path
    alt: str | None = None


class Visibility(Enum):
    PUBLIC = auto()
    """A message for the channel. A click edits it."""
    NEW = auto()
    """A new message for the channel, which leaves the clicked one alone."""
    PRIVATE = auto()
    """A message for one person. A click edits it."""
    ASIDE = auto()
    """A new message for one person, which leaves the clicked one alone."""

    @property
    def is_private(self) -> bool:
        return self in (Visibility.PRIVATE, Visibility.ASIDE)

    @property
    def is_new(self) -> bool:
        return self in (Visibility.NEW, Visibility.ASIDE)


@dataclass(frozen=True, slots=True)
class Felt:
    """A round to draw. If that works, the picture leads and `caption` stands in for the embed."""

    game: Game
    caption: Embed
    draw: Callable[[Game], Attachment]


@dataclass(frozen=True, slots=True)
class Screen:
    embed: Embed | None = None
    rows: tuple[Row, ...] = ()
    text: str | None = None
    visibility: Visibility = Visibility.PUBLIC
    picture: Attachment | None = None
    files: tuple[Attachment, ...] = ()
    later_files: tuple[Attachment, ...] = ()
    """Each goes in a message of its own, since together they may be too large."""
    felt: Felt | None = None
    notice: str | None = None
    """A private message for whoever clicked, such as why they did not get what they asked for."""
    news: str | None = None
    """A line for the whole channel, which follows a private answer."""
    live_id: int | None = None
    """The open game that this shows, if it has to know its message."""
    is_table: bool = False
    moved_from: Message | None = None
    frames: tuple["Screen", ...] = ()
    """These are shown first, a moment each, unless the bot is busy."""
    language: str = field(default_factory=lambda: spoken().code)


@dataclass(frozen=True, slots=True)
class Form:
    """A modal with one line of text, which its action gets as its `entered` field."""

    title: str
    action: Action
    label: str
    description: str
    max_length: int


def aside(text: str, *files: Attachment) -> Screen:
    return Screen(text=text, visibility=Visibility.ASIDE, files=files)


def private(shown: Embed, *rows: Row) -> Screen:
    return Screen(shown, rows, visibility=Visibility.PRIVATE)


def embed(title: str | None, description: str | None = None, colour: int = FELT) -> Embed:
    return Embed(title=title, description=description, colour=colour)


def signed_by(shown: Embed, name: str, avatar: str) -> Embed:
    return shown.set_author(name=one_line(name), icon_url=avatar or None)


def own_copy(screen: Screen, *, is_theirs: bool) -> Screen:
    """Gives someone who turns another's pages a private copy."""
    return screen if is_theirs else replace(screen, visibility=Visibility.ASIDE)


def pager(page: int, more: bool, turn_to: Callable[[int], Action], *, dated: bool = True) -> Row:
    back, on = (_("Newer"), _("Older")) if dated else (_("Previous"), _("Next"))
    return (
        Button(back, turn_to(page - 1), disabled=page == 0),
        Button(on, turn_to(page + 1), disabled=not more),
    )


def signpost_to(to: Message, *, is_table: bool) -> Screen:
    with speaking(to.language):
        if is_table:
            text = _("This table has moved to [another message]({link}).")
        else:
            text = _(
                "This game has moved to [another message]({link}). `/blackjack` also shows it."
            )
        return Screen(text=text.format(link=f"<{link(to)}>"))
