"""The strategy chart, simulations, imports and exports."""


async def screens(guide):
    club, me, press = guide.club, guide.me, guide.press
    pictures = guide.pictures
    if pictures:
        yield "strategy", (chart := await club.slash(me, "strategy"))
        yield "strategy: soft", await press(chart, "soft")
        yield "strategy: pairs", await press(chart, "pair")
        yield (
            "simulate",
            await club.slash(me, "simulate", strategy="beta", hands="1000", system="martingale"),
        )
