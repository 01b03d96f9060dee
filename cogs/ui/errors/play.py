"""Sentences for the refusals about bets, moves and tables."""

from casino import refusals as no
from casino.refusals import Refusal
from cogs.ui.errors.amounts import amount_fault
from cogs.ui.language import N_, _, number
from cogs.ui.text import Money, channels, date, link, move_name, plain, spaced, when

PLAIN: dict[type[Refusal], str] = {
    no.HandOpen: N_("You have a hand open. Finish it first: `/blackjack` shows it."),
    no.ServersOnly: N_("That is for servers that have the bot installed."),
    no.CasinoClosed: N_(
        "The casino is closed for a moment, for a new season or an import. Nothing was changed."
    ),
    no.OutOfMoney: N_(
        "You cannot cover the smallest bet, so none was placed. `/blackjack` offers a restart."
    ),
    no.AllOnTheTable: N_("All your money is on the table. Join when this round is over."),
    no.BetNotPlaced: N_("That bet was not placed, because you already have this hand open."),
    no.FinishFirst: N_("You have this hand open, so finish it first. Nothing was changed."),
    no.AlreadyDealt: N_("That button had already dealt its hand, so no other was dealt."),
    no.MovedOn: N_("The game had already moved on, so that tap changed nothing."),
    no.NotOut: N_("You can cover a bet, so there was no restart."),
    no.InTheNextRound: N_("A round is in play, so your bet is for the next one."),
    no.NoSuchRound: N_("That hand is no longer on record. `/blackjack` starts a new one."),
    no.NotYourTurn: N_("It's not your turn."),
    no.HintsOff: N_("Hints are turned off for this hand."),
    no.TableClosed: N_("This table has closed. `/table` opens a new one."),
    no.AtAnotherTable: N_("You are waiting at another table. Leave it first: `/table` shows it."),
    # A table's buttons may be in another language than these answers, which therefore name none.
    no.TooLateToJoin: N_("That round has already been dealt, so the tap changed nothing."),
    no.NothingToReview: N_("You were not in that round, so you have no hand to review."),
    no.NoLastBet: N_("You were not in the last round. Choose an amount under the table to join."),
    no.NotSeated: N_("You have no seat at this table, so you will not be dealt in."),
    no.NobodySeated: N_("Nobody has bet yet."),
}


def sentence(refusal: Refusal) -> str | None:
    match refusal:
        case no.WrongChannel(allowed):
            return _("Blackjack is played in {channels} here.", channels=channels(allowed))
        case no.HandElsewhere(at):
            text = _(
                "Nothing was changed: you have [a hand open]({link}). `/blackjack` also shows it."
            )
            return text.format(link=f"<{link(at)}>")
        case no.NotTheirDeal(name):
            return _("Only **{name}** can start this round early.", name=plain(name))
        case no.OnBreak(until):
            return _("You are on a break until {date}.", date=date(until))
        case no.DailyLimit(hands, until):
            text = _("You have reached today's limit of hands ({limit}). It starts afresh {when}.")
            return text.format(limit=number(hands), when=when(until))
        case no.BadBet(error, bets):
            money, text = Money(bets.symbol), _("You can bet from {least} to {most}.")
            advice = text.format(least=money(bets.smallest), most=money(bets.most))
            return f"{amount_fault(error)} {advice}"
        case no.AmbiguousAmount(typed):
            return _(
                "{typed} is ambiguous: its mark could stand for thousands or for a fraction. "
                "Type the amount without a mark for thousands.",
                typed=plain(typed),
            )
        case no.RestartWait(until):
            return _("You can restart {when}.", when=when(until))
        case no.NotYourHand(at_table=True):
            return _("That's not your hand. You can join this table for the next round.")
        case no.NotYourHand():
            return _("That's not your hand. `/blackjack` deals you one.")
        case no.MoveNotAllowed(move, legal):
            text = _("{move} is not allowed now. Choose from: {moves}.")
            return text.format(move=move_name(move), moves=", ".join(map(move_name, legal)))
        case no.CannotCover(move):
            return _("Your bankroll does not cover what {move} costs.", move=move_name(move))
        case no.TableFull(seats):
            return _("The table is full: it has {seats} seats.", seats=seats)
        case no.TableElsewhere(channel_id):
            text = _("Your table is in {channel}. `/table` shows it there.")
            return text.format(channel=channels((channel_id,)))
        case no.Banned(reason):
            why = _("Their reason: {reason}", reason=plain(reason)) if reason else None
            return spaced(_("An admin has banned you from this casino."), why)
    return None
