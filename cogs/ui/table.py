"""The screen of a table."""

from dataclasses import replace

from discord import ButtonStyle

from blackjack.hand import Outcome
from blackjack.round import MAX_SEATS
from blackjack.view import HandView
from casino.scenes import Game, Table
from cogs.ui import hand
from cogs.ui.screen import FELT, QUIET, Button, Row, Screen, action, card
from cogs.ui.text import IN_PLAY, count, hand_line, plain, when
from db.decisions import By


def table(scene: Table) -> Screen:
    game = scene.game
    rows: list[Row] = []
    if scene.due is None:
        embed = card("Table closed", "Nobody was playing. `/table` opens a new one.", QUIET)
    elif game and game.seen.turn:
        turn = f"**{_name(game, game.seen.turn.seat)}** to play. Time runs out {when(scene.due)}."
        lines = [turn, hand.insurance_offer(game), *_left_out(scene)]
        embed = card("Blackjack table", "\n".join(filter(None, lines)), FELT)
        rows += hand.move_rows(game)
    else:
        embed = card("Blackjack table", "\n".join(_gathering(scene, scene.due)), FELT)
        rows.append(_join_row(scene))
    if game:
        hand.add_dealer(embed, game)
        for place in range(len(game.players)):
            embed.add_field(name=f"Seat {place + 1}", value=_seat(game, place), inline=False)
        embed.set_footer(text=f"Dealt from {count(game.seen.rules.decks, 'deck')}")
    live_id = scene.id if scene.due else None
    return Screen(embed, tuple(rows), felt=hand.felt_for(game), live_id=live_id)


def left_behind(screen: Screen) -> Screen:
    """For the message that a table was on before. Its buttons still work."""
    return replace(screen, text="This table has moved to another message here.", felt=None)


def _gathering(scene: Table, due: float) -> list[str]:
    waiting = [chair for chair in scene.chairs if not chair.left_out]
    if not waiting:
        invite = "The results are in. Play on?" if scene.game else "Press **Join** to take a seat."
        return [f"{invite} The table closes {when(due)} if nobody does.", *_left_out(scene)]
    early = f", or when **{plain(scene.opener)}** presses Deal" if scene.opener else ""
    return [
        f"The {'next round' if scene.game else 'round'} is dealt {when(due)}{early}.",
        f"{len(waiting)} of {MAX_SEATS} seats taken:",
        *(f"- **{plain(chair.name)}** bets {scene.settings.money(chair.bet)}" for chair in waiting),
        *_left_out(scene),
    ]


def _left_out(scene: Table) -> list[str]:
    chairs = (chair for chair in scene.chairs if chair.left_out)
    return [f"Left out: **{plain(chair.name)}** {chair.left_out}." for chair in chairs]


def _join_row(scene: Table) -> Row:
    def button(label: str, name: str, style: ButtonStyle = ButtonStyle.secondary) -> Button:
        return Button(label, action(name, scene.id, scene.deals), style)

    deal, leave = button("Deal", "table-deal", ButtonStyle.primary), button("Leave", "table-leave")
    if scene.game:
        again = button("Same bet", "table-again", ButtonStyle.success)
        return again, button("Join", "table-join"), deal, leave
    return button("Join", "table-join", ButtonStyle.success), deal, leave


def _seat(game: Game, place: int) -> str:
    seat, settings = game.seen.seats[place], game.settings
    heading = f"**{_name(game, place)}**"
    if game.seen.is_over:
        verb = "wins" if seat.net > 0 else "loses"
        heading += f" {verb} {settings.money(abs(seat.net))}" if seat.net else " breaks even"
    by = {made.by for made in game.decisions[place]}
    heading += " (stayed by the house)" if By.HOUSE in by else " (out of time)" * (By.TIMEOUT in by)
    lines = [heading]
    for index, held in enumerate(seat.hands):
        mark = f" {IN_PLAY}" if game.seen.turn == (place, index) else ""
        # The heading already gives the result of a seat's only stake.
        said = held.hand.stake == seat.stake and held.outcome is not Outcome.SURRENDERED
        stake = hand.stake_line(HandView(held.hand) if said else held, settings)
        lines.append(f"{hand_line(held.hand)} · {stake}{mark}")
    if seat.insurance:
        paid = f" · {settings.signed(seat.insurance_net)}" if game.seen.is_over else ""
        lines.append(f"Insurance {settings.money(seat.insurance)}{paid}")
    if lesson := hand.coaching(game, place):
        lines.append(f"*{lesson}*")
    return "\n".join(lines)


def _name(game: Game, place: int) -> str:
    player = game.players[place]
    return plain(player.name) if player else "A former player"
