"""Commitments, receipts, and the way from a past hand to its check."""

import html
import json
from base64 import urlsafe_b64encode
from importlib.resources import files
from typing import Any

from casino.players.fairness import Check, Commitments
from cogs.ui.language import _
from cogs.ui.screen import Attachment, Screen, Visibility, aside, embed, private
from cogs.ui.text import lines, plain

_LONGEST_LINK = 2000


def commitments(found: Commitments) -> Screen:
    how = _(
        "Your cards come from a secret seed, your phrase and a counter. The commitment fixes that "
        "seed before you bet, so keep a copy of it.\n"
        "After playing, open any hand in `/history` and press **Check**. To rule out a seed that "
        "was picked to deal badly, first mix in your own words with this command's phrase option."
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
    file = _as_file(written)
    how = _(
        "Press **Check** on the hand to check it here. On a computer with this project installed, "
        "type this into a terminal: `blackjack verify {file}`",
        file=file.name,
    )
    return aside(how, file)


def _as_file(written: dict[str, Any]) -> Attachment:
    data = json.dumps(written, indent=2, ensure_ascii=False).encode()
    return Attachment(f"receipt-{written['round']}.json", data)


def check(found: Check, verify_url: str) -> Screen:
    written, attached = found.receipt, [_as_file(found.receipt)]
    compact = json.dumps(written, separators=(",", ":"))
    if verify_url:
        filled = f"{verify_url}#{urlsafe_b64encode(compact.encode()).decode()}"
        if len(filled) <= _LONGEST_LINK:
            how = _("[Open the checking page]({url}).", url=filled)
        else:
            how = _(
                "Save the receipt, and choose it on [the checking page]({url}).", url=verify_url
            )
    else:
        how = _("Save verify.html, and open it in a browser. A file preview may not run it.")
        attached.insert(0, Attachment("verify.html", _page_with(compact)))
    text = lines(
        _(
            "**1.** Before the hand, `/fairness` showed this commitment, a fingerprint of the "
            "secret seed. Compare it with your copy. Without one, you can check all but that."
        ),
        f"`{written['seats'][written['seat']]['commitment']}`",
        _("**2.** This is the seed that it stood for:"),
        f"`{written['server_seed']}`",
        _("**3.** {how} It works out the commitment and the cards from that seed.", how=how),
        "",
        _(
            "The page comes from this bot's host, who could have changed it. If you doubt the "
            "host, give the receipt to a copy of the page from the project's own source."
        ),
    )
    again = _("If you play with your own phrase, set a new one now with /fairness.")
    shown = embed(_("Check this hand"), text).set_footer(text=again)
    keep = _("Copy this commitment now, for your next hands")
    shown.add_field(name=keep, value=f"`{found.commitment.hex()}`")
    return Screen(shown, visibility=Visibility.ASIDE, files=tuple(attached))


def _page_with(receipt: str) -> bytes:
    page = (files("cogs.ui") / "verify.html").read_text("utf-8")
    return page.replace("</textarea>", f"{html.escape(receipt)}</textarea>", 1).encode()
