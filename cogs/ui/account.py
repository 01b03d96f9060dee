"""A player's balance, bonus, breaks and data."""

from collections.abc import Sequence
from dataclasses import replace

from casino.players.account import Balance, Bonus
from cogs.dispatch import actions
from cogs.ui import confirm
from cogs.ui.language import N_, _, ngettext
from cogs.ui.screen import Attachment, Screen, aside, embed, signed_by
from cogs.ui.text import Money, date, labelled, lines

_KEPT = N_(
    "Until they lapse, a minimal record keeps your break, today's bonus and hand limit, and any "
    "wait before a restart. Where you have played, it keeps you off this season's leaderboard. "
    "A ban stays, and so does the fact that you entered a tournament that is still open. "
    "The ledger keeps admins' changes, without your name. "
    "The host's backups hold your data until they are replaced."
)


def balance(name: str, avatar: str, found: Balance) -> Screen:
    return Screen(signed_by(embed(None, _bankroll(found)), name, avatar))


def daily(name: str, avatar: str, bonus: Bonus) -> Screen:
    amount = Money(bonus.after.settings.currency).signed(bonus.amount)
    days = ngettext("{n} day in a row", "{n} days in a row", bonus.streak)
    streak = labelled(_("Streak"), days) if bonus.streak else None
    shown = embed(_("Daily bonus: {amount}", amount=amount), lines(streak, _bankroll(bonus.after)))
    if bonus.streak:
        shown.set_footer(text=_("Each day in a row adds a tenth to the bonus, up to double."))
    return Screen(signed_by(shown, name, avatar))


def _bankroll(found: Balance) -> str:
    money = Money(found.settings.currency)
    staked = labelled(_("On the table"), money(found.on_table)) if found.on_table else None
    return lines(labelled(_("Bankroll"), money(found.balance)), staked)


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
    return confirm.ask(_("Delete your data?"), f"{text}\n\n{_(_KEPT)}", erase)


def erased() -> Screen:
    return confirm.done(_("Your data is deleted"), _(_KEPT))
