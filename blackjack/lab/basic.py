"""Basic strategy: one move per total, for the hands that make up that total in real play."""

from array import array

import numpy as np

from blackjack.lab.charts import HARD_ROWS, LETTERS, PAIR_ROWS, SOFT_ROWS, UPS, Chart, total_row
from blackjack.lab.coach import Odds
from blackjack.lab.game import game, play_out
from blackjack.lab.grid import Floats, grid
from blackjack.lab.plan import HIT, MOVES, SPLIT, STAY, Situation, choices
from blackjack.lab.solver import evaluate, opening, solve
from blackjack.round import MAX_SEATS, Move
from blackjack.rules import Rules, for_seats

_BARELY = 1e-12


def odds(rules: Rules) -> Odds:
    """The solution as plain arrays, for a process that never loads NumPy."""
    solution = solve(rules)
    perfect = evaluate(rules, solution.plan)
    values = tuple(array("d", table.tobytes()) for table in solution.values)
    chart, most = basic_chart(rules), for_seats(rules.change(decks=1), MAX_SEATS).decks
    smaller: dict[int | None, Chart] = {
        decks: basic_chart(rules.change(decks=decks))
        for decks in range(1, rules.decks if rules.decks <= most else 0)
    }
    return Odds(rules, perfect.ev, perfect.variance, chart, values, smaller)


def basic_chart(rules: Rules) -> Chart:
    solution, table, hands = solve(rules), game(rules), grid()
    moves, start = solution.plan.moves[Situation.UNSPLIT], opening(table)
    reach, _, _ = play_out(start, moves, table.draw)
    # A hand that is always split has a say only where no other hand has its total.
    weight = (np.where(moves == SPLIT, 0, reach) + _BARELY * start) * table.clear
    worth = solution.values * weight
    options = choices(rules, Situation.UNSPLIT)
    row_of = np.array([total_row(hand) for hand in hands.hands])
    rows = {}
    for name in HARD_ROWS + SOFT_ROWS:
        two_cards = (row_of == name) & (hands.size == 2)
        legal = set(options[int(two_cards.argmax())][1]) - {Move.SPLIT}
        rows[name] = _row(
            worth[:, two_cards].sum(axis=1), worth[:, row_of == name].sum(axis=1), legal
        )
    if rules.max_hands > 1:
        for name, value in zip(PAIR_ROWS, UPS, strict=True):
            pair = int(hands.pairs[value - 1])
            values = solution.values[:, pair]
            rows[name] = _row(values, values, set(options[pair][1]))
    return Chart(rows)


def _row(two_cards: Floats, any_cards: Floats, legal: set[Move]) -> dict[int, str]:
    return {up: _cell(two_cards[:, up - 1], any_cards[:, up - 1], legal) for up in UPS}


def _cell(two_cards: Floats, any_cards: Floats, legal: set[Move]) -> str:
    best, second, *_ = sorted(legal, key=lambda move: -two_cards[MOVES.index(move)])
    plain = "H" if any_cards[HIT] > any_cards[STAY] else "S"
    if best in (Move.HIT, Move.STAY):
        return plain
    if best is Move.SPLIT:
        return "P"
    return LETTERS[best] + (
        "p" if (best, second) == (Move.SURRENDER, Move.SPLIT) else plain.lower()
    )
