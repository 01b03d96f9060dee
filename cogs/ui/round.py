"""The parts of a round that solo games, tables and the history all show."""

from collections.abc import Callable

from discord import ButtonStyle, Embed

from blackjack.hand import Hand, Outcome
from blackjack.round import Move
from blackjack.view import HandView, SeatView
from casino.scenes import Game
from cogs.dispatch import actions
from cogs.ui.cards import Faces
from cogs.ui.language import N_, _
from cogs.ui.screen import LOSS, TIE, WIN, Button, Felt, Row, embed
from cogs.ui.text import IN_PLAY, Money, dotted, labelled, move_name, spaced
from db.decisions import By

_STYLES = {Move.HIT: ButtonStyle.success, Move.STAY: ButtonStyle.primary}
_REASONS = {
    Outcome.NATURAL: N_("Blackjack! A natural 21."),
    Outcome.DEALER_BUST: N_("The dealer busts with {dealer}."),
    Outcome.HIGHER: N_("Your {total} beats the dealer's {dealer}."),
    Outcome.TIE: N_("You and the dealer both have {total}."),
    Outcome.LOWER: N_("The dealer's {dealer} beats your {total}."),
    Outcome.BUST: N_("You bust with {total}."),
    Outcome.DEALER_NATURAL: N_("The dealer has a natural."),
    Outcome.SURRENDERED: N_("You surrendered, and half the bet comes back."),
}


def felt_for(game: Game | None, caption: Callable[[], Embed]) -> Felt | None:
    return Felt(game, caption()) if game and game.settings.cards == "picture" else None


def dealer_line(game: Game, faces: Faces) -> str:
    hand = faces.hand(game.seen.dealer, hidden=game.seen.has_hidden_card)
    return labelled(
        _("Dealer"), dotted(hand, _("peeked: no natural") if game.seen.has_peeked else None)
    )


def hand_lines(game: Game, place: int, faces: Faces) -> list[str]:
    """The dealer's, then the player's own."""
    hands, money = game.seen.seats[place].hands, Money(game.settings.currency)
    lines = [dealer_line(game, faces)]
    if len(hands) == 1:
        return [*lines, labelled(_("Your hand"), dotted(faces.hand(hands[0].hand), fate(hands[0])))]
    for index, held in enumerate(hands):
        amount = money.signed(held.net) if held.outcome else money(held.hand.stake)
        line = labelled(
            _("Hand {number}", number=index + 1), dotted(faces.hand(held.hand), fate(held), amount)
        )
        lines.append(spaced(IN_PLAY if game.seen.turn == (place, index) else None, line))
    return lines


def fate(held: HandView) -> str | None:
    if held.hand.surrendered or held.outcome is Outcome.SURRENDERED:
        return _("surrendered")
    return _("doubled") if held.hand.doubled else None


def insurance(game: Game, seat: SeatView) -> str | None:
    if not seat.insurance:
        return None
    money, seen = Money(game.settings.currency), game.seen
    if seen.is_over and seat.insurance_net > 0:
        return _("insurance won {amount}", amount=money(seat.insurance_net))
    if seen.is_over or seen.has_peeked:
        return _("{amount} insurance lost", amount=money(seat.insurance))
    return _("{amount} insurance", amount=money(seat.insurance))


def insurance_offer(game: Game) -> str | None:
    cost = dict(game.seen.offers).get(Move.INSURE)
    if cost is None:
        return None
    amount = Money(game.settings.currency)(cost)
    return _("Insurance costs {amount} and pays 2:1 if the dealer has a natural.", amount=amount)


def priced(
    label: str, action: actions.Action, cost: int, balance: int, money: Money
) -> Button | None:
    """The button as it is shown where it cannot be paid for."""
    if cost <= balance:
        return None
    return Button(dotted(label, _("needs {amount}", amount=money(cost))), action, disabled=True)


def move_rows(game: Game) -> tuple[Row, ...]:
    assert game.seen.turn
    player, money = game.players[game.seen.turn.seat], Money(game.settings.currency)
    buttons: Row = ()
    for move, cost in game.seen.offers:
        label, play = move_name(move), actions.Play(game.id, game.step, move)
        too_dear = priced(label, play, cost, player.balance if player else 0, money)
        buttons += (too_dear or Button(label, play, _STYLES.get(move, ButtonStyle.secondary)),)
    if game.settings.hints:
        buttons += (Button(_("Hint"), actions.Hint(game.id, game.step)),)
    return (buttons,) if len(buttons) <= 4 else (buttons[:3], buttons[3:])  # to fit a phone


def verdict(game: Game, place: int) -> Embed:
    """Who won, why and how much."""
    seat, dealer, money = game.seen.seats[place], game.seen.dealer, Money(game.settings.currency)
    if seat.net > 0:
        title, colour = _("You win {amount}", amount=money(seat.net)), WIN
    elif seat.net < 0:
        title, colour = _("You lose {amount}", amount=money(-seat.net)), LOSS
    else:
        tied = len(seat.hands) == 1 and not seat.insurance
        title, colour = _("It's a tie") if tied else _("You break even"), TIE
    why = _reason(seat.hands[0], dealer) if len(seat.hands) == 1 else dealers_end(dealer)
    stayed = {
        By.HOUSE: _("The house settled this hand as a Stay."),
        By.TIMEOUT: _("Time ran out, so this hand was played as Stay."),
        None: None,
    }
    return embed(title, spaced(stayed[stayed_by(game, place)], why), colour)


def dealers_end(dealer: Hand) -> str:
    if dealer.is_natural:
        return _("The dealer has a natural.")
    if len(dealer.cards) == 1:  # without a hole card, and with no hand left to beat
        return ""
    text = _("The dealer busts with {dealer}.") if dealer.is_bust else _("The dealer has {dealer}.")
    return text.format(dealer=dealer.total)


def _reason(held: HandView, dealer: Hand) -> str:
    assert held.outcome
    if held.outcome is Outcome.TIE and dealer.is_natural:
        if held.hand.is_natural:
            return _("You and the dealer both have a natural.")
        return _("With no peek, the dealer's natural counts as a plain 21, and ties yours.")
    return _(_REASONS[held.outcome], total=held.hand.total, dealer=dealer.total)


def stayed_by(game: Game, place: int) -> By | None:
    """Who ended the seat's turn, if its player did not."""
    stays = {made.by for made in game.decisions[place] if made.move is Move.STAY}
    return next((by for by in (By.HOUSE, By.TIMEOUT) if by in stays), None)


def insurance_lapsed(game: Game, place: int) -> bool:
    last = game.decisions[place][-1:]
    return [(made.move, made.by) for made in last] == [(Move.NO_INSURANCE, By.TIMEOUT)]
