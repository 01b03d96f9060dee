"""The strategy chart."""


async def screens(guide):
    club, me, press = guide.club, guide.me, guide.press
    if guide.pictures:
        yield "strategy", (chart := await club.slash(me, "strategy"))
        yield "strategy: soft", await press(chart, "soft")
        yield "strategy: pairs", await press(chart, "pair")
