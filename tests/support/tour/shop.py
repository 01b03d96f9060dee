"""Roles for sale and by rank."""

from tests.support.rewards import hide


async def screens(guide):
    club, me, press = guide.club, guide.me, guide.press
    vip = club.role("VIP")
    yield "shop: empty", await club.slash(me, "shop")
    yield "reward", await club.casino("reward add", role=vip, price="25", days=7)
    yield "reward: new role", await club.casino("reward add", new_role="Top", rank=3)
    yield "reward: name taken", await club.casino("reward add", new_role="VIP", rank=3)
    hide(club)
    asked = await club.casino("reward add", role=vip, price="20", days=7)
    yield "reward: hidden channel", asked
    yield "reward replaced", await press(asked, "offer")
    yield "shop", (shop := await club.slash(me, "shop"))
    yield "shop: confirm", await press(shop, "shop", values=[str(vip.id)])
    yield "shop: bought", await press(shop, "buy")
    yield "shop: owned", await press(shop, "shop-again")
    yield "shop: extend", await press(shop, "shop", values=[str(vip.id)])
    yield "rewards", await club.casino("reward list")
    yield "reward removed", await club.casino("reward remove", role=vip)
