"""What an answer consists of.

Controls are stateless: an id is an action and its arguments, such as `move:81:2:hit`.
Old messages keep their ids for good, so an action's arguments may never change meaning.
"""

from dataclasses import dataclass
from enum import Enum, auto

from discord import ButtonStyle, Embed

from casino.scenes import Game

FELT, WIN, LOSS, TIE, QUIET = 0x1F7A4D, 0x3ECF8E, 0xED4245, 0xF0B232, 0x80848E


def action(name: str, *arguments: object) -> str:
    return ":".join(map(str, (name, *arguments)))


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    id: str
    style: ButtonStyle = ButtonStyle.secondary
    disabled: bool = False


@dataclass(frozen=True, slots=True)
class Menu:
    placeholder: str
    id: str
    options: tuple[tuple[str, str], ...]
    """Labels with their values."""


Row = tuple[Button | Menu, ...]


@dataclass(frozen=True, slots=True)
class Attachment:
    name: str
    data: bytes
    alt: str | None = None


class Place(Enum):
    SHARED = auto()
    """A message for the channel. A click edits it."""
    PRIVATE = auto()
    """A message for one person. A click edits it."""
    ASIDE = auto()
    """A new message for one person, which leaves the clicked one alone."""


@dataclass(frozen=True, slots=True)
class Screen:
    embed: Embed | None = None
    rows: tuple[Row, ...] = ()
    text: str | None = None
    place: Place = Place.SHARED
    picture: Attachment | None = None
    files: tuple[Attachment, ...] = ()
    felt: Game | None = None
    """A round to draw as the picture."""
    live_id: int | None = None
    """The open game that this shows, if it has to know its message."""


@dataclass(frozen=True, slots=True)
class Form:
    """A modal with one line of text, which its action gets as a last argument."""

    title: str
    id: str
    label: str
    description: str
    max_length: int


def aside(text: str, *files: Attachment) -> Screen:
    return Screen(text=text, place=Place.ASIDE, files=files)


def card(title: str, description: str | None = None, colour: int = FELT) -> Embed:
    return Embed(title=title, description=description, colour=colour)


def pager(
    page: int, more: bool, *prefix: object, words: tuple[str, str] = ("Newer", "Older")
) -> Row:
    """Two buttons whose last argument is the page to turn to."""
    name, *arguments = prefix
    return (
        Button(words[0], action(str(name), *arguments, page - 1), disabled=page == 0),
        Button(words[1], action(str(name), *arguments, page + 1), disabled=not more),
    )
