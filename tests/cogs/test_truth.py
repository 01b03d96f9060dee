"""Every answer says what really happened."""

import json
import re
from dataclasses import replace
from itertools import product

import pytest

from blackjack import Card, Hand, Move, Rules
from blackjack.lab.coach import Spot
from blackjack.lab.exact import basic
from blackjack.lab.hands import CARDS
from blackjack.round import moves_for
from tests.support.club import buttons, disabled, fields, notice, text

WINS, LOSES, QUEEN_TWO = "10 10 8 10", "10 10 10 8", "4 10 10 2"
QUESTIONS = [("break", {"hours": 1}), ("mydata delete", {}), ("casino season", {})]


@pytest.mark.parametrize(("name", "options"), QUESTIONS)
@pytest.mark.parametrize("order", [("Confirm", "Cancel"), ("Cancel", "Confirm")])
async def test_the_first_of_confirm_and_cancel_counts(club, name, options, order):
    await club.slash(club.admin, "daily")
    asked = await club.slash(club.admin, name, **options)
    ids = buttons(asked)
    assert "not your button" in (await club.burst(club.two, asked, ids["Confirm"]))[0].content
    _, second = await club.together(
        *(club.send_click(club.admin, asked, ids[one]) for one in order)
    )
    assert f"already pressed {order[0]}" in second.content
    untouched = club.rows("SELECT balance FROM bankrolls") == [(60_000,)]
    untouched &= not club.rows("SELECT * FROM breaks")
    assert untouched == (order[0] == "Cancel") == ("Nothing was changed" in text(asked))


@pytest.mark.parametrize("command", ["blackjack", "table"])
async def test_an_old_copy_links_to_the_game_and_does_not_pull_it_back(club, command):
    await club.rig("10 2 10 3 2")
    old = await club.slash(club.one, command, bet="100")
    if command == "table":
        await club.press(club.one, old, "Deal")
    hit = buttons(old)["Hit"]
    new = await club.slash(club.one, command, bet="5")
    assert "not placed" in notice(new) or "for the next one" in notice(new)
    assert (buttons(old), old.embeds, f"/{new.id}>" in old.content) == ({}, [], True)
    await club.burst(club.one, old, hit)  # a tap that was on its way
    await club.wait(2)
    assert (buttons(old), club.value("SELECT moves FROM rounds")) == ({}, "hit")
    assert "Stay" in buttons(new) and buttons(new)["Hit"] != hit
    await club.burst(club.one, new, hit)
    assert "changed nothing" in notice(new)


async def test_a_used_deal_button_never_shows_another_messages_hand(club):
    old = await club.slash(club.one, "blackjack")
    game = await club.play(WINS, "Stay")
    again = buttons(game)["Deal again"]
    await club.rig(LOSES)
    await club.press(club.one, game, "Deal again")
    assert "a hand open" in (await club.press(club.one, old, "$10")).content
    await club.press(club.one, game, "Stay")
    await club.burst(club.one, old, again)
    assert ("lose" in text(old), "no other was dealt" in notice(old)) == (False, True)


async def test_a_bonus_does_not_cost_the_promised_restart(club):
    game = await club.play(LOSES, "Stay", bet="all")
    restart = buttons(game)["Restart"]
    await club.slash(club.one, "daily")
    for said in ("", "You can cover a bet, so there was no restart."):
        await club.burst(club.one, game, restart)
        assert (fields(game)["Bankroll"], notice(game)) == ("$600", said)


async def test_money_on_the_table_is_not_forgotten(club):
    await club.casino("rules", preset="casino")
    await club.play("10 8 10 8 10 3", "Split")
    taken = await club.casino("take", member=club.one, amount="all")
    assert "now has $0" in taken.content and "$200 is on the table" in taken.content
    assert "one · $200" in text(await club.slash(club.one, "leaderboard", by="bankroll"))


async def test_a_grey_button_says_why(club):
    await club.casino("rules", preset="casino")
    game = await club.deal("10 8 10 8 10 3", "all")
    assert disabled(game) == ["Double · needs $500", "Split · needs $500"]


@pytest.mark.parametrize("currency", ["$", "kr.", "🪙", "k", "<:chip:812345678901234567>"])
async def test_every_suggestion_is_taken_as_it_is_shown(club, currency):
    await club.casino("settings", currency=currency)
    for typed, cents in (("half", 25_000), ("10%", 5_000), ("max", 50_000), ("12.5", 1_250)):
        (choice,) = await club.one.autocomplete(club.channel, "blackjack", "bet", typed)
        await club.slash(club.one, "table", bet=choice["name"])
        assert club.value("SELECT bet FROM chairs") == cents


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


async def test_a_drill_has_the_same_right_answer_as_its_mistake(club):
    await club.casino("rules", preset="casino")
    await club.play("10 2 10 2 3", "Hit", "Stay")
    cards = ""
    while len(cards.split()) != 3:  # any other drill has two cards
        drill = await club.slash(club.one, "practice")
        cards, total = fields(drill)["Your hand"].split(" · ")
    assert list(buttons(drill)) == ["Hit", "Stay", "Challenge"]
    assert total == "**7**"
    await club.press(club.one, drill, "Hit")
    assert f"**Right!** The move was **Hit**.\n{cards} against" in text(drill).replace("`", "")


async def test_there_is_no_verdict_on_luck_before_the_grades(club):
    await club.play(LOSES, "Stay")
    club.change("UPDATE records SET graded = 0")
    shown = text(await club.slash(club.one, "stats"))
    assert ("still being graded" in shown, "uckier" in shown) == (True, False)


async def test_the_peek_insurance_and_surrender_are_shown(club):
    await club.casino("rules", preset="casino")
    game = await club.deal("A 10 7 6")
    assert "peeked" not in text(game)
    await club.press(club.one, game, "Insure")
    assert "peeked: no natural" in text(game)
    assert fields(game)["Insurance"] == "$50 · lost $50"
    assert fields(game)["Bet"] == "$100"
    await club.press(club.one, game, "Surrender")
    assert "You surrendered\ninsured" in text(await club.slash(club.one, "history"))
    assert "21 after a split" in text(await club.slash(club.one, "rules"))


async def test_a_tie_with_the_dealers_natural_is_explained(club):
    assert "counts as a plain 21" in text(await club.play("A 7 K 7 7", "Hit"))


async def test_the_record_is_consistent(club):
    for player in (club.one, club.two):
        await club.play(WINS, "Stay", who=player)
    await club.slash(club.three, "daily")
    board = await club.slash(club.three, "leaderboard", by="bankroll")
    assert board.embeds[0].description == "🥇 one · $600\n🥇 two · $600"
    assert "Finish a hand to get a place" in fields(board)["Your place"]
    await club.casino("give", member=club.one, amount="400")
    await club.casino("take", member=club.one, amount="900")
    stats = fields(await club.slash(club.one, "stats"))
    assert stats["Bankroll"] == "$100"
    assert stats["Peak"] == "$1,000"
    await club.press(club.two, await club.slash(club.two, "mydata delete"), "Confirm")
    assert "deleted your data" in text(await club.slash(club.two, "leaderboard"))
    await club.press(club.admin, await club.casino("season"), "Confirm")
    assert "no hands in season 2" in (await club.slash(club.one, "stats")).content


async def test_the_ledger_keeps_a_former_admins_changes(club):
    for member in (club.admin, club.one):
        await club.casino("give", member=member, amount="7", reason="why")
    assert "by admin" in text(await club.casino("ledger"))
    await club.press(club.admin, await club.slash(club.admin, "mydata delete"), "Confirm")
    page = await club.casino("ledger", admins=True)
    assert re.sub(r" · <t:\d+:R>", "", page.embeds[0].description).split("\n\n") == [
        "**one**\n**+$7** · given · by a former admin\nBankroll $507\n> why",
        "**Themselves**\n**+$7** · given · by a former admin",
    ]
    csv = club.download(await club.press(club.admin, page, "Download CSV")).decode()
    assert (csv.count("a former admin"), str(club.admin.id) in csv) == (2, False)
    assert "start" in text(await club.press(club.admin, page, "All entries"))


async def test_friends_join_the_channels_table_even_during_a_round(club):
    await club.rig(WINS)
    await club.press(club.one, await club.slash(club.one, "table", bet="100"), "Deal")
    table = await club.slash(club.two, "table", bet="20")
    await club.type_bet(club.three, table, "30", "Join")
    assert "for the next one" in notice(table)
    assert "Bankroll $400" in text(table) and "Time to decide: 30 seconds" in text(table)
    await club.press(club.one, table, "Stay")
    assert "Bankroll $600" in text(table) and "**two** can press Deal" in text(table)
    await club.press(club.two, table, "Deal")
    assert club.rows("SELECT bet FROM seats") == [(10_000,), (2_000,), (3_000,)]
    assert club.value("SELECT count(*) FROM tables") == 1


async def test_a_lapsed_insurance_question_leaves_the_hand_its_turn(club):
    await club.casino("rules", preset="casino")
    await club.rig("A 10 7 10")
    table = await club.slash(club.one, "table", bet="100")
    await club.press(club.one, table, "Deal")
    await club.wait(31)
    await club.press(club.one, table, "Stay")
    assert "won $100" in text(table)
    assert "out of time" not in text(table)


async def test_a_simulation_explains_its_strategy_and_claims_no_false_precision(club):
    shown = text(await club.slash(club.one, "simulate", strategy="dhand", hands="1"))
    assert ("hits below 11" in shown, "Tie" in shown, "±" in shown) == (True, True, False)


async def test_racing_commands_and_taps_leave_one_live_copy_at_the_bottom(club):
    await club.rig("10 2 10 3 2")
    game = await club.slash(club.one, "blackjack", bet="5")
    hit = buttons(game)["Hit"]
    sent = [club.send_command(club.one, "blackjack") for _ in range(2)]
    *copies, _ = await club.together(*sent, club.send_click(club.one, game, hit))
    await club.wait(2)
    assert [bool(buttons(one)) for one in (game, *copies)] == [False, False, True]
    assert buttons(copies[1])["Hit"] != hit


def test_a_table_with_extra_decks_goes_by_the_servers_own_chart():
    odds = basic.solved_odds(Rules.preset("casino").change(decks=2))
    eight = Spot(Hand.parse("2 6"), Card("5"), (Move.HIT, Move.STAY, Move.DOUBLE))
    assert odds.grade(eight, Move.DOUBLE).loss > 0
    assert odds.grade(replace(eight, chart_decks=1), Move.DOUBLE).loss == 0


async def test_a_european_table_names_the_natural_that_beats_21(club):
    await club.casino("rules", preset="european", decks=1)
    assert "Split" in text(await club.casino("setup"))
    game = await club.play("10 A A K K A", "Split")
    assert ("You lose $200" in text(game), "The dealer has a natural." in text(game)) == (
        True,
        True,
    )
