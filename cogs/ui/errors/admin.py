"""Sentences for the refusals about an admin's orders and settings."""

from casino import refusals as no
from casino.refusals.base import Refusal
from casino.settings import OPTIONAL_MOVES
from cogs.ui.errors.amounts import amount_fault
from cogs.ui.language import N_, _
from cogs.ui.text import Money, move_name, plain

PLAIN: dict[type[Refusal], str] = {
    no.NothingToPeekAt: N_(
        "The peek cannot be on: without a hole card, there is nothing to peek at."
    ),
}


def sentence(refusal: Refusal) -> str | None:
    match refusal:
        case no.BadAmount(option, error, least, most, currency):
            money, text = Money(currency), _("Give an amount from {least} to {most}.")
            advice = text.format(least=money(least), most=money(most))
            return f"`{option}`: {amount_fault(error)} {advice}"
        case no.TooLittleToTake(balance, 0, currency):
            return _("They have only {balance}; `all` takes it.", balance=Money(currency)(balance))
        case no.TooLittleToTake(balance, on_table, currency):
            return _(
                "They have only {balance}; `all` takes it. "
                "Another {stake} is on the table: `/casino reset` reaches that.",
                balance=Money(currency)(balance),
                stake=Money(currency)(on_table),
            )
        case no.BadCurrency(longest):
            text = _("A currency is a sign, an emoji, or a word of up to {longest} letters.")
            return text.format(longest=longest)
        case no.LargestBelowSmallest(smallest, currency):
            return _(
                "The largest bet would be below the smallest bet ({least}), so nobody could bet.",
                least=Money(currency)(smallest),
            )
        case no.StartBelowSmallest(smallest, currency):
            return _(
                "The starting bankroll would be below the smallest bet ({least}), "
                "so a new player could not bet.",
                least=Money(currency)(smallest),
            )
        case no.TooManyChannels(most):
            return _("Name at most {most} channels.", most=most)
        case no.NoSuchChannel(name):
            text = _("There is no channel **{name}** here. Pick some in `/casino settings`.")
            return text.format(name=plain(name))
        case no.NoSuchZone(name):
            return _(
                "There is no time zone **{name}**. Start typing a large city near you in "
                "English, such as London or New York, and pick it from the list.",
                name=plain(name),
            )
        case no.PeekNeeded(by):
            return _(
                "The peek cannot be off: double, split, surrender and insurance need it, "
                "and these are on: {rules}.",
                rules=", ".join(move_name(OPTIONAL_MOVES[rule]) for rule in by),
            )
    return None
