"""A player's record, and the leaderboard."""


async def screens(guide):
    club, me = guide.club, guide.me
    if guide.pictures:
        yield "stats", await club.slash(me, "stats")
    yield "leaderboard", await club.slash(me, "leaderboard")
