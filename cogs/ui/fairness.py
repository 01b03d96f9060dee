"""Commitments and receipts."""

import json
from typing import Any

from casino.players.fairness import Commitments
from cogs.ui.language import _
from cogs.ui.screen import Attachment, Screen, aside, embed, private
from cogs.ui.text import plain


def commitments(found: Commitments) -> Screen:
    how = _(
        "Your cards come from a secret seed, your phrase and a counter. The commitment fixes that "
        "seed before you bet, so keep a copy of it.\n"
        "`/fairness phrase:<text>` reveals the seed and moves to the next one. Then any receipt "
        "from `/history` can be checked in full with `blackjack verify`."
    )
    shown = embed(_("Provably fair"), how)
    shown.add_field(name=_("Commitment"), value=f"`{found.current.hex()}`", inline=False)
    shown.add_field(name=_("Next commitment"), value=f"`{found.following.hex()}`", inline=False)
    shown.add_field(name=_("Phrase"), value=plain(found.phrase))
    shown.add_field(name=_("Counter"), value=str(found.counter))
    if found.revealed:
        shown.add_field(name=_("Revealed seed"), value=f"`{found.revealed.hex()}`", inline=False)
    return private(shown)


def receipt(written: dict[str, Any]) -> Screen:
    name = f"receipt-{written['round']}.json"
    lines = [_("Check it with `blackjack verify {file}`.", file=name)]
    if written["server_seed"] is None:
        lines.append(
            _("Its seed is still secret: `/fairness phrase:<text>` reveals it for a full check.")
        )
    data = json.dumps(written, indent=2, ensure_ascii=False).encode()
    return aside(" ".join(lines), Attachment(name, data))
