"""Works out where a round stands from its seeds, bets and moves, which are all that is stored."""

from functools import lru_cache
from typing import NamedTuple

from blackjack import fairness
from blackjack.deck import Deck
from blackjack.lab.coach import Spot
from blackjack.round import Round
from blackjack.rules import Rules
from blackjack.view import RoundView, view
from db.decisions import Decision
from db.rounds import MadeMove, RoundRow


class Replay(NamedTuple):
    state: Round
    seen: RoundView
    decisions: tuple[tuple[Decision, ...], ...]
    """What each seat has decided so far."""


class _Deal(NamedTuple):
    rules: Rules
    seats: tuple[tuple[bytes, int], ...]
    """Each seat is its hand key and its bet."""
    chart_decks: int | None


def replay(row: RoundRow) -> Replay:
    seats = tuple([(seat.hand_key, seat.bet) for seat in row.seats])
    return _after(_Deal(row.rules, seats, row.chart_decks), row.made)


def deal(rules: Rules, hand_keys: tuple[bytes, ...], bets: tuple[int, ...]) -> Round:
    return Round.deal(rules, Deck.shuffled(rules.decks, fairness.round_seed(hand_keys)), bets)


def spot(seen: RoundView, chart_decks: int | None, *, is_short: bool) -> Spot:
    """Leaves out the moves that a player cannot pay for, since not making them is no mistake."""
    moves = tuple(move for move, cost in seen.offers if not (cost and is_short))
    return Spot(seen.hand_in_play, seen.dealer.cards[0], moves, chart_decks)


def decisions(row: RoundRow) -> tuple[tuple[Decision, ...], ...]:
    """Returns each seat's decisions. Once they are graded, no later engine can change them."""
    if not any(seat.decisions or seat.is_graded for seat in row.seats):
        return replay(row).decisions
    if all(seat.is_graded for seat in row.seats):
        return tuple(seat.decisions for seat in row.seats)
    # Database 6 saved each decision as it was made, so a seat may have its first ones already.
    return tuple(
        seat.decisions + replayed[len(seat.decisions) :]
        for seat, replayed in zip(row.seats, replay(row).decisions, strict=True)
    )


@lru_cache(maxsize=1024)
def _after(dealt: _Deal, moves: tuple[MadeMove, ...]) -> Replay:
    """Builds on the replay of one move fewer, so that a click only plays its own move."""
    if not moves:
        state = deal(dealt.rules, *zip(*dealt.seats, strict=True))
        return Replay(state, view(state), ((),) * len(dealt.seats))
    before, last = _after(dealt, moves[:-1]), moves[-1]
    state, made = before.state.play(last.move), list(before.decisions)
    assert before.seen.turn
    faced = spot(before.seen, dealt.chart_decks, is_short=last.was_short)
    made[before.seen.turn.seat] += (Decision(faced, last.move, last.by),)
    return Replay(state, view(state), tuple(made))
