import json
import re
from dataclasses import replace
from itertools import product

from blackjack import Card, Hand, Move, Rules
from blackjack.lab.coach import Spot
from blackjack.lab.exact import basic
from blackjack.lab.hands import CARDS
from blackjack.round import moves_for
from tests.support.club import buttons, fields, text
from tests.support.deals import QUEEN_TWO, TWELVE_V_THREE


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


def test_the_charts_move_is_never_a_mistake(solved):
    for odds, two, third, up in product(solved, product(CARDS, CARDS), (None, *CARDS), CARDS):
        hand = Hand((*two, third) if third else two)
        if not hand.is_finished:
            spot = Spot(hand, up, moves_for(odds.rules, hand))
            assert not odds.grade(
                spot, odds.chart.move(hand, up.value, spot.moves, odds.rules)
            ).loss
    queen_two = Spot(Hand.parse("Q 2"), Card("4"), moves_for(solved[0].rules, Hand.parse("Q 2")))
    assert [solved[0].grade(queen_two, move).loss for move in queen_two.moves] == [0, 0]


async def test_a_hint_names_an_exception_and_the_chart_costs_no_accuracy(club):
    game = await club.deal(QUEEN_TWO)
    assert "exception to the chart, which says Stay" in text(
        await club.press(club.one, game, "Hint")
    )
    await club.press(club.one, game, "Stay")
    assert "worth" not in text(await club.play(QUEEN_TWO, "Stay"))
    stats = fields(await club.slash(club.one, "stats"))
    assert (stats["Accuracy"][:4], stats["Mistakes"]) == ("100%", "$0")
    assert stats["House edge"] == "-$6.68"  # 1.55% of each bet, and $1.79 that the chart gives up


async def test_marks_from_before_the_chart_counted_are_taken_back(club):
    await club.play(QUEEN_TWO, "Stay")
    (made,) = json.loads(club.value("SELECT decisions FROM seats"))
    club.change(
        "UPDATE seats SET graded = 0, decisions = ?",
        json.dumps([made | {"best": "hit", "loss": 0.0178}]),
    )
    club.change("UPDATE records SET correct = 0, mistakes = 178")
    club.change("INSERT INTO habits VALUES (1, 'hard 12', 4, 'stay', 1, 178, 1, NULL, NULL)")
    await club.restart()
    assert club.rows("SELECT graded, decisions, correct, mistakes FROM records") == [(1, 1, 1, 0)]
    assert club.rows("SELECT times, cost, misses FROM habits") == [(0, 0, 0)]


def test_a_table_with_extra_decks_goes_by_the_servers_own_chart():
    odds = basic.solved_odds(Rules.preset("casino").change(decks=2))
    eight = Spot(Hand.parse("2 6"), Card("5"), (Move.HIT, Move.STAY, Move.DOUBLE))
    assert odds.grade(eight, Move.DOUBLE).loss > 0
    assert odds.grade(replace(eight, chart_decks=1), Move.DOUBLE).loss == 0
