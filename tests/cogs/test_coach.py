import random
import re
from collections import Counter
from itertools import pairwise

from blackjack.money import read_amount
from tests.support.club import buttons, fields, notice, text

TWELVE_V_THREE = "3 10 10 2"


async def test_a_hint_prices_every_move_privately(club):
    game = await club.deal("10 10 7 6")
    hint = await club.press(club.one, game, "Hint")
    assert hint.ephemeral
    assert "Best move: Hit" in text(hint)
    assert "Hit: **-$54.04**\nStay: **-$58.03**" in text(hint)
    assert "Stay" in buttons(game)


async def test_a_hint_is_the_same_whatever_is_hidden(club):
    await club.casino("rules", preset="casino")
    hints = set()
    for place, (hole, following) in enumerate([("2", "5"), ("6", "10"), ("10", "10")]):
        player = club.member(f"player{place}")
        game = await club.deal(f"10 10 {hole} 6 {following}", who=player)
        hints.add(re.sub(r"\w+[♠♥♦♣]", "", text(await club.press(player, game, "Hint"))))
    assert len(hints) == 1


async def test_a_move_that_cannot_be_paid_for_is_neither_advised_nor_missed(club):
    await club.casino("rules", preset="casino")
    game = await club.deal("6 5 10 6 10", "all")
    assert "Double" not in text(await club.press(club.one, game, "Hint"))
    await club.press(club.one, game, "Hit")
    assert club.value("SELECT mistakes FROM records") == 0


async def test_a_server_can_turn_hints_off(club):
    old = await club.deal(TWELVE_V_THREE)
    await club.casino("settings", hints=False)
    assert "turned off" in (await club.press(club.one, old, "Hint")).content
    assert list(buttons(await club.slash(club.one, "blackjack"))) == ["Hit", "Stay"]


async def test_a_costly_mistake_gets_one_line_unless_turned_off(club):
    game = await club.play(TWELVE_V_THREE, "Stay", bet="10")
    assert game.embeds[0].footer.text.startswith(
        "Hitting 12 against a 3 is worth $0.49 more on average."
    )
    assert not (await club.play("10 10 8 10", "Stay")).embeds[0].footer.text
    await club.slash(club.one, "coach", notes=False)
    assert "worth" not in text(await club.play(TWELVE_V_THREE, "Stay"))


async def test_timeouts_and_hinted_moves_do_not_count_towards_accuracy(open_club):
    club = await open_club(turn_seconds=5)
    await club.deal(TWELVE_V_THREE)
    await club.wait(7)
    await club.play(TWELVE_V_THREE, "Hint", "Stay")
    await club.play("10 2 10 3 10 2", "Hint", "Hit", "Hit", "Stay")
    assert club.rows("SELECT decisions, correct FROM records") == [(2, 2)]


async def test_no_move_waits_for_the_solver_and_the_grade_comes_after(open_club):
    club = await open_club()
    game = await club.deal(TWELVE_V_THREE, "10")
    club.parts["solved"] = ()
    await club.restart()
    result = await club.press(club.one, game, "Stay")
    assert "Deal again" in buttons(result)
    assert "worth" not in text(result)
    assert club.rows("SELECT graded, decisions, correct, mistakes FROM records") == [(1, 1, 0, 49)]


async def test_a_perfect_player_scores_100_percent_with_no_mistakes(open_club):
    """The moves come from the simulator's strategy, not from the coach's own look-up."""
    from blackjack import Card, Hand, Move, Rules
    from blackjack.lab.exact.card_chances import card_chances
    from blackjack.lab.exact.solver import solve

    club = await open_club(parts={"entropy": random.Random(5).randbytes})
    await club.casino("rules", preset="casino")
    perfect = solve(card_chances(Rules.preset("casino"))).plan
    game = await club.slash(club.one, "blackjack", bet="3")
    for _ in range(150):
        label, seen = "Deal again", fields(game)
        if label not in buttons(game):
            mine = seen.get("Your hand") or seen[re.search(r"▶ \*\*(.+?)\*\*", text(game))[1]]
            hand = Hand(Hand.parse(mine.split("·")[0]).cards, from_split="Your hand" not in seen)
            legal = [Move(label) for label in buttons(game) if label != "Hint"]
            label = perfect(hand, Card.parse(seen["Dealer"].split()[0]), legal).label
        await club.press(club.one, game, label)
    stats = fields(await club.slash(club.one, "stats"))
    assert stats["Accuracy"].startswith("100%")
    assert stats["Mistakes"] == "$0"


async def test_stats_split_the_net_exactly(club):
    await club.play(TWELVE_V_THREE + " 10", "Stay", bet="10")
    await club.play("9 A 7 K", bet="7.77")
    await club.play("10 10 10 10", "Stay")
    await club.play("10 10 10 8", "Stay")
    message = await club.slash(club.two, "stats", member=club.one)
    stats = fields(message)
    net, edge, mistakes, luck = (
        read_amount(stats[name]) for name in ("Net result", "House edge", "Mistakes", "Luck")
    )
    assert net == -7835
    assert edge + mistakes + luck == -7835
    assert mistakes == -49
    assert stats["Hands"] == "4 · 1 natural"
    assert [stats[result] for result in ("Won", "Tied", "Lost")] == ["2 (50%)", "1", "1"]
    assert stats["Streak"] == "1 lost"
    assert stats["Longest streaks"] == "2 won · 1 lost"
    assert stats["Bankroll"] == "$421.65"
    assert "🏅 A natural" in text(message)
    assert stats["Peak"] == "$521.65"
    assert "Stay on 12 against a 3: $0.49 (1 time)" in text(message)
    assert club.download(message).startswith(b"\x89PNG")
    assert "from $500 to $421.65" in message.attachments[0].description
    assert "no hands" in (await club.slash(club.two, "stats")).content


async def test_the_chart_in_stats_ends_on_the_bankroll_shown_above_it(club):
    await club.press(club.one, await club.play("10 10 10 8", "Stay", bet="all"), "Restart")
    await club.slash(club.one, "daily")
    message = await club.slash(club.one, "stats")
    assert fields(message)["Bankroll"] == "$600"
    assert "over 1 hand: from $500 to $600" in message.attachments[0].description


async def test_practice_favours_a_players_mistakes_and_risks_nothing(open_club):
    club = await open_club(parts={"entropy": random.Random(1).randbytes})
    await club.play(TWELVE_V_THREE, "Stay")
    before = club.rows("SELECT balance, decisions FROM bankrolls, records")
    drills = Counter()
    for _ in range(20):
        drill = await club.slash(club.one, "practice")
        drills[tuple(re.findall(r"\*\*(.+)\*\*", "\n".join(fields(drill).values())))] += 1
    assert drills["3", "12"] >= 10
    await club.press(club.one, drill, "Stay")
    assert club.rows("SELECT balance, decisions FROM bankrolls, records") == before


async def miss_a_drill(club):
    """Stays on 12 against a 3, with a button from the first release."""
    drill = await club.slash(club.one, "practice")
    await club.burst(club.one, drill, f"drill:{club.one.id}:10♥ 2♠:3♦:stay")
    return drill


async def test_a_missed_drill_names_the_right_move_first(club):
    assert text(await miss_a_drill(club)).splitlines()[1:4] == [
        "**Not quite.** The right move was **Hit**.",
        "`10♥` `2♠` against `3♦`",
        "Your Stay would cost $4.86.",
    ]


async def test_a_second_tap_on_a_drill_changes_nothing_and_says_so(club):
    drill = await miss_a_drill(club)
    shown = text(drill)
    await club.restart()
    for move in ("stay", "hit"):
        await club.burst(club.one, drill, f"drill:{club.one.id}:10♥ 2♠:3♦:{move}")
        assert text(drill) == shown
        assert "already answered" in notice(drill)
    assert club.rows("SELECT misses FROM habits") == [(1,)]


async def test_a_missed_drill_comes_back_only_after_three_others(open_club):
    club = await open_club(parts={"entropy": random.Random(1).randbytes})
    drill, asked = await miss_a_drill(club), [("3", "12")]
    for _ in range(30):
        asked.append(tuple(re.findall(r"\*\*(.+)\*\*", "\n".join(fields(drill).values()))))
        await club.press(club.one, drill, "Stay" if asked[-1] == ("3", "12") else "Hit")
        assert notice(drill) == ""
    turns = [turn for turn, spot in enumerate(asked) if spot == ("3", "12")]
    assert len(turns) > 1
    assert min(later - earlier for earlier, later in pairwise(turns)) > 3


async def test_history_pages_and_opens_a_hand_move_by_move(club):
    await club.play("3 10 10 2 10", "Stay", bet="10")
    for _ in range(10):
        await club.deal("9 A 7 K", "2")
    page = await club.slash(club.one, "history")
    assert text(page).count("You: blackjack · Dealer: 16") == 10
    await club.press(club.one, page, "Older")
    (option,) = page.components[0]["components"][0]["options"]
    await club.one.select(page, [option["value"]])
    assert re.search(
        r"\*\*1\.\*\* .+ against `3.`\n\*\*Stay\*\*\nHit is worth \$0.49 more", text(page)
    )
    await club.press(club.one, page, "Back")
    assert "You: 12" in text(page)


async def test_the_leaderboard_ranks_by_net_winnings_and_shows_the_callers_place(club):
    await club.play("10 10 10 8", "Stay")
    await club.casino("give", member=club.one, amount="1m")
    for place in range(11):
        await club.deal("9 A 7 K", str(10 + place), club.member(f"winner{place}"))
    board = await club.slash(club.one, "leaderboard")
    assert "🥇 winner10 · +$30" in text(board)
    assert fields(board)["Your place"] == "**12.** one · -$100"
    copy = await club.press(club.two, board, "Next")
    assert copy.ephemeral
    assert "**11.** winner0" in text(copy)
    assert "🥇" in text(board)
    assert "🥇 one · $1,000,400" in text(await club.slash(club.one, "leaderboard", by="bankroll"))


async def test_rates_need_a_minimum_of_hands(club):
    await club.play("10 10 8 10", "Stay", who=club.two)
    for cards in ["10 10 8 10"] * 15 + ["10 2 10 3"] * 5:
        await club.play(cards, "Stay", bet="1")
    for by in ("win-rate", "accuracy"):
        board = await club.slash(club.two, "leaderboard", by=by)
        assert board.embeds[0].description == "🥇 one · 75.0%"


async def test_the_strategy_chart_is_a_picture_with_the_house_edge(club):
    message = await club.slash(club.one, "strategy")
    assert "**1.55%**" in text(message)
    assert club.download(message).startswith(b"\x89PNG")
    assert message.embeds[0].image.url
    assert message.attachments[0].description


async def test_simulate_has_rates_a_plot_a_cap_and_a_cooldown(club):
    assert (
        "100,000,000"
        in (await club.slash(club.one, "simulate", strategy="simple", hands="1b")).content
    )
    message = await club.slash(club.one, "simulate", strategy="simple", hands="1m")
    assert abs(float(fields(message)["Win"].rstrip("%")) - 41.25) < 0.3
    assert "**Exact return** -5.315%" in text(message)
    assert club.download(message).startswith(b"\x89PNG")
    assert (
        "use that command again"
        in (await club.slash(club.one, "simulate", strategy="beta", hands="9")).content
    )


async def test_the_simulation_queue_is_bounded(club):
    players = [club.member(f"player{number}") for number in range(6)]
    sent = (club.send_command(who, "simulate", strategy="simple", hands="10") for who in players)
    replies = await club.together(*sent)
    assert ["busy" in reply.content for reply in replies] == [False] * 4 + [True] * 2
    assert all(reply.ephemeral for reply in replies[4:])
