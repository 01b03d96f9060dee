"""`/casino setup`: three ready set-ups, each with what it would change."""

from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import replace

from discord import ButtonStyle

from blackjack.rules import PRESETS
from casino import setups
from casino.setups import Plan, Series, Setup
from cogs.rules import title_of
from cogs.settings.menus import ShowMenus, extra_moves
from cogs.settings.screens import LOOK_NAMES
from cogs.shared import posts
from cogs.shared.actions import Expiring
from cogs.shared.buttons import play_button
from cogs.shared.cog import CasinoCog, handles
from cogs.shared.commands import command
from cogs.shared.language import N_, NP_, _, pgettext
from cogs.shared.request import Request
from cogs.shared.screen import Button, Screen, embed, private
from cogs.shared.text import Money, blocks, bold, dotted, duration, lines
from db.announcements import News

_NAMES = {
    Setup.CLASSIC: NP_("set-up", "Classic"),
    Setup.CASINO: NP_("set-up", "Casino"),
    Setup.COMMUNITY: NP_("set-up", "Community"),
}
_SERIES = {
    Series.STARTS: N_("A weekly tournament here, for {prize}"),
    Series.RESUMES: N_("The tournament repeats every week"),
    Series.STOPS: N_("No more weekly tournaments"),
    Series.OTHER_IN_THE_WAY: N_("No weekly tournament beside yours"),
    Series.NEEDS_THE_BOT: N_("No weekly tournament until the bot is a member here"),
}


class ChooseSetup(Expiring, name="setup-ready"):
    setup: Setup


class ReadySetupsCog(CasinoCog):
    @command("casino setup", N_("Set the casino up in one tap, or from menus"))
    async def show_setups(self, request: Request) -> Screen:
        return await self._choices(request, int(request.now))

    @handles(ChooseSetup)
    async def choose(self, request: Request, chosen: ChooseSetup) -> Screen:
        will_post = (await self._plans(request))[chosen.setup].series is Series.STARTS
        posting = posts.first_attempt(self.services, request.interaction, News.TOURNAMENT_OPENED)
        async with posting if will_post else nullcontext(posts.FirstAttempt(None)) as post:
            done = await request.write(
                setups.choose, request.caller, chosen.setup, bot_is_member=self._is_member(request)
            )
        screen = await self._choices(request, chosen.asked_at)
        assert screen.embed
        saved = _("Saved. Rules apply from the next round.")
        screen.embed.set_footer(text=saved if done.changes_something else _("Nothing was changed."))
        return replace(screen, notice=post.obstacle and posts.refused_post(post.obstacle))

    def _is_member(self, request: Request) -> bool:
        """Says whether the bot is in this server. Until it is connected, it is assumed to be."""
        return bool(self.bot.get_guild(request.guild_id)) or not self.services.is_connected

    async def _plans(self, request: Request) -> dict[Setup, Plan]:
        is_member = self._is_member(request)
        return await request.read(setups.plans, request.guild_id, bot_is_member=is_member)

    async def _choices(self, request: Request, asked_at: int) -> Screen:
        plans, owner = await self._plans(request), request.user_id
        text = blocks(*(_described(setup, plans) for setup in Setup))
        shown = embed(_("Casino set-up"), text).set_footer(text=_("Each choice is saved at once."))
        taps = tuple(
            Button(_name(setup), ChooseSetup(owner, asked_at, setup), ButtonStyle.primary)
            for setup in Setup
        )
        more = Button(_("More options"), ShowMenus(owner, asked_at))
        return private(shown, taps, (more, play_button()))


def _name(setup: Setup) -> str:
    return pgettext("set-up", _NAMES[setup])


def _described(setup: Setup, plans: dict[Setup, Plan]) -> str:
    plan = plans[setup]
    changes, as_in_casino = list(_changes(plan)), list(_changes(plans[Setup.CASINO]))
    repeated = len(as_in_casino)
    if setup is Setup.COMMUNITY and repeated > 1 and changes[:repeated] == as_in_casino:
        changes[:repeated] = [_("The same as Casino, and:")]
    as_now = None if plan.changes_something else "✅ " + _("as it is now")
    return lines(dotted(bold(_name(setup)), as_now), *changes)


def _changes(plan: Plan) -> Iterator[str]:
    before, after = plan.before.settings, plan.after.settings
    money = Money(after.currency)
    if plan.after.rules != plan.before.rules:
        yield title_of(plan.after.rules)
        yield extra_moves(plan.after.rules)
        if plan.before.rules not in PRESETS.values():
            yield _("Your house rules are replaced")
    if after.cards != before.cards:
        yield _(LOOK_NAMES[after.cards])
    if after.gift_limit != before.gift_limit:
        gifts = _("Gifts of up to {limit} a day", limit=money(after.gift_limit))
        yield gifts if after.gift_limit else _("No more gifts")
    if after.restart_seconds != before.restart_seconds:
        wait = _("A restart waits {time}", time=duration(after.restart_seconds))
        yield wait if after.restart_seconds else _("Restarts without a wait")
    if plan.series in _SERIES:
        yield _(_SERIES[plan.series], prize=money(plan.prize))
