"""Give, from `/balance member` or a member's context menu: an amount, and then Confirm."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from blackjack.errors import Fault
from blackjack.money import MAX_TEXT
from casino import Refusal, gifts
from casino.gifts import Allowance, Gift
from casino.settings import GiftsBelowSmallest
from cogs import confirm
from cogs.round.bets import quick_bets
from cogs.shared import names
from cogs.shared.actions import Action, Expiring, Owned, entered
from cogs.shared.cog import CasinoCog, handles
from cogs.shared.commands import member_command
from cogs.shared.language import NP_, _, pgettext, publicly
from cogs.shared.refusals import amount_fault, explains
from cogs.shared.request import Member, Request
from cogs.shared.screen import Button, Form, Screen, Visibility, embed
from cogs.shared.text import Money, bold, labelled, lines, plain, spaced, when, who

_OUT_OF_RANGE = (Fault.BELOW_SMALLEST, Fault.ABOVE_LARGEST)


class OfferGift(Action, name="gift"):
    """Whoever presses it is the giver."""

    to_id: int


class AskGift(Owned, name="gift-ask"):
    to_id: int


class TypeGift(AskGift, name="gift-typed"):
    amount: str = entered("")


class PickGift(AskGift, name="gift-picked"):
    amount: int


class Give(Expiring, name="give"):
    to_id: int
    cents: int


class GiftsCog(CasinoCog):
    @member_command(NP_("command", "Give"))
    async def give_to(self, request: Request, member: Member) -> Screen:
        return await self.offer(request, OfferGift(request.about(member).id))

    @handles(OfferGift)
    async def offer(self, request: Request, offer: OfferGift) -> Screen:
        allowed = await request.read(gifts.allowance, request.caller, offer.to_id)
        return _how_much(request.user_id, allowed)

    @handles(AskGift)
    async def ask_amount(self, request: Request, ask: AskGift) -> Form:
        submit, examples = TypeGift(ask.owner, ask.to_id), _("Such as 500 or 1.5k")
        return Form(_("Give chips"), submit, _("Amount"), examples, MAX_TEXT)

    @handles(TypeGift, PickGift)
    async def ask_to_confirm(self, request: Request, asked: TypeGift | PickGift) -> Screen:
        amount = await request.amount(asked.amount) if isinstance(asked, TypeGift) else asked.amount
        gift = await request.read(gifts.preview, request.caller, asked.to_id, amount)
        return _question(Give(asked.owner, int(request.now), asked.to_id, gift.cents), gift)

    @handles(Give)
    async def give(self, request: Request, give: Give) -> Screen:
        gift = await request.confirm(gifts.give, request.caller, give.to_id, give.cents)
        receiver = _Receiver(give.to_id, gift.allowed.to_name)
        found = await names.fetch(self.services, request, [receiver])
        return _given(request.caller.name, found.get(give.to_id, receiver.name), gift)


class _Receiver(NamedTuple):
    """One who has never played has no name yet, and the channel may see a mention as a number."""

    user_id: int
    name: str


def give_button(to_id: int) -> Button:
    return Button(pgettext("command", "Give"), OfferGift(to_id))


def _receiver(allowed: Allowance) -> str:
    return bold(who(allowed.to_name, allowed.to_id))


def _how_much(owner: int, allowed: Allowance) -> Screen:
    money, amounts = Money(allowed.settings.currency), allowed.amounts
    text = lines(
        _("How much for {name}?", name=_receiver(allowed)),
        _("You can give up to {most} now.", most=money(amounts.most)),
    )
    pick = partial(PickGift, owner, allowed.to_id)
    offered = sorted({*quick_bets(amounts)[1:], amounts.whole(amounts.most)})
    picks = tuple(Button(money(cents), pick(cents)) for cents in offered)
    other = Button(_("Other amount"), AskGift(owner, allowed.to_id))
    return Screen(embed(_("Give chips"), text), (picks, (other,)), visibility=Visibility.ASIDE)


def _question(give: Give, gift: Gift) -> Screen:
    money = Money(gift.allowed.settings.currency)
    text = lines(
        _("{name} gets **{amount}**.", name=_receiver(gift.allowed), amount=money(gift.cents)),
        _("You keep {amount}.", amount=money(gift.left)),
        _("A gift cannot be taken back."),
    )
    return confirm.ask(_("Give these chips?"), text, give)


def _given(giver: str, receiver: str, gift: Gift) -> Screen:
    """The channel is told too, or the receiver would never know."""
    money = Money(gift.allowed.settings.currency)
    done = confirm.done(_("Gift sent"), labelled(_("Bankroll"), money(gift.left)))
    with publicly(gift.allowed.settings):
        news = _("🎁 **{giver}** gave **{amount}** to {name}.").format(
            giver=plain(giver),
            name=bold(who(receiver, gift.allowed.to_id)),
            amount=money(gift.cents),
        )
    return replace(done, news=news)


@explains
def _why_not(refusal: Refusal) -> str | None:
    match refusal:
        case gifts.GiftsOff():
            return _("Gifts are off in this server. An admin can turn them on in `/casino setup`.")
        case GiftsBelowSmallest(smallest, currency):
            return _(
                "`gift_limit` would be below the smallest bet ({least}), so nobody could give.",
                least=Money(currency)(smallest),
            )
        case gifts.GiftToSelf():
            return _("You cannot give chips to yourself.")
        case gifts.CannotReceive():
            return _("They cannot receive gifts at the moment.")
        case gifts.NothingToSpare(needed, balance, currency):
            money = Money(currency)
            return _(
                "Only what is above the starting bankroll can be given. "
                "You have {balance}, and need at least {needed}.",
                balance=money(balance),
                needed=money(needed),
            )
        case gifts.GivenEnough(until):
            return _("You have given all that you may today. Try again {when}.", when=when(until))
        case gifts.ReceivedEnough(until):
            text = _("They have received all that they may today. Try again {when}.")
            return text.format(when=when(until))
        case gifts.BadGift(error, amounts):
            money, text = Money(amounts.symbol), _("Give an amount from {least} to {most}.")
            why = _("Nothing was given.") if error.fault in _OUT_OF_RANGE else amount_fault(error)
            return spaced(why, text.format(least=money(amounts.smallest), most=money(amounts.most)))
    return None
