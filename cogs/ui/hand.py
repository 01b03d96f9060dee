"""The screens of a solo game."""

from discord import ButtonStyle, Embed

from blackjack.bets import BetRange
from blackjack.hand import Outcome
from blackjack.lab.coach import COSTLY, lesson
from blackjack.money import DOLLAR, MAX_TEXT, money
from blackjack.round import Move
from blackjack.view import HandView, reason
from casino.scenes import Game, Lobby, Player
from cogs.ui.screen import LOSS, QUIET, TIE, WIN, Button, Form, Row, Screen, action, card
from cogs.ui.text import IN_PLAY, hand_line, one_line, when
from db.casinos import Settings
from db.decisions import By

BET_HELP = "Such as 25, 12.50, 1.5k, half, 10% or all"

_STYLES = {Move.HIT: ButtonStyle.success, Move.STAY: ButtonStyle.primary}
_RESULTS = {
    Outcome.NATURAL: "blackjack",
    Outcome.DEALER_BUST: "win",
    Outcome.HIGHER: "win",
    Outcome.TIE: "tie",
    Outcome.SURRENDERED: "surrendered",
}
_ROUND_AMOUNTS = sorted({n * DOLLAR * 10**power for n in (1, 5, 25) for power in range(10)})


def lobby(scene: Lobby) -> Screen:
    player, settings = scene.player, scene.settings
    if player.is_out:
        embed = card("Game over", _out_of_money(player, settings), LOSS)
        buttons: Row = _restart(player)
    else:
        embed = card("Blackjack", f"Want to play a hand? Bet {player.bets}.")
        quick = (
            Button(settings.money(bet), action("deal", player.user_id, scene.ticket, bet))
            for bet in _quick_bets(player.bets)
        )
        buttons = (_bet(player, scene.ticket, ButtonStyle.primary), *quick, _leave(player))
    embed.set_author(name=one_line(player.name))
    embed.add_field(name="Bankroll", value=settings.money(player.balance))
    return Screen(embed, (buttons,))


def bet_form(submit: str) -> Form:
    return Form("Place your bet", submit, "Bet", BET_HELP, MAX_TEXT)


def farewell(name: str, bets: BetRange) -> Screen:
    text = f"You leave with **{money(bets.bankroll, bets.symbol)}**. It is kept for next time."
    return Screen(card("Thanks for playing", text, QUIET).set_author(name=one_line(name)))


def solo(game: Game) -> Screen:
    player, seen, settings = game.players[0], game.seen, game.settings
    assert player, "a solo round is erased with its player"
    seat = seen.seats[0]
    if seen.is_over:
        embed, rows = _result(game, player), [_after(game, player)]
    else:
        embed, rows = card("Blackjack", insurance_offer(game)), list(move_rows(game))
    embed.set_author(name=one_line(player.name))
    add_hands(embed, game, 0)
    insurance = f" ({settings.money(seat.insurance)} insurance)" if seat.insurance else ""
    embed.add_field(name="Bet", value=settings.money(seat.stake) + insurance)
    embed.add_field(name="Bankroll", value=settings.money(player.balance))
    return Screen(
        embed, tuple(rows), felt=felt_for(game), live_id=None if seen.is_over else game.id
    )


def insurance_offer(game: Game) -> str | None:
    cost = dict(game.seen.offers).get(Move.INSURE)
    if cost is None:
        return None
    return f"Insurance costs {game.settings.money(cost)} and pays 2:1 if the dealer has a natural."


def felt_for(game: Game | None) -> Game | None:
    return game if game and game.settings.cards == "picture" else None


def add_dealer(embed: Embed, game: Game) -> None:
    dealer = hand_line(game.seen.dealer, hidden=not game.seen.is_over)
    embed.add_field(name="Dealer", value=dealer, inline=False)


def add_hands(embed: Embed, game: Game, place: int) -> None:
    add_dealer(embed, game)
    hands, turn = game.seen.seats[place].hands, game.seen.turn
    if len(hands) == 1:
        embed.add_field(name="Your hand", value=hand_line(hands[0].hand), inline=False)
        return
    for index, held in enumerate(hands):
        mark = f"{IN_PLAY} in play · " if turn and turn.hand == index else ""
        value = f"{hand_line(held.hand)}\n{mark}{stake_line(held, game.settings)}"
        embed.add_field(name=f"Hand {index + 1}", value=value, inline=False)


def stake_line(held: HandView, settings: Settings) -> str:
    stake = settings.money(held.hand.stake) + (" doubled" if held.hand.doubled else "")
    if held.outcome is None:
        return stake
    net = f" {settings.signed(held.net)}" if held.net else ""
    return f"{stake} · {_RESULTS.get(held.outcome, 'loss')}{net}"


def move_rows(game: Game) -> tuple[Row, ...]:
    assert game.seen.turn
    player = game.players[game.seen.turn.seat]
    buttons = tuple(
        Button(
            move.label,
            action("move", game.id, game.step, move),
            _STYLES.get(move, ButtonStyle.secondary),
            disabled=player is None or cost > player.balance,
        )
        for move, cost in game.seen.offers
    )
    if game.settings.hints:
        buttons += (Button("Hint", action("hint", game.id, game.step)),)
    return (buttons,) if len(buttons) <= 4 else (buttons[:3], buttons[3:])  # to fit a phone


def verdict(game: Game, place: int) -> Embed:
    """Who won, why and how much."""
    seat, money = game.seen.seats[place], game.settings.money
    if seat.net > 0:
        title, colour = f"You win {money(seat.net)}", WIN
    elif seat.net < 0:
        title, colour = f"The dealer wins: you lose {money(-seat.net)}", LOSS
    else:
        title, colour = (
            "It's a tie" if len(seat.hands) == 1 and not seat.insurance else "You break even",
            TIE,
        )
    lines = [note] if (note := stayed_for(game, place)) else []
    if len(seat.hands) == 1:
        lines.append(reason(seat.hands[0], game.seen.dealer))
    else:
        dealer = game.seen.dealer
        lines.append(f"The dealer {'busts with' if dealer.is_bust else 'has'} {dealer.total}.")
    if seat.insurance:
        won = seat.insurance_net
        lines.append(f"Your insurance {'wins' if won > 0 else 'loses'} {money(abs(won))}.")
    return card(title, " ".join(lines), colour)


def stayed_for(game: Game, place: int) -> str | None:
    by = {decision.by for decision in game.decisions[place]}
    if By.HOUSE in by:
        return "The house settled this hand as a Stay."
    return "Time ran out, so this hand was played as Stay." if By.TIMEOUT in by else None


def coaching(game: Game, place: int) -> str | None:
    """The costliest mistake of a finished hand, if one is worth a mention."""
    player = game.players[place]
    graded = [
        (made.spot, made.grade)
        for made in game.decisions[place]
        if made.grade and made.by in (By.PLAYER, By.HINT)
    ]
    if not (graded and player and player.coached):
        return None
    spot, grade = max(graded, key=lambda pair: pair[1].loss)
    bet = game.seen.seats[place].bet
    return lesson(spot, grade, bet, game.settings.currency) if grade.loss >= COSTLY else None


def _result(game: Game, player: Player) -> Embed:
    embed = verdict(game, 0)
    if player.is_out:
        embed.description = (
            f"{embed.description}\n\n**Game over.** {_out_of_money(player, game.settings)}"
        )
    return embed.set_footer(text=coaching(game, 0))


def _after(game: Game, player: Player) -> Row:
    if player.is_out:
        return _restart(player)
    bet = game.seen.seats[0].bet
    again = action("deal", player.user_id, game.id, bet)
    return (
        Button("Deal again", again, ButtonStyle.primary, disabled=bet > player.balance),
        _bet(player, game.id, ButtonStyle.secondary),
        _leave(player),
    )


def _out_of_money(player: Player, settings: Settings) -> str:
    wait = f" {when(player.restart_at)}" if settings.restart_minutes else ""
    return (
        f"You cannot cover the smallest bet of {settings.money(settings.min_bet)}. "
        f"You can restart with {settings.money(settings.starting_bankroll)}{wait}."
    )


def _quick_bets(bets: BetRange) -> list[int]:
    """Round amounts near 2%, 5% and 20% of the bankroll."""
    nearest = (
        max((amount for amount in _ROUND_AMOUNTS if amount <= bets.bankroll // share), default=0)
        for share in (50, 20, 5)
    )
    return sorted({min(max(amount, bets.smallest), bets.most) for amount in nearest})


def _bet(player: Player, ticket: int, style: ButtonStyle) -> Button:
    return Button("Bet", action("bet", player.user_id, ticket), style)


def _leave(player: Player) -> Button:
    return Button("Leave", action("leave", player.user_id))


def _restart(player: Player) -> Row:
    restart = action("restart", player.user_id, player.last_entry)
    return Button("Restart", restart, ButtonStyle.primary), _leave(player)
