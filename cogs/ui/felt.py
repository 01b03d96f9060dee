"""Draws a round as cards on a felt table. Lengths are in pixels as a phone shows it."""

import io
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from PIL import Image, ImageDraw, ImageOps

from blackjack.cards import Card
from blackjack.hand import Hand
from blackjack.money import DOLLAR
from blackjack.view import HandView
from casino.scenes import Game
from cogs.ui import art, round
from cogs.ui.language import _
from cogs.ui.screen import Attachment
from cogs.ui.text import Money, shortened, spaced, total

WIDTH, _MARGIN, _SCALE = 270, 9, 3
_WHITE, _SHADE, _WIN, _LOSS = "#f4f6f2", "#0b3422", "#a5f7c0", "#ffbdb5"


@dataclass(frozen=True, slots=True)
class _Spot:
    name: str
    hand: Hand
    hidden: bool = False
    mark: str = ""
    """Says what the colour says."""
    amounts: tuple[str, ...] = ()
    """With the currency, and without it for a narrow seat."""
    colour: str = _WHITE
    in_turn: bool = False
    told: str = ""

    @property
    def cards(self) -> list[Card | None]:
        return [*self.hand.cards, None] if self.hidden else [*self.hand.cards]


@dataclass(frozen=True, slots=True)
class Layout:
    columns: int
    card: int
    text: int

    @classmethod
    def of(cls, spots: int) -> "Layout":
        return cls(1, 52, 13) if spots == 1 else cls(2, 38, 12) if spots <= 4 else cls(3, 28, 10)

    @property
    def room(self) -> int:
        return (WIDTH - 2 * _MARGIN) // self.columns - 4

    @property
    def line(self) -> int:
        return self.text + 6

    def fan(self, cards: int) -> Iterator[tuple[float, float]]:
        """Each card's corner, from the top middle. Cards overlap, but never over a rank."""
        in_a_row = min(cards, int((self.room - self.card) / (self.card * art.INDEX)) + 1)
        step = min(self.card + 3, (self.room - self.card) / max(1, in_a_row - 1))
        left = -(self.card + step * (in_a_row - 1)) / 2
        return ((left + n % in_a_row * step, n // in_a_row * self.card * 0.8) for n in range(cards))

    def height(self, spot: _Spot) -> int:
        *_, (_, last) = self.fan(len(spot.cards))
        return (
            int(self.line * (2 if spot.amounts else 1) + last + self.card * art.HEIGHT)
            + self.text
            - 7
        )


def draw(game: Game) -> Attachment:
    dealer = _Spot(_("Dealer"), game.seen.dealer, game.seen.has_hidden_card)
    spots = list(_spots(game))
    layout = Layout.of(len(spots))
    across, wide = layout.columns, Layout(1, max(layout.card, 30), layout.text)
    rows = [
        (wide, [dealer]),
        *((layout, spots[at : at + across]) for at in range(0, len(spots), across)),
    ]
    heights = [max(map(one.height, row)) for one, row in rows]
    image, top = _table(sum(heights) + 2 * _MARGIN, heights[0] + _MARGIN).copy(), _MARGIN
    for (one, row), height in zip(rows, heights, strict=True):
        for column, spot in enumerate(row):
            middle = WIDTH / 2 + (one.room + 4) * (column - (len(row) - 1) / 2)
            _draw_spot(image, spot, one, middle, top)
        top += height
    out = io.BytesIO()
    image.save(out, "JPEG", quality=85, subsampling=0)
    return Attachment(
        "table.jpg", out.getvalue(), shortened(spaced(*map(_told, (dealer, *spots))), 1000)
    )


def _told(spot: _Spot) -> str:
    text = (
        _("{name}: {cards} and a face-down card, {total}.")
        if spot.hidden
        else "{name}: {cards}, {total}."
    )
    return text.format(name=spot.name, cards=spot.hand, total=spaced(total(spot.hand), spot.told))


def _spots(game: Game) -> Iterator[_Spot]:
    money = Money(game.settings.currency).drawable
    for place, seat in enumerate(game.seen.seats):
        for index, held in enumerate(seat.hands):
            name = _name(game, place, index + 1 if len(seat.hands) > 1 else None)
            in_turn, told = game.seen.turn == (place, index), round.fate(held) or ""
            mark, colour = _standing(held, in_turn=in_turn)
            amounts = tuple(
                write.signed(held.net) if held.outcome else write(held.hand.stake)
                for write in (money, Money(""))
            )
            yield _Spot(name, held.hand, False, mark, amounts, colour, in_turn, told)


def _standing(held: HandView, *, in_turn: bool) -> tuple[str, str]:
    if not held.outcome:
        return "⚑" if held.hand.surrendered else "", art.GOLD if in_turn else _WHITE
    return ("▲", _WIN) if held.net > 0 else ("▼", _LOSS) if held.net else ("=", _WHITE)


def _name(game: Game, place: int, split: int | None) -> str:
    if len(game.players) == 1:
        return _("Hand {number}", number=split) if split else _("Your hand")
    player, name = game.players[place], _("Seat {number}", number=place + 1)
    # The font has Latin, Greek and Cyrillic.
    if player and player.name.isprintable() and max(player.name, default="\uffff") < "\u0500":
        name = player.name
    return f"{split}. {name}" if split else name


def _draw_spot(image: Image.Image, spot: _Spot, layout: Layout, middle: float, top: int) -> None:
    pen, bottom = ImageDraw.Draw(image), top + layout.height(spot) - 2
    if spot.in_turn and layout.columns > 1:
        frame = middle - layout.room / 2 - 2, top, middle + layout.room / 2 + 2, bottom + 2
        pen.rounded_rectangle(_scaled(*frame), 6 * _SCALE, _SHADE, art.GOLD, _SCALE)
    font, room = art.font(layout.text * _SCALE), (layout.room - 2) * _SCALE

    def fitting(*texts: str, less: int = 0) -> str:
        """Text is cut, and never shrunk."""
        return next((text for text in texts if font.getlength(text) <= room - less), texts[-1])

    arrow, points = "▶" if spot.in_turn else None, _points(spot.hand)
    names = (shortened(spot.name, most) for most in range(min(len(spot.name), 24), 0, -1))
    heading = fitting(
        *(spaced(arrow, name, "·" if layout.columns < 3 else None, points) for name in names)
    )
    pen.text(_scaled(middle, top + layout.line / 2), heading, spot.colour, font, "mm")
    for card, (x, y) in zip(spot.cards, layout.fan(len(spot.cards)), strict=True):
        sprite = art.card(card, layout.card * _SCALE)
        image.paste(sprite, _scaled(middle + x, top + layout.line + y), sprite)
    if spot.amounts:
        stack = art.chips(art.chip_colours(spot.hand.stake // DOLLAR), layout.line * _SCALE)
        text = fitting(
            *(spaced(spot.mark, one) for one in spot.amounts), spot.mark, less=stack.width + _SCALE
        )
        left = middle - (font.getlength(text) + stack.width) / _SCALE / 2
        image.paste(stack, _scaled(left - 1, bottom - layout.line), stack)
        pen.text(
            _scaled(left + layout.line + 1, bottom - layout.line / 2 + 1),
            text,
            spot.colour,
            font,
            "lm",
        )


def _points(hand: Hand) -> str:
    is_either = hand.is_soft and hand.total < 21
    return f"{hand.total - 10}/{hand.total}" if is_either else str(hand.total)


def _scaled(*lengths: float) -> Any:
    return tuple(int(length * _SCALE) for length in lengths)


@lru_cache(maxsize=3)
def _table(height: int, dealers_side: int) -> Image.Image:
    light = ImageOps.colorize(Image.radial_gradient("L"), "#1f8553", "#0c3d27")
    image = light.resize(_scaled(WIDTH, height), Image.Resampling.BILINEAR)
    pen = ImageDraw.Draw(image)
    arc = -40, dealers_side - 52, WIDTH + 40, dealers_side - 1
    pen.arc(_scaled(*arc), 0, 180, "#7fa35c", 2)
    pen.rectangle((0, 0, *image.size), outline="#4a2c17", width=4 * _SCALE)
    pen.rectangle(_scaled(4, 4, WIDTH - 4, height - 4), outline="#c9a557", width=2)
    return image
