"""Past hands, and checking one."""

from tests.support.club import controls


async def screens(guide):
    club, me, press = guide.club, guide.me, guide.press
    yield "history", (page := await club.slash(me, "history"))
    yield (
        "past hand",
        await press(page, "past-hand", values=[controls(page)[0]["options"][0]["value"]]),
    )
    yield "check", await press(page, "check")
    yield "receipt", await press(page, "receipt")
    yield "fairness", await club.slash(me, "fairness")
