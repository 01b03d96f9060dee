"""A round as its players may see it: no hidden card, no deck, and no result before the end."""

from dataclasses import dataclass
from typing import Any, assert_never

from blackjack.cards import ACE, TEN, parse_cards
from blackjack.hand import Hand, Outcome
from blackjack.round import Move, Round, Turn
from blackjack.rules import Rules


@dataclass(frozen=True, slots=True)
class HandView:
    hand: Hand
    outcome: Outcome | None = None
    payout: int = 0

    @property
    def net(self) -> int:
        return self.payout - self.hand.stake


@dataclass(frozen=True, slots=True)
class SeatView:
    bet: int
    hands: tuple[HandView, ...]
    insurance: int = 0
    payout: int = 0

    @property
    def stake(self) -> int:
        return sum(held.hand.stake for held in self.hands) + self.insurance

    @property
    def net(self) -> int:
        return self.payout - self.stake

    @property
    def insurance_net(self) -> int:
        return self.net - sum(held.net for held in self.hands)


@dataclass(frozen=True, slots=True)
class RoundView:
    rules: Rules
    dealer: Hand
    seats: tuple[SeatView, ...]
    turn: Turn | None = None
    offers: tuple[tuple[Move, int], ...] = ()
    """This pairs each legal move with what it costs."""

    @property
    def is_over(self) -> bool:
        return self.turn is None

    @property
    def has_hidden_card(self) -> bool:
        return not self.is_over and self.rules.hole_card

    @property
    def has_peeked(self) -> bool:
        """Says whether play goes on because the dealer has looked, and has no natural."""
        playing = not self.is_over and Move.NO_INSURANCE not in self.moves
        return playing and bool(self.rules.peek) and self.dealer.cards[0].value in (ACE, TEN)

    @property
    def hand_in_play(self) -> Hand:
        assert self.turn
        return self.seats[self.turn.seat].hands[self.turn.hand].hand

    @property
    def moves(self) -> tuple[Move, ...]:
        return tuple(move for move, _ in self.offers)


def view(state: Round) -> RoundView:
    if state.is_over:
        results = tuple(_result(state, place) for place in range(len(state.seats)))
        return RoundView(state.rules, state.dealer, results)
    seats = tuple(
        SeatView(seat.bet, tuple(map(HandView, seat.hands)), seat.insurance or 0)
        for seat in state.seats
    )
    offers = tuple((move, state.cost(move)) for move in state.legal_moves)
    return RoundView(state.rules, Hand((state.up_card,)), seats, state.turn, offers)


def _result(state: Round, place: int) -> SeatView:
    seat = state.seats[place]
    hands = tuple(
        HandView(hand, outcome, state.rules.payout(hand, state.dealer))
        for hand, outcome in zip(seat.hands, state.outcomes(place), strict=True)
    )
    return SeatView(seat.bet, hands, seat.insurance or 0, state.payout(place))


def dump_result(seen: RoundView) -> dict[str, Any]:
    """Returns a finished round's cards and results, as databases and receipts hold them."""
    return {"dealer": str(seen.dealer), "seats": [_dump_seat(seat) for seat in seen.seats]}


def _dump_seat(seat: SeatView) -> dict[str, Any]:
    hands = [
        {
            "cards": str(held.hand),
            "stake": held.hand.stake,
            "outcome": str(held.outcome),
            "payout": held.payout,
        }
        for held in seat.hands
    ]
    return {"bet": seat.bet, "insurance": seat.insurance, "hands": hands, "payout": seat.payout}


def load_result(rules: Rules, result: dict[str, Any]) -> RoundView:
    return RoundView(rules, Hand.parse(result["dealer"]), tuple(map(_load_seat, result["seats"])))


def _load_seat(seat: dict[str, Any]) -> SeatView:
    hands = tuple(
        HandView(
            Hand(
                parse_cards(held["cards"]),
                held["stake"],
                from_split=len(seat["hands"]) > 1,
                doubled=held["stake"] > seat["bet"],
            ),
            Outcome(held["outcome"]),
            held["payout"],
        )
        for held in seat["hands"]
    )
    return SeatView(seat["bet"], hands, seat["insurance"], seat["payout"])


def total_in_words(hand: Hand) -> str:
    if hand.is_natural:
        return "natural 21"
    if hand.is_bust:
        return f"{hand.total}, bust"
    soft = hand.is_soft and len(hand.cards) > 1
    return f"soft {hand.total}" if soft else str(hand.total)


def reason(held: HandView, dealer: Hand) -> str:
    """Says why a finished hand won, tied or lost."""
    assert held.outcome
    mine, theirs = held.hand.total, dealer.total
    match held.outcome:
        case Outcome.NATURAL:
            return "Blackjack! A natural 21."
        case Outcome.CHARLIE:
            return f"Charlie! {len(held.hand.cards)} cards without a bust."
        case Outcome.DEALER_BUST:
            return f"The dealer busts with {theirs}."
        case Outcome.HIGHER:
            return f"Your {mine} beats the dealer's {theirs}."
        case Outcome.TIE if dealer.is_natural and not held.hand.is_natural:
            return "With no peek, the dealer's natural counts as a plain 21, and ties yours."
        case Outcome.TIE:
            return f"You and the dealer both have {'a natural' if held.hand.is_natural else mine}."
        case Outcome.LOWER:
            return f"The dealer's {theirs} beats your {mine}."
        case Outcome.BUST:
            return f"You bust with {mine}."
        case Outcome.DEALER_NATURAL:
            return "The dealer has a natural."
        case Outcome.SURRENDERED:
            return "You surrendered, and half the bet comes back."
        case _:
            assert_never(held.outcome)
