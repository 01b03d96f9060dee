import pytest

from blackjack import Rules
from blackjack.lab import odds, strategies


def test_a_file_is_found_by_its_path_and_keeps_its_own_defaults(function, tmp_path):
    (tmp_path / "test.py").write_text(
        "play = lambda hand, up, n=17: 'hit' if hand.total < n else 'stay'"
    )
    for name in ("test:play", f"{tmp_path / 'test.py'}:play"):
        assert odds(Rules(), name).ev == pytest.approx(-0.053150916178)


def test_a_function_is_tabulated_with_a_warning(caplog):
    found = odds(Rules(), lambda hand, up: "hit" if hand.total < 17 else "stand")
    assert found.ev == pytest.approx(-0.053150916178)
    assert "remembers nothing" in caplog.text


@pytest.mark.parametrize(
    "test", ["random.random() < 0.5", "up.is_red", "hand.cards[0].value > hand.cards[1].value"]
)
def test_a_function_of_more_than_the_values_is_not(function, test):
    assert function(f"'hit' if {test} else 'stay'").plan is None


def test_a_function_that_keeps_a_count_is_not(function, tmp_path):
    (tmp_path / "counter.py").write_text(
        "seen = []\ndef play(hand, up):\n"
        "    seen[:] = [*seen[-40:], *(card.value for card in hand.cards)]\n"
        "    is_rich = sum(2 <= value <= 6 for value in seen) > 40\n"
        "    return 'hit' if hand.total < (16 if is_rich else 17) else 'stay'"
    )
    assert strategies.load("counter:play", Rules()).plan is None
