"""The daily bonus, the balance and a break."""


async def screens(guide):
    club, me = guide.club, guide.me
    yield "daily", await club.slash(me, "daily")
    yield "daily: already collected", await club.slash(me, "daily")
    yield "balance", await club.slash(me, "balance")


async def take_a_break(guide):
    club, me, press = guide.club, guide.me, guide.press
    yield "break", (asked := await club.slash(me, "break", hours=2))
    yield "on a break", await press(asked, "break")
