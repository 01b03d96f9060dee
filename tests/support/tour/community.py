"""The Community set-up, and a player who then has to wait for a restart."""

from tests.support.deals import LOSES


async def first_game(guide):
    played = await guide.me.slash(guide.club.channel, "blackjack")
    yield "community: first offer", played.followups[0]


async def screens(guide):
    club, me, press = guide.club, guide.me, guide.press
    yield "community: chosen", await press(await club.casino("setup"), "community")
    await club.casino("settings", cards="text", currency="фишка/фишки/фишек")
    await club.casino("rules", preset="classic")
    await club.casino("reset", member=me, amount="1")
    yield "community: out", await press(await club.deal(LOSES, "all", who=me), "stay")
    yield "community: still out", await club.slash(me, "blackjack")
