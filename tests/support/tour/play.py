"""Solo games and tables, in each look."""

from tests.support.club import controls
from tests.support.tour.guide import LOSES, PAIR, WINS


async def screens(guide):
    club, me, press = guide.club, guide.me, guide.press
    pictures = guide.pictures

    async def table_of(players):
        table = await club.slash(me, "table", bet="25")
        for number, player in enumerate(players, 1):
            table = await club.slash(player, "table", bet=str(10 * number))
        return table

    async def finish(table, players):
        while any("move" in one["custom_id"] for one in controls(table)):
            for player in players:
                moves = [
                    one["custom_id"]
                    for one in controls(table)
                    if one["custom_id"].endswith(("stay", "no-insurance"))
                ]
                await club.together(*(club.send_click(player, table, move) for move in moves))

    yield "help", await club.slash(me, "help")
    yield "lobby", (lobby := await club.slash(me, "blackjack"))
    yield "bad bet", await club.slash(me, "blackjack", bet="1e9")
    yield "farewell", await press(lobby, "leave")
    yield "hand", (game := await club.deal("4 10 10 2", who=me))
    yield "hint", await press(game, "hint")
    yield "bet not placed", await club.slash(me, "blackjack", bet="5")
    yield "old copy", game
    await press(await club.slash(me, "blackjack"), "stay")
    yield "win", await press(await club.deal(WINS, who=me), "stay")
    yield "mistake", await press(await club.deal("10 2 10 3", who=me), "stay")
    yield "loss", await press(await club.deal(LOSES, who=me), "stay")
    yield "rules", await club.slash(me, "rules")
    yield "setup", (setup := await club.casino("setup"))
    await press(setup, "preset", values=["casino"])
    yield "insurance", (game := await club.deal("A 10 7 6", "10", who=me))
    yield "insured", await press(game, "insure")
    yield "surrendered", await press(game, "surrender")
    friends = [club.two, club.three, *(club.member(f"Guest {name}") for name in "ABCD")]
    for look in ("text", "emoji", "picture") if pictures else ("text",):
        yield f"{look}: setup", await press(await club.casino("setup"), "cards", values=[look])
        yield f"{look}: hand", (game := await club.deal(PAIR, "10", who=me))
        yield f"{look}: split", await press(game, "split")
        await press(game, "stay")
        yield f"{look}: result", await press(game, "stay")
        players = friends if look != "emoji" else friends[:2]
        yield f"{look}: gathering", (table := await table_of(players))
        await press(table, "table-deal")
        yield f"{look}: table", table
        await finish(table, [me, *players])
        yield f"{look}: table's result", table
    yield "picture: natural", await club.deal("9 A 7 K", "10", who=me)
    await club.casino("settings", cards="text")


async def game_over(guide):
    club, me, press = guide.club, guide.me, guide.press
    await club.casino("reset", member=me, amount="100")
    yield "cannot double", (game := await club.deal(LOSES, "100", who=me))
    yield "game over", await press(game, "stay")
