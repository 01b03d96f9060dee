"""A player's balance, bonus, breaks and data."""

from collections.abc import Sequence
from dataclasses import replace

from casino.players.account import Balance
from cogs.dispatch import actions
from cogs.ui import confirm
from cogs.ui.language import N_, _, ngettext
from cogs.ui.screen import Attachment, Screen, aside, embed, signed_by
from cogs.ui.text import Money, date, labelled, lines

_KEPT = N_(
    "Until they lapse, a minimal record keeps your break, today's bonus and hand limit, and any "
    "wait before a restart. Where you have played, it keeps you off this season's leaderboard. "
    "The ledger keeps admins' changes, without your name. "
    "The host's backups hold your data until they are replaced."
)


def balance(name: str, avatar: str, found: Balance) -> Screen:
    return Screen(signed_by(embed(None, _bankroll(found)), name, avatar))


def daily(name: str, avatar: str, found: Balance) -> Screen:
    bonus = Money(found.settings.currency).signed(found.settings.daily_bonus)
    shown = embed(_("Daily bonus: {amount}", amount=bonus), _bankroll(found))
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
    text = _("This erases your bankrolls and hands in every server, for good.")
    return confirm.ask(_("Delete your data?"), f"{text}\n\n{_(_KEPT)}", erase)


def erased() -> Screen:
    return confirm.done(_("Your data is deleted"), _(_KEPT))
