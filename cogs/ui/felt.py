"""Draws a round as cards on a felt table. Lengths are in pixels as a phone shows it."""

import io
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from PIL import Image, ImageDraw, ImageOps

from blackjack.cards import Card
from blackjack.money import DOLLAR
from casino.scenes import Game
from cogs.ui import art, names
from cogs.ui.described import HandShown, RoundShown, SeatShown, describe
from cogs.ui.felt_layout import GAP, MARGIN, WIDTH, Layout
from cogs.ui.language import _
from cogs.ui.screen import Attachment
from cogs.ui.text import Money, dotted, shortened, spaced, total

_SCALE = 3
_WHITE, _PALE, _WIN, _LOSS = "#f4f6f2", "#c9dccf", "#a5f7c0", "#ffbdb5"
_PANEL, _PANEL_IN_TURN = "#124a30", "#0b3422"


class _Words(NamedTuple):
    text: str
    colour: str = _WHITE
    chips: int = 0
    """A stack of chips worth this many cents stands before the text."""


class _Cards(NamedTuple):
    cards: Sequence[Card | None]


_Column = list[_Words | _Cards]
"""Things that are drawn one under another."""


class _Panel(NamedTuple):
    """One player's name, their hands in rows, and what applies to all of those."""

    span: int
    heading: _Column
    hands: list[list[_Column]]
    footer: _Column
    in_turn: bool


def draw(game: Game) -> Attachment:
    shown = describe(game)
    layout, is_solo = Layout.of(shown), len(shown.seats) == 1
    labels = names.for_picture([seat.name for seat in shown.seats], layout.longest_name)
    panels = [
        _panel(seat, None if is_solo else label, layout, shown.money.drawable)
        for seat, label in zip(shown.seats, labels, strict=True)
    ]
    rows = [[panels[place] for place in row] for row in layout.rows(shown.seats)]
    heights = [max(_panel_height(panel, layout) for panel in row) for row in rows]
    wide, dealer = Layout(1, max(layout.card, 30), layout.text, 0), _dealer(shown)
    top = MARGIN + _height(dealer, wide) + 2 * GAP
    image = _table(top + sum(heights) + GAP * (len(rows) - 1) + MARGIN, top).copy()
    _draw_column(image, dealer, wide, WIDTH / 2, MARGIN, wide.room)
    for row, height in zip(rows, heights, strict=True):
        left = (WIDTH - layout.cell * sum(panel.span for panel in row)) / 2
        for panel in row:
            _draw_panel(image, panel, layout, (left, top, height), is_framed=not is_solo)
            left += layout.cell * panel.span
        top += height + GAP
    out = io.BytesIO()
    image.save(out, "JPEG", quality=85, subsampling=0)
    return Attachment("table.jpg", out.getvalue(), shortened(spaced(*_alt_text(shown)), 1000))


def _alt_text(shown: RoundShown) -> Iterator[str]:
    visible = "{name}: {cards}, {total}."
    text = _("{name}: {cards} and a face-down card, {total}.") if shown.has_hidden_card else visible
    yield text.format(name=_("Dealer"), cards=shown.dealer, total=total(shown.dealer))
    for seat in shown.seats:
        name = _("Your hand") if len(shown.seats) == 1 else seat.name
        for held in seat.hands:
            yield visible.format(name=name, cards=held.hand, total=spaced(held.total, held.remark))


def _dealer(shown: RoundShown) -> _Column:
    cards = [*shown.dealer.cards, None] if shown.has_hidden_card else shown.dealer.cards
    return [_Words(dotted(_("Dealer"), total(shown.dealer))), _Cards(cards)]


def _panel(seat: SeatShown, name: str | None, layout: Layout, money: Money) -> _Panel:
    """A solo game has no name, and its net stands in the message's title."""
    heading: _Column = []
    if name:
        heading.append(_Words(name, art.GOLD if seat.in_turn else _WHITE))
    if name and seat.net is not None:
        heading.append(_result(seat.net, money))
    footer: _Column = []
    if seat.insurance:
        stake, net = seat.insurance
        footer.append(_Words(spaced(_("Insurance"), money(stake)), _PALE))
        footer += [] if net is None else [_result(net, money)]
    if seat.remark:
        footer.append(_Words(seat.remark, _LOSS))
    # With one hand and no insurance, the net under the name is that hand's result.
    has_own_results = not name or len(seat.hands) > 1 or bool(seat.insurance)
    hands = [_hand(held, money, with_result=has_own_results) for held in seat.hands]
    span = layout.span(seat)
    rows = [hands[start : start + span] for start in range(0, len(hands), span)]
    return _Panel(span, heading, rows, footer, seat.in_turn)


def _hand(held: HandShown, money: Money, *, with_result: bool) -> _Column:
    colour = art.GOLD if held.in_turn else _LOSS if held.hand.is_bust else _WHITE
    column: _Column = [
        _Cards(held.hand.cards),
        _Words(spaced("▶" if held.in_turn else None, held.total), colour),
        _Words(money(held.hand.stake), _PALE, chips=held.hand.stake),
    ]
    if held.remark:
        column.append(_Words(held.remark, _PALE))
    if with_result and held.net is not None:
        column.append(_result(held.net, money))
    return column


def _result(net: int, money: Money) -> _Words:
    """The mark says what the colour says, for those who cannot tell the colours apart."""
    mark, colour = ("▲", _WIN) if net > 0 else ("▼", _LOSS) if net else ("=", _WHITE)
    return _Words(spaced(mark, money.signed(net)), colour)


def _height(column: _Column, layout: Layout) -> int:
    return sum(
        layout.line
        if isinstance(part, _Words)
        else int(layout.fan(len(part.cards))[-1][1] + layout.card * art.HEIGHT) + 3
        for part in column
    )


def _panel_height(panel: _Panel, layout: Layout) -> int:
    hands = sum(max(_height(hand, layout) for hand in row) for row in panel.hands)
    return _height(panel.heading + panel.footer, layout) + hands + GAP


def _draw_panel(
    image: Image.Image,
    panel: _Panel,
    layout: Layout,
    place: tuple[float, int, int],
    *,
    is_framed: bool,
) -> None:
    (left, top, height), width = place, layout.cell * panel.span
    if is_framed:
        frame = _scaled(left + GAP / 2, top, left + width - GAP / 2, top + height)
        fill, edge = (_PANEL_IN_TURN, art.GOLD) if panel.in_turn else (_PANEL, None)
        ImageDraw.Draw(image).rounded_rectangle(frame, 6 * _SCALE, fill, edge, _SCALE)
    middle, room = left + width / 2, width - 2 * GAP
    top = _draw_column(image, panel.heading, layout, middle, top + GAP // 2, room)
    for row in panel.hands:
        first = middle - layout.cell * (len(row) - 1) / 2
        top = max(
            _draw_column(image, hand, layout, first + layout.cell * index, top, layout.room)
            for index, hand in enumerate(row)
        )
    _draw_column(image, panel.footer, layout, middle, top, room)


def _draw_column(
    image: Image.Image, column: _Column, layout: Layout, middle: float, top: int, room: float
) -> int:
    """Returns where the column ends."""
    for part in column:
        if isinstance(part, _Words):
            _draw_words(image, part, layout, middle, top, room)
        else:
            for card, (x, y) in zip(part.cards, layout.fan(len(part.cards)), strict=True):
                sprite = art.card(card, layout.card * _SCALE)
                image.paste(sprite, _scaled(middle + x, top + 1 + y), sprite)
        top += _height([part], layout)
    return top


def _draw_words(
    image: Image.Image, words: _Words, layout: Layout, middle: float, top: int, room: float
) -> None:
    indent = layout.line + 2 if words.chips else 0
    mask = _lettering(words.text, layout.text, layout.line, int(room - indent))
    left = middle - (mask.width / _SCALE + indent) / 2
    if words.chips:
        stack = art.chips(art.chip_colours(words.chips // DOLLAR), layout.line * _SCALE)
        image.paste(stack, _scaled(left, top - 1), stack)
    image.paste(words.colour, _scaled(left + indent, top), mask)


@lru_cache(maxsize=128)
def _lettering(text: str, size: int, height: int, room: int) -> Image.Image:
    """Text that is too wide is squeezed, so that it keeps its height and every letter."""
    font = art.font(size * _SCALE)
    mask = Image.new("L", (int(font.getlength(text)) + 1, height * _SCALE))
    ImageDraw.Draw(mask).text((0, mask.height / 2), text, 255, font, "lm")
    return mask.resize((min(mask.width, room * _SCALE), mask.height))


def _scaled(*lengths: float) -> Any:
    return tuple(int(length * _SCALE) for length in lengths)


@lru_cache(maxsize=3)
def _table(height: int, dealers_side: int) -> Image.Image:
    light = ImageOps.colorize(Image.radial_gradient("L"), "#1f8553", "#0c3d27")
    image = light.resize(_scaled(WIDTH, height), Image.Resampling.BILINEAR)
    pen = ImageDraw.Draw(image)
    arc = -40, dealers_side - 54, WIDTH + 40, dealers_side - 3
    pen.arc(_scaled(*arc), 0, 180, "#7fa35c", 2)
    pen.rectangle((0, 0, *image.size), outline="#4a2c17", width=4 * _SCALE)
    pen.rectangle(_scaled(4, 4, WIDTH - 4, height - 4), outline="#c9a557", width=2)
    return image
