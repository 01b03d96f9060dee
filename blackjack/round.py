"""One round: the deal, the moves and the payouts."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple

from blackjack.cards import ACE, TEN, Card
from blackjack.deck import Deck
from blackjack.errors import BlackjackError, IllegalMoveError
from blackjack.hand import TWENTY_ONE, Hand, Outcome
from blackjack.rules import Rules, outcome_of

MAX_SEATS = 7


class Move(StrEnum):
    HIT = "hit"
    STAY = "stay"
    DOUBLE = "double"
    SPLIT = "split"
    SURRENDER = "surrender"
    INSURE = "insure"
    NO_INSURANCE = "no-insurance"

    @classmethod
    def _missing_(cls, value: object) -> "Move | None":
        word = str(value).strip().lower().replace("stand", "stay").replace(" ", "-")
        return next((move for move in cls if move.value == word), None)

    @property
    def label(self) -> str:
        return self.value.replace("-", " ").capitalize()


INSURANCE_MOVES = (Move.INSURE, Move.NO_INSURANCE)


@dataclass(frozen=True, slots=True)
class Seat:
    bet: int
    hands: tuple[Hand, ...]
    insurance: int | None = 0
    """This is the cents paid for insurance, or None while the offer is open."""

    @property
    def stake(self) -> int:
        return sum(hand.stake for hand in self.hands) + (self.insurance or 0)


class Turn(NamedTuple):
    seat: int
    hand: int


def moves_for(rules: Rules, hand: Hand, hands: int = 1, up: Card | None = None) -> tuple[Move, ...]:
    """Returns a hand's moves, which are only Stay if it has no choice.

    `hands` is how many hands its seat holds, and `up` is the dealer's up card.
    """
    draws = rules.hit_split_aces or not hand.is_split_ace
    if hand.total >= TWENTY_ONE or hand.stayed or (hand.is_finished and not hand.is_split_ace):
        return (Move.STAY,)
    if rules.charlie and rules.is_charlie(hand):
        return (Move.STAY,)
    moves = [Move.HIT, Move.STAY] if draws else [Move.STAY]
    if len(hand.cards) == 2:
        if draws and rules.may_double(hand):
            moves.append(Move.DOUBLE)
        if (
            hand.is_pair
            and hands < rules.max_hands
            and (rules.resplit_aces or not hand.is_split_ace)
        ):
            moves.append(Move.SPLIT)
        too_early = not rules.hole_card and up is not None and up.value == ACE
        if rules.surrender and not hand.from_split and not too_early:
            moves.append(Move.SURRENDER)
    return tuple(moves)


@dataclass(frozen=True, slots=True)
class Round:
    """Start one with `Round.deal`. Each `play` gives the next state; none ever changes."""

    rules: Rules
    deck: Deck
    dealer: Hand = field(repr=False)  # it holds the hidden card
    seats: tuple[Seat, ...]
    moves: tuple[Move, ...] = ()
    turn: Turn | None = None
    """This is the seat and hand that must decide, or None once the round is over."""

    @classmethod
    def deal(cls, rules: Rules, deck: Deck, bets: int | Iterable[int]) -> "Round":
        """Deals one seat for each bet. Bets are in cents."""
        bets = tuple(bets) if isinstance(bets, Iterable) else (bets,)
        if not 1 <= len(bets) <= MAX_SEATS:
            raise BlackjackError(f"A round has 1 to {MAX_SEATS} seats, not {len(bets)}.")
        if any(type(bet) is not int or bet <= 0 for bet in bets):
            raise BlackjackError("A bet is a whole number of cents above zero.")
        cards = []
        for _ in range(2 * len(bets) + 1 + rules.hole_card):
            card, deck = deck.draw()
            cards.append(card)
        dealer = (cards[0], *cards[len(bets) + 1 : -len(bets)])
        pairs = zip(cards[1 : len(bets) + 1], cards[-len(bets) :], strict=True)
        insurance = None if rules.insurance and dealer[0].value == ACE else 0
        seats = (
            Seat(bet, (Hand(pair, bet),), insurance) for bet, pair in zip(bets, pairs, strict=True)
        )
        return _advance(rules, deck, Hand(dealer), tuple(seats), ())

    @property
    def is_over(self) -> bool:
        return self.turn is None

    @property
    def up_card(self) -> Card:
        return self.dealer.cards[0]

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        if self.turn is None:
            return ()
        seat = self.seats[self.turn.seat]
        if seat.insurance is None:
            return INSURANCE_MOVES
        return moves_for(self.rules, seat.hands[self.turn.hand], len(seat.hands), self.up_card)

    def cost(self, move: Move) -> int:
        """Returns the cents that this move would add to the stake of the seat in play."""
        bet = self.seats[self.turn.seat].bet if self.turn else 0
        return {Move.DOUBLE: bet, Move.SPLIT: bet, Move.INSURE: bet // 2}.get(move, 0)

    def play(self, *moves: Move | str) -> "Round":
        state = self
        for move in moves:
            state = state._play(move)
        return state

    @property
    def idle_move(self) -> Move:
        """Returns the move that is played for someone who does not answer."""
        return Move.STAY if Move.STAY in self.legal_moves else Move.NO_INSURANCE

    def outcomes(self, seat: int = 0) -> tuple[Outcome, ...]:
        self._require_over()
        return tuple(outcome_of(self.rules, hand, self.dealer) for hand in self.seats[seat].hands)

    def payout(self, seat: int = 0) -> int:
        """Returns the cents that go back to the seat's player, stakes included."""
        self._require_over()
        played = self.seats[seat]
        insured = 3 * (played.insurance or 0) if self.dealer.is_natural else 0
        return insured + sum(self.rules.payout(hand, self.dealer) for hand in played.hands)

    def _require_over(self) -> None:
        if not self.is_over:
            raise BlackjackError("The round has no result until it is over.")

    def _play(self, wanted: Move | str) -> "Round":
        if self.turn is None:
            raise IllegalMoveError("The round is over.")
        try:
            move = Move(wanted)
        except ValueError:
            raise IllegalMoveError(f"{wanted!r} is not a move.") from None
        if move not in self.legal_moves:
            legal = ", ".join(legal.label for legal in self.legal_moves)
            raise IllegalMoveError(f"{move.label} is not allowed now. Choose from: {legal}.")
        seat, deck = self.seats[self.turn.seat], self.deck
        if move in INSURANCE_MOVES:
            seat = replace(seat, insurance=self.cost(move))
        else:
            hands, deck = _apply(move, seat.hands[self.turn.hand], deck)
            seat = _with_hands(seat, self.turn.hand, hands)
        seats = (*self.seats[: self.turn.seat], seat, *self.seats[self.turn.seat + 1 :])
        return _advance(self.rules, deck, self.dealer, seats, (*self.moves, move))


def _with_hands(seat: Seat, index: int, hands: tuple[Hand, ...]) -> Seat:
    return Seat(seat.bet, seat.hands[:index] + hands + seat.hands[index + 1 :], seat.insurance)


def _apply(move: Move, hand: Hand, deck: Deck) -> tuple[tuple[Hand, ...], Deck]:
    match move:
        case Move.STAY:
            return (replace(hand, stayed=True),), deck
        case Move.SURRENDER:
            return (replace(hand, surrendered=True),), deck
        case Move.SPLIT:
            return tuple(Hand((card,), hand.stake, from_split=True) for card in hand.cards), deck
        case Move.DOUBLE:
            hand = replace(hand, stake=2 * hand.stake, doubled=True)
    card, deck = deck.draw()
    return (hand.take(card),), deck


def _advance(
    rules: Rules, deck: Deck, dealer: Hand, seats: tuple[Seat, ...], moves: tuple[Move, ...]
) -> Round:
    """Plays on until a player has to decide, or the round is over."""
    for place, seat in enumerate(seats):
        if seat.insurance is None:
            return Round(rules, deck, dealer, seats, moves, Turn(place, 0))
    if rules.peek and dealer.is_natural:
        return Round(rules, deck, dealer, seats, moves)
    for place, seat in enumerate(seats):
        for index, hand in enumerate(seat.hands):
            if len(hand.cards) == 1:  # a split hand gets its second card when its turn comes
                card, deck = deck.draw()
                seat = _with_hands(seat, index, (hand.take(card),))
                seats = (*seats[:place], seat, *seats[place + 1 :])
            if moves_for(rules, seat.hands[index], len(seat.hands)) != (Move.STAY,):
                return Round(rules, deck, dealer, seats, moves, Turn(place, index))
    if any(rules.needs_dealer(hand) for seat in seats for hand in seat.hands):
        while rules.dealer_hits(dealer):
            card, deck = deck.draw()
            dealer = dealer.take(card)
    elif not rules.hole_card and _needs_second_card(rules, dealer.cards[0], seats):
        card, deck = deck.draw()
        dealer = dealer.take(card)
    return Round(rules, deck, dealer, seats, moves)


def _needs_second_card(rules: Rules, up: Card, seats: tuple[Seat, ...]) -> bool:
    """Says whether insurance, a natural or a Charlie depends on the dealer having a natural."""
    return up.value in (ACE, TEN) and any(
        seat.insurance or any(map(rules.needs_second_card, seat.hands)) for seat in seats
    )
