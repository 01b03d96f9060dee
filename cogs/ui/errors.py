"""The one place where a refusal or a failure becomes a sentence."""

from blackjack.errors import AmountError, Fault
from casino import refusals as no
from casino.refusals import Refusal
from cogs.ui.language import N_, _, ngettext, number
from cogs.ui.text import Money, channels, date, link, move_name, plain, spaced, when
from db.errors import StorageError, UncertainError
from db.roles import Fault as RoleFault

_PLAIN: dict[type[Refusal], str] = {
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
    no.RulesChanged: N_("The rules have changed, so that answer was not marked."),
    no.InTheNextRound: N_("A round is in play, so your bet is for the next one."),
    no.AlreadyConfirmed: N_("You had already pressed Confirm, and that went through."),
    no.AlreadyCancelled: N_("You had already pressed Cancel, so nothing was changed."),
    no.NoSuchRound: N_("That hand is no longer on record. `/blackjack` starts a new one."),
    no.NotYourTurn: N_("It's not your turn."),
    no.HintsOff: N_("Hints are turned off for this hand."),
    no.NoTournament: N_(
        "There is no tournament now. Admins open one with `/casino tournament start`."
    ),
    no.TournamentOver: N_(
        "That tournament is over, so nothing was changed. `/tournament` shows the latest."
    ),
    no.TournamentRunning: N_(
        "This server already has a tournament, or next week's. "
        "`/casino tournament cancel` calls it off."
    ),
    no.NotBegun: N_(
        "Next week's tournament has not begun. `/casino tournament cancel` calls it off."
    ),
    no.NotYourChips: N_("That's not your hand. `/tournament` lets you play your own."),
    no.NotEntered: N_("You have not entered. Press **Enter** in `/tournament` first."),
    no.AlreadyEntered: N_(
        "You have already entered, and were not charged again. Press **Play** in `/tournament`."
    ),
    no.NoSecondEntry: N_(
        "You entered this tournament before deleting your data, and there are no second entries."
    ),
    no.NothingLeftToPlay: N_(
        "You have no hands or chips left in this tournament. `/tournament` shows your place."
    ),
    no.TooLongForWeekly: N_("A weekly tournament lasts at most 168 hours."),
    no.NotOnSale: N_(
        "That role is no longer sold on those terms, so nothing was charged. `/shop` has today's."
    ),
    no.HasTheRole: N_("You already have that role, so nothing was charged."),
    no.PriceOrRank: N_("Give either a price, perhaps with days, or a rank."),
    no.NoSuchReward: N_("That role is not a reward here."),
    no.NothingToPeekAt: N_(
        "The peek cannot be on: without a hole card, there is nothing to peek at."
    ),
    no.NotBanned: N_("That member is not banned."),
    no.TableClosed: N_("This table has closed. `/table` opens a new one."),
    no.AtAnotherTable: N_("You are waiting at another table. Leave it first: `/table` shows it."),
    no.TooLateToJoin: N_(
        "That round has been dealt, so the tap changed nothing. **Join** takes a seat in the next."
    ),
    no.TooLateToLeave: N_("Those cards have been dealt, so it is too late to leave that round."),
    no.NoLastBet: N_("You were not in the last round. Press **Join** to choose a bet."),
    no.NotSeated: N_("You are not in the next round, and nobody is dealt in without a click."),
    no.NobodySeated: N_("Nobody has joined yet."),
    no.NoDailyBonus: N_("This server has no daily bonus."),
    no.AdminsSetRules: N_(
        "In a server its admins set the rules, with `/casino rules`. "
        "To pick them for your personal bankroll, use this command in a DM with me."
    ),
    no.SeedInUse: N_("Finish your open hand first: its seed would give its cards away."),
    no.StillPlaying: N_("That hand is still being played."),
    no.HandOpenSomewhere: N_("You have a hand open, here or in another server. Finish it first."),
    no.BotsDoNotPlay: N_("Bots have no bankroll."),
    no.PersonalBankroll: N_("A personal bankroll is private. Here you can see only your own."),
    no.UnknownControl: N_("I don't know that button. `/help` lists what I can do."),
    no.NotYourButton: N_("That's not your button: it is for whoever ran the command."),
    no.Expired: N_("That button has expired, and nothing was changed. Run the command again."),
    no.Restarting: N_("The bot is restarting, so nothing was changed. Try again shortly."),
}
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


_ROLE_FAULTS = {
    RoleFault.EVERYONE: N_("Everyone already has that role."),
    RoleFault.MANAGED: N_("An app or Discord itself manages that role."),
    RoleFault.POWERFUL: N_(
        "That role has a moderation or management permission, in the server or in a channel."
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


def role_fault(fault: RoleFault, invite: str) -> str:
    return _(_ROLE_FAULTS[fault]).format(invite=f"<{invite}>")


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


def refused(refusal: Refusal) -> str:
    if message := _PLAIN.get(type(refusal)):
        return _(message)
    sentence = _in_play(refusal) or _to_a_player(refusal) or _to_an_admin(refusal)
    assert sentence, f"{type(refusal).__name__} has no sentence"
    return sentence


def _fault(error: AmountError) -> str:
    return _(_FAULTS[error.fault], typed=plain(error.typed))


def _in_play(refusal: Refusal) -> str | None:
    match refusal:
        case no.WrongChannel(allowed):
            return _("Blackjack is played in {channels} here.", channels=channels(allowed))
        case no.HandElsewhere(at):
            text = _(
                "Nothing was changed: you have [a hand open]({link}). `/blackjack` also shows it."
            )
            return text.format(link=f"<{link(at)}>")
        case no.NotTheirDeal(name):
            return _(
                "Only **{name}** can deal early. The table deals by itself soon.", name=plain(name)
            )
        case no.OnBreak(until):
            return _("You are on a break until {date}.", date=date(until))
        case no.DailyLimit(hands, until):
            text = _("You have reached today's limit of hands ({limit}). It starts afresh {when}.")
            return text.format(limit=number(hands), when=when(until))
        case no.BadBet(error, bets):
            money, text = Money(bets.symbol), _("You can bet from {least} to {most}.")
            advice = text.format(least=money(bets.smallest), most=money(bets.most))
            return f"{_fault(error)} {advice}"
        case no.AmbiguousAmount(typed):
            return _(
                "{typed} is ambiguous: its mark could stand for thousands or for a fraction. "
                "Type the amount without a mark for thousands.",
                typed=plain(typed),
            )
        case no.RestartWait(until):
            return _("You can restart {when}.", when=when(until))
        case no.NotYourHand(at_table=True):
            return _("That's not your hand. **Join** takes a seat in the next round.")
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
    return None


def _to_a_player(refusal: Refusal) -> str | None:
    match refusal:
        case no.Banned(reason):
            why = _("Their reason: {reason}", reason=plain(reason)) if reason else None
            return spaced(_("An admin has banned you from this casino."), why)
        case no.CannotAfford(cost, balance, currency):
            text = _("That costs {cost}, and you have {balance}.")
            return text.format(cost=Money(currency)(cost), balance=Money(currency)(balance))
        case no.BonusTaken(until):
            return _("You have had today's bonus. The next one comes {when}.", when=when(until))
        case no.BadPhrase(longest):
            return _("A phrase is 1 to {longest} characters on one line.", longest=longest)
        case no.NoHands(name, 1):
            return _("**{name}** has no hands on record yet.", name=plain(name))
        case no.NoHands(name, season):
            text = _(
                "**{name}** has no hands in season {season} yet. `/history` keeps earlier ones."
            )
            return text.format(name=plain(name), season=season)
        case no.NoSuchSeason(season, current):
            text = _("There is no season {season} yet: this is season {current}.")
            return text.format(season=season, current=current)
        case no.BadHandCount(error, most):
            advice = _("Give a whole number of hands from 1 to {most}.", most=number(most))
            return f"{_fault(error)} {advice}"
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


def _to_an_admin(refusal: Refusal) -> str | None:
    match refusal:
        case no.BadAmount(option, error, least, most, currency):
            money, text = Money(currency), _("Give an amount from {least} to {most}.")
            advice = text.format(least=money(least), most=money(most))
            return f"`{option}`: {_fault(error)} {advice}"
        case no.BadRole(fault, invite):
            return role_fault(fault, invite)
        case no.TooManyRewards(most):
            return _("A server has at most {most} rewards.", most=most)
        case no.SeasonIsOver(season):
            return _("Season {season} had already ended, so nothing was changed.", season=season)
        case no.OverCeiling(ceiling=ceiling, currency=currency):
            return _("That would take the bankroll past {most}.", most=Money(currency)(ceiling))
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
        case no.PeekNeeded(by):
            return _(
                "The peek cannot be off: double, split, surrender and insurance need it, "
                "and these are on: {rules}.",
                rules=", ".join(f"`{rule}`" for rule in by),
            )
    return None
