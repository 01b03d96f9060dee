"""A player's balance, bonus, breaks and data."""

from collections.abc import Sequence
from dataclasses import replace

from casino.account import Balance, Bonus
from casino.refusals.base import Refusal
from cogs.dispatch import actions
from cogs.ui import confirm, errors
from cogs.ui.coach import challenge_button
from cogs.ui.hand import play_button, restart_button, restart_reminder
from cogs.ui.language import _, ngettext
from cogs.ui.screen import Attachment, Row, Screen, aside, embed, signed_by
from cogs.ui.text import Money, blocks, date, labelled, lines


def _kept() -> str:
    return lines(
        _("Only these are kept, until they lapse:"),
        _("- A break or a ban"),
        _("- That you had today's bonus or challenge"),
        _("- Your count towards today's hand limit"),
        _("- Any wait before a restart"),
        _("- That you entered an open tournament"),
        "",
        _("Where you have played, you stay off this season's leaderboard."),
        _("The ledger keeps admins' changes, without your name."),
        _(
            "The host's backups hold your data until they expire. A hash of your id stays, so "
            "that a restore deletes your data again."
        ),
    )


def balance(name: str, avatar: str, held: Balance) -> Screen:
    return Screen(signed_by(embed(None, _bankroll(held)), name, avatar), ((play_button(),),))


def daily(name: str, avatar: str, bonus: Bonus) -> Screen:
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
        buttons = restart_button(bonus.user_id, entry_id), *buttons
    return Screen(signed_by(shown, name, avatar), (buttons,))


def no_bonus(why: Refusal) -> Screen:
    """Says why `/daily` pays nothing, and still leads to the game and the challenge."""
    return replace(aside(errors.sentence_for(why)), rows=(_daily_buttons(),))


def _daily_buttons() -> Row:
    return play_button(), challenge_button()


def _bankroll(held: Balance) -> str:
    money = Money(held.settings.currency)
    staked = labelled(_("On the table"), money(held.on_table)) if held.on_table else None
    return lines(labelled(_("Bankroll"), money(held.balance)), staked)


def ask_break(take: actions.TakeBreak) -> Screen:
    title = ngettext("Take a break for {n} hour?", "Take a break for {n} hours?", take.hours)
    text = _(
        "Until it ends you cannot start a hand in any server or DM, and nobody can lift it. "
        "You can finish a hand that is open."
    )
    return confirm.ask(title, text, take)


def on_break(until: float) -> Screen:
    return confirm.done(_("You are on a break"), _("It ends {date}. Take care.", date=date(until)))


def exported(files: Sequence[Attachment]) -> Screen:
    text = _("This is all that is held about you, except secret seeds and open hands' cards.")
    return replace(aside(text, files[0]), later_files=tuple(files[1:]))


def ask_erase(erase: actions.Erase) -> Screen:
    text = _(
        "This erases your bankrolls and hands everywhere, for good. Roles from this bot go too."
    )
    return confirm.ask(_("Delete your data?"), lines(text, "", _kept()), erase)


def erased() -> Screen:
    return confirm.done(_("Your data is deleted"), _kept())
