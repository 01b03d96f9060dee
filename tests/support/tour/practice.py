"""A drill, and the coach's notes."""


async def screens(guide):
    club, me, press = guide.club, guide.me, guide.press
    yield "practice", (drill := await club.slash(me, "practice"))
    yield "practice: answer", await press(drill, "drill-2")
    yield "coach", await club.slash(me, "coach", notes=True)
