from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from blackjack import (
    BlackjackError,
    Deck,
    Hand,
    IllegalMoveError,
    Move,
    Outcome,
    Round,
    Rules,
    RulesError,
)
from blackjack.cards import FULL_DECK
from blackjack.money import money
from blackjack.receipt import Proof, write_receipt
from blackjack.rules import dump_rules, for_seats, load_rules, name_of
from blackjack.view import dump_result, load_result, view
from tests.support.any_rules import any_rules
from tests.support.cases import CASES

CASINO = Rules.preset("casino")


def play(cards, moves="", rules=CASINO, bet=100):
    return Round.deal(rules, Deck.stacked(cards), bet).play(*moves.split())


def hands(state):
    return [" ".join(card.rank for card in hand.cards) for hand in state.seats[0].hands]


@pytest.mark.parametrize("case", CASES, ids=str)
def test_cases_that_other_programs_got_wrong(case):
    state = play(case.cards, case.moves, Rules.preset(case.rules), case.bet * 100)
    seat = state.seats[0]
    assert seat.hands[-1].total == case.total
    assert len(state.dealer.cards) == case.dealer_cards
    assert (money(50_000 - seat.stake + state.payout()) if state.is_over else None) == case.bankroll


@pytest.mark.parametrize(
    ("rules", "cards", "moves", "bet", "payout"),
    [
        (Rules(), "9 A 7 K", "", 101, 252),
        (Rules(natural="6:5"), "9 A 7 K", "", 104, 228),
        (Rules(natural="1:1"), "9 A 7 K", "", 100, 200),
        (Rules(hit_soft_17=True), "A 10 6 8 2", "stay", 100, 0),
        (Rules(hit_soft_17=True), "10 10 7 8", "stay", 100, 200),
        (Rules(), "A 10 K 10", "stay", 100, 0),
        (CASINO, "10 10 7 6", "surrender", 101, 50),
        (CASINO, "A 10 K 9", "insure", 101, 150),
        (CASINO, "10 A A K", "", 100, 100),
        (CASINO, "6 10 10 2 K", "double", 100, 0),
    ],
)
def test_payouts_round_down(rules, cards, moves, bet, payout):
    assert play(cards, moves, rules, bet).payout() == payout


def test_a_split_hand_gets_its_second_card_when_its_turn_comes():
    assert hands(play("6 8 10 8 2 3", "split")) == ["8 2", "8"]
    assert hands(play("6 8 10 8 2 3 4", "split hit stay")) == ["8 2 3", "8 4"]


def test_splitting_stops_at_the_limit_and_aces_get_one_card():
    assert Move.SPLIT not in play("6 10 10 K Q J 10", "split split split").legal_moves
    aces = play("10 A 10 A A 5", "split")
    assert hands(aces) == ["A A", "A 5"]
    assert aces.is_over


@pytest.mark.parametrize(
    ("rules", "moves", "legal"),
    [
        (CASINO, "", "hit stay double split surrender"),
        (CASINO, "hit", "hit stay"),
        (CASINO, "split", "hit stay double"),
        (CASINO.change(double_after_split=False), "split", "hit stay"),
        (Rules(double_after_split=True, max_hands=2), "split", "hit stay"),
        (Rules(), "", "hit stay"),
    ],
)
def test_legal_moves(rules, moves, legal):
    assert " ".join(play("6 4 10 4 2", moves, rules).legal_moves) == legal


def test_every_seat_answers_insurance_before_the_peek():
    state = Round.deal(CASINO, Deck.stacked("A 5 6 K 7 8"), [100, 200]).play("insure")
    assert state.turn.seat == 1
    assert state.legal_moves == (Move.INSURE, Move.NO_INSURANCE)
    done = state.play("no insurance")
    assert done.payout(0) == 150
    assert done.payout(1) == 0


def test_what_is_not_allowed_is_refused():
    state = play("10 10 10 8", rules=Rules())
    for moves in (["double"], ["fold"], ["stand", "hit"]):
        with pytest.raises(IllegalMoveError):
            state.play(*moves)
    with pytest.raises(BlackjackError, match="until it is over"):
        state.payout()
    for bets in (0, 1.5, [], [1] * 8):
        with pytest.raises(BlackjackError):
            Round.deal(Rules(), Deck.shuffled(), bets)


def test_the_hidden_card_is_in_neither_the_view_nor_the_repr():
    state = play("10 5 Q♦ 8")
    assert "Q" not in repr(state) + repr(view(state)).replace("rank", "")


@settings(max_examples=400)
@given(
    any_rules,
    st.lists(st.integers(1, 10**11), min_size=1, max_size=7),
    st.randoms(use_true_random=True),
)
def test_random_legal_moves_under_random_rules(rules, bets, chance):
    rules = for_seats(rules, len(bets))
    deck = Deck.shuffled(rules.decks, chance.randbytes(32))
    state, paid_in = Round.deal(rules, deck, bets), list(bets)
    while state.turn:
        legal = state.legal_moves
        move = Move.SPLIT if Move.SPLIT in legal else chance.choice(legal)
        paid_in[state.turn.seat] += state.cost(move)
        state = state.play(move)
    held = [state.dealer, *(hand for seat in state.seats for hand in seat.hands)]
    dealt = Counter(card for hand in held for card in hand.cards)
    assert dealt + Counter(state.deck) == dict.fromkeys(FULL_DECK, rules.decks)
    assert paid_in == [seat.stake for seat in state.seats]
    assert all(0 <= state.payout(place) <= 3 * stake for place, stake in enumerate(paid_in))
    assert Round.deal(rules, deck, bets).play(*state.moves) == state
    assert load_rules(dump_rules(rules)) == rules
    stored = dump_result(view(state))
    assert dump_result(load_result(rules, stored)) == stored


EUROPEAN = Rules.preset("european")


@pytest.mark.parametrize(
    ("rules", "cards", "moves", "bankroll"),
    [
        (EUROPEAN, "10 6 5 10 A", "double", 300),
        (EUROPEAN, "10 A K A", "", 500),
        (EUROPEAN, "A 10 6 K K", "insure hit", 500),
        (EUROPEAN.change(surrender=True), "10 10 6", "surrender", 450),
        (CASINO.change(resplit_aces=True), "9 A 8 A A K K K", "split split", 800),
        (CASINO.change(hit_split_aces=True), "9 A 8 A 2 7 9", "split double stay", 800),
    ],
)
def test_real_casinos_rules_pay_and_draw_as_they_should(rules, cards, moves, bankroll):
    state = play(cards, moves, rules)
    assert 500 - state.seats[0].stake + state.payout() == bankroll
    assert len(state.deck) == 0


def test_what_a_european_table_does_not_offer():
    assert Move.DOUBLE not in play("6 A 8", rules=EUROPEAN).legal_moves
    under_an_ace = play("A 10 6", "no-insurance", EUROPEAN.change(surrender=True))
    assert under_an_ace.legal_moves == (Move.HIT, Move.STAY)
    with pytest.raises(RulesError, match="nothing to peek at"):
        EUROPEAN.change(peek=True)


def dealt(cards, rules=CASINO):
    return Round.deal(rules, Deck.stacked(cards), 1000)


def test_a_doubled_hand_ends_on_one_card_however_low():
    over = dealt("10 2 8 3 2 9").play("double")
    assert over.is_over
    assert over.seats[0].hands[0].total == 7
    assert over.cost(Move.DOUBLE) == 0


def test_the_peek_decides_how_a_natural_meets_21():
    drawn, natural = Hand.parse("7 7 7", 1000), Hand.parse("A K")
    assert CASINO.payout(drawn, natural) == 0
    assert Rules().payout(drawn, natural) == 1000
    assert dealt("K 7 A 7").outcomes() == (Outcome.DEALER_NATURAL,)


def test_the_idle_move_and_moves_by_their_names():
    assert dealt("A 7 5 7").idle_move == Move.NO_INSURANCE
    assert dealt("9 7 5 7").idle_move == Move.STAY
    assert Move(" Stand") == Move.STAY
    assert Move.NO_INSURANCE.label == "No insurance"
    assert [name_of(rules) for rules in (Rules(), CASINO, Rules(decks=2))] == [
        "classic",
        "casino",
        "house",
    ]


@pytest.mark.parametrize(
    ("rules", "cards", "moves", "outcomes"),
    [
        (Rules(), "10 2 6 3 2 4 3", "hit hit hit", "charlie"),
        (Rules(), "10 2 A 3 2 4 3", "hit hit hit", "charlie"),
        (Rules(), "10 2 6 3 4 4 K", "hit hit hit", "bust"),
        (CASINO, "10 2 6 2 3 2 4 3 K 5", "split hit hit hit stay", "charlie lower"),
        (EUROPEAN, "10 2 3 2 4 3 A", "hit hit hit", "dealer-natural"),
        (EUROPEAN, "10 2 3 2 4 3 2", "hit hit hit", "charlie"),
        (EUROPEAN, "9 2 3 2 4 3", "hit hit hit", "charlie"),
        (EUROPEAN, "10 2 2 K K 3 2 4 3 A", "split hit hit hit hit", "bust dealer-natural"),
    ],
)
def test_a_charlie_wins_at_once_and_the_dealer_draws_only_what_is_needed(
    rules, cards, moves, outcomes
):
    state = play(cards, moves, rules.change(charlie=5))
    assert " ".join(state.outcomes()) == outcomes
    assert state.payout() == 200 * outcomes.count("charlie")
    assert len(state.deck) == 0


@pytest.mark.parametrize(("charlie", "named"), [(0, []), (5, ["charlie"])])
def test_a_receipt_names_the_charlie_rule_only_where_it_is_on(charlie, named):
    seen = view(play("9 A 7 K", rules=Rules(charlie=charlie)))
    receipt = write_receipt("1", seen, (), [(b"", b"")], Proof(0, "", 0, None))
    assert list(receipt["rules"])[12:] == ["hole_card", *named]
