"""Roles for sale, and what admins see of them."""

from collections.abc import Mapping
from dataclasses import replace

from casino.events.rewards import Shop
from cogs.dispatch import actions
from cogs.ui import confirm
from cogs.ui.errors.events import role_fault
from cogs.ui.language import _, ngettext
from cogs.ui.screen import Button, Menu, Screen, aside, embed, private
from cogs.ui.text import Money, dotted, duration, labelled, lines, one_line, role, shortened, when
from db.roles import Reward


def shop(user_id: int, found: Shop, names: Mapping[int, str]) -> Screen:
    money, offered = (
        Money(found.settings.currency),
        [one for one in found.rewards if one.role_id in names],
    )
    listed = [dotted(role(one.role_id), _terms(one, money)) for one in offered]
    text = lines(
        *listed or [_("This server has no roles on offer.")],
        labelled(_("Bankroll"), money(found.balance)),
    )
    options = tuple(
        (dotted(shortened(one_line(names[one.role_id]), 40), _terms(one, money)), str(one.role_id))
        for one in offered
        if one.price
    )
    rows = [(Menu(_("Buy a role"), actions.PickRole(user_id), options),)] if options else []
    return private(embed(_("Shop"), text), *rows)


def _terms(one: Reward, money: Money) -> str:
    if one.rank:
        return ngettext("held by the season's top {n}", "held by the season's top {n}", one.rank)
    return dotted(money(one.price or 0), _how_long(one.days))


def _how_long(days: int | None) -> str:
    return ngettext("for {n} day", "for {n} days", days) if days else _("for good")


def _summary(buy: actions.BuyRole, found: Shop) -> str:
    money = Money(found.settings.currency)
    return lines(
        dotted(role(buy.role_id), money(buy.price), _how_long(buy.days)),
        labelled(_("Bankroll"), money(found.balance)),
    )


def ask_to_buy(buy: actions.BuyRole, found: Shop) -> Screen:
    return confirm.ask(_("Buy this role?"), _summary(buy, found), buy)


def bought(buy: actions.BuyRole, found: Shop, *, charged: bool) -> Screen:
    again = _("You were already owed {role}, so it cost nothing.", role=role(buy.role_id))
    return private(embed(_("The role is yours"), _summary(buy, found) if charged else again))


def refunded(buy: actions.BuyRole, found: Shop) -> Screen:
    text = _("The price has been given back. An admin can see why in `/casino reward list`.")
    bankroll = labelled(_("Bankroll"), Money(found.settings.currency)(found.balance))
    return confirm.done(_("The role could not be given"), lines(text, bankroll))


def on_its_way(buy: actions.BuyRole) -> Screen:
    text = _("You have paid for {role}. The bot keeps trying, and refunds you if Discord refuses.")
    return confirm.done(
        _("Discord has not given the role yet"), text.format(role=role(buy.role_id))
    )


def added(role_id: int, wait: actions.SetRestartWait | None) -> Screen:
    text = _(
        "{role} is in `/shop`. Roles and prizes must have no real-world value.", role=role(role_id)
    )
    return warning_of_restarts(private(embed(_("Reward saved"), text)), wait)


def warning_of_restarts(screen: Screen, wait: actions.SetRestartWait | None) -> Screen:
    if not (wait and screen.embed):
        return screen
    why = _(
        "A player can go all in and restart for free until they are rich. "
        "A wait before each restart keeps prices and fees worth something."
    )
    shown = screen.embed.copy().add_field(name=_("Free restarts mint chips"), value=why)
    label = _("Make restarts wait {time}", time=duration(60 * wait.minutes))
    return replace(screen, embed=shown, rows=((Button(label, wait),),))


def restart_wait_set(minutes: int) -> Screen:
    text = _(
        "A restart now waits {time}. `/casino settings` changes that.", time=duration(60 * minutes)
    )
    return aside(text)


def removed(role_id: int) -> Screen:
    text = _(
        "{role} is no longer on offer. Those who bought it keep it for as long as they paid for."
    )
    return aside(text.format(role=role(role_id)))


def for_admins(found: Shop, invite: str) -> Screen:
    money = Money(found.settings.currency)
    listed = lines(*(dotted(role(one.role_id), _terms(one, money)) for one in found.rewards))
    shown = embed(_("Rewards"), listed or _("This server has no roles on offer."))
    latest = sorted(found.faults.items(), key=lambda pair: -pair[1][1])[:5]
    for role_id, (fault, at) in latest:
        why = f"{role(role_id)} {when(at)}: {role_fault(fault, invite)}"
        shown.add_field(name=_("A role could not be given or taken"), value=why, inline=False)
    return private(shown)
