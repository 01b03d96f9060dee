"""Lays out up to three hands side by side, with large cards."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from PIL import Image, ImageDraw

from blackjack.cards import Card
from cogs.round.described import HandShown, RoundShown, SeatShown
from cogs.round.picture import art, canvas
from cogs.round.picture.canvas import GAP, LOSS, MARGIN, PALE, SCALE, WHITE, WIDTH, Words, scaled
from cogs.shared.language import _
from cogs.shared.text import Money, dotted, spaced, total

_MAX_HANDS = 3
CARD_INDEX = 0.5
"""The share of a card's width that holds its rank and suit."""


class _Cards(NamedTuple):
    cards: Sequence[Card | None]


_Column = list[Words | _Cards]
"""Things that are drawn one under another."""


@dataclass(frozen=True, slots=True)
class Sizes:
    cell: float
    """The width that each hand gets."""
    card: int
    text: int

    @classmethod
    def for_hands(cls, hands: int) -> "Sizes":
        card, text = {1: (52, 13), 2: (38, 12), 3: (28, 10)}[hands]
        return cls((WIDTH - 2 * MARGIN) / hands, card, text)

    @property
    def room(self) -> float:
        return self.cell - 2 * GAP

    @property
    def most_cards(self) -> int:
        """How many fit in one row. Cards overlap, but never over a rank."""
        return int((self.room - self.card) / (self.card * CARD_INDEX)) + 1

    def fan(self, cards: int) -> list[float]:
        """Returns each card's left edge, from the middle."""
        step = min(self.card + 3, (self.room - self.card) / max(1, cards - 1))
        left = -(self.card + step * (cards - 1)) / 2
        return [left + number * step for number in range(cards)]

    def height(self, column: _Column) -> int:
        cards = int(self.card * art.HEIGHT) + 3
        return sum(self.text + 4 if isinstance(part, Words) else cards for part in column)


class _Panel(NamedTuple):
    """One player's name, their hands, and what applies to all of those."""

    heading: _Column
    hands: list[_Column]
    footer: _Column

    def height(self, sizes: Sizes) -> int:
        return sizes.height(self.heading + self.footer) + max(map(sizes.height, self.hands)) + GAP


def fits(shown: RoundShown) -> bool:
    """Returns False where a hand would need a second row, which would look like another hand."""
    hands = [held.hand for seat in shown.seats for held in seat.hands]
    return (
        len(hands) <= _MAX_HANDS
        and all(len(hand.cards) <= Sizes.for_hands(len(hands)).most_cards for hand in hands)
        and len(shown.dealer_cards) <= Sizes.for_hands(1).most_cards
    )


def draw(shown: RoundShown, names: Sequence[str]) -> Image.Image:
    sizes = Sizes.for_hands(sum(len(seat.hands) for seat in shown.seats))
    wide = Sizes(WIDTH - 2 * MARGIN, max(sizes.card, 34), sizes.text)
    dealer: _Column = [Words(dotted(_("Dealer"), total(shown.dealer))), _Cards(shown.dealer_cards)]
    panels = [_panel(*seat, shown.money) for seat in zip(shown.seats, names, strict=True)]
    top = MARGIN + wide.height(dealer) + 2 * GAP
    bottom = top + max(panel.height(sizes) for panel in panels)
    image, left = canvas.table(bottom + MARGIN), float(MARGIN)
    ImageDraw.Draw(image).arc(scaled(4, top - 30, WIDTH - 4, top - 3), 0, 180, "#7fa35c", 2)
    _draw_column(image, dealer, wide, (MARGIN, MARGIN, wide.cell))
    for seat, panel in zip(shown.seats, panels, strict=True):
        width = sizes.cell * len(panel.hands)
        if panel.heading:
            box = left + GAP / 2, top, left + width - GAP / 2, bottom
            canvas.frame(image, box, in_turn=seat.in_turn)
        below = _draw_column(image, panel.heading, sizes, (left, top + GAP / 2, width))
        below = max(
            _draw_column(image, hand, sizes, (left + sizes.cell * index, below, sizes.cell))
            for index, hand in enumerate(panel.hands)
        )
        _draw_column(image, panel.footer, sizes, (left, below, width))
        left += width
    return image


def _panel(seat: SeatShown, name: str, money: Money) -> _Panel:
    """A player who plays alone has no name here, and their net stands in the caption."""
    heading: _Column = [Words(name, art.GOLD if seat.in_turn else WHITE)] if name else []
    if name and seat.net is not None:
        heading.append(canvas.result(seat.net, money))
    footer: _Column = []
    if seat.insurance:
        stake, net = seat.insurance
        footer.append(Words(spaced(_("Insurance"), money(stake)), PALE))
        footer += [] if net is None else [canvas.result(net, money)]
    footer += [Words(remark, LOSS) for remark in seat.remarks]
    # With one hand and no insurance, the net under the name is that hand's result.
    with_result = not (name and seat.is_one_bet)
    is_marked = bool(name) or len(seat.hands) > 1
    hands = [_hand(held, money, is_marked and held.in_turn, with_result) for held in seat.hands]
    return _Panel(heading, hands, footer)


def _hand(held: HandShown, money: Money, is_marked: bool, with_result: bool) -> _Column:
    colour = art.GOLD if is_marked else LOSS if held.hand.is_bust else WHITE
    column: _Column = [
        _Cards(held.hand.cards),
        Words(spaced("▶" if is_marked else None, held.total), colour),
        Words(money(held.hand.stake), PALE, chips=held.hand.stake),
    ]
    if held.remark:
        column.append(Words(held.remark, PALE))
    if with_result and held.net is not None:
        column.append(canvas.result(held.net, money))
    return column


def _draw_column(
    image: Image.Image, column: _Column, sizes: Sizes, box: tuple[float, float, float]
) -> float:
    """Draws into a box that is given by its left, top and width. Returns where the column ends."""
    left, top, width = box
    for part in column:
        if isinstance(part, Words):
            canvas.write(image, part, sizes.text, (left + GAP, top, width - 2 * GAP), centred=True)
        else:
            for card, x in zip(part.cards, sizes.fan(len(part.cards)), strict=True):
                sprite = art.card(card, sizes.card * SCALE)
                image.paste(sprite, scaled(left + width / 2 + x, top + 1), sprite)
        top += sizes.height([part])
    return top
