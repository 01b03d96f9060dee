"""What admins see of their rules, settings and orders."""

from blackjack.rules import RULES, Rules, RuleValue
from casino.admin import zones
from casino.admin.orders import Change
from casino.admin.settings import MAX_CHANNELS
from cogs.dispatch import actions
from cogs.ui import commands, confirm, language
from cogs.ui.language import _, number
from cogs.ui.rules import edge_warning, title_of
from cogs.ui.screen import ChannelPicker, Screen, aside, embed, private
from cogs.ui.text import Money, channels, plain, spaced
from db.casinos import Settings


def rules(in_force: Rules, ev: float | None, *, changed: bool) -> Screen:
    lines = _listed({rule.name: getattr(in_force, rule.name) for rule in RULES})
    lines = "\n".join(filter(None, (edge_warning(ev), lines)))
    footer = _("Saved. They apply from the next round.") if changed else None
    return private(embed(title_of(in_force), lines).set_footer(text=footer))


def settings(now: Settings, pick: actions.PickChannels, *, changed: bool) -> Screen:
    money = Money(now.currency)
    lines = _listed(
        {
            "starting_bankroll": money(now.starting_bankroll),
            "min_bet": money(now.min_bet),
            "max_bet": money(now.max_bet),
            "daily_bonus": money(now.daily_bonus) if now.daily_bonus else _("none"),
            "daily_streak": now.daily_streak,
            "restart_minutes": number(now.restart_minutes) if now.restart_minutes else _("none"),
            "daily_hands": number(now.daily_hands) if now.daily_hands else _("no limit"),
            "channels": channels(now.channels) or _("all"),
            "hints": now.hints,
            "currency": now.currency,
            "cards": _(commands.LOOKS[now.cards]),
            "language": language.names().get(now.language) or _(commands.OWN_LANGUAGE),
            "suspense": now.suspense,
            "time_zone": zones.shown(now.time_zone),
        }
    )
    footer = _("Saved.") if changed else None
    picker = ChannelPicker(_("Channels: all"), pick, now.channels, MAX_CHANNELS)
    return private(embed(_("Casino settings"), lines).set_footer(text=footer), (picker,))


def _listed(values: dict[str, RuleValue]) -> str:
    def spelled(value: RuleValue) -> str:
        return (
            (_("on") if value else _("off"))
            if isinstance(value, bool)
            else _(commands.ANY_TOTAL)
            if value == "any"
            else str(value)
        )

    return "\n".join(f"`{option}` **{spelled(value)}**" for option, value in values.items())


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
    return aside(spaced(text, staked if change.on_table else None))


def banned(name: str) -> Screen:
    text = _(
        "**{name}** is banned: no play, no prizes and no place on a board. Their bankroll is kept."
    )
    return aside(text.format(name=plain(name)))


def unbanned(name: str) -> Screen:
    return aside(_("**{name}** may play again.", name=plain(name)))


def ask_season(end: actions.EndSeason, now: Settings) -> Screen:
    text = _(
        "Open hands are settled as a Stay, the leaderboard is archived, and everyone restarts "
        "with {amount}. It cannot be undone.",
        amount=Money(now.currency)(now.starting_bankroll),
    )
    return confirm.ask(_("End season {season}?", season=end.season), text, end)


def season_begun(season: int, *, finished: bool) -> Screen:
    last = _("`/leaderboard season:{season}` shows the last.", season=season - 1)
    unfinished = _("Bankrolls are still being reset. The casino opens when that is done.")
    return confirm.done(
        _("Season {season} has begun", season=season), last if finished else unfinished
    )
