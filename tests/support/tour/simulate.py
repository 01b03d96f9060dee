"""A simulation and its plot."""


async def screens(guide):
    club, me = guide.club, guide.me
    if guide.pictures:
        yield (
            "simulate",
            await club.slash(me, "simulate", strategy="beta", hands="1000", system="martingale"),
        )
