"""A player's own record, practice and bankroll."""


async def screens(guide):
    club, me, press = guide.club, guide.me, guide.press
    pictures = guide.pictures
    if pictures:
        yield "stats", await club.slash(me, "stats")
    yield "practice", (drill := await club.slash(me, "practice"))
    yield "practice: answer", await press(drill, "drill-2")
    yield "coach", await club.slash(me, "coach", notes=True)
    yield "leaderboard", await club.slash(me, "leaderboard")
    yield "daily", await club.slash(me, "daily")
    yield "daily: already collected", await club.slash(me, "daily")
    yield "balance", await club.slash(me, "balance")
    yield "challenge", (challenge := await press(drill, "challenge"))
    yield "challenge: answer", await press(challenge, "challenge-answer")
    for _ in range(4):
        await press(challenge, "challenge-answer")
    yield "challenge: result", challenge
    yield "challenge: shared", (shared := await press(challenge, "challenge-share"))
    yield "challenge: board", await press(shared, "challenge-board")
