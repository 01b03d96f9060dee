"""What admins see of their rules, settings and orders."""

from collections.abc import Iterator

from blackjack.rules import RULES, Rule, Rules
from casino import zones
from casino.orders import Change
from casino.settings import MAX_CHANNELS
from cogs.dispatch import actions
from cogs.ui import commands, language
from cogs.ui.language import N_, _, number
from cogs.ui.rules import edge_warning, title_of
from cogs.ui.screen import ChannelPicker, Screen, aside, embed, private
from cogs.ui.text import Money, blocks, channels, duration, labelled, lines, plain, when
from db.casinos import Settings

_RULE_LABELS = {
    "decks": N_("Decks"),
    "hit_soft_17": N_("Dealer draws on soft 17"),
    "natural": N_("A natural pays"),
    "peek": N_("Dealer peeks for a natural"),
    "double": N_("Double"),
    "double_after_split": N_("Double after a split"),
    "max_hands": N_("Most hands by splitting"),
    "surrender": N_("Surrender"),
    "insurance": N_("Insurance"),
    "double_on": N_("May double"),
    "resplit_aces": N_("Split aces again"),
    "hit_split_aces": N_("Hit split aces"),
    "hole_card": N_("Dealer has a hidden card"),
}
"""These labels fit on a phone's line. A rule without one is shown by its summary."""


def rules(in_force: Rules, ev: float | None, *, changed: bool) -> Screen:
    listed = (
        labelled(_(_RULE_LABELS.get(rule.name, rule.summary)), _rule_value(in_force, rule))
        for rule in RULES
    )
    how = _("To change one, add it as an option to `/casino rules`.")
    footer = _("Saved. They apply from the next round.") if changed else None
    shown = embed(title_of(in_force), lines(edge_warning(ev), *listed, "", how))
    return private(shown.set_footer(text=footer))


def _rule_value(in_force: Rules, rule: Rule) -> str:
    match getattr(in_force, rule.name):
        case bool(is_on):
            return _on_or_off(is_on)
        case "any":
            return _(commands.ANY_TOTAL)
        case value:
            return str(value)


def _on_or_off(is_on: bool) -> str:
    return _("on") if is_on else _("off")


def settings(current: Settings, pick: actions.PickChannels, now: float, *, changed: bool) -> Screen:
    how = _("To change one, add it as an option to `/casino settings`.")
    groups = (_money(current), _days(current, now), _play(current), [how])
    shown = embed(_("Casino settings"), blocks(*(lines(*group) for group in groups)))
    picker = ChannelPicker(_("Channels: all"), pick, current.channels, MAX_CHANNELS)
    return private(shown.set_footer(text=_("Saved.") if changed else None), (picker,))


def _money(current: Settings) -> Iterator[str]:
    money, wait = Money(current.currency), 60 * current.restart_minutes
    yield labelled(_("Currency"), current.currency)
    yield labelled(_("Starting bankroll"), money(current.starting_bankroll))
    yield labelled(_("Smallest bet"), money(current.min_bet))
    yield labelled(_("Largest bet"), money(current.max_bet))
    yield labelled(_("Wait to restart"), duration(wait) if wait else _("none"))


def _days(current: Settings, now: float) -> Iterator[str]:
    bonus, hands = current.daily_bonus, current.daily_hands
    yield labelled(_("Daily bonus"), Money(current.currency)(bonus) if bonus else _("none"))
    yield labelled(_("Bonus grows with a streak"), _on_or_off(current.daily_streak))
    yield labelled(_("Hands per day"), number(hands) if hands else _("no limit"))
    yield labelled(_("Time zone"), zones.shown(current.time_zone))
    calendar = current.calendar
    yield labelled(_("Next day starts"), when(calendar.next_midnight(now)))
    if calendar.change and calendar.change.day == calendar.day(now):
        yield _("A new time zone never cuts the current day short.")


def _play(current: Settings) -> Iterator[str]:
    spoken = language.names().get(current.language) or _(commands.OWN_LANGUAGE)
    yield labelled(_("Look"), _(commands.LOOKS[current.cards]))
    yield labelled(_("Card-by-card reveal"), _on_or_off(current.suspense))
    yield labelled(_("Hints"), _on_or_off(current.hints))
    yield labelled(_("Language"), spoken)
    yield labelled(_("Channels"), channels(current.channels) or _("all"))


def changed(change: Change) -> Screen:
    money = Money(change.settings.currency)
    text = _(
        "**{name}** now has {balance} ({change}).",
        name=plain(change.name),
        balance=money(change.balance),
        change=money.signed(change.amount),
    )
    staked = _(
        "Another {stake} is on the table: `/casino reset` reaches that.",
        stake=money(change.on_table),
    )
    return aside(lines(text, staked if change.on_table else None))
