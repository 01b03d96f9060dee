"""`/balance`, `/daily` and `/break`."""

from dataclasses import replace

from discord import app_commands

from casino import Refusal, account
from casino.account import Balance, Bonus
from cogs import confirm
from cogs.challenge.screens import challenge_button
from cogs.gifts import give_button
from cogs.shared.actions import Expiring
from cogs.shared.buttons import ClaimDaily, play_button
from cogs.shared.cog import CasinoCog, handles
from cogs.shared.commands import command
from cogs.shared.language import N_, _, ngettext, publicly
from cogs.shared.refusals import explains, sentence_for
from cogs.shared.request import Member, Request, avatar_of
from cogs.shared.screen import Row, Screen, Visibility, aside, embed, signed_by
from cogs.shared.text import Money, blocks, date, labelled, lines, when
from cogs.solo.lobby import restart_button, restart_reminder

Hours = app_commands.Range[int, 1, account.MAX_BREAK_HOURS]


class TakeBreak(Expiring, name="break"):
    hours: int


class AccountCog(CasinoCog):
    @command("balance", N_("Show a bankroll"), member=N_("Whose, if not yours"))
    async def balance(self, request: Request, member: Member | None = None) -> Screen:
        member = request.about(member)
        balance = await request.read(account.balance, request.guild_id, member.id)
        with publicly(balance.settings):
            return _balance_screen(member, balance, is_own=member.id == request.user_id)

    @command("daily", N_("Collect today's bonus"))
    async def daily(self, request: Request) -> Screen:
        try:
            bonus = await request.write(account.claim_daily, request.caller)
        except (account.BonusTaken, account.NoDailyBonus) as refusal:
            return _no_bonus(refusal)
        with publicly(bonus.after.settings):
            return _bonus_screen(request.caller.name, request.caller.avatar, bonus)

    @handles(ClaimDaily)
    async def claim_daily(self, request: Request, _claim: ClaimDaily) -> Screen:
        return await self.daily(request)

    @command(
        "break",
        N_("Keep yourself from playing for a while"),
        private=True,
        hours=N_("How long. Nobody can end it early"),
    )
    async def ask_break(self, request: Request, hours: Hours) -> Screen:
        return _ask_break(TakeBreak(request.user_id, int(request.now), hours))

    @handles(TakeBreak)
    async def take_break(self, request: Request, take: TakeBreak) -> Screen:
        return _on_break(await request.confirm(account.take_break, take.owner, take.hours))


def _balance_screen(member: Member, held: Balance, *, is_own: bool) -> Screen:
    shown = signed_by(embed(None, _bankroll(held)), member.display_name, avatar_of(member))
    give = (give_button(member.id),) if held.settings.gift_limit and not is_own else ()
    return Screen(shown, ((play_button(), *give),))


def _bonus_screen(name: str, avatar: str, bonus: Bonus) -> Screen:
    amount = Money(bonus.after.settings.currency).signed(bonus.amount)
    days = ngettext("{n} day in a row", "{n} days in a row", bonus.streak)
    streak = labelled(_("Streak"), days) if bonus.streak else None
    shown = embed(
        _("Daily bonus"), lines(labelled(_("Bonus"), amount), streak, _bankroll(bonus.after))
    )
    if bonus.streak:
        shown.set_footer(text=_("Each day in a row adds a tenth to the bonus, up to double."))
    buttons = _daily_buttons()
    if bonus.owed_restart:
        entry_id, restart_at = bonus.owed_restart
        reminder = restart_reminder(bonus.after.settings, restart_at)
        shown.description = blocks(shown.description, reminder)
        buttons = (
            restart_button(bonus.user_id, entry_id, bonus.after.settings, restart_at),
            *buttons,
        )
    return Screen(signed_by(shown, name, avatar), (buttons,), visibility=Visibility.NEW)


def _no_bonus(why: Refusal) -> Screen:
    """Says why `/daily` pays nothing, and still leads to the game and the challenge."""
    return replace(aside(sentence_for(why)), rows=(_daily_buttons(),))


def _daily_buttons() -> Row:
    return play_button(), challenge_button()


def _bankroll(held: Balance) -> str:
    money = Money(held.settings.currency)
    staked = labelled(_("On the table"), money(held.on_table)) if held.on_table else None
    return lines(labelled(_("Bankroll"), money(held.balance)), staked)


def _ask_break(take: TakeBreak) -> Screen:
    title = ngettext("Take a break for {n} hour?", "Take a break for {n} hours?", take.hours)
    text = _(
        "Until it ends you cannot start a hand in any server or DM, and nobody can lift it. "
        "You can finish a hand that is open."
    )
    return confirm.ask(title, text, take)


def _on_break(until: float) -> Screen:
    return confirm.done(_("You are on a break"), _("It ends {date}. Take care.", date=date(until)))


@explains
def _why_not(refusal: Refusal) -> str | None:
    match refusal:
        case account.NoDailyBonus():
            return _("This server has no daily bonus.")
        case account.BonusTaken(until):
            return _("You have had your bonus. The next one comes {when}.", when=when(until))
    return None
