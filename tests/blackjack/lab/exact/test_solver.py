import pytest
from pytest import approx

from blackjack import Card, Hand, Move, Rules
from blackjack.lab import advise, chart, odds, strategies
from blackjack.lab.coach import Spot
from blackjack.lab.exact import basic, solver
from blackjack.lab.exact.card_chances import card_chances
from blackjack.round import INSURANCE_MOVES, moves_for
from tests.support.references import CASINO, ODDS, SHOES

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def exact(rules, name="optimal"):
    return solver.evaluate(card_chances(rules), strategies.load(name, rules).plan)


def values(odds, key):
    cards, up = key.split(":")
    hand = Hand.parse(" ".join(cards))
    return odds.values(Spot(hand, Card.parse(up), moves_for(odds.rules, hand)))


@pytest.mark.parametrize(
    "game", ODDS["classic"]["games"], ids=lambda game: f"{game['decks']}-{game['strategy']}"
)
def test_classic_games(game):
    result = exact(Rules(decks=game["decks"]), game["strategy"])
    assert (result.ev, *result.rates) == approx(
        [game[key] for key in ("ev", "win", "push", "lose")], abs=1e-9
    )


def test_classic_hands(solved):
    for key, expected in ODDS["classic"]["hands_1_deck"].items():
        assert values(solved[0], key) == approx(expected, abs=1e-9)


@pytest.mark.parametrize("game", ODDS["peek"]["hit_stay_only"], ids=lambda game: game["name"])
def test_games_with_the_peek_alone(game):
    result = exact(Rules(**game["rules"]))
    assert (result.ev, *result.rates) == approx(
        [game[key] for key in ("ev", "win", "push", "lose")], abs=1e-9
    )


@pytest.mark.parametrize("game", ODDS["peek"]["games"], ids=lambda game: game["name"])
def test_games_and_hands_with_doubles_and_splits(game):
    odds = basic.solved_odds(Rules(**game["rules"]))
    assert odds.ev == approx(game["ev"]["CDZ-"], abs=1e-12)
    assert all(odds.ev == approx(ev, abs=3e-5) for ev in game["ev"].values())
    for key, expected in game["hands"].items():
        result = values(odds, key)
        for name, value in expected.items():
            assert result[Move(name)] == approx(
                value["CDZ-"] if name == "split" else value, abs=1e-9
            )


def test_insurance_is_priced_by_the_tens_left(solved):
    spot = Spot(Hand.parse("10 9"), Card("A"), INSURANCE_MOVES)
    expected = {Move.NO_INSURANCE: 0, Move.INSURE: 95 / 309 - 214 / 309 / 2}
    assert solved[1].values(spot) == approx(expected)


@pytest.mark.parametrize("preset", ["classic", "casino"])
def test_basic_is_just_short_of_optimal(preset):
    rules = Rules.preset(preset)
    assert 0 < exact(rules).ev - exact(rules, "basic").ev < 4e-4


def test_the_casino_chart_has_the_well_known_cells():
    rows = strategies.load("basic", Rules.preset("casino")).chart.rows
    assert {
        name: " ".join(rows[name].values()) for name in ("hard 12", "hard 16", "soft 18", "pair 9")
    } == {
        "hard 12": "H H S S S H H H H H",
        "hard 16": "S S S S S H H Rh Rh Rh",
        "soft 18": "S Ds Ds Ds Ds S S H H H",
        "pair 9": "P P P P P S P P S S",
    }


@pytest.mark.parametrize("known", SHOES["more_rules"]["games"])
def test_more_rules(known):
    assert odds(CASINO.change(**known["rules"])).ev == approx(known["ev"], abs=known["within"])


def test_early_surrender_is_worth_what_tables_say():
    european = CASINO.change(hole_card=False)
    assert odds(european).ev - odds(european.change(surrender=False)).ev == approx(0.0024, abs=2e-4)
    assert Move.SURRENDER not in advise("10 6", "A", european).ev
    assert (
        chart(european).rows["hard 16"] | {9: "Rh", 10: "Rh", 1: "H"}
        == chart(european).rows["hard 16"]
    )
