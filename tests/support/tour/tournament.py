"""A weekly tournament, with a ban on the way. The shop's part has hidden a channel."""

from tests.support.deals import LOSES, WINS


async def screens(guide):
    club, me, press = guide.club, guide.me, guide.press
    yield "tournament: none", await club.slash(me, "tournament")
    champion = club.role("Winner")
    terms = {"hands": 2, "hours": 3, "fee": "5", "prize": "100", "role": champion, "weekly": True}
    yield "tournament: hidden channel", (asked := await club.casino("tournament start", **terms))
    yield "tournament begun", await press(asked, "offer")
    yield "standings", (board := club.posted(-1))
    for friend in (club.two, club.three, club.member("Guest A")):
        await press(board, "tournament-enter", who=friend)
    yield "tournament lobby", await press(board, "tournament-enter")
    await club.rig(LOSES, club.two)
    await press(await club.slash(club.two, "tournament", bet="500"), "stay", who=club.two)
    yield "tournament: no place yet", await club.slash(me, "tournament")
    await club.rig(WINS, me)
    yield "tournament hand", (game := await club.slash(me, "tournament", bet="500"))
    yield "tournament result", await press(game, "stay")
    yield "tournament", await club.slash(me, "tournament")
    yield "tournament: ban", await club.casino("ban", member=club.three, reason="Two accounts")
    yield "bans", await club.casino("bans")
    yield "unban", await club.casino("unban", member=club.three)
    yield "tournament: season", await club.casino("season")
    yield "tournament: cancel", await club.casino("tournament cancel")
    yield "tournament: end", (asked := await club.casino("tournament end"))
    yield "tournament ended", await press(asked, "tournament-end")
    yield "podium", club.posted(-1)
    yield "tournament: between weeks", await club.slash(me, "tournament")
    yield "tournament: file", await club.casino("tournament results")
    yield "tournament: stop series", (asked := await club.casino("tournament cancel"))
    yield "tournament: series stopped", await press(asked, "tournament-cancel")
    club.env.inject_error("POST", "/channels/*", status=403, code=50013)
    yield "tournament: cannot post", await club.casino("tournament start", hands=10, hours=3)
