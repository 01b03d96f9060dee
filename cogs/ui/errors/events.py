"""Sentences for the refusals about tournaments, roles, seasons and bans."""

from casino import refusals as no
from casino.refusals import Refusal
from cogs.ui.language import N_, _
from cogs.ui.text import Money, channels, role, when
from db.roles import Power, RoleFault

PLAIN: dict[type[Refusal], str] = {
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
    no.NoResults: N_("No tournament in this server has ended with places yet."),
    no.NoResultsYet: N_("The tournament is open, but nobody has played a hand in it yet."),
    no.StillSealed: N_("The tournament is sealed, so nobody sees its scores until it ends."),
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
        "You have no hands left, or too few chips to bet. `/tournament` shows your score."
    ),
    no.TooLongForWeekly: N_("A weekly tournament lasts at most 168 hours."),
    no.NotOnSale: N_(
        "That role is no longer sold on those terms, so nothing was charged. `/shop` has today's."
    ),
    no.HasTheRole: N_("You already have that role, so nothing was charged."),
    no.OwnsTheRole: N_(
        "You already own that role, so nothing was charged. "
        "The bot gives it to you as soon as Discord lets it."
    ),
    no.NothingToExtend: N_(
        "That role has run out or is yours for good, so nothing was charged. `/shop` shows which."
    ),
    no.NewRoleOrRole: N_("Give either `new_role`, a name for the bot to make, or `role`."),
    no.NoRoomForARole: N_("This server has as many roles as Discord allows. Delete one first."),
    no.RoleNotMade: N_("Discord did not make the role, so nothing was saved. Try again shortly."),
    no.RoleNotChecked: N_(
        "Discord did not say what that role may do, so nothing was changed. Try again shortly."
    ),
    no.RoleWithheld: N_(
        "That role cannot be sold now, so nothing was charged. "
        "An admin can see why in `/casino reward list`."
    ),
    no.PriceOrRank: N_("Give either a price, perhaps with days, or a rank."),
    no.NoSuchReward: N_("That role is not a reward here."),
    no.NobodyPlaced: N_("Nobody had a place in the last tournament, so there is no file."),
    no.TournamentBegunSince: N_(
        "A tournament with a fee has begun since you asked, and would end too. "
        "Nothing was changed: run `/casino season` again."
    ),
    no.NotBanned: N_("That member is not banned."),
    no.HandOpenSomewhere: N_("You have a hand open, here or in another server. Finish it first."),
}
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


def sentence(refusal: Refusal) -> str | None:
    match refusal:
        case no.NextTournament(starts_at):
            return _("The next tournament starts {when}.", when=when(starts_at))
        case no.WeeklyNeedsTheBot(invite):
            text = _("A weekly series needs the bot as a member here. [Invite it]({invite}).")
            return text.format(invite=f"<{invite}>")
        case no.CannotAfford(cost, balance, currency):
            text = _("That costs {cost}, and you have {balance}.")
            return text.format(cost=Money(currency)(cost), balance=Money(currency)(balance))
        case no.BadRole(fault, invite, power):
            return role_fault(fault, invite, power)
        case no.RoleExists(role_id):
            text = _("{role} exists already. Pick it with `role`, or choose another name.")
            return text.format(role=role(role_id))
        case no.TooManyRewards(most):
            return _("A server has at most {most} rewards.", most=most)
        case no.SeasonIsOver(season):
            return _("Season {season} had already ended, so nothing was changed.", season=season)
    return None
