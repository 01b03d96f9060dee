"""The lab's exact answers: `odds`, `advise` and `chart`."""

import math
from dataclasses import replace

import numpy as np

from blackjack.cards import ACE, TEN, Card
from blackjack.errors import BlackjackError
from blackjack.hand import Hand
from blackjack.lab.arguments import Cards, read_card, read_hands, read_rules, read_seen
from blackjack.lab.charts import Chart, face
from blackjack.lab.coach import ROUNDING
from blackjack.lab.counting.average_shoes import shoe_at
from blackjack.lab.counting.counts import Counting
from blackjack.lab.counting.index_finder import as_indices, plays_for
from blackjack.lab.counting.index_plays import INSURANCE
from blackjack.lab.counting.options import Numbers, read_counting
from blackjack.lab.estimates import ERRORS_IN_A_MARGIN
from blackjack.lab.exact.basic import basic_chart
from blackjack.lab.exact.card_chances import CardChances, card_chances, chances_from, opening
from blackjack.lab.exact.grid import despite_underflow, grid
from blackjack.lab.exact.plan import MOVES, Plan
from blackjack.lab.exact.solver import evaluate, insurance_values, solve
from blackjack.lab.hands import Values, number_of
from blackjack.lab.results import Advice, Odds
from blackjack.lab.strategies import GivenStrategy, Strategy, load
from blackjack.lab.wording import game_in_words
from blackjack.round import Move, moves_for
from blackjack.rules import Rules


@despite_underflow
def odds(
    rules: Rules | str = "classic",
    strategy: GivenStrategy = "optimal",
    *,
    seen: Cards | None = None,
    removal: bool = False,
) -> Odds:
    """Returns a strategy's exact odds on the next round, with the `seen` cards out of the shoe."""
    rules = read_rules(rules)
    gone = read_seen(seen, rules, spare_points=TEN * removal)
    return odds_of(load(strategy, rules, gone), rules, gone, removal=removal)


def odds_of(strategy: Strategy, rules: Rules, seen: Values = (), *, removal: bool = False) -> Odds:
    if (plan := strategy.plan) is None:
        raise BlackjackError(
            f"{strategy.name} depends on more than the cards' values, so it has no exact odds. "
            "Use `blackjack simulate`."
        )
    game = card_chances(rules, seen)
    exact = evaluate(game, plan)

    def without(value: int) -> float:
        fewer = card_chances(rules, tuple(sorted((*seen, value))))
        return evaluate(fewer, solve(fewer).plan if strategy.is_optimal else plan).ev - exact.ev

    left = [value for value in range(1, 11) if game.shoe[value - 1]]
    margins = {name: ERRORS_IN_A_MARGIN * stderr for name, stderr in exact.stderrs.items()}
    if margins:
        margins["sd"] = margins.pop("variance") / (2 * math.sqrt(exact.variance))
    return Odds(
        strategy.name,
        exact.ev,
        math.sqrt(exact.variance),
        *exact.rates,
        simulated=("sd", "win", "push", "lose") if exact.splits else (),
        insurance=_insurance_forgone(game, plan),
        removal={face(value): without(value) for value in left} if removal else None,
        game=game_in_words(rules),
        margins=margins,
    )


def _insurance_forgone(game: CardChances, plan: Plan) -> float:
    gains = np.maximum(insurance_values(game), 0) * ~plan.insures * game.rules.insurance
    return float(opening(game)[:, ACE - 1] @ gains)


@despite_underflow
def advise(
    hand: Cards | int,
    dealer: Card | str | int,
    rules: Rules | str = "classic",
    *,
    seen: Cards | None = None,
    true_count: float | None = None,
    running_count: float | None = None,
    count: Numbers | None = None,
) -> Advice:
    """Returns the best move and what each move is worth.

    `seen` are the cards that are gone, besides the hand and the up card. A `true_count`
    includes those two. An unbalanced `count` takes a `running_count` instead.
    """
    rules, hands, up = read_rules(rules), read_hands(hand), read_card(dealer)
    at = running_count if true_count is None else true_count
    if at is None:
        if count is not None:
            raise BlackjackError(
                "Give the true count or running count too, or leave out the count's name."
            )
        # Only a pair can take the cards that several hands need.
        gone = read_seen(seen, rules if hands[0].is_pair else rules.change(max_hands=1))
        return _advice(card_chances(rules, gone), hands, up)
    if seen is not None:
        raise BlackjackError("The seen cards already decide the count. Give one or the other.")
    counting = read_counting(None, count)
    if running_count is not None and not counting.imbalance:
        raise BlackjackError(
            f"The count {counting.name} is balanced, so its plays go by the true count. "
            "Divide by the decks left and give --true-count."
        )
    if true_count is not None and counting.imbalance:
        raise BlackjackError(
            f"The count {counting.name} is unbalanced, so its plays go by the running count. "
            "Give --running-count, and do not divide it."
        )
    if not math.isfinite(at):
        raise BlackjackError(f"A {counting.goes_by} is a number, such as 3 or -1, not {at}.")
    return _advice_at(math.floor(at), counting, rules, hands, up)


def _advice_at(count: int, counting: Counting, rules: Rules, hands: list[Hand], up: Card) -> Advice:
    ways = _ways_to_deal(card_chances(rules), hands, up)
    held = np.average(grid().counts[list(map(number_of, hands))], axis=0, weights=ways)
    cards = shoe_at(counting, rules.decks, count, held + np.eye(10)[up.value - 1])
    basic, hand = basic_chart(card_chances(rules)), hands[0]
    plays = plays_for(rules, basic, counting, hand, up.value)
    indexed, legal = as_indices(plays), moves_for(rules, hand, up=up)
    charted = indexed.move(basic, rules, hand, up.value, legal, count)
    changes = [step.index for step in indexed.steps(basic, rules, hand, up.value, legal)[1]]
    return replace(
        _advice(chances_from(rules, cards), hands, up, charted),
        index=min(changes, key=lambda index: abs(index - count), default=None),
        plays=tuple(play for play in plays if play.index in changes or play.hand == INSURANCE),
    )


def _advice(game: CardChances, hands: list[Hand], up: Card, charted: Move | None = None) -> Advice:
    rules = game.rules
    numbers, ways = list(map(number_of, hands)), _ways_to_deal(game, hands, up)
    going_on = ways * (game.clear[numbers, up.value - 1] > ROUNDING)
    if not going_on.any():
        raise BlackjackError("With the cards that are left, the dealer can only have a natural.")
    worths = np.average(solve(game).values[:, numbers, up.value - 1], axis=1, weights=going_on)
    legal = moves_for(rules, hands[0], up=up)
    values = {move: float(worths[MOVES.index(move)]) for move in legal}
    ev = dict(sorted(values.items(), key=lambda pair: -pair[1]))
    best = next(iter(ev))
    charted = charted or basic_chart(game).move(hands[0], up.value, legal, rules)
    offered = rules.insurance and up.value == ACE and len(hands[0].cards) == 2
    return Advice(
        best,
        ev,
        charted if ev[best] - ev[charted] > ROUNDING else best,
        float(np.average(insurance_values(game)[numbers], weights=ways)) if offered else None,
        game=game_in_words(rules),
    )


def _ways_to_deal(game: CardChances, hands: list[Hand], up: Card) -> np.ndarray:
    ways, lacking = np.ones(len(hands)), ""
    for place, hand in enumerate(hands):
        left = game.shoe.copy()
        for card in (up, *hand.cards):
            if not (ways_left := left[card.value - 1]):
                lacking = f"{game.shoe[card.value - 1] + 1:g} of the card {face(card.value)}"
            ways[place] *= ways_left
            left[card.value - 1] -= 1
    if not ways.any():
        raise BlackjackError(f"This shoe does not hold {lacking}.")
    return ways


@despite_underflow
def chart(
    rules: Rules | str = "classic", strategy: GivenStrategy = "basic", *, seen: Cards | None = None
) -> Chart:
    """Returns a strategy's move for each total or pair against each up card."""
    rules = read_rules(rules)
    loaded = load(strategy, rules, read_seen(seen, rules))
    if loaded.chart is None:
        raise BlackjackError(
            f"{loaded.name} looks at the exact cards, so it has no chart. Try basic."
        )
    return loaded.chart
