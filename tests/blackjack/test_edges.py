"""The edges of the rules and of money, which mutants of the code slipped past."""

import pytest

from blackjack import Deck, Hand, Move, Outcome, Round, Rules
from blackjack.bets import BetRange
from blackjack.errors import AmountError
from blackjack.money import MAX_TEXT, decimal, money, read_amount, read_count, signed
from blackjack.rules import for_seats, name_of

CASINO = Rules.preset("casino")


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


def test_a_shoe_grows_only_when_the_seats_could_empty_it():
    decks = {
        hands * seats: for_seats(Rules(max_hands=hands), seats).decks
        for hands, seats in ((2, 5), (4, 3), (3, 7), (4, 7))
    }
    assert decks == {10: 1, 12: 2, 21: 2, 28: 3}


@pytest.mark.parametrize(
    ("cents", "shown", "with_sign", "in_files"),
    [(-1, "-€0.01", "-€0.01", "-0.01"), (0, "€0", "€0", "0.00"), (1, "€0.01", "+€0.01", "0.01")],
)
def test_money_around_zero(cents, shown, with_sign, in_files):
    assert money(cents, "€") == shown
    assert signed(cents, "€") == with_sign
    assert decimal(cents) == in_files


def test_amounts_in_a_servers_currency_or_a_files_decimal_mark():
    bets = BetRange(5000, symbol="gems")
    assert [bets.read(text) for text in ("5 gems", "gems 5", "all-in", "٥")] == [
        500,
        500,
        5000,
        500,
    ]
    assert str(bets) == "from 1 gems to 50 gems"
    assert [read_amount("1.000", point=mark) for mark in ",."] == [100_000, 100]
    assert read_amount("1.500k") == 150_000
    assert read_amount("1".rjust(MAX_TEXT)) == 100


def test_a_count_is_whole_and_in_range():
    assert [read_count(text, "hands", 1000) for text in ("1", "1k")] == [1, 1000]
    for text in ("0", "1001", "1.5", "x"):
        with pytest.raises(AmountError, match="hands from 1 to 1,000"):
            read_count(text, "hands", 1000)
