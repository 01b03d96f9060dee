"""The screens for buying a role, and the words for a reward's terms."""

from collections.abc import Iterable, Iterator, Mapping

from casino import Refusal
from casino.shop import NothingToExtend, NotOnSale, OwnsTheRole, Shop
from cogs import confirm
from cogs.shared.buttons import play_button
from cogs.shared.language import _, ngettext
from cogs.shared.refusals import explains
from cogs.shared.screen import QUIET, Button, Menu, Row, Screen, embed, private
from cogs.shared.text import Money, blocks, date, dotted, labelled, lines, one_line, role, shortened
from cogs.shop import actions
from db.roles import Claim, Reward, Source
from db.tx import DAY

_ROLES_IN_A_FIELD, _MOST_FIELDS = 12, 3
"""More roles than this might pass Discord's limits for a field or for an embed."""


def shop(user_id: int, offered: Shop, names: Mapping[int, str]) -> Screen:
    """Draws the shop. `names` has the roles that still exist in the server."""
    money = Money(offered.settings.currency)
    rewards = [reward for reward in offered.rewards if reward.role_id in names]
    owned = [_owned(claim) for claim in offered.owned if claim.role_id in names]
    empty = blocks(
        _("This server has no roles on offer."), _("An admin adds one with `/casino reward add`.")
    )
    shown = embed(_("Shop"), blocks(listed(rewards, money) or empty, _bankroll(offered)))
    for first in range(0, len(owned), _ROLES_IN_A_FIELD)[:_MOST_FIELDS]:
        some = lines(*owned[first : first + _ROLES_IN_A_FIELD])
        shown.add_field(name=_("Your roles"), value=some, inline=False)
    options = tuple(_options(offered, names))
    menus = (
        [(Menu(_("Buy or extend a role"), actions.PickRole(user_id), options),)] if options else []
    )
    return private(shown, *menus, (play_button(),))


def _options(offered: Shop, names: Mapping[int, str]) -> Iterator[tuple[str, str]]:
    money = Money(offered.settings.currency)
    for reward in offered.rewards:
        can_extend = offered.expiry_of(reward.role_id)
        can_buy = can_extend or not offered.owns(reward.role_id)
        if reward.price and reward.role_id in names and can_buy:
            name = shortened(one_line(names[reward.role_id]), 30)
            label = _("Extend {role}", role=name) if can_extend else name
            yield (
                shortened(dotted(label, terms_of(reward, money.drawable)), 100),
                str(reward.role_id),
            )


def _owned(claim: Claim) -> str:
    if claim.source is Source.RANK:
        term = _("while you keep your rank")
    elif claim.source is Source.WON:
        term = _("until the next tournament ends")
    elif claim.is_pending:
        term = _("on its way")
    else:
        term = _until(claim.until)
    return dotted(role(claim.role_id), term)


def _until(expiry: float | None) -> str:
    return _("until {date}", date=date(expiry)) if expiry else _("for good")


def _bankroll(offered: Shop) -> str:
    return labelled(_("Bankroll"), Money(offered.settings.currency)(offered.balance))


def _price(buy: actions.BuyRole, offered: Shop) -> str:
    return labelled(_("Price"), Money(offered.settings.currency)(buy.price))


def _ways_on(user_id: int) -> Row:
    return (Button(_("Shop"), actions.ShowShop(user_id)), play_button())


def ask_to_buy(buy: actions.BuyRole, offered: Shop) -> Screen:
    what = dotted(role(buy.role_id), how_long(buy.days))
    text = blocks(what, lines(_price(buy, offered), _bankroll(offered)))
    return confirm.ask(_("Buy this role?"), text, buy)


def ask_to_extend(extend: actions.ExtendRole, offered: Shop) -> Screen:
    expiry = offered.expiry_of(extend.role_id) or 0
    what = lines(
        role(extend.role_id),
        labelled(_("Now"), _until(expiry)),
        labelled(_("Extended"), _until(expiry + extend.days * DAY if extend.days else None)),
    )
    text = blocks(what, lines(_price(extend, offered), _bankroll(offered)))
    return confirm.ask(_("Extend this role?"), text, extend)


def bought(buy: actions.BuyRole, afterwards: Shop) -> Screen:
    what = dotted(role(buy.role_id), _until(afterwards.expiry_of(buy.role_id)))
    text = blocks(what, lines(_price(buy, afterwards), _bankroll(afterwards)))
    return private(embed(_("The role is yours"), text), _ways_on(buy.owner))


def refunded(buy: actions.BuyRole, afterwards: Shop) -> Screen:
    text = _("The price has been given back. An admin can see why in `/casino reward list`.")
    shown = embed(_("The role could not be given"), blocks(text, _bankroll(afterwards)), QUIET)
    return private(shown, _ways_on(buy.owner))


def on_its_way(buy: actions.BuyRole) -> Screen:
    text = _(
        "You have paid for {role}. The bot keeps trying, and refunds you if Discord refuses.",
        role=role(buy.role_id),
    )
    shown = embed(_("Discord has not given the role yet"), text, QUIET)
    return private(shown, _ways_on(buy.owner))


def listed(rewards: Iterable[Reward], money: Money) -> str:
    return lines(*(dotted(role(reward.role_id), terms_of(reward, money)) for reward in rewards))


def terms_of(reward: Reward, money: Money) -> str:
    if reward.rank:
        return ngettext("for the season's top {n}", "for the season's top {n}", reward.rank)
    return dotted(money(reward.price or 0), how_long(reward.days))


def how_long(days: int | None) -> str:
    return ngettext("for {n} day", "for {n} days", days) if days else _("for good")


@explains
def _why_not(refusal: Refusal) -> str | None:
    match refusal:
        case NotOnSale():
            return _(
                "That role is no longer sold on those terms, so nothing was charged. "
                "`/shop` has today's."
            )
        case OwnsTheRole():
            return _(
                "You already own that role, so nothing was charged. "
                "The bot gives it to you as soon as Discord lets it."
            )
        case NothingToExtend():
            return _(
                "That role has run out or is yours for good, so nothing was charged. "
                "`/shop` shows which."
            )
    return None
