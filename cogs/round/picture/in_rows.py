"""Lays out many hands as a list: a player's name on the left, and a row for each of their hands."""

from collections.abc import Sequence

from PIL import Image

from blackjack.cards import Card
from cogs.round.described import HandShown, RoundShown, SeatShown
from cogs.round.picture import art, canvas
from cogs.round.picture.canvas import GAP, LOSS, MARGIN, PALE, SCALE, WHITE, WIDTH, Words, scaled
from cogs.shared.language import _
from cogs.shared.text import Money, dotted, spaced, total

TEXT, TILE = 10, 22
_LINE, _ROW, _TILE_STEP, _TILES_IN_A_ROW = 11, 24, 19, 4
_NAMES, _CARDS, _WORDS = MARGIN + GAP, 88, 168
"""Each is where a column begins."""
_END = WIDTH - MARGIN - 2


def draw(shown: RoundShown, names: Sequence[str]) -> Image.Image:
    top = MARGIN + _height_of(shown.dealer_cards) + 2
    image = canvas.table(top + sum(_height(seat) + 2 for seat in shown.seats) + MARGIN - 2)
    _write(image, Words(_("Dealer")), _NAMES, MARGIN + 5, _CARDS)
    _draw_cards(image, shown.dealer_cards, MARGIN)
    _write(image, Words(total(shown.dealer)), _WORDS, MARGIN + 5, _END)
    for seat, name in zip(shown.seats, names, strict=True):
        canvas.frame(
            image, (MARGIN, top, WIDTH - MARGIN, top + _height(seat)), in_turn=seat.in_turn
        )
        _draw_seat(image, seat, name or _("Your hand"), shown.money, top)
        top += _height(seat) + 2
    return image


def _height_of(cards: Sequence[Card | None]) -> int:
    return _ROW * -(-len(cards) // _TILES_IN_A_ROW)


def _height(seat: SeatShown) -> int:
    notes = bool(seat.insurance) + bool(seat.remark)
    return sum(_height_of(held.hand.cards) for held in seat.hands) + _LINE * notes + 2


def _draw_seat(image: Image.Image, seat: SeatShown, name: str, money: Money, top: int) -> None:
    _write(image, Words(name, art.GOLD if seat.in_turn else WHITE), _NAMES, top, _CARDS)
    if seat.net is not None:
        _write(image, canvas.result(seat.net, money), _NAMES, top + _LINE, _CARDS)
    for held in seat.hands:
        _draw_hand(image, held, money, top)
        top += _height_of(held.hand.cards)
    if seat.insurance:
        _write(image, Words(_("Insurance"), PALE), _CARDS + 2, top - 1, _WORDS)
        _write(image, _amounts(*seat.insurance, money), _WORDS, top - 1, _END)
        top += _LINE
    if seat.remark:
        _write(image, Words(seat.remark, LOSS), _CARDS + 2, top - 1, _END)


def _draw_hand(image: Image.Image, held: HandShown, money: Money, top: int) -> None:
    colour = art.GOLD if held.in_turn else LOSS if held.hand.is_bust else WHITE
    points = spaced("▶" if held.in_turn else None, dotted(held.total, held.remark))
    _draw_cards(image, held.hand.cards, top + 2)
    _write(image, Words(points, colour), _WORDS, top, _END)
    _write(image, _amounts(held.hand.stake, held.net, money), _WORDS, top + _LINE, _END)


def _amounts(stake: int, net: int | None, money: Money) -> Words:
    """Returns the stake, and after the round what it won or lost."""
    if net is None:
        return Words(_("Bet {amount}", amount=money(stake)), PALE)
    result = canvas.result(net, money)
    return result._replace(text=spaced(money(stake), result.text))


def _draw_cards(image: Image.Image, cards: Sequence[Card | None], top: int) -> None:
    for number, card in enumerate(cards):
        row, column = divmod(number, _TILES_IN_A_ROW)
        sprite = art.tile(card, TILE * SCALE)
        image.paste(sprite, scaled(_CARDS + column * _TILE_STEP, top + row * _ROW), sprite)


def _write(image: Image.Image, words: Words, left: int, top: int, right: int) -> None:
    canvas.write(image, words, TEXT, (left, top, right - left - 1), centred=False)
