"""Screens that admins see of the roles on offer, and the words for a reward's terms."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from casino.shop import Saved, Shop
from cogs.dispatch import actions
from cogs.ui import confirm
from cogs.ui.errors import role_fault
from cogs.ui.language import _, ngettext
from cogs.ui.screen import Button, Screen, aside, embed, private
from cogs.ui.text import Money, blocks, dotted, duration, lines, role, when
from db.roles import Power, Reward

_FAULTS_SHOWN = 5


def listed(rewards: Iterable[Reward], money: Money) -> str:
    return lines(*(dotted(role(reward.role_id), terms_of(reward, money)) for reward in rewards))


def terms_of(reward: Reward, money: Money) -> str:
    if reward.rank:
        return ngettext("for the season's top {n}", "for the season's top {n}", reward.rank)
    return dotted(money(reward.price or 0), how_long(reward.days))


def how_long(days: int | None) -> str:
    return ngettext("for {n} day", "for {n} days", days) if days else _("for good")


def offered_as(done: Saved) -> str:
    money, replaced = Money(done.settings.currency), None
    if done.replaced and done.replaced != done.reward:
        replaced = _("This replaces: {terms}", terms=terms_of(done.replaced, money))
    return lines(listed([done.reward], money), replaced)


def saved(done: Saved, wait: actions.SetRestartWait) -> Screen:
    if done.reward.rank:
        who_gets_it = _("It goes by net winnings, and only to players who are ahead.")
    else:
        who_gets_it = _("Players buy it in `/shop`.")
    text = blocks(
        offered_as(done),
        lines(who_gets_it, _("Roles and prizes must have no real-world value.")),
    )
    shown = private(embed(_("Reward saved"), text))
    return warning_of_restarts(shown, wait if done.warn_of_restarts else None)


def ask_to_offer(offer: actions.OfferRole, terms: str, hidden_channels: int) -> Screen:
    unseen = ngettext(
        "**The bot cannot see what this role may do in {n} hidden channel.**",
        "**The bot cannot see what this role may do in {n} hidden channels.**",
        hidden_channels,
    )
    advice = _("Confirm only if it gives no access or power there that you would not give away.")
    instead = _("Or use `new_role` in place of `role`: the bot makes one with no permissions.")
    return confirm.ask(_("Offer this role?"), blocks(terms, lines(unseen, advice), instead), offer)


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
        "{role} is no longer on offer. Buyers keep it for as long as they paid for. "
        "Anyone who held it by rank loses it.",
        role=role(role_id),
    )
    return aside(text)


def overview(offered: Shop, invite: str, powers: Mapping[int, Power | None]) -> Screen:
    text = listed(offered.rewards, Money(offered.settings.currency))
    shown = embed(_("Rewards"), text or _("This server has no roles on offer."))
    newest_first = sorted(offered.faults.items(), key=lambda pair: pair[1][1], reverse=True)
    for role_id, (fault, at) in newest_first[:_FAULTS_SHOWN]:
        why = lines(dotted(role(role_id), when(at)), role_fault(fault, invite, powers.get(role_id)))
        shown.add_field(name=_("A role could not be given or taken"), value=why, inline=False)
    return private(shown)
