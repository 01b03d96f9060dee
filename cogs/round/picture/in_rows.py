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
_LINE, _ROW, _TILE_STEP = 11, 24, 19
_TILES_BESIDE_WORDS, _TILES_IN_A_ROW = 4, 9
_NAMES, _CARDS, _WORDS = MARGIN + GAP, 86, 172
"""Each is where a column begins."""
_END = WIDTH - MARGIN - 2


def draw(shown: RoundShown, names: Sequence[str]) -> Image.Image:
    top = MARGIN + _height_of(shown.dealer_cards) + 2
    image = canvas.table(top + sum(_height(seat) + 2 for seat in shown.seats) + MARGIN - 2)
    _write(image, Words(_("Dealer")), _NAMES, MARGIN + 5, _CARDS)
    _draw_cards(image, shown.dealer_cards, MARGIN, Words(total(shown.dealer)))
    for seat, name in zip(shown.seats, names, strict=True):
        canvas.frame(
            image, (MARGIN, top, WIDTH - MARGIN, top + _height(seat)), in_turn=seat.in_turn
        )
        _draw_seat(image, seat, name or _("Your hand"), shown.money, top)
        top += _height(seat) + 2
    return image


def _height_of(cards: Sequence[Card | None]) -> int:
    if len(cards) <= _TILES_BESIDE_WORDS:
        return _ROW
    return _ROW * -(-len(cards) // _TILES_IN_A_ROW) + _LINE + 1


def _height(seat: SeatShown) -> int:
    notes = bool(seat.insurance) + bool(seat.remarks)
    return sum(_height_of(held.hand.cards) for held in seat.hands) + _LINE * notes + 2


def _draw_seat(image: Image.Image, seat: SeatShown, name: str, money: Money, top: int) -> None:
    _write(image, Words(name, art.GOLD if seat.in_turn else WHITE), _NAMES, top, _CARDS)
    if seat.net is not None:
        _write(image, canvas.result(seat.net, money), _NAMES, top + _LINE, _CARDS)
    for held in seat.hands:
        # With one hand and no insurance, the net under the name is that hand's result.
        amount = _amount(held.hand.stake, None if seat.is_one_bet else held.net, money)
        _draw_cards(image, held.hand.cards, top + 2, _points(held), amount)
        top += _height_of(held.hand.cards)
    if seat.insurance:
        _write(image, Words(_("Insurance"), PALE), _CARDS + 2, top - 1, _WORDS)
        _write(image, _amount(*seat.insurance, money), _WORDS, top - 1, _END)
        top += _LINE
    if seat.remarks:
        _write(image, Words(dotted(*seat.remarks), LOSS), _CARDS + 2, top - 1, _END)


def _points(held: HandShown) -> Words:
    colour = art.GOLD if held.in_turn else LOSS if held.hand.is_bust else WHITE
    return Words(spaced("▶" if held.in_turn else None, dotted(held.total, held.remark)), colour)


def _amount(stake: int, net: int | None, money: Money) -> Words:
    """Returns the stake, or what it won or lost once that is known."""
    if net is None:
        return Words(_("Bet {amount}", amount=money(stake)), PALE)
    return canvas.result(net, money)


def _draw_cards(image: Image.Image, cards: Sequence[Card | None], top: int, *words: Words) -> None:
    """A long hand runs on in one row, so that it does not look like two. Its words go below."""
    for number, card in enumerate(cards):
        row, column = divmod(number, _TILES_IN_A_ROW)
        sprite = art.tile(card, TILE * SCALE)
        image.paste(sprite, scaled(_CARDS + column * _TILE_STEP, top + row * _ROW), sprite)
    if len(cards) <= _TILES_BESIDE_WORDS:
        first = top + (TILE - _LINE * len(words)) // 2 - 2
        boxes = (_WORDS, first, _END), (_WORDS, first + _LINE, _END)
    else:
        below = top + _height_of(cards) - _LINE - 3
        boxes = (_CARDS + 2, below, _WORDS), (_WORDS, below, _END)
    for line, box in zip(words, boxes, strict=False):
        _write(image, line, *box)


def _write(image: Image.Image, words: Words, left: int, top: int, right: int) -> None:
    canvas.write(image, words, TEXT, (left, top, right - left - 1), centred=False)
