"""The screen of a table."""

from dataclasses import replace

from discord import ButtonStyle

from blackjack.hand import Outcome
from blackjack.lab.coach import Odds
from blackjack.round import MAX_SEATS
from blackjack.view import HandView
from casino.scenes import Game, Table
from cogs.dispatch import actions
from cogs.ui import coach, hand
from cogs.ui.language import N_, _, ngettext
from cogs.ui.screen import QUIET, Button, Row, Screen, embed
from cogs.ui.text import IN_PLAY, Money, hand_line, plain, spaced, when
from db.decisions import By
from db.tables import LeftOut

_LEFT_OUT = {
    LeftOut.HAND_OPEN: N_("Left out: **{name}** has another hand open."),
    LeftOut.CANNOT_COVER: N_("Left out: **{name}** can no longer cover the bet."),
    LeftOut.CANNOT_BET: N_("Left out: **{name}** cannot place that bet now."),
}


def table(scene: Table, odds: Odds | None) -> Screen:
    game = scene.game
    rows: list[Row] = []
    if scene.due is None:
        if scene.chairs:
            why = _("The bot was offline, so this round was not dealt and no bet was taken.")
        else:
            why = _("Nobody was playing.")
        shown = embed(_("Table closed"), spaced(why, _("`/table` opens a new one.")), QUIET)
    elif game and game.seen.turn:
        name = _name(game, game.seen.turn.seat)
        turn = _("**{name}** to play. Time runs out {when}.", name=name, when=when(scene.due))
        lines = [turn, hand.insurance_offer(game), *_left_out(scene)]
        shown = embed(_("Blackjack table"), "\n".join(filter(None, lines)))
        rows += hand.move_rows(game)
    else:
        gathering = [*_gathering(scene, scene.due), *_left_out(scene)]
        shown = embed(_("Blackjack table"), "\n".join(gathering))
        rows.append(_join_row(scene))
    if game:
        hand.add_dealer(shown, game)
        for place in range(len(game.players)):
            name = _("Seat {number}", number=place + 1)
            shown.add_field(name=name, value=_seat(game, place, odds), inline=False)
        decks = game.seen.rules.decks
        shown.set_footer(text=ngettext("Dealt from {n} deck", "Dealt from {n} decks", decks))
    live_id, felt = scene.id if scene.due else None, hand.felt_for(game)
    return Screen(shown, tuple(rows), felt=felt, live_id=live_id, moved_from=scene.moved_from)


def left_behind(screen: Screen) -> Screen:
    """For the message that a table was on before. Its buttons still work."""
    return replace(screen, text=_("This table has moved to another message here."), felt=None)


def _gathering(scene: Table, due: float) -> list[str]:
    waiting, money = (
        [one for one in scene.chairs if not one.left_out],
        Money(scene.settings.currency),
    )
    if not waiting:
        invite = (
            _("The results are in. Play on?") if scene.game else _("Press **Join** to take a seat.")
        )
        return [spaced(invite, _("The table closes {when} if nobody does.", when=when(due)))]
    if scene.opener:
        dealt = _("The round is dealt {when}, or when **{name}** presses Deal.")
    else:
        dealt = _("The round is dealt {when}.")
    return [
        dealt.format(when=when(due), name=plain(scene.opener or "")),
        _("{taken} of {seats} seats taken:", taken=len(waiting), seats=MAX_SEATS),
        *(
            _("- **{name}** bets {bet}", name=plain(one.name), bet=money(one.bet))
            for one in waiting
        ),
    ]


def _left_out(scene: Table) -> list[str]:
    return [
        _(_LEFT_OUT[one.left_out], name=plain(one.name)) for one in scene.chairs if one.left_out
    ]


def _join_row(scene: Table) -> Row:
    at, join = (scene.id, scene.deals), actions.AskTableBet(scene.id, scene.deals)
    deal = Button(_("Deal"), actions.DealTable(*at), ButtonStyle.primary)
    leave = Button(_("Leave"), actions.LeaveTable(*at))
    if scene.game:
        again = Button(_("Same bet"), actions.SameBet(*at), ButtonStyle.success)
        return again, Button(_("Join"), join), deal, leave
    return Button(_("Join"), join, ButtonStyle.success), deal, leave


def _seat(game: Game, place: int, odds: Odds | None) -> str:
    seat, money = game.seen.seats[place], Money(game.settings.currency)
    lines = [_heading(game, place)]
    for index, held in enumerate(seat.hands):
        mark = f" {IN_PLAY}" if game.seen.turn == (place, index) else ""
        # The heading already gives the result of a seat's only stake.
        said = held.hand.stake == seat.stake and held.outcome is not Outcome.SURRENDERED
        stake = hand.stake_line(HandView(held.hand) if said else held, game.settings)
        lines.append(f"{hand_line(held.hand)} · {stake}{mark}")
    if seat.insurance:
        paid = f" · {money.signed(seat.insurance_net)}" if game.seen.is_over else ""
        lines.append(_("Insurance {amount}", amount=money(seat.insurance)) + paid)
    if lesson := coach.note(game, place, odds):
        lines.append(f"*{lesson}*")
    return "\n".join(lines)


def _heading(game: Game, place: int) -> str:
    net, name = game.seen.seats[place].net, _name(game, place)
    if not game.seen.is_over:
        heading = "**{name}**"
    elif net:
        heading = _("**{name}** wins {amount}") if net > 0 else _("**{name}** loses {amount}")
    else:
        heading = _("**{name}** breaks even")
    heading = heading.format(name=name, amount=Money(game.settings.currency)(abs(net)))
    by = {made.by for made in game.decisions[place]}
    if By.HOUSE in by:
        return spaced(heading, _("(stayed by the house)"))
    return spaced(heading, _("(out of time)")) if By.TIMEOUT in by else heading


def _name(game: Game, place: int) -> str:
    player = game.players[place]
    return plain(player.name) if player else _("A former player")
