"""The daily challenge, reached from a drill."""


async def screens(guide):
    club, me, press = guide.club, guide.me, guide.press
    drill = await press(await club.slash(me, "practice"), "drill-2")
    yield "challenge", (challenge := await press(drill, "challenge"))
    yield "challenge: answer", await press(challenge, "challenge-answer")
    for _ in range(4):
        await press(challenge, "challenge-answer")
    yield "challenge: result", challenge
    yield "challenge: shared", (shared := await press(challenge, "challenge-share"))
    yield "challenge: board", await press(shared, "challenge-board")
