"""Turns a strategy's name, chart file or Python function into something that plays."""

import importlib
import inspect
import logging
import random
import re
import runpy
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import combinations_with_replacement, product
from os import PathLike, fspath
from pathlib import Path
from typing import Any

import numpy as np

from blackjack.cards import ACE, Card
from blackjack.deck import SEED_BYTES, Deck
from blackjack.errors import BlackjackError
from blackjack.hand import Hand
from blackjack.lab.charts import BUILT_IN, NAMED, Chart
from blackjack.lab.counting.index_plays import Indices, Step
from blackjack.lab.exact.basic import basic_chart
from blackjack.lab.exact.card_chances import card_chances
from blackjack.lab.exact.plan import MOVES, STAY, Plan, from_chart, in_every_spot
from blackjack.lab.exact.solver import solve
from blackjack.lab.files.chart_csv import MAX_CHART_BYTES, read_chart
from blackjack.lab.hands import BET, CARDS, Values, hand_of, numbering
from blackjack.round import INSURANCE_MOVES, Move, Round, moves_for
from blackjack.rules import Rules

Player = Callable[[Hand, Card, Sequence[Move]], Move]
GivenStrategy = str | PathLike[str] | Chart | Callable[..., object]
"""A built-in name, a chart's file, `module:function`, a chart or a function."""

_ROUNDS_TO_CHECK = 5_000
_HANDS_IN_A_RUN = 30
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Strategy:
    name: str
    player: Player
    chart: Chart | None = None
    is_function: bool = False
    indices: Indices = field(default_factory=Indices)

    @property
    def is_optimal(self) -> bool:
        return not (self.chart or self.is_function)

    def with_indices(self, indices: Indices) -> "Strategy":
        return replace(self, indices=indices)

    def move(self, rules: Rules, hand: Hand, up: Card, legal: Sequence[Move], count: int) -> Move:
        """Returns the move at this count."""
        if self.chart and self.indices.plays:
            return self.indices.move(self.chart, rules, hand, up.value, legal, count)
        return self.player(hand, up, legal)

    def steps(
        self, rules: Rules, hand: Hand, up: Card, legal: Sequence[Move]
    ) -> tuple[Move, list[Step]]:
        """Returns the move at the lowest counts, and each change of move as the count rises."""
        if self.chart and self.indices.plays:
            return self.indices.steps(self.chart, rules, hand, up.value, legal)
        return self.player(hand, up, legal), []

    @property
    def plan(self) -> Plan | None:
        """The table of moves, or None for a function that cannot be tabulated."""
        return self.player if isinstance(self.player, Plan) else None


def load(given: GivenStrategy, rules: Rules, seen: Values = ()) -> Strategy:
    if isinstance(given, Chart):
        return Strategy("chart", from_chart(given, rules), given)
    if callable(given):
        return _from_function(getattr(given, "__name__", "function"), lambda: given, rules)
    name = fspath(given) if isinstance(given, PathLike) else str(given)
    if name.lower() in BUILT_IN:
        return built_in(name.lower(), rules, seen)
    if Path(name).is_file():
        if name.endswith(".py"):
            raise BlackjackError(f"Name the function too, as in {name}:play.")
        with Path(name).open("rb") as file:
            chart = read_chart(file.read(MAX_CHART_BYTES + 1))
        return Strategy(name, from_chart(chart, rules), chart)
    if re.fullmatch(r"(?:[\w.]+|.+\.py):\w+", name):
        return _from_function(name, partial(_import_function, name), rules)
    raise BlackjackError(
        f"{name!r} is no strategy and no file. "
        f"Give one of {', '.join(BUILT_IN)}, a CSV chart, or module:function."
    )


def built_in(name: str, rules: Rules, seen: Values = ()) -> Strategy:
    if name == "optimal":
        return Strategy(name, solve(card_chances(rules, seen)).plan)
    chart = basic_chart(card_chances(rules, seen)) if name == "basic" else NAMED[name]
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


def _from_function(name: str, find: Callable[[], Any], rules: Rules) -> Strategy:
    try:
        function = find()
        third = list(inspect.signature(function).parameters.values())[2:3]
    except Exception as error:
        raise BlackjackError(f"Could not load {name}: {error!r}") from error
    sees_moves = any(arg.name == "moves" or arg.default is arg.empty for arg in third)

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

    if plan := _tabulate(player, rules):
        # Trials can find a function's memory, but cannot prove that it has none.
        log.warning(
            "%s was turned into a table of moves. Its figures hold only if it remembers nothing "
            "between decisions, such as a count.",
            name,
        )
    return Strategy(name, plan or player, is_function=True)


def _tabulate(player: Player, rules: Rules) -> Plan | None:
    """Returns the player's table of moves, or None if suits, order, chance or memory matter."""

    def chosen(hand: Hand, up: Card, legal: Sequence[Move]) -> int:
        return MOVES.index(player(hand, up, legal)) if len(legal) > 1 else STAY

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

    hands = list(map(hand_of, numbering()))
    plan = Plan(in_every_spot(rules, hands, chosen), np.array([insures(hand) for hand in hands]))
    agreed: set[bool] = set()
    decks = shuffled_decks(rules, "trial")
    for _ in range(_ROUNDS_TO_CHECK):
        play_round(checked, rules, next(decks))
    for hand, up, legal in _after_runs(player, rules):
        checked(hand, up, legal)
    return plan if all(agreed) else None


def _after_runs(player: Player, rules: Rules) -> Iterator[tuple[Hand, Card, Sequence[Move]]]:
    """Yields each first decision after a run of low, then high, cards, to expose any counting."""
    hands = [Hand(two, BET) for two in combinations_with_replacement(CARDS, 2)]
    for card in (Card("5"), Card("10")):
        run = Hand((card, card), BET)
        for hand, up in product([hand for hand in hands if not hand.is_finished], CARDS):
            for _ in range(_HANDS_IN_A_RUN):
                player(run, card, moves_for(rules, run))
            if rules.insurance and up.value == ACE:
                yield hand, up, INSURANCE_MOVES
            yield hand, up, moves_for(rules, hand, up=up)
