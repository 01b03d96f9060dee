"""Draws a round as cards on a felt table."""

import io
from collections.abc import Iterator

from casino.scenes import Game
from cogs.round import names
from cogs.round.described import RoundShown, describe
from cogs.round.picture import in_columns, in_rows
from cogs.shared.language import _
from cogs.shared.screen import Attachment
from cogs.shared.text import shortened, spaced, total


def draw(game: Game) -> Attachment:
    """Discord shrinks a picture that is taller than it is wide, so many hands get a row each."""
    shown = describe(game)
    shown = shown._replace(money=shown.money.drawable)
    labels = names.for_picture([seat.name for seat in shown.seats])
    layout = in_columns if in_columns.fits(shown) else in_rows
    image = layout.draw(shown, labels if len(labels) > 1 else [""])
    image.save(out := io.BytesIO(), "JPEG", quality=85, subsampling=0)
    return Attachment("table.jpg", out.getvalue(), shortened(spaced(*_alt_text(shown)), 1000))


def _alt_text(shown: RoundShown) -> Iterator[str]:
    visible = "{name}: {cards}, {total}."
    text = _("{name}: {cards} and a face-down card, {total}.") if shown.has_hidden_card else visible
    yield text.format(name=_("Dealer"), cards=shown.dealer, total=total(shown.dealer))
    for seat in shown.seats:
        name = _("Your hand") if len(shown.seats) == 1 else seat.name
        for held in seat.hands:
            yield visible.format(name=name, cards=held.hand, total=spaced(held.total, held.remark))
