"""The steps of a gift, as a member takes them."""

from tests.support.club import answer


async def offer(club, giver, to):
    return answer(await giver.context_menu(club.channel, "Give", to))


async def ask(club, giver, to, amount):
    """Returns the question with Confirm, or else the refusal."""
    offered = await offer(club, giver, to)
    if not offered.embeds:
        return offered
    return await club.type_bet(giver, offered, amount, "Other amount")


async def give(club, giver, to, amount):
    asked = await ask(club, giver, to, amount)
    return await club.press(giver, asked, "Confirm") if asked.embeds else asked
