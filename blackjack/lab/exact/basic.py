"""Basic strategy: one move per total, for the hands that make up that total in real play."""

from array import array
from collections.abc import Iterator
from itertools import product

import numpy as np

from blackjack.hand import TWENTY_ONE
from blackjack.lab.charts import HARD_ROWS, LETTERS, PAIR_ROWS, SOFT_ROWS, UPS, Chart, total_row
from blackjack.lab.coach import SolvedOdds
from blackjack.lab.exact.card_chances import CardChances, card_chances, opening, play_out
from blackjack.lab.exact.grid import Bools, Floats, grid
from blackjack.lab.exact.plan import HIT, MOVES, SPLIT, STAY, Situation, legal_moves
from blackjack.lab.exact.solver import evaluate, solve
from blackjack.round import MAX_SEATS, Move
from blackjack.rules import Rules, for_seats

_TIE_BREAK = 1e-12


def solved_odds(rules: Rules) -> SolvedOdds:
    """Returns the solution as plain arrays, for a process that never loads NumPy."""
    game = card_chances(rules)
    solution, chart = solve(game), basic_chart(game)
    perfect = evaluate(game, solution.plan)
    values = tuple(array("d", move.tobytes()) for move in solution.values)
    most = for_seats(rules.change(decks=1), MAX_SEATS).decks
    smaller: dict[int | None, Chart] = {
        decks: basic_chart(card_chances(rules.change(decks=decks)))
        for decks in range(1, rules.decks if rules.decks <= most else 0)
    }
    return SolvedOdds(rules, perfect.ev, perfect.variance, chart, values, smaller)


def basic_chart(game: CardChances) -> Chart:
    """Returns basic strategy. A hand that this shoe cannot deal keeps the full shoe's move."""
    cells = _cells(game)
    if not all(cells.values()):
        full = _cells(card_chances(game.rules))
        cells = {place: cell or full[place] for place, cell in cells.items()}
    names = dict.fromkeys(name for name, _ in cells)
    rows = {name: {up: cells[name, up] for up in UPS} for name in names}
    return Chart(rows | dict(_long_rows(game, rows)) if game.rules.charlie else rows)


def _near_a_charlie(rules: Rules) -> range:
    """Returns the numbers of cards at which a total is often played differently."""
    return range(rules.charlie - 2, rules.charlie) if rules.charlie else range(0)


def _long_rows(
    game: CardChances, by_total: dict[str, dict[int, str]]
) -> Iterator[tuple[str, dict[int, str]]]:
    """Yields the rows for hands near a Charlie, where they differ from their totals' rows."""
    solution, hands, start = solve(game), grid(), opening(game)
    moves = solution.plan.moves[Situation.UNSPLIT]
    well_played, any_way = (play_out(start, by, game.draw)[0] for by in (moves, 0 * moves + HIT))
    weight = (well_played + _TIE_BREAK * any_way) * game.clear
    lead = (solution.values[HIT] - solution.values[STAY]) * weight
    row_of = np.array([total_row(hand) for hand in hands.kinds])[hands.kind]
    for cards, total in product(_near_a_charlie(game.rules), HARD_ROWS + SOFT_ROWS):
        leads = lead[(row_of == total) & (hands.size == cards)].sum(axis=0)
        usual = {up: cell[-1].upper() for up, cell in by_total[total].items()}
        row = {up: "SH"[int(leads[up - 1] > 0)] if leads[up - 1] else usual[up] for up in UPS}
        if row != usual:
            yield f"{cards}-card {total}", row


def _cells(game: CardChances) -> dict[tuple[str, int], str]:
    solution, hands = solve(game), grid()
    moves, start = solution.plan.moves[Situation.UNSPLIT], opening(game)
    reach, _, _ = play_out(start, moves, game.draw)
    # A hand that is always split has a say only where no other hand has its total.
    weight = (np.where(moves == SPLIT, 0, reach) + _TIE_BREAK * start) * game.clear
    worth, legal = solution.values * weight, legal_moves(game.rules)[Situation.UNSPLIT]
    row_of = np.array([total_row(hand) for hand in hands.kinds])[hands.kind]
    too_long = min(_near_a_charlie(game.rules), default=TWENTY_ONE)
    by_total = (hands.size > 1) & (hands.size < too_long)
    rows = {name: (row_of == name) & by_total for name in HARD_ROWS + SOFT_ROWS}
    if game.rules.max_hands > 1:
        for name, value in zip(PAIR_ROWS, UPS, strict=True):
            rows[name] = np.arange(len(row_of)) == hands.pairs[value - 1]
        pair_worth = solution.values * (start * game.clear > 0)
    cells = {}
    for name, row in rows.items():
        two, is_pair = row & (hands.size == 2), name in PAIR_ROWS
        values = pair_worth if is_pair else worth
        two_cards, any_cards = values[:, two].sum(axis=1), values[:, row].sum(axis=1)
        allowed = legal[two.argmax()] & (is_pair | (np.arange(len(values)) != SPLIT))
        for up in UPS:
            cells[name, up] = _cell(two_cards[:, up - 1], any_cards[:, up - 1], allowed[up - 1])
    return cells


def _cell(two_cards: Floats, any_cards: Floats, legal: Bools) -> str:
    if not any_cards.any():
        return ""
    ranked = np.argsort(np.where(legal, -two_cards, np.inf), kind="stable")
    best, second = MOVES[ranked[0]], MOVES[ranked[1]]
    plain = "H" if any_cards[HIT] > any_cards[STAY] else "S"
    if best in (Move.HIT, Move.STAY):
        return plain
    if best is Move.SPLIT:
        return "P"
    return LETTERS[best] + (
        "p" if (best, second) == (Move.SURRENDER, Move.SPLIT) else plain.lower()
    )
