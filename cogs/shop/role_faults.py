"""Tells an admin why a role cannot be given."""

from cogs.shared.language import N_, _
from cogs.shared.text import channels
from db.roles import Power, RoleFault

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
