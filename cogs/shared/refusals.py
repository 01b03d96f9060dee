"""Puts refusals and failures into words. Each feature words its own refusals, with `explains`."""

from collections.abc import Callable

from blackjack.errors import AmountError, Fault
from casino import Refusal, entry
from casino.settings import BadAmount
from cogs.shared.language import N_, _, ngettext, number
from cogs.shared.text import Money, channels, date, plain, spaced, when
from db.errors import StorageError, UncertainError

Explainer = Callable[[Refusal], str | None]
_explainers: list[Explainer] = []

_FAULTS = {
    Fault.TOO_LONG: N_("That is too long for an amount."),
    Fault.NO_AMOUNT: N_("That is not an amount."),
    Fault.SEPARATORS: N_("That is not an amount: its separators are out of place."),
    Fault.AMBIGUOUS: N_(
        "{typed} is ambiguous: its mark could stand for thousands or for a fraction."
    ),
    Fault.PART_OF_A_CENT: N_("That has a fraction of a cent."),
    Fault.NOT_WHOLE: N_("That is not a whole number."),
    Fault.OUT_OF_RANGE: N_("That is out of range."),
    Fault.BELOW_SMALLEST: N_("That is below the smallest bet."),
    Fault.ABOVE_LARGEST: N_("That is above the largest bet."),
    Fault.OVER_BANKROLL: N_("That is more than you have."),
}


def explains(explainer: Explainer) -> Explainer:
    """Marks a function that gives the sentences of one feature's refusals, and None for others."""
    _explainers.append(explainer)
    return explainer


def sentence_for(refusal: Refusal) -> str:
    for explain in _explainers:
        if sentence := explain(refusal):
            return sentence
    raise NotImplementedError(type(refusal).__name__)


def busy() -> str:
    return _("The casino is busy, so nothing was changed. Try again in a moment.")


def failed(error: Exception, reference: str) -> str:
    if isinstance(error, UncertainError):
        what = _(
            "The disk failed, and it is not known whether that was saved. "
            "Check `/blackjack` or `/balance` in a minute, before you try again."
        )
    elif isinstance(error, StorageError):
        what = _("That could not be saved, so nothing was changed. Try again in a moment.")
    else:
        what = _("Something went wrong. Your bankroll is safe: `/blackjack` shows where you are.")
    where = _("The host can look up reference `{reference}`.", reference=reference)
    return f"{what} {where}"


def amount_fault(error: AmountError) -> str:
    return _(_FAULTS[error.fault], typed=plain(error.typed))


class NotYourButton(Refusal): ...


class Expired(Refusal): ...


class TooFast(Refusal):
    per_minute: int
    until: float


class CoolingDown(Refusal):
    until: float


class Restarting(Refusal): ...


class AmbiguousAmount(Refusal):
    typed: str


class BotsDoNotPlay(Refusal): ...


class PersonalBankroll(Refusal): ...


@explains
def _why_not(refusal: Refusal) -> str | None:
    match refusal:
        case BotsDoNotPlay():
            return _("Bots have no bankroll.")
        case PersonalBankroll():
            return _("A personal bankroll is private. Here you can see only your own.")
        case BadAmount(option, error, least, most, currency):
            money, text = Money(currency), _("Give an amount from {least} to {most}.")
            advice = text.format(least=money(least), most=money(most))
            return f"`{option}`: {amount_fault(error)} {advice}"
        case entry.HandOpen():
            return _("You have a hand open. Finish it first: `/blackjack` shows it.")
        case entry.ServersOnly():
            return _("That is for servers that have the bot installed.")
        case entry.CasinoClosed():
            return _(
                "The casino is closed for a moment, for a new season or an import. "
                "Nothing was changed."
            )
        case entry.OutOfMoney():
            return _(
                "You cannot cover the smallest bet, so none was placed. "
                "`/blackjack` offers a restart."
            )
        case entry.WrongChannel(allowed):
            return _("Blackjack is played in {channels} here.", channels=channels(allowed))
        case entry.OnBreak(until):
            return _("You are on a break until {date}.", date=date(until))
        case entry.DailyLimit(hands, until):
            text = _("You have reached today's limit of hands ({limit}). It starts afresh {when}.")
            return text.format(limit=number(hands), when=when(until))
        case entry.BadBet(error, bets):
            money, text = Money(bets.symbol), _("You can bet from {least} to {most}.")
            advice = text.format(least=money(bets.smallest), most=money(bets.most))
            return f"{amount_fault(error)} {advice}"
        case AmbiguousAmount(typed):
            return _(
                "{typed} is ambiguous: its mark could stand for thousands or for a fraction. "
                "Type the amount without a mark for thousands.",
                typed=plain(typed),
            )
        case entry.Banned(reason):
            why = _("Their reason: {reason}", reason=plain(reason)) if reason else None
            return spaced(_("An admin has banned you from this casino."), why)
        case entry.CannotAfford(cost, balance, currency):
            text = _("That costs {cost}, and you have {balance}.")
            return text.format(cost=Money(currency)(cost), balance=Money(currency)(balance))
        case entry.UnknownControl():
            return _("I don't know that button. `/help` lists what I can do.")
        case NotYourButton():
            return _("That's not your button: it is for whoever ran the command.")
        case Expired():
            return _("That button has expired, and nothing was changed. Run the command again.")
        case Restarting():
            return _("The bot is restarting, so nothing was changed. Try again shortly.")
        case TooFast(per_minute, until):
            return ngettext(
                "Slow down: the limit is {n} click a minute. Try again {when}.",
                "Slow down: the limit is {n} clicks a minute. Try again {when}.",
                per_minute,
                when=when(until),
            )
        case CoolingDown(until):
            return _("You can use that command again {when}.", when=when(until))
    return None
