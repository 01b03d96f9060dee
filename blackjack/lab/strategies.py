"""Turns a strategy's name, chart file or Python function into something that plays."""

import importlib
import inspect
import random
import re
import runpy
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import combinations_with_replacement, product
from pathlib import Path
from typing import Any

import numpy as np

from blackjack.cards import ACE, Card
from blackjack.deck import SEED_BYTES, Deck
from blackjack.errors import BlackjackError
from blackjack.hand import Hand
from blackjack.lab.basic import basic_chart
from blackjack.lab.chart_csv import MAX_CHART_BYTES, read_chart
from blackjack.lab.charts import BUILT_IN, NAMED, Chart
from blackjack.lab.game import BET
from blackjack.lab.grid import grid
from blackjack.lab.hands import CARDS
from blackjack.lab.plan import MOVES, STAY, Plan, Situation, choices, from_chart
from blackjack.lab.solver import solve
from blackjack.round import INSURANCE_MOVES, Move, Round, moves_for
from blackjack.rules import Rules

Player = Callable[[Hand, Card, Sequence[Move]], Move]

_TRIAL_ROUNDS = 5_000
_RUN = 30


@dataclass(frozen=True)
class Strategy:
    name: str
    player: Player
    chart: Chart | None = None
    is_function: bool = False

    @property
    def plan(self) -> Plan | None:
        """None for a function that cannot be tabulated."""
        return self.player if isinstance(self.player, Plan) else None

    @property
    def caveat(self) -> str | None:
        """Trials can find a function's memory, but cannot prove that it has none."""
        if not (self.is_function and self.plan):
            return None
        return (
            f"{self.name} was turned into a table of moves. Its figures hold only if it "
            "remembers nothing between decisions, such as a count."
        )


def load(name: str, rules: Rules) -> Strategy:
    if name.lower() in BUILT_IN:
        return built_in(name.lower(), rules)
    if Path(name).is_file():
        if name.endswith(".py"):
            raise BlackjackError(f"Name the function too, as in {name}:play.")
        with Path(name).open("rb") as file:
            chart = read_chart(file.read(MAX_CHART_BYTES + 1))
        return Strategy(name, from_chart(chart, rules), chart)
    if re.fullmatch(r"(?:[\w.]+|.+\.py):\w+", name):
        player = _import_player(name)
        return Strategy(name, _tabulate(player, rules) or player, is_function=True)
    raise BlackjackError(
        f"{name!r} is no strategy and no file. "
        f"Give one of {', '.join(BUILT_IN)}, a CSV chart, or module:function."
    )


def built_in(name: str, rules: Rules) -> Strategy:
    if name == "optimal":
        return Strategy(name, solve(rules).plan)
    chart = basic_chart(rules) if name == "basic" else NAMED[name]
    return Strategy(name, from_chart(chart, rules), chart)


def play_round(player: Player, rules: Rules, deck: Deck) -> Round:
    state = Round.deal(rules, deck, BET)
    while state.turn:
        hand = state.seats[0].hands[state.turn.hand]
        state = state.play(player(hand, state.up_card, state.legal_moves))
    return state


def shuffled_decks(rules: Rules, seed: str) -> Iterator[Deck]:
    chance = random.Random(seed)
    while True:
        yield Deck.shuffled(rules.decks, chance.randbytes(SEED_BYTES))


def _import_function(name: str) -> Any:
    module, attribute = name.rsplit(":", 1)
    # A file here comes first, or a test.py or bot.py would lose to an installed namesake.
    file = Path(f"{module.removesuffix('.py')}.py").resolve()
    sys.path.append(str(file.parent))
    if not (file.is_file() or module.endswith(".py")):
        return getattr(importlib.import_module(module), attribute)
    return runpy.run_path(str(file))[attribute]


def _import_player(name: str) -> Player:
    try:
        function = _import_function(name)
        third = list(inspect.signature(function).parameters.values())[2:3]
    except Exception as error:
        raise BlackjackError(f"Could not load {name}: {error!r}") from error
    sees_moves = any(one.name == "moves" or one.default is one.empty for one in third)

    def player(hand: Hand, up: Card, legal: Sequence[Move]) -> Move:
        if Move.INSURE in legal and not sees_moves:
            return Move.NO_INSURANCE
        try:
            answer = function(hand, up, legal) if sees_moves else function(hand, up)
        except Exception as error:
            raise BlackjackError(f"{name} failed on {hand} against {up}: {error!r}") from error
        with suppress(ValueError):
            if (move := Move(answer)) in legal:
                return move
        if Move.INSURE in legal:
            return Move.NO_INSURANCE
        allowed = ", ".join(legal)
        raise BlackjackError(f"{name} chose {answer} for {hand} against {up}. It may: {allowed}.")

    return player


def _tabulate(player: Player, rules: Rules) -> Plan | None:
    """None if the moves depend on more than the cards' values: suits, order, chance or memory."""

    def row(hand: Hand, legal: tuple[Move, ...]) -> list[int]:
        if len(legal) == 1:
            return [STAY] * len(CARDS)
        staked = Hand(hand.cards, BET, from_split=hand.from_split)
        return [MOVES.index(player(staked, up, legal)) for up in CARDS]

    def insures(hand: Hand) -> bool:
        offered = rules.insurance and len(hand.cards) == 2
        return (
            offered
            and player(Hand(hand.cards, BET), CARDS[ACE - 1], INSURANCE_MOVES) is Move.INSURE
        )

    def checked(hand: Hand, up: Card, legal: Sequence[Move]) -> Move:
        move = player(hand, up, legal)
        agreed.add(move is plan(hand, up, legal))
        return move

    moves = [[row(*choice) for choice in choices(rules, situation)] for situation in Situation]
    plan = Plan(np.array(moves), np.array([insures(hand) for hand in grid().hands]))
    agreed: set[bool] = set()
    decks = shuffled_decks(rules, "trial")
    for _ in range(_TRIAL_ROUNDS):
        play_round(checked, rules, next(decks))
    for hand, up, legal in _after_runs(player, rules):
        checked(hand, up, legal)
    return plan if all(agreed) else None


def _after_runs(player: Player, rules: Rules) -> Iterator[tuple[Hand, Card, Sequence[Move]]]:
    """Every first decision, after a run of low cards and then of high ones: a count would show."""
    hands = [Hand(two, BET) for two in combinations_with_replacement(CARDS, 2)]
    for card in (Card("5"), Card("10")):
        run = Hand((card, card), BET)
        for hand, up in product([hand for hand in hands if not hand.is_finished], CARDS):
            for _ in range(_RUN):
                player(run, card, moves_for(rules, run))
            if rules.insurance and up.value == ACE:
                yield hand, up, INSURANCE_MOVES
            yield hand, up, moves_for(rules, hand)
