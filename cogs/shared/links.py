"""The links that add the bot to a server."""

import discord


def invite_link(client: discord.Client, *, manage_roles: bool = False) -> str:
    # Answers need no permission. These are for messages that no click asked for.
    wanted = discord.Permissions(
        view_channel=True,
        send_messages=True,
        send_messages_in_threads=True,
        embed_links=True,
        attach_files=True,
        manage_roles=manage_roles,
    )
    return discord.utils.oauth_url(client.application_id or 0, permissions=wanted)
