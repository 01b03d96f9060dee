"""Solo games and tables, in each look."""

from itertools import islice

from tests.support.club import controls
from tests.support.deals import LOSES, PAIR, WINS

AWKWARD_NAMES = (
    "Christian",
    "Christina",
    "Mia 🌸",
    "山田太郎",
    "Очень длинное имя игрока 1",
    "Очень длинное имя игрока 2",
)


def is_eventful(dealt):
    """Insurance is offered and lost, two seats can split, and another has a natural."""
    hands = [seat.hands[0] for seat in dealt.seats]
    return (
        dealt.up_card.rank == "A"
        and not dealt.dealer.is_natural
        and sum(hand.is_pair and hand.cards[0].rank != "A" for hand in hands[:4]) >= 2
        and any(hand.is_natural for hand in hands)
    )


async def crowded_table(guide, look, players):
    club, press = guide.club, guide.press
    await club.rig(is_eventful, *players)
    for number, player in enumerate(players, 1):
        table = await club.slash(player, "table", bet=str(5 * number))
    yield f"{look}: gathering", table
    await press(table, "table-deal")
    turns = {}
    while moves := [one["custom_id"] for one in controls(table) if "move" in one["custom_id"]]:
        place = club.seen_in(moves[0]).turn.seat
        is_first_turn = not turns.get(place) and "insure" not in moves[0]
        turns[place] = turns.get(place) or is_first_turn
        if is_first_turn and place >= 5 and not turns.get("shown"):
            turns["shown"] = True
            yield f"{look}: table", table
        wanted = ["insure"] if place % 3 == 0 else []
        wanted += ["split", "double" if place == 4 else "hit"] if is_first_turn else []
        offered = [move.rsplit(":")[-1] for move in moves]
        move = next(move for move in (*wanted, "no-insurance", "stay") if move in offered)
        await press(table, "move", move, who=players[place])
    yield f"{look}: table's result", table
    if look == "text":
        yield "table: review", await press(table, "review")
    for player in players:
        await press(table, "table-leave", who=player)
    if look == "text":
        yield "table: closed", table


def is_ordinary(dealt):
    """Nobody has a natural or is offered insurance, and the first seat can take three cards."""
    hands = [seat.hands[0] for seat in dealt.seats]
    if dealt.up_card.rank == "A" or any(hand.is_natural for hand in (dealt.dealer, *hands)):
        return False
    return hands[0].total + sum(card.value for card in islice(dealt.deck, 2)) < 17


async def between_rounds(guide, look, players):
    """An ordinary round, in which all hit below 17. Then one bets again, and the rest wait."""
    club, press = guide.club, guide.press
    await club.rig(is_ordinary, *players)
    for player in players:
        table = await club.slash(player, "table", bet="10")
    await press(table, "table-deal")
    yield f"{look}: {len(players)} seats in play", table
    while moves := [one["custom_id"] for one in controls(table) if "move" in one["custom_id"]]:
        seen = club.seen_in(moves[0])
        move = "hit" if seen.hand_in_play.total < 17 else "stay"
        await press(table, "move", move, who=players[seen.turn.seat])
    yield f"{look}: {len(players)} seats between rounds", await press(table, "table-again")
    for player in players:
        await press(table, "table-leave", who=player)


async def screens(guide):
    club, me, press = guide.club, guide.me, guide.press
    pace = club.bot.services.messages.pace
    pace.frames_below = 0
    yield "help", await club.slash(me, "help")
    yield "lobby", (lobby := await club.slash(me, "blackjack"))
    yield "bad bet", await club.slash(me, "blackjack", bet="1e9")
    yield "farewell", await press(lobby, "leave")
    yield "hand", (game := await club.deal("4 10 10 2", who=me))
    yield "hint", await press(game, "hint")
    yield "bet not placed", await club.slash(me, "blackjack", bet="5")
    yield "old copy", game
    await press(await club.slash(me, "blackjack"), "stay")
    yield "loss", await press(await club.deal(LOSES, who=me), "stay")
    yield "mistake", await press(await club.deal("10 2 10 3", "10", who=me), "stay")
    yield "win", await press(await club.deal(WINS, who=me), "stay")
    await press(await club.deal(WINS, who=me), "stay")
    pace.frames_below = 25
    yield (
        "suspense",
        (game := await press(await club.deal("6 10 10 10 10", "half", who=me), "stay")),
    )
    pace.frames_below = 0
    yield "winning run", await press(game, "skip")
    yield "rules", await club.slash(me, "rules")
    yield "setup", (setup := await club.casino("setup"))
    yield "setup: menus", await press(setup, "setup-menus")
    await press(setup, "preset", values=["casino"])
    yield "insurance", (game := await club.deal("A 10 7 6", "10", who=me))
    yield "insured", await press(game, "insure")
    yield "surrendered", await press(game, "surrender")
    yield "table: empty", await club.slash(me, "table")
    players = [me, *map(club.member, AWKWARD_NAMES)]
    for look in ("text", "emoji", "picture") if guide.pictures else ("text",):
        menus = await press(await club.casino("setup"), "setup-menus")
        yield f"{look}: setup", await press(menus, "cards", values=[look])
        yield f"{look}: hand", (game := await club.deal(PAIR, "10", who=me))
        yield f"{look}: split", await press(game, "split")
        await press(game, "stay")
        yield f"{look}: result", await press(game, "stay")
        async for screen in crowded_table(guide, look, players):
            yield screen
        for seated in ([me, club.two, club.three], players):
            async for screen in between_rounds(guide, look, seated):
                yield screen
    yield "picture: natural", await club.deal("9 A 7 K", "10", who=me)
    await club.casino("settings", cards="text")


async def game_over(guide):
    club, press = guide.club, guide.press
    player = club.member("Guest Z")
    await club.casino("rules", preset="casino")
    for _ in range(6):
        await press(await club.deal(LOSES, "10", who=player), "stay", who=player)
    yield "cannot double", (game := await club.deal(LOSES, "all", who=player))
    yield "game over", await press(game, "stay", who=player)
    await club.slash(player, "daily")
    yield "restart after a bonus", await club.slash(player, "blackjack")
