"""A walk past every screen, as the admin sees them. It finds controls by id, in any language."""

from tests.support.club import controls

WINS, LOSES, PAIR = "10 10 8 10", "10 10 10 8", "10 8 10 8 10 3"


async def every_screen(club, locale="en-US", pictures=True):
    """Gives each screen's name and message, while the message shows it."""
    club.locale, me = locale, club.admin

    async def press(message, *words, who=me, **extra):
        control = next(
            one
            for one in controls(message)
            if all(word in one["custom_id"].split(":") for word in words)
        )
        data = {"custom_id": control["custom_id"], "component_type": control["type"], **extra}
        return (await club.together(club.send(who, 3, data, message)))[0]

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
    if pictures:
        yield "strategy", (chart := await club.slash(me, "strategy"))
        yield "strategy: soft", await press(chart, "soft")
        yield "strategy: pairs", await press(chart, "pair")
        yield (
            "simulate",
            await club.slash(me, "simulate", strategy="beta", hands="1000", system="martingale"),
        )
        yield "stats", await club.slash(me, "stats")
    yield "practice", (drill := await club.slash(me, "practice"))
    yield "practice: answer", await press(drill, "drill-2")
    yield "coach", await club.slash(me, "coach", notes=True)
    yield "history", (page := await club.slash(me, "history"))
    yield (
        "past hand",
        await press(page, "past-hand", values=[controls(page)[0]["options"][0]["value"]]),
    )
    yield "check", await press(page, "check")
    yield "receipt", await press(page, "receipt")
    yield "fairness", await club.slash(me, "fairness")
    yield "leaderboard", await club.slash(me, "leaderboard")
    yield "daily", await club.slash(me, "daily")
    yield "balance", await club.slash(me, "balance")
    vip, champion = club.role("VIP"), club.role("Winner")
    yield "reward", (added := await club.casino("reward add", role=vip, price="20", days=7))
    yield "restart wait", await press(added, "restart-wait")
    await club.casino("settings", restart_minutes=0)
    await club.casino("reward add", role=club.role("Top"), rank=3)
    yield "shop", (shop := await club.slash(me, "shop"))
    yield "shop: confirm", await press(shop, "shop", values=[str(vip.id)])
    yield "shop: bought", await press(shop, "buy")
    yield "rewards", await club.casino("reward list")
    yield "reward removed", await club.casino("reward remove", role=vip)
    yield (
        "tournament begun",
        await club.casino(
            "tournament start", hands=2, hours=3, fee="5", prize="100", role=champion
        ),
    )
    yield "standings", (board := club.posted(-1))
    for friend in friends[:3]:
        await press(board, "tournament-enter", who=friend)
    yield "tournament lobby", await press(board, "tournament-enter")
    await club.rig(PAIR, me)
    yield "tournament hand", (game := await club.slash(me, "tournament", bet="100"))
    yield "tournament result", await press(game, "stay")
    yield "tournament", await club.slash(me, "tournament")
    yield "tournament: cancel", await club.casino("tournament cancel")
    yield "tournament: end", (asked := await club.casino("tournament end"))
    yield "tournament ended", await press(asked, "tournament-end")
    yield "podium", club.posted(-1)
    yield "tournament: file", await club.casino("tournament results")
    yield "ban", await club.casino("ban", member=club.three)
    yield "unban", await club.casino("unban", member=club.three)
    yield "casino rules", await club.casino("rules")
    yield "casino settings", await club.casino("settings", currency="🪙")
    yield "give", await club.casino("give", member=club.two, amount="50", reason="🎉")
    yield "take", await club.casino("take", member=club.two, amount="5")
    yield "reset", await club.casino("reset", member=me, amount="100")
    yield "ledger", (ledger := await club.casino("ledger"))
    yield "ledger: admins", await press(ledger, "admins-ledger")
    yield "ledger: file", await press(ledger, "admins-ledger-csv")
    await club.casino("settings", currency="$")
    yield "cannot double", (game := await club.deal(LOSES, "100", who=me))
    yield "game over", await press(game, "stay")
    yield "season", (asked := await club.casino("season"))
    yield "season begun", await press(asked, "season")
    yield "season's podium", club.posted(-1)
    yield "export", await club.slash(me, "mydata export")
    yield "delete", (asked := await club.slash(me, "mydata delete"))
    yield "cancelled", await press(asked, "cancel")
    yield "break", (asked := await club.slash(me, "break", hours=2))
    yield "on a break", await press(asked, "break")
