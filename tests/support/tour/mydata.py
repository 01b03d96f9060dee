"""A player's own data."""


async def screens(guide):
    club, me, press = guide.club, guide.me, guide.press
    yield "export", await club.slash(me, "mydata export")
    yield "delete", (asked := await club.slash(me, "mydata delete"))
    yield "cancelled", await press(asked, "cancel")
