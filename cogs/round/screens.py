"""The parts of a round that solo games, tables and the history all show."""

from collections.abc import Callable
from dataclasses import replace
from typing import assert_never

from discord import Embed

from blackjack.hand import Hand, Outcome
from blackjack.round import Move
from blackjack.view import HandView
from casino.scenes import Game
from cogs.round.described import (
    HandShown,
    Insurance,
    RoundShown,
    describe,
    insurance_lapsed,
    stayed_by,
)
from cogs.shared.cards import Faces
from cogs.shared.language import _
from cogs.shared.screen import LOSS, TIE, WIN, Attachment, Felt, embed
from cogs.shared.text import IN_PLAY, Money, bold, dotted, labelled, lines, spaced
from db.decisions import By


def felt_for(game: Game | None, caption: Callable[[], Embed]) -> Felt | None:
    return Felt(game, caption(), _picture) if game and game.settings.cards == "picture" else None


def _picture(game: Game) -> Attachment:
    from cogs.round import picture  # Pillow loads only once a picture is wanted

    return picture.draw(game)


def frames_of(game: Game) -> list[Game]:
    """Returns the round as it stood before each of the dealer's cards after the first."""
    # A round that ended at the deal has its frame even if the dealer took no second card.
    counts = range(1, max(2, len(game.seen.dealer.cards))) if game.has_suspense else ()
    return [replace(game, dealer_cards_up=count, has_suspense=False) for count in counts]


def dealer_lines(shown: RoundShown, faces: Faces) -> list[str]:
    cards = labelled(_("Dealer"), faces.hand(shown.dealer, hidden=shown.has_hidden_card))
    return [cards, *peek_lines(shown)]


def peek_lines(shown: RoundShown) -> list[str]:
    return [_("The dealer peeked: no natural.")] if shown.has_peeked else []


def hand_lines(game: Game, place: int, faces: Faces) -> list[str]:
    return own_lines(describe(game), place, faces)


def own_lines(shown: RoundShown, place: int, faces: Faces) -> list[str]:
    """Returns the dealer's cards, and then the player's own."""
    hands, drawn = shown.seats[place].hands, dealer_lines(shown, faces)
    if len(hands) == 1:
        # A Charlie's cards fill a phone's line, and the verdict names it.
        remark = None if hands[0].is_charlie else hands[0].remark
        return [*drawn, labelled(_("Your hand"), dotted(cards_line(hands[0], faces), remark))]
    for number, held in enumerate(hands, 1):
        line = labelled(_("Hand {number}", number=number), cards_line(held, faces))
        drawn += [spaced(IN_PLAY if held.in_turn else None, line), _stake_line(held, shown.money)]
    return drawn


def cards_line(held: HandShown, faces: Faces) -> str:
    return dotted(faces.cards(held.hand), bold(held.total))


def _stake_line(held: HandShown, money: Money) -> str:
    """Returns a hand's own stake and result, for the line under its cards."""
    bet = _("Bet {amount}", amount=money(held.hand.stake))
    return "└ " + dotted(bet, held.remark, outcome(held.net, money))


def insurance_amounts(insurance: Insurance, money: Money) -> str:
    return dotted(money(insurance.stake), outcome(insurance.net, money))


def outcome(net: int | None, money: Money) -> str | None:
    if net is None:
        return None
    if net > 0:
        return _("won {amount}", amount=money(net))
    return _("lost {amount}", amount=money(-net)) if net else _("tied")


def insurance_offer(game: Game) -> str | None:
    cost = dict(game.seen.offers).get(Move.INSURE)
    if cost is None:
        return None
    amount = Money(game.settings.currency)(cost)
    return lines(
        _("Insurance costs {amount}.", amount=amount), _("It pays 2:1 if the dealer has a natural.")
    )


def verdict(game: Game, place: int) -> Embed:
    """Returns an embed that says who won, why and how much."""
    seat, dealer, money = game.seen.seats[place], game.seen.dealer, Money(game.settings.currency)
    money = money.for_titles
    if seat.net > 0:
        title, colour = _("You win {amount}", amount=money(seat.net)), WIN
    elif seat.net < 0:
        title, colour = _("You lose {amount}", amount=money(-seat.net)), LOSS
    else:
        tied = len(seat.hands) == 1 and not seat.insurance
        title, colour = _("It's a tie") if tied else _("You break even"), TIE
    why = _reason(seat.hands[0], dealer) if len(seat.hands) == 1 else dealers_end(dealer)
    return embed(title, lines(played_for_them(game, place), why), colour)


def played_for_them(game: Game, place: int) -> str | None:
    """Says which last move was made for the player, if they did not make it."""
    if insurance_lapsed(game, place):
        return _("Time ran out, so insurance was declined.")
    if (by := stayed_by(game, place)) is By.HOUSE:
        return _("The house settled this hand as a Stay.")
    return _("Time ran out, so this hand was played as Stay.") if by else None


def dealers_end(dealer: Hand) -> str | None:
    if dealer.is_natural:
        return _("The dealer has a natural.")
    if len(dealer.cards) == 1:  # without a hole card, and with no hand left to beat
        return None
    text = _("The dealer busts with {dealer}.") if dealer.is_bust else _("The dealer has {dealer}.")
    return text.format(dealer=dealer.total)


def _reason(held: HandView, dealer: Hand) -> str:
    assert held.outcome
    totals = {"total": held.hand.total, "dealer": dealer.total}
    match held.outcome:
        case Outcome.NATURAL:
            return _("Blackjack! A natural 21.")
        case Outcome.CHARLIE:
            return _("Charlie! {cards} cards without a bust.", cards=len(held.hand.cards))
        case Outcome.DEALER_BUST:
            return _("The dealer busts with {dealer}.", **totals)
        case Outcome.HIGHER:
            return _("Your {total} beats the dealer's {dealer}.", **totals)
        case Outcome.TIE if held.hand.is_natural:
            return _("You and the dealer both have a natural.")
        case Outcome.TIE if dealer.is_natural:
            return _("With no peek, the dealer's natural counts as a plain 21, and ties yours.")
        case Outcome.TIE:
            return _("You and the dealer both have {total}.", **totals)
        case Outcome.LOWER:
            return _("The dealer's {dealer} beats your {total}.", **totals)
        case Outcome.BUST:
            return _("You bust with {total}.", **totals)
        case Outcome.DEALER_NATURAL:
            return _("The dealer has a natural.")
        case Outcome.SURRENDERED:
            return _("You surrendered, and half the bet comes back.")
        case unknown:
            assert_never(unknown)


def bet_line(game: Game, place: int) -> str:
    return bet_lines(describe(game), place)


def bet_lines(shown: RoundShown, place: int) -> str:
    seat, money = shown.seats[place], shown.money
    bet = labelled(_("Bet"), money(seat.bet))
    if not seat.insurance:
        return bet
    return lines(bet, labelled(_("Insurance"), insurance_amounts(seat.insurance, money)))
