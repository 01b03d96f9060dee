"""The screens of a solo game."""

from contextlib import suppress

from discord import ButtonStyle, Embed

from blackjack.bets import BetRange
from blackjack.errors import AmountError
from blackjack.hand import Hand, Outcome
from blackjack.lab.coach import Odds
from blackjack.money import DOLLAR, MAX_TEXT
from blackjack.round import Move
from blackjack.view import HandView
from casino.scenes import Farewell, Game, Lobby, Player
from cogs.dispatch import actions
from cogs.ui import coach, commands
from cogs.ui.language import N_, _
from cogs.ui.screen import LOSS, QUIET, TIE, WIN, Button, Form, Row, Screen, embed
from cogs.ui.text import IN_PLAY, Money, bold, dotted, hand_line, move_name, one_line, spaced, when
from db.casinos import Settings
from db.decisions import By

_STYLES = {Move.HIT: ButtonStyle.success, Move.STAY: ButtonStyle.primary}
_RESULTS = {
    Outcome.NATURAL: N_("blackjack"),
    Outcome.DEALER_BUST: N_("win"),
    Outcome.HIGHER: N_("win"),
    Outcome.TIE: N_("tie"),
    Outcome.LOWER: N_("loss"),
    Outcome.BUST: N_("loss"),
    Outcome.DEALER_NATURAL: N_("loss"),
    Outcome.SURRENDERED: N_("surrendered"),
}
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
_ROUND_AMOUNTS = sorted({n * DOLLAR * 10**power for n in (1, 5, 25) for power in range(10)})


def lobby(scene: Lobby) -> Screen:
    player, money = scene.player, Money(scene.settings.currency)
    if player.is_out:
        shown = embed(_("Game over"), _out_of_money(player, scene.settings), LOSS)
        buttons: Row = _restart(player)
    else:
        least, most = money(player.bets.smallest), money(player.bets.most)
        invite = _("Want to play a hand? Bet from {least} to {most}.", least=least, most=most)
        shown = embed(_("Blackjack"), invite)
        quick = (
            Button(money(bet), actions.Deal(player.user_id, scene.ticket, bet))
            for bet in _quick_bets(player.bets)
        )
        buttons = (_bet(player, scene.ticket, ButtonStyle.primary), *quick, _leave(player))
    shown.set_author(name=one_line(player.name))
    shown.add_field(name=_("Bankroll"), value=money(player.balance))
    return Screen(shown, (buttons,))


def bet_form(submit: actions.Action) -> Form:
    return Form(_("Place your bet"), submit, _("Bet"), _(commands.BET), MAX_TEXT)


def suggested_bets(bets: BetRange, typed: str) -> dict[str, str]:
    """What the typed text would bet, then common bets that start with it, each with its name."""
    typed, found = typed.strip().lower(), {}
    for text in (typed, "10", "25", "100", "half", "max"):
        if text.startswith(typed):
            with suppress(AmountError):
                amount = Money(bets.symbol)(bets.read(text))
                found[text] = f"{amount} ({text})" if text.isalpha() or "%" in text else amount
    return found


def farewell(scene: Farewell) -> Screen:
    amount = Money(scene.settings.currency)(scene.balance)
    text = _("You leave with **{amount}**. It is kept for next time.", amount=amount)
    return Screen(embed(_("Thanks for playing"), text, QUIET).set_author(name=one_line(scene.name)))


def solo(game: Game, odds: Odds | None) -> Screen:
    player, seen, money = game.players[0], game.seen, Money(game.settings.currency)
    assert player, "a solo round is erased with its player"
    seat = seen.seats[0]
    if seen.is_over:
        shown, rows = _result(game, player, odds), [_after(game, player)]
    else:
        shown, rows = embed(_("Blackjack"), insurance_offer(game)), list(move_rows(game))
    shown.set_author(name=one_line(player.name))
    add_hands(shown, game, 0)
    stake = money(seat.stake)
    if seat.insurance:
        stake = _("{stake} ({amount} insurance)", stake=stake, amount=money(seat.insurance))
    shown.add_field(name=_("Bet"), value=stake)
    shown.add_field(name=_("Bankroll"), value=money(player.balance))
    live_id = None if seen.is_over else game.id
    return Screen(shown, tuple(rows), felt=felt_for(game), live_id=live_id)


def insurance_offer(game: Game) -> str | None:
    cost = dict(game.seen.offers).get(Move.INSURE)
    if cost is None:
        return None
    amount = Money(game.settings.currency)(cost)
    return _("Insurance costs {amount} and pays 2:1 if the dealer has a natural.", amount=amount)


def felt_for(game: Game | None) -> Game | None:
    return game if game and game.settings.cards == "picture" else None


def add_dealer(shown: Embed, game: Game) -> None:
    dealer = hand_line(game.seen.dealer, hidden=not game.seen.is_over)
    shown.add_field(name=_("Dealer"), value=dealer, inline=False)


def add_hands(shown: Embed, game: Game, place: int) -> None:
    add_dealer(shown, game)
    hands, turn = game.seen.seats[place].hands, game.seen.turn
    if len(hands) == 1:
        shown.add_field(name=_("Your hand"), value=hand_line(hands[0].hand), inline=False)
        return
    for index, held in enumerate(hands):
        mark = spaced(IN_PLAY, _("in play")) if turn and turn.hand == index else None
        value = f"{hand_line(held.hand)}\n{dotted(mark, stake_line(held, game.settings))}"
        shown.add_field(name=_("Hand {number}", number=index + 1), value=value, inline=False)


def stake_line(held: HandView, settings: Settings) -> str:
    money = Money(settings.currency)
    stake = money(held.hand.stake)
    stake = _("{stake} doubled", stake=stake) if held.hand.doubled else stake
    if held.outcome is None:
        return stake
    net = f" {money.signed(held.net)}" if held.net else ""
    return f"{stake} · {_(_RESULTS[held.outcome])}{net}"


def move_rows(game: Game) -> tuple[Row, ...]:
    assert game.seen.turn
    player = game.players[game.seen.turn.seat]
    buttons = tuple(
        Button(
            move_name(move),
            actions.Play(game.id, game.step, move),
            _STYLES.get(move, ButtonStyle.secondary),
            disabled=player is None or cost > player.balance,
        )
        for move, cost in game.seen.offers
    )
    if game.settings.hints:
        buttons += (Button(_("Hint"), actions.Hint(game.id, game.step)),)
    return (buttons,) if len(buttons) <= 4 else (buttons[:3], buttons[3:])  # to fit a phone


def verdict(game: Game, place: int) -> Embed:
    """Who won, why and how much."""
    seat, dealer, money = game.seen.seats[place], game.seen.dealer, Money(game.settings.currency)
    if seat.net > 0:
        title, colour = _("You win {amount}", amount=money(seat.net)), WIN
    elif seat.net < 0:
        title, colour = _("The dealer wins: you lose {amount}", amount=money(-seat.net)), LOSS
    else:
        tied = len(seat.hands) == 1 and not seat.insurance
        title, colour = _("It's a tie") if tied else _("You break even"), TIE
    lines = [note] if (note := _stayed_for(game, place)) else []
    if len(seat.hands) == 1:
        lines.append(_reason(seat.hands[0], dealer))
    elif dealer.is_bust:
        lines.append(_("The dealer busts with {dealer}.", dealer=dealer.total))
    else:
        lines.append(_("The dealer has {dealer}.", dealer=dealer.total))
    if seat.insurance_net > 0:
        lines.append(_("Your insurance wins {amount}.", amount=money(seat.insurance_net)))
    elif seat.insurance:
        lines.append(_("Your insurance loses {amount}.", amount=money(seat.insurance)))
    return embed(title, " ".join(lines), colour)


def _reason(held: HandView, dealer: Hand) -> str:
    assert held.outcome
    if held.hand.is_natural and dealer.is_natural:
        return _("You and the dealer both have a natural.")
    return _(_REASONS[held.outcome], total=held.hand.total, dealer=dealer.total)


def _stayed_for(game: Game, place: int) -> str | None:
    by = {decision.by for decision in game.decisions[place]}
    if By.HOUSE in by:
        return _("The house settled this hand as a Stay.")
    return _("Time ran out, so this hand was played as Stay.") if By.TIMEOUT in by else None


def _result(game: Game, player: Player, odds: Odds | None) -> Embed:
    shown = verdict(game, 0)
    if player.is_out:
        over = spaced(bold(_("Game over.")), _out_of_money(player, game.settings))
        shown.description = f"{shown.description}\n\n{over}"
    return shown.set_footer(text=coach.note(game, 0, odds))


def _after(game: Game, player: Player) -> Row:
    if player.is_out:
        return _restart(player)
    bet = game.seen.seats[0].bet
    again = actions.Deal(player.user_id, game.id, bet)
    return (
        Button(_("Deal again"), again, ButtonStyle.primary, disabled=bet > player.balance),
        _bet(player, game.id, ButtonStyle.secondary),
        _leave(player),
    )


def _out_of_money(player: Player, settings: Settings) -> str:
    money = Money(settings.currency)
    why = _("You cannot cover the smallest bet of {amount}.", amount=money(settings.min_bet))
    if settings.restart_minutes:
        offer = _("You can restart with {amount} {when}.")
    else:
        offer = _("You can restart with {amount}.")
    amount = money(settings.starting_bankroll)
    return f"{why} {offer.format(amount=amount, when=when(player.restart_at))}"


def _quick_bets(bets: BetRange) -> list[int]:
    """Round amounts near 2%, 5% and 20% of the bankroll."""
    nearest = (
        max((amount for amount in _ROUND_AMOUNTS if amount <= bets.bankroll // share), default=0)
        for share in (50, 20, 5)
    )
    return sorted({min(max(amount, bets.smallest), bets.most) for amount in nearest})


def _bet(player: Player, ticket: int, style: ButtonStyle) -> Button:
    return Button(_("Bet"), actions.AskBet(player.user_id, ticket), style)


def _leave(player: Player) -> Button:
    return Button(_("Leave"), actions.Leave(player.user_id))


def _restart(player: Player) -> Row:
    restart = actions.Restart(player.user_id, player.last_entry)
    return Button(_("Restart"), restart, ButtonStyle.primary), _leave(player)
