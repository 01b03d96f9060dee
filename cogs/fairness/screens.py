"""The steps from keeping a code to checking a hand, one to a screen."""

import html
import json
from base64 import urlsafe_b64encode
from dataclasses import replace
from typing import Any

from discord import ButtonStyle, Embed

from blackjack import codes
from casino import Refusal
from casino.fairness import MAX_PHRASE, BadPhrase, Check, Commitments, SeedInUse
from cogs import UI_FILES
from cogs.fairness import actions
from cogs.history import TurnHistory
from cogs.shared.buttons import CheckHand, play_button
from cogs.shared.cards import TILES
from cogs.shared.language import _, number
from cogs.shared.refusals import explains
from cogs.shared.screen import (
    LOSS,
    QUIET,
    Attachment,
    Button,
    Form,
    Screen,
    Visibility,
    embed,
    private,
)
from cogs.shared.text import labelled, lines, plain

_LONGEST_LINK = 2000
_ENDING_DIGITS = 6


def code(user_id: int, seeds: Commitments) -> Screen:
    steps = lines(
        _("It locks in the shuffle before you bet."),
        "",
        _("**1.** Copy it into your notes."),
        _("**2.** Press **Set a phrase**, if you like."),
        _("**3.** **Play** some hands."),
        _("**4.** Open one in `/history`."),
        _("**5.** Press **Check**."),
        "",
        _("After a Check, keep a new code for later hands."),
    )
    return _under_code(user_id, seeds, embed(_("Keep the code above"), steps, QUIET))


def phrase_set(user_id: int, seeds: Commitments) -> Screen:
    text = lines(
        labelled(_("Phrase"), plain(seeds.phrase)),
        "",
        _(
            "If the code that you copied earlier ends in `{ending}`, it covers new hands too.",
            ending=seeds.current.hex()[-_ENDING_DIGITS:],
        ),
        "",
        _("If it does not, or you have none, keep the new one above."),
        "",
        _("Now play. Then open a hand in `/history`, and press **Check**."),
    )
    return _under_code(user_id, seeds, embed(_("Your phrase is in the shuffle"), text, QUIET))


def _under_code(user_id: int, seeds: Commitments, shown: Embed) -> Screen:
    """Puts the code in the message's own text, which a phone can copy in one go."""
    screen = private(
        shown,
        (
            Button(_("Set a phrase"), actions.AskPhrase(user_id)),
            Button(_("How it works"), actions.ExplainFairness(user_id)),
        ),
        (play_button(), Button(_("Your hands"), TurnHistory(user_id, 0))),
    )
    written = codes.write(seeds.counter, seeds.phrase, seeds.current, seeds.following)
    return replace(screen, text=f"`{written}`")


def phrase_form(user_id: int) -> Form:
    return Form(
        _("Set a phrase"),
        actions.SetPhrase(user_id),
        _("Any words of your own"),
        _("They are mixed into the shuffle, so nobody can have picked a bad one for you."),
        MAX_PHRASE,
    )


def explanation(user_id: int, seeds: Commitments) -> Screen:
    text = lines(
        _("Your cards follow from a secret seed, your phrase and a counter."),
        "",
        _(
            "Your code holds a fingerprint of that seed and of the next one. "
            "If either were changed, it would no longer match."
        ),
        "",
        _("**Check** reveals the seed, so that anyone can deal the hand again from it."),
        "",
        _(
            "A phrase that you set after copying your code also rules out a seed that was picked "
            "to deal badly. Set a new one after each Check."
        ),
        "",
        labelled(_("Phrase"), plain(seeds.phrase)),
        labelled(_("Counter"), number(seeds.counter)),
    )
    shown = embed(_("How a hand is proven fair"), text, QUIET)
    if seeds.revealed:
        shown.add_field(name=_("Last revealed seed"), value=f"`{seeds.revealed.hex()}`")
    return private(shown, (Button(_("Back"), actions.ShowCode(user_id)),))


def check(asked: CheckHand, checked: Check, verify_url: str) -> Screen:
    """Shows the bot's own check. It is never green, since only a kept code proves a hand."""
    if checked.follows_from_seed:
        title, colour = _("The cards match the seed"), QUIET
        result = _("The bot dealt this hand again from its seed, and got the same cards.")
    else:
        title, colour = _("This hand does NOT check out"), LOSS
        result = _(
            "The bot cannot deal it again from its seed. Keep the receipt, and tell the host."
        )
    text = lines(
        labelled(_("Dealer"), TILES.hand(checked.dealer)),
        *(labelled(_("Your hand"), TILES.hand(hand)) for hand in checked.hands),
        "",
        result,
        "",
        _how_to_check(checked.receipt, verify_url),
        "",
        _("This seed is now revealed. For later hands, keep a **New code**."),
    )
    page = Button(
        _("Get verify.html"), actions.GetPage(asked.owner, asked.round_id), ButtonStyle.primary
    )
    others = (
        Button(_("Receipt"), actions.GetReceipt(asked.owner, asked.round_id)),
        Button(_("New code"), actions.GetNewCode(asked.owner)),
    )
    rows = (others,) if verify_url else ((page,), others)
    return Screen(embed(title, text, colour), rows, visibility=Visibility.ASIDE)


def _how_to_check(receipt: dict[str, Any], verify_url: str) -> str:
    if not verify_url:
        return _("You need not take its word: press **Get verify.html** to check it yourself.")
    filled_in = f"{verify_url}#{urlsafe_b64encode(_compact(receipt).encode()).decode()}"
    if len(filled_in) <= _LONGEST_LINK:
        return _("You need not take its word: **[check it yourself]({url})**.", url=filled_in)
    return _(
        "You need not take its word: save the **Receipt**, and choose it on "
        "**[the checking page]({url})**.",
        url=verify_url,
    )


def page_file(receipt: dict[str, Any]) -> Screen:
    text = lines(
        _("**1.** Download verify.html."),
        _("**2.** Open it in a browser."),
        "",
        _(
            "An iPhone or iPad cannot run a saved page. Send the file to a computer, or ask the "
            "bot's host to publish the page, which gives everyone a link."
        ),
    )
    page = (UI_FILES / "verify.html").read_text("utf-8")
    filled_in = page.replace("</textarea>", f"{html.escape(_compact(receipt))}</textarea>", 1)
    return _with_file(
        embed(_("Check it yourself"), text, QUIET), Attachment("verify.html", filled_in.encode())
    )


def receipt_file(receipt: dict[str, Any]) -> Screen:
    name = f"receipt-{receipt['round']}.json"
    text = _(
        "Any copy of the checking page can read it. So can this project's command: "
        "`blackjack verify {file}`",
        file=name,
    )
    if receipt["server_seed"] is None:
        text = lines(
            text, "", _("Its seed is still secret. Press **Check** on the hand to reveal it.")
        )
    # In plain ASCII, no editor or preview can garble a suit and make a fair hand look forged.
    data = json.dumps(receipt, indent=2).encode()
    return _with_file(embed(_("This hand's receipt"), text, QUIET), Attachment(name, data))


def _with_file(shown: Embed, file: Attachment) -> Screen:
    return Screen(shown, visibility=Visibility.ASIDE, files=(file,))


def _compact(receipt: dict[str, Any]) -> str:
    return json.dumps(receipt, separators=(",", ":"))


@explains
def _why_not(refusal: Refusal) -> str | None:
    match refusal:
        case SeedInUse():
            return _("Finish your open hand first: its seed would give its cards away.")
        case BadPhrase(longest):
            return _("A phrase is 1 to {longest} characters on one line.", longest=longest)
    return None
