import random
from collections import deque

import numpy as np
import pytest
from pytest import approx

from blackjack import Deck, Rules
from blackjack.cards import FULL_DECK
from blackjack.lab import kernel, machine, solver, strategies
from blackjack.lab.grid import grid
from blackjack.lab.plan import MOVES, Plan, Situation, choices
from blackjack.lab.runs import bankroll_runs
from blackjack.lab.simulator import CHUNK, Tally, simulate, threads, through_engine
from blackjack.lab.strategies import Strategy
from blackjack.round import Move

CASINO = Rules.preset("casino")
# Between them, these give every rule each of its kinds of value.
RULE_SETS = [
    Rules(),
    CASINO,
    Rules(decks=8, hit_soft_17=True, natural="6:5"),
    Rules(peek=True, natural="1:1", double=True),
    Rules(max_hands=2, double=True, insurance=True),
    Rules(decks=2, max_hands=3, surrender=True, hit_soft_17=True),
    CASINO.change(decks=1),
]


def erratic(rules):
    """A plan of random legal moves, fond of splits, which reaches what good play never does."""
    chance = random.Random(1)

    def pick(legal):
        return MOVES.index(
            chance.choice([*legal, *[move for move in legal if move is Move.SPLIT] * 6])
        )

    moves = np.array(
        [
            [[pick(legal) for _ in range(10)] for _, legal in choices(rules, when)]
            for when in Situation
        ]
    )
    # Only a pair can tell whether another split is allowed.
    same = [Move.SPLIT not in legal for _, legal in choices(rules, Situation.AFTER_SPLIT)]
    moves[Situation.AFTER_SPLIT, same] = moves[Situation.NO_MORE_SPLITS, same]
    return Strategy("erratic", Plan(moves, np.array([chance.random() < 0.5 for _ in grid().hands])))


def run(rules, strategy, hands, seed=1, backend=None):
    return deque(simulate(rules, strategy, hands, seed, backend), 1).pop()


@pytest.mark.parametrize("rules", RULE_SETS, ids=range(len(RULE_SETS)))
@pytest.mark.parametrize("name", ["erratic", "optimal"])
def test_the_kernel_agrees_with_the_engine_and_the_solver(rules, name):
    strategy = erratic(rules) if name == "erratic" else strategies.load(name, rules)
    tables, chance = machine.build(rules, strategy.plan), random.Random(2)
    for number in range(2000):
        pair = [card for card in FULL_DECK if card.value == number % 10 + 1][:4]
        shoe = chance.choices([*FULL_DECK, *pair * 12 * (number % 3 == 0)], k=100)
        state = strategies.play_round(strategy.player, rules, Deck.stacked(shoe))
        expected = state.payout() - state.seats[0].stake, len(shoe) - len(state.deck)
        assert kernel.play_shoe(tables, [card.value for card in shoe]) == expected

    tally = Tally(kernel.play_chunk(tables, 1, 0, 20_000_000))
    exact = solver.evaluate(rules, strategy.plan)
    assert abs(tally.ev - exact.ev) < 3.5 * tally.ev_stderr
    if exact.rates:
        assert tally.rates == approx(exact.rates, abs=4e-4)
    if exact.rates or name == "optimal":
        assert tally.ev_stderr**2 * tally.hands == approx(
            exact.variance, rel=0.002 if exact.rates else 0.02
        )


@pytest.mark.parametrize("name", ["simple", "beta", "dhand", "basic"])
def test_seeded_simulations_fall_within_their_intervals(name):
    strategy = strategies.load(name, Rules())
    tables, exact = machine.build(Rules(), strategy.plan), solver.evaluate(Rules(), strategy.plan)
    tallies = [Tally(kernel.play_chunk(tables, seed, 0, 50_000)) for seed in range(400)]
    inside = sum(abs(tally.ev - exact.ev) < tally.margin for tally in tallies)
    assert 366 <= inside <= 394  # 95% of 400, give or take 3.2 standard deviations


def test_a_seed_gives_the_same_totals_whatever_the_workers():
    strategy, hands = strategies.load("basic", CASINO), 2 * CHUNK + 17
    one, three = (run(CASINO, strategy, hands, backend=threads(workers)) for workers in (1, 3))
    assert (one, one.hands) == (three, hands)
    assert run(CASINO, strategy, hands, seed=2) != one


def test_short_runs_are_exact_in_length_and_unbiased():
    plan = strategies.load("simple", Rules()).plan
    tables, tally = machine.build(Rules(), plan), Tally()
    for index in range(20_000):
        tally += kernel.play_chunk(tables, 1, index, index % 40 + 1)
    assert tally.hands == 410_000
    assert abs(tally.ev - solver.evaluate(Rules(), plan).ev) < 3 * tally.ev_stderr


def test_the_generator_is_xoshiro256_plus_plus():
    """From the state 1, 2, 3, 4, worked out from its definition in plain integers."""
    mask, state = 2**64 - 1, [1, 2, 3, 4]
    compiled = tuple(map(np.uint64, state))
    for _ in range(100):
        total = (state[0] + state[3]) & mask
        expected = ((total << 23 | total >> 41) + state[0]) & mask
        shifted = state[1] << 17 & mask
        for target, source in ((2, 0), (3, 1), (1, 2), (0, 3)):
            state[target] ^= state[source]
        state[2] ^= shifted
        state[3] = (state[3] << 45 | state[3] >> 19) & mask
        word, compiled = kernel._random(tuple(map(np.uint64, compiled)))
        assert word == expected


def test_the_slow_path_plays_the_same_game():
    strategy = strategies.load("dhand", Rules())
    tally = Tally(through_engine(Rules(), strategy, 1, 0, 10_000))
    assert abs(tally.ev + 0.368) < 3 * tally.ev_stderr


def test_bankroll_runs():
    strategy = strategies.load("simple", Rules())
    one_hand = bankroll_runs(Rules(), strategy, Tally({10: 1}), 1000, 1000, seed=1)
    assert one_hand.broke == approx(0.4889, abs=0.015)
    assert [band[-1] for band in one_hand.bands.values()] == [0, 0, 1000, 2000, 2000]
    rich = bankroll_runs(Rules(), strategy, Tally({0: 1000}), 10**6, 1000, seed=1)
    assert (rich.broke, rich.hands[-1]) == (0, 1000)
    assert rich.bands[50][-1] == approx(10**6 - 53_151, abs=1500)


def test_numba_still_honours_the_private_option_that_turns_reference_counting_off():
    import numpy as np
    from numba.core.errors import NumbaError

    from blackjack.lab import kernel

    def allocate():
        return np.zeros(1)

    assert kernel.numba.njit(allocate)().size == 1
    with pytest.raises(NumbaError):  # only its runtime can allocate
        kernel._compiled(allocate)()
