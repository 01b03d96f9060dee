"""Roles, tournaments, bans, seasons and leaving."""

from tests.support.rewards import hide
from tests.support.tour.guide import PAIR


async def screens(guide):
    club, me, press = guide.club, guide.me, guide.press
    vip, champion = club.role("VIP"), club.role("Winner")
    yield "shop: empty", await club.slash(me, "shop")
    yield "tournament: none", await club.slash(me, "tournament")
    yield "reward", (added := await club.casino("reward add", role=vip, price="25", days=7))
    yield "restart wait", await press(added, "restart-wait")
    await club.casino("settings", restart_minutes=0)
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
    terms = {"hands": 10, "hours": 3, "fee": "5", "prize": "100", "role": champion, "weekly": True}
    yield "tournament: hidden channel", (asked := await club.casino("tournament start", **terms))
    yield "tournament begun", await press(asked, "offer")
    yield "standings", (board := club.posted(-1))
    for friend in (club.two, club.three, club.member("Guest A")):
        await press(board, "tournament-enter", who=friend)
    yield "tournament lobby", await press(board, "tournament-enter")
    await club.rig(PAIR, me)
    yield "tournament hand", (game := await club.slash(me, "tournament", bet="100"))
    yield "tournament result", await press(game, "stay")
    yield "tournament", await club.slash(me, "tournament")
    yield "tournament: ban", await club.casino("ban", member=club.three, reason="Two accounts")
    yield "bans", await club.casino("bans")
    yield "unban", await club.casino("unban", member=club.three)
    yield "tournament: season", await club.casino("season")
    yield "tournament: cancel", await club.casino("tournament cancel")
    yield "tournament: end", (asked := await club.casino("tournament end"))
    yield "tournament ended", await press(asked, "tournament-end")
    yield "podium", club.posted(-1)
    yield "tournament: between weeks", await club.slash(me, "tournament")
    yield "tournament: file", await club.casino("tournament results")
    yield "tournament: stop series", (asked := await club.casino("tournament cancel"))
    yield "tournament: series stopped", await press(asked, "tournament-cancel")
    club.env.inject_error("POST", "/channels/*", status=403, code=50013)
    yield "tournament: cannot post", await club.casino("tournament start", hands=10, hours=3)


async def endings(guide):
    club, me, press = guide.club, guide.me, guide.press
    yield "season", (asked := await club.casino("season"))
    yield "season begun", await press(asked, "season")
    yield "season's podium", club.posted(-1)
    yield "export", await club.slash(me, "mydata export")
    yield "delete", (asked := await club.slash(me, "mydata delete"))
    yield "cancelled", await press(asked, "cancel")
    yield "break", (asked := await club.slash(me, "break", hours=2))
    yield "on a break", await press(asked, "break")
