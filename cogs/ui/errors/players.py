"""Sentences for the refusals about a player's own bonus, record and practice."""

from casino import refusals as no
from casino.refusals import Refusal
from cogs.ui.language import N_, _
from cogs.ui.text import plain, when

PLAIN: dict[type[Refusal], str] = {
    no.RulesChanged: N_("The rules have changed, so that answer was not marked."),
    no.NoDailyBonus: N_("This server has no daily bonus."),
    no.AdminsSetRules: N_(
        "In a server its admins set the rules, with `/casino rules`. "
        "To pick them for your personal bankroll, use this command in a DM with me."
    ),
    no.AlreadyAnswered: N_("You had already answered that one. Your first answer counts."),
    no.ChallengeOver: N_("That challenge is over. Here is today's."),
    no.JustShared: N_("You shared this result a moment ago."),
    no.BotsDoNotPlay: N_("Bots have no bankroll."),
    no.PersonalBankroll: N_("A personal bankroll is private. Here you can see only your own."),
}


def sentence(refusal: Refusal) -> str | None:
    match refusal:
        case no.BonusTaken(until):
            return _("You have had your bonus. The next one comes {when}.", when=when(until))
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
    return None
