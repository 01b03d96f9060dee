import pytest
from hypothesis import given
from hypothesis import strategies as st

from blackjack.bets import BetRange
from blackjack.errors import AmountError
from blackjack.money import MAX_BET, decimal, money

RICH = BetRange(5 * MAX_BET)


@pytest.mark.parametrize(
    ("cents", "spellings"),
    [
        (
            2500,
            [
                "25",
                "25$",
                "$ 25",
                " 25 ",
                "+25",
                "25.",
                "25.0",
                "025",
                "US$25",
                "25 USD",
                "25 dollars",
                "€25",
            ],
        ),
        (2500, ["２５", "٢٥", "۲۵", "२५", "\u200e25", "＄２５"]),
        (1250, ["$12.50", "12,50", "12.5", "12,5", "١٢٫٥٠", "１２．５０", "12.5000"]),
        (
            100_000,
            [
                "1,000",
                "1 000",
                "1'000",
                "1\u202f000",
                "1e3",
                "1E+3",
                "1k",
                "1 K",
                "1.000,00",
                "1,000.00",
            ],
        ),
        (150_000, ["1.5k", "1,5k", "$1.5K", ".0015m"]),
        (201_000, ["2.01k"]),
        (10_000_000, ["1,00,000"]),
        (200_000_000, ["2m", "2.000.000", "2,000,000"]),
        (MAX_BET, ["1b", "1e9", "max", "M A X", "20%"]),
    ],
)
def test_bets_as_people_type_them(cents, spellings):
    assert {text: RICH.read(text) for text in spellings} == dict.fromkeys(spellings, cents)


@pytest.mark.parametrize(
    ("text", "cents"),
    [
        ("half", 25_037),
        ("ALL", 50_075),
        ("all in", 50_075),
        ("Max", 50_075),
        ("10%", 5007),
        ("12,5 %", 6259),
        ("١٠٪", 5007),
        ("min", 100),
    ],
)
def test_shares_of_the_bankroll_round_down(text, cents):
    assert BetRange(50_075).read(text) == cents


@pytest.mark.parametrize(
    ("cause", "texts"),
    [
        (
            "not an amount",
            [
                "",
                "$",
                ".",
                "abc",
                "nan",
                "inf",
                "0x10",
                "1/2",
                "10²",
                "½",
                "5kkkk",
                "50 cents",
                "50p",
                "50-",
                "1e",
                "50¢",
                "%",
                "1$2",
            ],
        ),
        ("not an amount", ["1,2,3", "1..5", "12 5", "1.2.3", "1,0000,000", "1.000.00"]),
        ("ambiguous", ["1.000", "12.345", "1,500k"]),
        ("fraction of a cent", ["0.125", "1.2345", "1e-999999999"]),
        ("below", ["0", "-5", "−5", "0.99", "0%", "-10%"]),
        ("above", ["1000000000.01", "all", "1e999999999", "9" * 60]),
        ("too long", ["1" * 65, "1" * 10**6]),
    ],
)
def test_refusals_name_the_cause_and_the_range(cause, texts):
    for text in texts:
        with pytest.raises(AmountError, match=rf"{cause}.*from \$1 to \$1,000,000,000\."):
            RICH.read(text)


def test_a_currency_symbol_never_changes_the_size():
    assert BetRange(10**9, symbol="k").read("5k") == 500_000
    assert BetRange(10**9, symbol="kr").read("5 kr") == 500
    assert BetRange(10**9, symbol="e").read("1e3") == 100_000
    assert BetRange(10**9, symbol="L").read("all") == 10**9


@given(st.integers(100, MAX_BET))
def test_what_is_shown_reads_back(cents):
    european = money(cents).translate(str.maketrans(",.", " ,"))
    assert {RICH.read(text) for text in (money(cents), decimal(cents), european)} == {cents}


@given(st.text() | st.text("0123456789.,km e%$-+'"))
def test_any_text_is_a_bet_in_range_or_a_refusal(text):
    try:
        bet = BetRange(50_000).read(text)
    except AmountError as error:
        assert "from $1 to $500" in str(error)
    else:
        assert type(bet) is int and 100 <= bet <= 50_000
