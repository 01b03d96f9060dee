"""The daily challenge, reached from a drill."""

from db import files

_A_WEEK_AGO = """INSERT INTO attempts SELECT guild_id, day - 7, user_id, preset, answers, score,
    streak, finished_at, shared_at FROM attempts"""


async def screens(guide):
    club, me, press = guide.club, guide.me, guide.press
    drill = await press(await club.slash(me, "practice"), "drill-2")
    yield "challenge", (challenge := await press(drill, "challenge"))
    yield "challenge: answer", await press(challenge, "challenge-answer")
    for _ in range(4):
        await press(challenge, "challenge-answer")
    yield "challenge: result", challenge
    yield "challenge: shared", (shared := await press(challenge, "challenge-share"))
    with files.opened(club.config.db, writing=True) as tx:
        tx.run(_A_WEEK_AGO)
    yield "challenge: board", (board := await press(shared, "challenge-board"))
    yield "challenge: last week", await press(board, "challenge-last-week")
