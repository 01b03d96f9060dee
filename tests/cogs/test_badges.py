import pytest

from blackjack import Hand
from casino.badges import for_cards
from tests.support.club import text
from tests.support.deals import WINS


@pytest.mark.parametrize(
    ("cards", "earned"),
    [
        ("A♠ K♥", ["natural"]),
        ("A♠ K♠", ["natural", "suited-natural"]),
        ("2 3 4 5 7", ["five-card-21"]),
        ("2 3 4 5 6", []),
        ("A A A 2 3 4", ["six-cards", "three-aces"]),
        ("A A A 10 2 10", []),
        ("7 7 7", ["three-sevens"]),
    ],
)
def test_the_cards_that_earn_badges(cards, earned):
    assert list(for_cards(Hand.parse(cards))) == earned


async def test_a_badge_is_announced_once_and_listed_in_stats(club):
    assert "New badge: **A natural**" in text(await club.deal("9 A 7 K"))
    assert "A natural**" not in text(await club.deal("9 A 7 K"))
    stats = text(await club.slash(club.one, "stats"))
    assert "🏅 A natural" in stats
    assert "Next: **Cool head**" in stats
    await club.press(club.admin, await club.casino("season"), "Confirm")
    assert "🏅 A natural" in text(await club.slash(club.one, "stats"))


async def test_right_decisions_in_a_row_earn_a_badge_and_a_mistake_starts_them_over(club):
    await club.play(WINS, "Stay", bet="1")
    await club.play("10 2 10 3", "Stay", bet="1")
    assert club.value("SELECT right_in_a_row FROM records") == 0
    announced = [
        "an earlier hand: **Sharp**" in text(await club.play(WINS, "Stay", bet="1"))
        for _ in range(12)
    ]
    assert announced == [False] * 10 + [True, False]
