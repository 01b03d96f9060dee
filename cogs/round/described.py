"""One description of a round, which the text, the emojis and the picture all draw from."""

from typing import NamedTuple

from blackjack.cards import Card
from blackjack.hand import Hand, Outcome
from blackjack.round import Move
from blackjack.rules import Rules
from blackjack.view import HandView, SeatView
from casino.scenes import Game
from cogs.round.names import distinct
from cogs.shared.language import _
from cogs.shared.text import Money, total
from db.decisions import By


class HandShown(NamedTuple):
    hand: Hand
    total: str
    remark: str | None
    """It says that the hand was doubled or surrendered, or is a Charlie."""
    is_charlie: bool
    net: int | None
    """It is None until the result is known."""
    in_turn: bool


class Insurance(NamedTuple):
    stake: int
    net: int | None
    """It is None until the dealer's second card is known."""


class SeatShown(NamedTuple):
    name: str
    """No other seat has this name. It is a user's text, and is not escaped."""
    hands: tuple[HandShown, ...]
    insurance: Insurance | None
    net: int | None
    """It includes the insurance, and is None until the result is known."""
    remarks: tuple[str, ...]
    """They say what was decided for the player, and why."""

    @property
    def in_turn(self) -> bool:
        return any(held.in_turn for held in self.hands)

    @property
    def is_one_bet(self) -> bool:
        """Whether the seat's result is just that of its only hand."""
        return len(self.hands) == 1 and not self.insurance

    @property
    def bet(self) -> int:
        """What is staked on the hands, without the insurance."""
        return sum(held.hand.stake for held in self.hands)


class RoundShown(NamedTuple):
    dealer: Hand
    has_hidden_card: bool
    has_peeked: bool
    seats: tuple[SeatShown, ...]
    money: Money

    @property
    def dealer_cards(self) -> tuple[Card | None, ...]:
        """None stands for the card that is face down."""
        return (*self.dealer.cards, None) if self.has_hidden_card else self.dealer.cards


def describe(game: Game) -> RoundShown:
    seen, cards_up = game.seen, game.dealer_cards_up
    dealer = seen.dealer if cards_up is None else Hand(seen.dealer.cards[:cards_up])
    is_hidden = seen.has_hidden_card or (cards_up == 1 and seen.rules.hole_card)
    seats = tuple([_seat(game, place, name) for place, name in enumerate(seat_names(game))])
    return RoundShown(dealer, is_hidden, seen.has_peeked, seats, Money(game.settings.currency))


def seat_names(game: Game) -> list[str]:
    return distinct([player.name if player else _("A former player") for player in game.players])


def has_result(game: Game) -> bool:
    return game.seen.is_over and game.dealer_cards_up is None


def _seat(game: Game, place: int, name: str) -> SeatShown:
    seat, rules, is_known = game.seen.seats[place], game.seen.rules, has_result(game)
    hands = [
        HandShown(
            held.hand,
            total(held.hand),
            _remark(held, rules),
            rules.is_charlie(held.hand),
            held.net if is_known else None,
            game.seen.turn == (place, index),
        )
        for index, held in enumerate(seat.hands)
    ]
    net = seat.net if is_known else None
    return SeatShown(name, tuple(hands), _insurance(game, seat), net, _remarks(game, place))


def _remark(held: HandView, rules: Rules) -> str | None:
    if held.hand.surrendered or held.outcome is Outcome.SURRENDERED:
        return _("surrendered")
    if rules.is_charlie(held.hand):  # said at once, since it is why the turn moved on
        return _("Charlie")
    return _("doubled") if held.hand.doubled else None


def _insurance(game: Game, seat: SeatView) -> Insurance | None:
    if not seat.insurance:
        return None
    if has_result(game):
        return Insurance(seat.insurance, seat.insurance_net)
    seen = game.seen
    # A frame goes on showing what the peek told the players, and tells nothing new.
    is_lost = seen.has_peeked or (seen.is_over and seen.rules.peek and not seen.dealer.is_natural)
    return Insurance(seat.insurance, -seat.insurance if is_lost else None)


def _remarks(game: Game, place: int) -> tuple[str, ...]:
    if insurance_lapsed(game, place):
        return _("out of time"), _("insurance declined")
    if by := stayed_by(game, place):
        return (_("stayed by the house") if by is By.HOUSE else _("out of time"),)
    return ()


def insurance_lapsed(game: Game, place: int) -> bool:
    """Returns whether the seat's last decision was insurance that it let time out."""
    made = game.decisions[place]
    return bool(made) and made[-1].by is By.TIMEOUT and made[-1].move is Move.NO_INSURANCE


def stayed_by(game: Game, place: int) -> By | None:
    """Returns who ended the seat's turn, if its player did not."""
    for made in reversed(game.decisions[place]):
        if made.move is Move.STAY and made.by.is_automatic:
            return made.by
    return None
