import re

import pytest

from blackjack import Hand
from cogs.shared.screen import LOSS, TIE, WIN
from tests.support.cases import CASES
from tests.support.club import buttons, fields, text
from tests.support.deals import LOSES, TIES, WINS


def shown(value):
    return Hand.parse(" ".join(re.findall(r"\w+[♠♥♦♣]", value)))


@pytest.mark.parametrize("case", CASES, ids=str)
async def test_cases_that_other_bots_got_wrong(club, case):
    await club.casino("rules", preset=case.rules)
    labels = [move.replace("-", " ").capitalize() for move in case.moves.split()]
    game = await club.play(case.cards, *labels, bet=str(case.bet))
    seen = fields(game)
    hand = seen.get("Your hand") or seen["Hand 2"]
    assert shown(hand).total == case.total
    if case.bankroll is None:
        assert f"**{case.total}**" in hand
        assert (seen["Bankroll"], list(buttons(game))) == ("$400", ["Hit", "Stay", "Hint"])
    else:
        assert seen["Bankroll"] == case.bankroll == await club.balance()
        dealt = Hand.parse(f"{case.dealer} {case.following}").cards[: case.dealer_cards]
        assert [card.value for card in shown(seen["Dealer"]).cards] == [c.value for c in dealt]


@pytest.mark.parametrize(
    ("cards", "colour", "words"),
    [(WINS, WIN, "You win $100"), (LOSES, LOSS, "You lose $100"), ("10 10 10 10", TIE, "tie")],
)
async def test_the_result_has_words_and_colour(club, cards, colour, words):
    game = await club.play(cards, "Stay")
    assert game.embeds[0].colour.value == colour
    assert words in game.embeds[0].title


async def test_soft_totals_are_marked(club):
    assert fields(await club.deal("10 A 10 6"))["Your hand"].endswith("**soft 17**")


async def test_a_run_of_three_wins_is_noted_and_so_is_a_new_best(club):
    async def runs(*hands):
        shown = [text(await club.play(cards, "Stay", bet="1")).splitlines() for cards in hands]
        return [next((line for line in lines if "🔥" in line), None) for lines in shown]

    best = "🔥 3 wins in a row, a new best"
    assert await runs(WINS, WINS, WINS, TIES, LOSES) == [None, None, best, None, None]
    assert (await runs(WINS, WINS, WINS, WINS))[2:] == [
        "🔥 3 wins in a row",
        best.replace("3", "4"),
    ]


async def test_fairness_is_mentioned_only_after_a_long_losing_run(club):
    for _ in range(6):
        assert "fair" not in text(await club.play(LOSES, "Stay", bet="1"))
    game = await club.play(LOSES, "Stay", bet="1")
    assert "check that these cards were fair" in text(game)
    assert (await club.press(club.one, game, "Check")).ephemeral
    assert "Deal again" in buttons(game)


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


async def test_a_european_table_names_the_natural_that_beats_21(club):
    await club.casino("rules", preset="european", decks=1)
    assert "Split" in text(await club.press(club.admin, await club.casino("setup"), "More options"))
    game = await club.play("10 A A K K A", "Split")
    assert ("You lose $200" in text(game), "The dealer has a natural." in text(game)) == (
        True,
        True,
    )
