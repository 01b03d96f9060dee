"""Buying a role, and seeing who has it."""


def holders(club, role):
    members = club.env.backend.get_guild(club.guild.id).members
    return {user for user, member in members.items() if role.id in member.role_ids}


async def ask_to_buy(club, who, role):
    shop = await club.slash(who, "shop")
    return (await who.select(shop, [str(role.id)])).response


async def buy(club, who, role):
    return await club.press(who, await ask_to_buy(club, who, role), "Confirm")
