"""Tells an admin that Discord refuses the bot's posts."""

from cogs.ui.language import _
from cogs.ui.text import channels
from db.announcements import Obstacle


def refused_post(obstacle: Obstacle, channel_id: int | None = None) -> str:
    if channel_id:
        where = _("⚠️ **The bot cannot post in {channel}.**", channel=channels((channel_id,)))
    else:
        where = _("⚠️ **The bot cannot post here.**")
    if obstacle is Obstacle.THREAD:
        cure = _(
            "It needs View Channel, Send Messages in Threads and Embed Links, "
            "and the thread must not be locked. It keeps trying."
        )
    else:
        cure = _("It needs View Channel, Send Messages and Embed Links. It keeps trying.")
    return f"{where}\n{cure}"
