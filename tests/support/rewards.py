"""Buying a role, seeing who has it, and what makes one unsafe."""

import discord
from simcord.backend import serializers


def holders(club, role):
    members = club.env.backend.get_guild(club.guild.id).members
    return {user for user, member in members.items() if role.id in member.role_ids}


async def ask_to_buy(club, who, role):
    shop = await club.slash(who, "shop")
    return (await who.select(shop, [str(role.id)])).response


async def buy(club, who, role):
    return await club.press(who, await ask_to_buy(club, who, role), "Confirm")


def give_power_in_a_channel(club, role):
    overwrites = {role: discord.PermissionOverwrite(manage_messages=True)}
    return club.guild.create_text_channel("staff", overwrites=overwrites)


def hide(club, channel=None, flags=1 << 17):
    """Hides a channel from the bot. simcord sends no flags, so this repeats its event with them."""
    backend, channel = club.env.backend, channel or club.guild.create_text_channel("staff")
    payload = serializers.channel_payload(backend, backend.get_channel(channel.id))
    backend.emit("CHANNEL_UPDATE", {**payload, "flags": flags})
    return channel
