"""The lab under the rule that a hand of five, six or seven cards wins."""

from random import Random

import pytest
from pytest import approx

from blackjack import Card, Hand, Move, Rules
from blackjack.lab import advise, chart, odds
from blackjack.lab.coach import Spot, lesson
from blackjack.lab.counting.index_plays import Indices, Play
from blackjack.lab.exact.basic import solved_odds
from blackjack.lab.files.chart_csv import read_chart, row_names, write_chart
from blackjack.lab.files.index_csv import read_indices
from blackjack.lab.gym import Table
from casino import quiz

FIVE = Rules(charlie=5)
HIT_OR_STAY = (Move.HIT, Move.STAY)


def test_the_classic_game_agrees_with_a_separate_exact_solver():
    exact = odds(FIVE)
    expected = (0.000796265476, 0.446197411531, 0.085155220848)
    assert (exact.ev, exact.win, exact.push) == approx(expected, abs=1e-12)


def test_the_gains_are_near_those_that_the_wizard_of_odds_gives():
    base = Rules.preset("atlantic-city").change(surrender=False)
    without = odds(base).ev
    gains = [100 * (odds(base.change(charlie=cards)).ev - without) for cards in (5, 6, 7)]
    assert gains == approx([1.46, 0.16, 0.01], rel=0.08)


def test_the_coach_and_the_chart_go_by_the_number_of_cards():
    solved = solved_odds(FIVE)
    four, two = (Spot(Hand.parse(cards), Card("6"), HIT_OR_STAY) for cards in ("A 2 2 4", "A 8"))
    assert solved.values(four)[Move.HIT] == approx(1)
    assert not solved.grade(four, Move.HIT).loss
    assert not solved.grade(two, Move.STAY).loss
    stayed = solved.grade(four, Move.STAY)
    assert lesson(four, solved.row(four), stayed, 100).startswith("Hitting a 4-card soft 19 ")
    assert advise("2 3 4 5", "6", FIVE).by_the_chart is Move.HIT
    assert advise("A 2 2 3 4", "10", FIVE).ev == approx({Move.STAY: 1})
    questions = [asked for seed in range(5) for asked in quiz.draw(solved, Random(seed))]
    assert {len(asked.spot.hand.cards) for asked in questions} == {2, 4}
    assert all(asked.right_move is solved.by_the_chart(asked.spot) for asked in questions)
    assert 0 < solved.ev - odds(FIVE, "basic").ev < 4e-4


def test_a_chart_keeps_its_long_rows_in_a_file_and_shows_only_those_that_it_has():
    cells = chart(FIVE)
    assert read_chart(write_chart(cells).encode()) == cells
    assert cells.lengths == (3, 4)
    assert list(cells.of_kind("4-card hard")) == ["12–14", "15", "17"]
    assert chart().lengths == ()


@pytest.mark.parametrize("label", ["Four-card 16", "4 card hard 16"])
def test_a_long_row_as_people_write_it(label):
    assert row_names(label, "hard") == ["4-card hard 16"]


def test_a_long_row_follows_its_own_index_play_and_not_its_totals():
    def moves(plays):
        hand = Hand.parse("2 3 4 6")
        return plays.steps(chart(FIVE), FIVE, hand, 10, HIT_OR_STAY)

    assert moves(Indices({("hard 15", 10): Play(4, "S", "H")})) == (Move.HIT, [])
    assert moves(read_indices(b"4-card hard 15,10,9,S,H")) == (Move.HIT, [(9, Move.STAY)])


def test_an_agent_sees_how_many_cards_it_holds():
    table, held = Table(FIVE), set()
    for seed in range(200):
        seen, is_over = table.reset(seed=seed)[0], False
        while not is_over:
            assert seen in table.observation_space
            seen, reward, is_over, _, _ = table.step(1)
        held.add((seen[7], seen[0] <= 21, reward))
    assert {reward for cards, stands, reward in held if cards == 5 and stands} == {1}
    assert Table().observation_space.shape == (7,)
