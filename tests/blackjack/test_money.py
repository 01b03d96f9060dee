import pytest

from blackjack.bets import BetRange
from blackjack.errors import AmountError
from blackjack.money import MAX_TEXT, decimal, money, read_amount, read_count, signed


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
