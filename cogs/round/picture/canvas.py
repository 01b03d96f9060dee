"""Draws the picture's words, cards and felt. Lengths are in pixels as a phone shows it."""

from functools import lru_cache
from typing import Any, NamedTuple

from PIL import Image, ImageDraw, ImageOps

from blackjack.money import DOLLAR
from cogs.round.picture import art
from cogs.shared.language import _
from cogs.shared.text import Money, spaced

WIDTH, MARGIN, GAP, SCALE = 270, 8, 4, 3
WHITE, PALE, WIN, LOSS = "#f4f6f2", "#c9dccf", "#a5f7c0", "#ffbdb5"


class Words(NamedTuple):
    text: str
    colour: str = WHITE
    chips: int = 0
    """A stack of chips worth this many cents stands before the text."""


def result(net: int, money: Money) -> Words:
    """The mark says what the colour says, for those who cannot tell the colours apart."""
    if not net:
        return Words(_("tied"))
    mark, colour = ("▲", WIN) if net > 0 else ("▼", LOSS)
    return Words(spaced(mark, money.signed(net)), colour)


def write(
    image: Image.Image, words: Words, size: int, box: tuple[float, float, float], *, centred: bool
) -> None:
    """Writes one line into a box that is given by its left, its top and its width."""
    (left, top, room), line = box, size + 4
    indent = line + 2 if words.chips else 0
    mask = _lettering(words.text, size, int(room - indent))
    left += (room - indent - mask.width / SCALE) / 2 if centred else 0
    if words.chips:
        stack = art.chips(art.chip_colours(words.chips // DOLLAR), line * SCALE)
        image.paste(stack, scaled(left, top - 1), stack)
    image.paste(words.colour, scaled(left + indent, top), mask)


@lru_cache(maxsize=128)
def _lettering(text: str, size: int, room: int) -> Image.Image:
    """Text that is too wide is squeezed, so that it keeps its height and every letter."""
    font = art.font(size * SCALE)
    mask = Image.new("L", (int(font.getlength(text)) + 1, (size + 4) * SCALE))
    ImageDraw.Draw(mask).text((0, mask.height / 2), text, 255, font, "lm")
    return mask.resize((min(mask.width, room * SCALE), mask.height))


def frame(image: Image.Image, box: tuple[float, float, float, float], *, in_turn: bool) -> None:
    """Draws the panel that holds one player's name and hands."""
    fill, edge = ("#0b3422", art.GOLD) if in_turn else ("#124a30", None)
    ImageDraw.Draw(image).rounded_rectangle(scaled(*box), 5 * SCALE, fill, edge, SCALE)


def scaled(*lengths: float) -> Any:
    return tuple(int(length * SCALE) for length in lengths)


def table(height: int) -> Image.Image:
    return _table(height).copy()


@lru_cache(maxsize=3)
def _table(height: int) -> Image.Image:
    light = ImageOps.colorize(Image.radial_gradient("L"), "#1f8553", "#0c3d27")
    image = light.resize(scaled(WIDTH, height), Image.Resampling.BILINEAR)
    pen = ImageDraw.Draw(image)
    pen.rectangle((0, 0, *image.size), outline="#4a2c17", width=4 * SCALE)
    pen.rectangle(scaled(4, 4, WIDTH - 4, height - 4), outline="#c9a557", width=2)
    return image
