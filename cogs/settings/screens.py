"""The overview of a server's settings."""

from collections.abc import Iterator

from blackjack.money import goes_in_front
from casino import Refusal, settings, zones
from casino.settings import MAX_CHANNELS
from cogs.shared import language
from cogs.shared.actions import Expiring, entered
from cogs.shared.language import N_, _, number
from cogs.shared.refusals import explains
from cogs.shared.screen import ChannelPicker, Screen, embed, private
from cogs.shared.text import (
    Money,
    blocks,
    channels,
    dotted,
    duration,
    labelled,
    lines,
    plain,
    shortened,
    spaced,
    when,
)
from db.casinos import Settings
from db.days import Calendar


class PickChannels(Expiring, name="channels"):
    ids: str = entered("")


LOOK_NAMES = {
    "text": N_("Cards as text"),
    "emoji": N_("Cards as emojis"),
    "picture": N_("A picture of the table"),
}
OWN_LANGUAGE = N_("Each player's own language")


def overview(current: Settings, pick: PickChannels, now: float, *, changed: bool) -> Screen:
    how = _("To change one, add it as an option to `/casino settings`.")
    groups = (_money(current), _days(current, now), _play(current), [how])
    shown = embed(_("Casino settings"), blocks(*(lines(*group) for group in groups)))
    picker = ChannelPicker(_("Channels: all"), pick, current.channels, MAX_CHANNELS)
    return private(shown.set_footer(text=_("Saved.") if changed else None), (picker,))


def on_or_off(is_on: bool) -> str:
    return _("on") if is_on else _("off")


def _money(current: Settings) -> Iterator[str]:
    money, wait = Money(current.currency), current.restart_seconds
    yield labelled(_("Currency"), current.currency)
    if current.currency.isalpha() and not goes_in_front(current.currency):
        yield _("For a singular too, type it like coin/coins.")
    yield labelled(_("Starting bankroll"), money(current.starting_bankroll))
    yield labelled(_("Smallest bet"), money(current.min_bet))
    yield labelled(_("Largest bet"), money(current.max_bet))
    yield labelled(_("Wait to restart"), duration(wait) if wait else _("none"))


def _days(current: Settings, now: float) -> Iterator[str]:
    bonus, gifts, hands = current.daily_bonus, current.gift_limit, current.daily_hands
    yield labelled(_("Daily bonus"), Money(current.currency)(bonus) if bonus else _("none"))
    yield labelled(_("Bonus grows with a streak"), on_or_off(current.daily_streak))
    yield labelled(_("Gifts per day"), Money(current.currency)(gifts) if gifts else _("none"))
    yield labelled(_("Hands per day"), number(hands) if hands else _("no limit"))
    yield labelled(_("Time zone"), zones.shown(current.time_zone))
    calendar = current.calendar
    yield labelled(_("Local time"), _time_in(current.time_zone, now))
    yield labelled(_("Next day starts"), when(ends := calendar.next_midnight(now)))
    if ends != Calendar(current.time_zone).next_midnight(ends - 1):
        yield _("Today keeps its old end. Later days end at local midnight.")


def suggestion(place: zones.Place, now: float) -> str:
    return dotted(shortened(place.name, 90), _time_in(place.zone, now))


def _time_in(zone: str, now: float) -> str:
    return f"{Calendar(zone).local(now):%H:%M}"


def _play(current: Settings) -> Iterator[str]:
    spoken = language.names().get(current.language) or _(OWN_LANGUAGE)
    yield labelled(_("Look"), _(LOOK_NAMES[current.cards]))
    yield labelled(_("Card-by-card reveal"), on_or_off(current.suspense))
    yield labelled(_("Hints"), on_or_off(current.hints))
    yield labelled(_("Language"), spoken)
    yield labelled(_("Channels"), channels(current.channels) or _("all"))


@explains
def _why_not(refusal: Refusal) -> str | None:
    match refusal:
        case settings.BadCurrency(longest):
            text = _("A currency is a sign, an emoji, or a word of up to {longest} letters.")
            return spaced(
                text.format(longest=longest), _("For a singular too, type it like coin/coins.")
            )
        case settings.LargestBelowSmallest(smallest, currency):
            return _(
                "The largest bet would be below the smallest bet ({least}), so nobody could bet.",
                least=Money(currency)(smallest),
            )
        case settings.StartBelowSmallest(smallest, currency):
            return _(
                "The starting bankroll would be below the smallest bet ({least}), "
                "so a new player could not bet.",
                least=Money(currency)(smallest),
            )
        case settings.TooManyChannels(most):
            return _("Name at most {most} channels.", most=most)
        case zones.NoSuchZone(name):
            return _(
                "There is no time zone **{name}**. Start typing your country "
                "and pick from the list, or give an offset such as UTC+5:30.",
                name=plain(name),
            )
        case zones.SeveralZones(name, cities):
            text = _("**{name}** has several time zones. Type the city that shares your time:")
            return lines(text.format(name=plain(name)), *cities)
    return None
