"""The daily bonus, the balance, a gift and a break."""

from tests.support.club import controls
from tests.support.gifts import offer


async def screens(guide):
    club, me = guide.club, guide.me
    yield "daily", await club.slash(me, "daily")
    yield "daily: already collected", await club.slash(me, "daily")
    yield "balance", await club.slash(me, "balance")


async def gifts(guide):
    club, me, press = guide.club, guide.me, guide.press
    yield "gift: off", await offer(club, me, club.two)
    await club.casino("settings", gift_limit="500")
    await club.casino("reset", member=me, amount="1200")
    yield "gift: balance", (balance := await club.slash(me, "balance", member=club.two))
    yield "gift: how much", (asked := await press(balance, "gift"))
    yield "gift: confirm", await press(asked, "gift-picked", "50000")
    given = await me.click(asked, custom_id=controls(asked)[0]["custom_id"])
    yield "gift: sent", asked
    yield "gift: news", given.followups[0]
    yield "gift: limit", await offer(club, me, club.two)
    await club.casino("settings", gift_limit="0")


async def take_a_break(guide):
    club, me, press = guide.club, guide.me, guide.press
    yield "break", (asked := await club.slash(me, "break", hours=2))
    yield "on a break", await press(asked, "break")
