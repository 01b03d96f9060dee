"""A player's balance, bonus, breaks and data."""

from collections.abc import Sequence

from casino.players.account import Balance
from cogs.dispatch import actions
from cogs.ui import confirm
from cogs.ui.language import N_, _, ngettext
from cogs.ui.screen import Attachment, Screen, aside, embed
from cogs.ui.text import Money, date, one_line

_KEPT = N_(
    "Until they lapse, a minimal record keeps your break, today's bonus and hand limit, and any "
    "wait before a restart. Where you have played, it keeps you off this season's leaderboard. "
    "The host's backups hold your data until they are replaced."
)


def balance(name: str, found: Balance) -> Screen:
    return _bankroll(_("Balance"), name, found)


def daily(name: str, found: Balance) -> Screen:
    bonus = Money(found.settings.currency).signed(found.settings.daily_bonus)
    return _bankroll(_("Daily bonus: {amount}", amount=bonus), name, found)


def _bankroll(title: str, name: str, found: Balance) -> Screen:
    money, shown = Money(found.settings.currency), embed(title).set_author(name=one_line(name))
    shown.add_field(name=_("Bankroll"), value=money(found.balance))
    if found.on_table:
        shown.add_field(name=_("On the table"), value=money(found.on_table))
    return Screen(shown)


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
    return aside(text, *files)


def ask_erase(erase: actions.Erase) -> Screen:
    text = _("This erases your bankrolls and hands in every server, for good.")
    return confirm.ask(_("Delete your data?"), f"{text}\n\n{_(_KEPT)}", erase)


def erased() -> Screen:
    return confirm.done(_("Your data is deleted"), _(_KEPT))
