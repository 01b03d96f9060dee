"""Puts refusals and failures into words. Each feature words its own refusals, with `explains`."""

import re
from collections.abc import Callable

from blackjack.errors import AmountError, Fault
from casino import refusals as no
from casino.refusals import Refusal
from casino.refusals.base import Refusal
from casino.settings import OPTIONAL_MOVES
from cogs.ui.language import N_, _, ngettext, number
from cogs.ui.text import (
    Money,
    channels,
    date,
    lines,
    link,
    move_name,
    plain,
    role,
    shortened,
    spaced,
    when,
)
from db.errors import StorageError, UncertainError
from db.roles import Power, RoleFault

Explainer = Callable[[Refusal], str | None]
_explainers: list[Explainer] = []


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


def amount_fault(error: AmountError) -> str:
    return _(_FAULTS[error.fault], typed=plain(error.typed))


_CAUSES_SHOWN = 5


def _quoted(cause: str) -> str:
    """Puts the first few of the reader's lines in a quote, with its flags as Discord's options."""
    causes = [line for line in cause.splitlines() if not line.startswith("Nothing")]
    shown = (plain(shortened(line, 220)) for line in causes[:_CAUSES_SHOWN])
    quoted = (re.sub(r"\\?--(key|clamp)", r"`\1`", f"> {line}") for line in shown)
    return shortened(lines(*quoted, "> …" if causes[_CAUSES_SHOWN:] else None), 1800)


_ROLE_FAULTS = {
    RoleFault.EVERYONE: N_("Everyone already has that role."),
    RoleFault.MANAGED: N_("An app or Discord itself manages that role."),
    RoleFault.POWERFUL: N_(
        "That role has a moderation or management permission, in the server or in a channel."
    ),
    RoleFault.RUNS_THE_CASINO: N_(
        "That role may use `/casino`, under Server Settings → Integrations. "
        "A reward may have no such power."
    ),
    RoleFault.NOT_THEIRS_TO_GIVE: N_(
        "You could not give that role yourself: it takes Manage Roles and a higher role."
    ),
    RoleFault.NO_PERMISSION: N_(
        "The bot needs Manage Roles for that. [Invite it again with this link]({invite})."
    ),
    RoleFault.ABOVE_THE_BOT: N_(
        "That role is not below the bot's own. Move the bot's role up in Server Settings."
    ),
    RoleFault.DELETED: N_("That role has been deleted."),
    RoleFault.NOT_A_MEMBER: N_("The player has left the server."),
    RoleFault.REFUSED: N_(
        "Discord refused. Check the bot's roles, and whether the server requires 2FA."
    ),
}
_PERMISSIONS = {
    "administrator": N_("Administrator"),
    "ban_members": N_("Ban Members"),
    "kick_members": N_("Kick Members"),
    "manage_channels": N_("Manage Channels"),
    "manage_guild": N_("Manage Server"),
    "manage_messages": N_("Manage Messages"),
    "manage_roles": N_("Manage Roles"),
    "mention_everyone": N_("Mention @everyone"),
    "moderate_members": N_("Timeout Members"),
    "view_guild_insights": N_("View Server Insights"),
}
"""These are the names in Discord's settings. A rarer permission is spelled from its key."""


def role_fault(fault: RoleFault, invite: str, power: Power | None) -> str:
    if fault is not RoleFault.POWERFUL or power is None:
        return _(_ROLE_FAULTS[fault]).format(invite=f"<{invite}>")
    key = power.permission
    permission = _(_PERMISSIONS[key]) if key in _PERMISSIONS else key.replace("_", " ").title()
    if power.channel_id:
        return _(
            "That role has **{permission}** in {channel}. A reward may have no such power.",
            permission=permission,
            channel=channels((power.channel_id,)),
        )
    return _(
        "That role has **{permission}**. A reward may have no such power.", permission=permission
    )


@explains
def _why_practice(refusal: Refusal) -> str | None:
    match refusal:
        case no.RulesChanged():
            return _("The rules have changed, so that answer was not marked.")
    return None


@explains
def _why_account(refusal: Refusal) -> str | None:
    match refusal:
        case no.NoDailyBonus():
            return _("This server has no daily bonus.")
        case no.BonusTaken(until):
            return _("You have had your bonus. The next one comes {when}.", when=when(until))
    return None


@explains
def _why_rules(refusal: Refusal) -> str | None:
    match refusal:
        case no.AdminsSetRules():
            return _(
                "In a server its admins set the rules, with `/casino rules`. "
                "To pick them for your personal bankroll, use this command in a DM with me."
            )
    return None


@explains
def _why_challenge_screens(refusal: Refusal) -> str | None:
    match refusal:
        case no.AlreadyAnswered():
            return _("You had already answered that one. Your first answer counts.")
        case no.ChallengeOver():
            return _("That challenge is over. Here is today's.")
        case no.JustShared():
            return _("You shared this result a moment ago.")
        case no.ChallengeClosed(until):
            return _(
                "Today's challenge is closed, because the bot was restored from a backup. "
                "The next one comes {when}.",
                when=when(until),
            )
        case no.AttemptErased(until):
            return _(
                "You had your attempt today, before you deleted your data. "
                "The next challenge comes {when}.",
                when=when(until),
            )
    return None


@explains
def _why_shared_refusals(refusal: Refusal) -> str | None:
    match refusal:
        case no.BotsDoNotPlay():
            return _("Bots have no bankroll.")
        case no.PersonalBankroll():
            return _("A personal bankroll is private. Here you can see only your own.")
        case no.BadAmount(option, error, least, most, currency):
            money, text = Money(currency), _("Give an amount from {least} to {most}.")
            advice = text.format(least=money(least), most=money(most))
            return f"`{option}`: {amount_fault(error)} {advice}"
        case no.HandOpen():
            return _("You have a hand open. Finish it first: `/blackjack` shows it.")
        case no.ServersOnly():
            return _("That is for servers that have the bot installed.")
        case no.CasinoClosed():
            return _(
                "The casino is closed for a moment, for a new season or an import. Nothing was changed."
            )
        case no.OutOfMoney():
            return _(
                "You cannot cover the smallest bet, so none was placed. `/blackjack` offers a restart."
            )
        case no.WrongChannel(allowed):
            return _("Blackjack is played in {channels} here.", channels=channels(allowed))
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
        case no.Banned(reason):
            why = _("Their reason: {reason}", reason=plain(reason)) if reason else None
            return spaced(_("An admin has banned you from this casino."), why)
        case no.CannotAfford(cost, balance, currency):
            text = _("That costs {cost}, and you have {balance}.")
            return text.format(cost=Money(currency)(cost), balance=Money(currency)(balance))
        case no.UnknownControl():
            return _("I don't know that button. `/help` lists what I can do.")
        case no.NotYourButton():
            return _("That's not your button: it is for whoever ran the command.")
        case no.Expired():
            return _("That button has expired, and nothing was changed. Run the command again.")
        case no.Restarting():
            return _("The bot is restarting, so nothing was changed. Try again shortly.")
        case no.TooFast(per_minute, until):
            return ngettext(
                "Slow down: the limit is {n} click a minute. Try again {when}.",
                "Slow down: the limit is {n} clicks a minute. Try again {when}.",
                per_minute,
                when=when(until),
            )
        case no.CoolingDown(until):
            return _("You can use that command again {when}.", when=when(until))
    return None


@explains
def _why_stats(refusal: Refusal) -> str | None:
    match refusal:
        case no.NoHands(name, 1):
            return _("**{name}** has no hands on record yet.", name=plain(name))
        case no.NoHands(name, season):
            text = _(
                "**{name}** has no hands in season {season} yet. `/history` keeps earlier ones."
            )
            return text.format(name=plain(name), season=season)
    return None


@explains
def _why_leaderboard(refusal: Refusal) -> str | None:
    match refusal:
        case no.NoSuchSeason(season, current):
            text = _("There is no season {season} yet: this is season {current}.")
            return text.format(season=season, current=current)
    return None


@explains
def _why_fairness_screens(refusal: Refusal) -> str | None:
    match refusal:
        case no.SeedInUse():
            return _("Finish your open hand first: its seed would give its cards away.")
        case no.BadPhrase(longest):
            return _("A phrase is 1 to {longest} characters on one line.", longest=longest)
    return None


@explains
def _why_round_moves(refusal: Refusal) -> str | None:
    match refusal:
        case no.StillPlaying():
            return _("That hand is still being played.")
        case no.MovedOn():
            return _("The game had already moved on, so that tap changed nothing.")
        case no.NoSuchRound():
            return _("That hand is no longer on record. `/blackjack` starts a new one.")
        case no.NotYourTurn():
            return _("It's not your turn.")
        case no.NotYourHand(at_table=True):
            return _("That's not your hand. You can join this table for the next round.")
        case no.NotYourHand():
            return _("That's not your hand. `/blackjack` deals you one.")
        case no.MoveNotAllowed(move, legal):
            text = _("{move} is not allowed now. Choose from: {moves}.")
            return text.format(move=move_name(move), moves=", ".join(map(move_name, legal)))
        case no.CannotCover(move):
            return _("Your bankroll does not cover what {move} costs.", move=move_name(move))
    return None


@explains
def _why_settings_rules(refusal: Refusal) -> str | None:
    match refusal:
        case no.NothingToPeekAt():
            return _("The peek cannot be on: without a hole card, there is nothing to peek at.")
        case no.PeekNeeded(by):
            return _(
                "The peek cannot be off: double, split, surrender and insurance need it, "
                "and these are on: {rules}.",
                rules=", ".join(move_name(OPTIONAL_MOVES[rule]) for rule in by),
            )
    return None


@explains
def _why_ledger_screens(refusal: Refusal) -> str | None:
    match refusal:
        case no.TooLittleToTake(balance, 0, currency):
            return _("They have only {balance}; `all` takes it.", balance=Money(currency)(balance))
        case no.TooLittleToTake(balance, on_table, currency):
            return _(
                "They have only {balance}; `all` takes it. "
                "Another {stake} is on the table: `/casino reset` reaches that.",
                balance=Money(currency)(balance),
                stake=Money(currency)(on_table),
            )
        case no.OverCeiling(ceiling=ceiling, currency=currency):
            return _("That would take the bankroll past {most}.", most=Money(currency)(ceiling))
    return None


@explains
def _why_settings_screens(refusal: Refusal) -> str | None:
    match refusal:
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
        case no.NoSuchZone(name):
            return _(
                "There is no time zone **{name}**. Start typing a large city near you in "
                "English, such as London or New York, and pick it from the list.",
                name=plain(name),
            )
    return None


@explains
def _why_settings_channels(refusal: Refusal) -> str | None:
    match refusal:
        case no.NoSuchChannel(name):
            text = _("There is no channel **{name}** here. Pick some in `/casino settings`.")
            return text.format(name=plain(name))
    return None


@explains
def _why_simulate(refusal: Refusal) -> str | None:
    match refusal:
        case no.BadHandCount(error, most):
            advice = _("Give a whole number of hands from 1 to {most}.", most=number(most))
            return f"{amount_fault(error)} {advice}"
    return None


@explains
def _why_imports_screens(refusal: Refusal) -> str | None:
    match refusal:
        case no.UnreadableFile(cause):
            return lines(_("That file cannot be read, so nothing was imported."), _quoted(cause))
        case no.FileTooLarge(mebibytes, balances):
            return _(
                "A file may have up to {size} MiB and {balances} balances. Split it, or ask the "
                "host to import it.",
                size=number(mebibytes),
                balances=number(balances),
            )
        case no.ImportedMeanwhile():
            return _(
                "This file was imported after this preview, so it was not added again. "
                "To pay everyone again, send it once more."
            )
        case no.UploadForgotten():
            return _("The bot does not have that file, so nothing was imported. Send it again.")
    return None


@explains
def _why_table_screens(refusal: Refusal) -> str | None:
    match refusal:
        case no.AllOnTheTable():
            return _("All your money is on the table. Join when this round is over.")
        case no.InTheNextRound():
            return _("A round is in play, so your bet is for the next one.")
        case no.TableClosed():
            return _("This table has closed. `/table` opens a new one.")
        case no.AtAnotherTable():
            return _("You are waiting at another table. Leave it first: `/table` shows it.")
        # A table's buttons may be in another language than these answers, which therefore name none.
        case no.TooLateToJoin():
            return _("That round has already been dealt, so the tap changed nothing.")
        case no.NothingToReview():
            return _("You were not in that round, so you have no hand to review.")
        case no.NoLastBet():
            return _("You were not in the last round. Choose an amount under the table to join.")
        case no.NotSeated():
            return _("You have no seat at this table, so you will not be dealt in.")
        case no.NobodySeated():
            return _("Nobody has bet yet.")
        case no.NotTheirDeal(name):
            return _("Only **{name}** can start this round early.", name=plain(name))
        case no.TableFull(seats):
            return _("The table is full: it has {seats} seats.", seats=seats)
        case no.TableElsewhere(channel_id):
            text = _("Your table is in {channel}. `/table` shows it there.")
            return text.format(channel=channels((channel_id,)))
    return None


@explains
def _why_solo_screens(refusal: Refusal) -> str | None:
    match refusal:
        case no.BetNotPlaced():
            return _("That bet was not placed, because you already have this hand open.")
        case no.FinishFirst():
            return _("You have this hand open, so finish it first. Nothing was changed.")
        case no.AlreadyDealt():
            return _("That button had already dealt its hand, so no other was dealt.")
        case no.NotOut():
            return _("You can cover a bet, so there was no restart.")
        case no.HandElsewhere(at):
            text = _(
                "Nothing was changed: you have [a hand open]({link}). `/blackjack` also shows it."
            )
            return text.format(link=f"<{link(at)}>")
        case no.RestartWait(until):
            return _("You can restart {when}.", when=when(until))
    return None


@explains
def _why_coach_screens(refusal: Refusal) -> str | None:
    match refusal:
        case no.HintsOff():
            return _("Hints are turned off for this hand.")
    return None


@explains
def _why_tournament_screens(refusal: Refusal) -> str | None:
    match refusal:
        case no.NoTournament():
            return _("There is no tournament now. Admins open one with `/casino tournament start`.")
        case no.TournamentOver():
            return _(
                "That tournament is over, so nothing was changed. `/tournament` shows the latest."
            )
        case no.NotYourChips():
            return _("That's not your hand. `/tournament` lets you play your own.")
        case no.NotEntered():
            return _("You have not entered. Press **Enter** in `/tournament` first.")
        case no.AlreadyEntered():
            return _(
                "You have already entered, and were not charged again. Press **Play** in `/tournament`."
            )
        case no.NoSecondEntry():
            return _(
                "You entered this tournament before deleting your data, and there are no second entries."
            )
        case no.NothingLeftToPlay():
            return _(
                "You have no hands left, or too few chips to bet. `/tournament` shows your score."
            )
        case no.NextTournament(starts_at):
            return _("The next tournament starts {when}.", when=when(starts_at))
    return None


@explains
def _why_tournament_admin(refusal: Refusal) -> str | None:
    match refusal:
        case no.TournamentRunning():
            return _(
                "This server already has a tournament, or next week's. "
                "`/casino tournament cancel` calls it off."
            )
        case no.NoResults():
            return _("No tournament in this server has ended with places yet.")
        case no.NoResultsYet():
            return _("The tournament is open, but nobody has played a hand in it yet.")
        case no.StillSealed():
            return _("The tournament is sealed, so nobody sees its scores until it ends.")
        case no.NotBegun():
            return _(
                "Next week's tournament has not begun. `/casino tournament cancel` calls it off."
            )
        case no.TooLongForWeekly():
            return _("A weekly tournament lasts at most 168 hours.")
        case no.NobodyPlaced():
            return _("Nobody had a place in the last tournament, so there is no file.")
        case no.WeeklyNeedsTheBot(invite):
            text = _("A weekly series needs the bot as a member here. [Invite it]({invite}).")
            return text.format(invite=f"<{invite}>")
    return None


@explains
def _why_shop_screens(refusal: Refusal) -> str | None:
    match refusal:
        case no.NotOnSale():
            return _(
                "That role is no longer sold on those terms, so nothing was charged. `/shop` has today's."
            )
        case no.HasTheRole():
            return _("You already have that role, so nothing was charged.")
        case no.OwnsTheRole():
            return _(
                "You already own that role, so nothing was charged. "
                "The bot gives it to you as soon as Discord lets it."
            )
        case no.NothingToExtend():
            return _(
                "That role has run out or is yours for good, so nothing was charged. `/shop` shows which."
            )
        case no.RoleWithheld():
            return _(
                "That role cannot be sold now, so nothing was charged. "
                "An admin can see why in `/casino reward list`."
            )
    return None


@explains
def _why_shop_offers(refusal: Refusal) -> str | None:
    match refusal:
        case no.NewRoleOrRole():
            return _("Give either `new_role`, a name for the bot to make, or `role`.")
    return None


@explains
def _why_shop_powers(refusal: Refusal) -> str | None:
    match refusal:
        case no.NoRoomForARole():
            return _("This server has as many roles as Discord allows. Delete one first.")
        case no.RoleNotMade():
            return _("Discord did not make the role, so nothing was saved. Try again shortly.")
        case no.RoleNotChecked():
            return _(
                "Discord did not say what that role may do, so nothing was changed. Try again shortly."
            )
        case no.BadRole(fault, invite, power):
            return role_fault(fault, invite, power)
        case no.RoleExists(role_id):
            text = _("{role} exists already. Pick it with `role`, or choose another name.")
            return text.format(role=role(role_id))
    return None


@explains
def _why_shop_admin(refusal: Refusal) -> str | None:
    match refusal:
        case no.PriceOrRank():
            return _("Give either a price, perhaps with days, or a rank.")
        case no.NoSuchReward():
            return _("That role is not a reward here.")
        case no.TooManyRewards(most):
            return _("A server has at most {most} rewards.", most=most)
    return None


@explains
def _why_seasons(refusal: Refusal) -> str | None:
    match refusal:
        case no.TournamentBegunSince():
            return _(
                "A tournament with a fee has begun since you asked, and would end too. "
                "Nothing was changed: run `/casino season` again."
            )
        case no.SeasonIsOver(season):
            return _("Season {season} had already ended, so nothing was changed.", season=season)
    return None


@explains
def _why_bans(refusal: Refusal) -> str | None:
    match refusal:
        case no.NotBanned():
            return _("That member is not banned.")
    return None


@explains
def _why_mydata(refusal: Refusal) -> str | None:
    match refusal:
        case no.HandOpenSomewhere():
            return _("You have a hand open, here or in another server. Finish it first.")
    return None


@explains
def _why_confirm(refusal: Refusal) -> str | None:
    match refusal:
        case no.AlreadyConfirmed():
            return _("You had already pressed Confirm, and that went through.")
        case no.AlreadyCancelled():
            return _("You had already pressed Cancel, so nothing was changed.")
    return None
