"""Draws a round as cards on a felt table."""

import io
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import as_file, files

from PIL import Image, ImageDraw, ImageFont, ImageOps

from blackjack.cards import Card
from blackjack.hand import Hand
from casino.scenes import Game
from cogs.ui.language import _
from cogs.ui.screen import Attachment
from cogs.ui.text import total

WIDTH, MARGIN, ROW = 720, 24, 196
CARD_WIDTH, CARD_HEIGHT, SHADOW = 92, 128, 6
_SHARP = 3  # cards are drawn this many times too large, then shrunk, for smooth edges
_WHITE, _GOLD, _RED, _BLACK = "#f4f6f2", "#ffd666", "#cf2432", "#1c1d22"
_WIN, _LOSS = "#9bf5b8", "#ffb3ab"


@dataclass(frozen=True, slots=True)
class _Spot:
    name: str
    hand: Hand
    colour: str = _WHITE
    hidden: bool = False


def draw(game: Game) -> Attachment:
    dealer = _Spot(_("Dealer"), game.seen.dealer, hidden=not game.seen.is_over)
    spots = _spots(game)
    across = (
        len(spots) if len(spots) <= 3 else 2 if len(spots) == 4 else 3 if len(spots) < 10 else 4
    )
    rows = [[dealer], *(spots[at : at + across] for at in range(0, len(spots), across))]
    image = _table(len(rows)).copy()
    for line, row in enumerate(rows):
        room = (WIDTH - 2 * MARGIN) // (across if line else 1)
        for column, spot in enumerate(row):
            middle = WIDTH // 2 + room * (2 * column + 1 - len(row)) // 2
            _draw_spot(image, spot, middle, MARGIN + line * ROW, room - 16)
    out = io.BytesIO()
    image.save(out, "JPEG", quality=88, subsampling=0)
    alt = " ".join([_("A blackjack table."), *map(_told, (dealer, *spots))])
    return Attachment("table.jpg", out.getvalue(), alt[:1000])


def _told(spot: _Spot) -> str:
    text = _("{name}: {cards} and a face-down card.") if spot.hidden else "{name}: {cards}."
    return text.format(name=spot.name, cards=spot.hand)


def _spots(game: Game) -> list[_Spot]:
    spots = []
    for place, seat in enumerate(game.seen.seats):
        for index, held in enumerate(seat.hands):
            name = _name(game, place) + (f" ({index + 1})" if len(seat.hands) > 1 else "")
            if game.seen.turn == (place, index):
                colour = _GOLD
            else:
                colour = (
                    _WHITE if not (held.outcome and held.net) else _WIN if held.net > 0 else _LOSS
                )
            spots.append(_Spot(name, held.hand, colour))
    return spots


def _name(game: Game, place: int) -> str:
    player = game.players[place]
    # The font has Latin, Greek and Cyrillic. Other names are in the embed, under their seat.
    if player and player.name.isprintable() and max(player.name, default="\uffff") < "\u0500":
        return player.name if len(player.name) <= 12 else f"{player.name[:11]}…"
    return _("Seat {number}", number=place + 1) if len(game.players) > 1 else _("You")


def _draw_spot(image: Image.Image, spot: _Spot, middle: int, top: int, room: int) -> None:
    cards: list[Card | None] = [*spot.hand.cards, *([None] if spot.hidden else [])]
    step = min(CARD_WIDTH + 8, (room - CARD_WIDTH) // max(1, len(cards) - 1))
    left = middle - (CARD_WIDTH + step * (len(cards) - 1)) // 2
    for place, card in enumerate(cards):
        sprite = _card(card)
        image.paste(sprite, (left + place * step, top + 44), sprite)
    text = f"{spot.name} · {total(spot.hand)}"
    size = max(10, min(22, int(22 * (room - 20) / _font(22).getlength(text))))
    pen, half = ImageDraw.Draw(image), int(_font(size).getlength(text)) // 2 + 12
    pen.rounded_rectangle((middle - half, top + 2, middle + half, top + 36), 17, "#0c3a26")
    pen.text((middle, top + 19), text, spot.colour, _font(size), anchor="mm")


@lru_cache(maxsize=3)
def _table(rows: int) -> Image.Image:
    size = (WIDTH, rows * ROW + 2 * MARGIN - 8)
    light = Image.radial_gradient("L").resize(size, Image.Resampling.BILINEAR)
    image = ImageOps.colorize(light, "#23925c", "#0d4029")
    pen = ImageDraw.Draw(image)
    pen.rectangle((0, 0, size[0] - 1, size[1] - 1), outline="#4a2c17", width=10)
    pen.rectangle((10, 10, size[0] - 11, size[1] - 11), outline="#c9a557", width=2)
    return image


@cache
def _card(card: Card | None) -> Image.Image:
    """None for a card's back."""
    width, height, k = CARD_WIDTH * _SHARP, CARD_HEIGHT * _SHARP, _SHARP
    image = Image.new("RGBA", (width + SHADOW * k, height + SHADOW * k))
    pen = ImageDraw.Draw(image)
    pen.rounded_rectangle((3 * k, 4 * k, width + 3 * k, height + 4 * k), 9 * k, (0, 0, 0, 80))
    pen.rounded_rectangle((0, 0, width, height), 9 * k, "#fdfdf8", "#a9aca6", k)
    if card is None:
        pen.rounded_rectangle((6 * k, 6 * k, width - 6 * k, height - 6 * k), 5 * k, "#8f1f2e")
        for x in range(18 * k, width - 10 * k, 14 * k):
            for y in range(19 * k, height - 10 * k, 15 * k):
                pen.text((x, y), "♦", "#c9566a", _font(15 * k), anchor="mm")
    else:
        ink = _RED if card.is_red else _BLACK
        size = 21 if card.rank == "10" else 26
        pen.text((18 * k, 20 * k), card.rank, ink, _font(size * k), anchor="mm")
        pen.text((18 * k, 45 * k), card.suit, ink, _font(24 * k), anchor="mm")
        pen.text((57 * k, 88 * k), card.suit, ink, _font(62 * k), anchor="mm")
    return image.convert("RGBa").reduce(_SHARP).convert("RGBA")


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    with as_file(files("cogs.ui") / "fonts" / "DejaVuSans-Bold.ttf") as file:
        return ImageFont.truetype(file, size, layout_engine=ImageFont.Layout.BASIC)
