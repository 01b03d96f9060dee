"""Cards and chips, drawn from shapes. Sizes are in hundredths of the width of what is drawn."""

import io
from collections.abc import Iterable
from functools import cache, lru_cache

from PIL import Image, ImageDraw, ImageFont

from blackjack.cards import Card
from cogs import UI_FILES

RANK_SIZE = 44
HEIGHT = 1.4

GOLD = "#f0c24b"
_PAPER, _RED, _BLACK, _BLUE, _SKIN, _WINE = (
    "#fdfcf6",
    "#cf2432",
    "#1c1d22",
    "#28519c",
    "#f6cfa8",
    "#8f1f2e",
)
_CHIPS = (
    (1000, GOLD),
    (500, "#7b4bb5"),
    (100, "#26272c"),
    (25, "#2f7fd6"),
    (5, _RED),
    (0, "#b9bec4"),
)

Point = tuple[float, float]


@cache
def font(size: int) -> ImageFont.FreeTypeFont:
    file = UI_FILES / "fonts" / "DejaVuSans-Bold.ttf"
    return ImageFont.truetype(file, size, layout_engine=ImageFont.Layout.BASIC)


class _Sketch:
    """A drawing that is made at twice its size and then shrunk, for smooth edges."""

    def __init__(self, width: int, height: int) -> None:
        self._image = Image.new("RGBA", (2 * width, 2 * height))
        self._pen, self._unit = ImageDraw.Draw(self._image), width / 50

    def _scaled(self, numbers: Iterable[float]) -> list[float]:
        return [number * self._unit for number in numbers]

    def box(self, box: Iterable[float], radius: float, fill: str, edge: str | None = None) -> None:
        self._pen.rounded_rectangle(
            self._scaled(box), radius * self._unit, fill, edge, round(1.5 * self._unit)
        )

    def oval(self, x: float, y: float, across: float, down: float, fill: str) -> None:
        self._pen.ellipse(self._scaled((x - across, y - down, x + across, y + down)), fill)

    def shape(self, fill: str, *points: Point) -> None:
        self._pen.polygon(self._scaled(number for point in points for number in point), fill)

    def wedge(self, box: Iterable[float], start: float, end: float, fill: str) -> None:
        self._pen.pieslice(self._scaled(box), start, end, fill)

    def glyph(
        self, text: str, x: float, y: float, size: float, fill: str, most: float = 100
    ) -> None:
        """Draws centred text, squeezed to `most` across so that a 10 keeps its height."""
        face = font(round(size * self._unit))
        left, top, right, bottom = map(int, face.getbbox(text))
        mask = Image.new("L", (right - left, bottom - top))
        ImageDraw.Draw(mask).text((-left, -top), text, 255, face)
        mask = mask.resize((min(mask.width, round(most * self._unit)), mask.height))
        corner = round(x * self._unit - mask.width / 2), round(y * self._unit - mask.height / 2)
        self._image.paste(fill, corner, mask)

    def finished(self) -> Image.Image:
        return self._image.convert("RGBa").reduce(2).convert("RGBA")


@cache
def card(which: Card | None, width: int) -> Image.Image:
    """Draws a card's face, or its back for None."""
    sketch = _Sketch(width, round(width * HEIGHT))
    sketch.box((0, 0, 99, 139), 9, _PAPER, "#8d918b")
    if which is None:
        _back(sketch, (7, 7, 92, 132))
        return sketch.finished()
    ink = _RED if which.is_red else _BLACK
    if which.rank in "JQK":
        _court(sketch, which)
    else:
        sketch.glyph(which.suit, 62, 104, 72, ink)
    sketch.glyph(which.rank, 26, 25, RANK_SIZE, ink, most=40)
    sketch.glyph(which.suit, 24, 60, 36, ink)
    return sketch.finished()


def _back(sketch: _Sketch, box: tuple[int, int, int, int]) -> None:
    left, top, right, bottom = box
    sketch.box(box, 5, _WINE)
    for x in range(left + 12, right - 6, 20):
        for y in range(top + 13, bottom - 6, 20):
            sketch.shape("#c9566a", (x - 8, y), (x, y - 9), (x + 8, y), (x, y + 9))
    middle = (left + right) / 2, (top + bottom) / 2
    sketch.oval(*middle, 20, 20, GOLD)
    sketch.glyph("♠", *middle, 32, _WINE)


def _court(sketch: _Sketch, which: Card) -> None:
    """Draws a portrait in the suit's colour."""
    robe, hair = (
        _RED if which.is_red else _BLUE,
        {"K": "#b9b4a8", "Q": "#7a3f1d", "J": "#d9a038"}[which.rank],
    )
    sketch.oval(67, 74, 24, 28 if which.rank == "Q" else 20, hair)
    sketch.shape(robe, (22, 133), (30, 108), (52, 96), (82, 96), (94, 104), (94, 133))
    sketch.shape(GOLD, (48, 98), (67, 126), (86, 98))
    sketch.shape(
        _PAPER if which.rank == "J" else _SKIN, (57, 88), (57, 98), (67, 114), (77, 98), (77, 88)
    )
    sketch.oval(67, 74, 17, 20, _SKIN)
    if which.rank == "K":
        sketch.shape(
            hair, (50, 76), (59, 83), (67, 80), (75, 83), (84, 76), (80, 96), (67, 109), (54, 96)
        )
    for x in (60, 74):
        sketch.oval(x, 72, 2.3, 2.8, _BLACK)
    sketch.wedge((61, 81, 73, 90), 0, 180, _WINE)
    sketch.glyph(which.suit, 42, 121, 20, _PAPER)
    if which.rank == "J":
        sketch.shape(GOLD, (74, 48), (80, 24), (93, 14), (91, 36))
        sketch.wedge((46, 40, 90, 80), 180, 360, robe)
        sketch.box((44, 57, 91, 63), 3, GOLD)
        return
    peaks = ((48, 34), (67, 26), (86, 34)) if which.rank == "K" else ((50, 43), (67, 35), (84, 43))
    sketch.shape(GOLD, (50, 61), peaks[0], (58, 49), peaks[1], (76, 49), peaks[2], (84, 61))
    for peak in peaks:
        sketch.oval(*peak, 3.6, 3.6, robe)
    sketch.oval(67, 54, 3.5, 3.5, robe)


@lru_cache(maxsize=64)
def chips(colours: tuple[str, ...], width: int) -> Image.Image:
    sketch = _Sketch(width, width)
    for level, colour in enumerate(colours):
        y = 64 - 15 * level
        sketch.oval(50, y + 9, 48, 25, "#0a2418")
        sketch.oval(50, y, 48, 25, colour)
        for angle in range(15, 360, 60):
            sketch.wedge((2, y - 25, 98, y + 25), angle, angle + 22, _PAPER)
        sketch.oval(50, y, 32, 16, colour)
    return sketch.finished()


def chip_colours(dollars: int) -> tuple[str, ...]:
    """Returns the colours of a stack of up to three chips, largest first."""
    stack: list[str] = []
    for worth, colour in _CHIPS:
        while dollars >= max(worth, 1) and len(stack) < 3:
            stack.append(colour)
            dollars -= max(worth, 1)
    return tuple(stack)


@cache
def tile(which: Card | None, size: int) -> Image.Image:
    """Draws only a rank and a suit, which can be read at 22 px. The edge is for light themes."""
    sketch = _Sketch(size, size)
    sketch.box((7, 0, 92, 99), 11, _PAPER, "#70747a")
    if which is None:
        _back(sketch, (13, 6, 86, 93))
    else:
        ink = _RED if which.is_red else _BLACK
        sketch.glyph(which.rank, 50, 29, 60, ink, most=72)
        sketch.glyph(which.suit, 50, 75, 54, ink)
    return sketch.finished()


def emoji(which: Card | None) -> bytes:
    tile.__wrapped__(which, 128).save(out := io.BytesIO(), "PNG")  # each is needed only once
    return out.getvalue()
