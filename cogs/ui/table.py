"""The screen of a table. Each seat has one line, so that seven fit a phone."""

from collections.abc import Iterator

from discord import ButtonStyle, Embed

from blackjack.lab.coach import SolvedOdds
from blackjack.round import MAX_SEATS
from casino.play.tables import COUNTDOWN_SECONDS, IDLE_SECONDS, TURN_SECONDS
from casino.scenes import Game, Table
from cogs.dispatch import actions
from cogs.ui import coach, round
from cogs.ui.cards import Faces
from cogs.ui.language import N_, _, ngettext
from cogs.ui.screen import FELT, LONGEST_DESCRIPTION, QUIET, Button, Row, Screen, embed
from cogs.ui.text import (
    IN_PLAY,
    Money,
    bold,
    dotted,
    duration,
    lines,
    plain,
    shortened,
    spaced,
    total,
    when,
)
from db.decisions import By
from db.tables import LeftOut

_LEFT_OUT = {
    LeftOut.HAND_OPEN: N_("Left out, with another hand open: {names}"),
    LeftOut.CANNOT_COVER: N_("Left out, unable to cover the bet: {names}"),
    LeftOut.CANNOT_BET: N_("Left out, unable to place that bet now: {names}"),
}
_NOTES = 2
_LONGEST_NAME = 16


def table(scene: Table, odds: SolvedOdds | None, faces: Faces) -> Screen:
    shown = _embed(scene, odds, faces)
    if len(shown.description or "") > LONGEST_DESCRIPTION:  # seven long splits in a long currency
        shown = _embed(scene, odds, faces, Money(""))
    felt = round.felt_for(scene.game, lambda: _embed(scene, odds, None))
    return Screen(shown, _rows(scene), felt=felt, live_id=scene.id if scene.due else None)


def _embed(
    scene: Table, odds: SolvedOdds | None, faces: Faces | None, money: Money | None = None
) -> Embed:
    """With no `faces`, a picture has the cards."""
    game, money = scene.game, money or Money(scene.settings.currency)
    if game is None:
        title = _("Blackjack table") if scene.due else _("Table closed")
        return embed(title, lines(*_next_round(scene, money)), FELT if scene.due else QUIET)
    seats = [round.dealer_line(game, faces)] if faces else []
    if not faces and game.seen.is_over and (end := round.dealers_end(game.seen.dealer)):
        seats.append(end)
    if not faces and not game.seen.is_over:
        seats += _beside_the_picture(game)
    else:
        seats += (
            line for place in range(len(game.players)) for line in _seat(game, place, faces, money)
        )
    decks = ngettext("{n} deck", "{n} decks", game.seen.rules.decks)
    if turn := game.seen.turn:
        assert scene.due
        text = lines(*_turn(game, turn.seat, scene.due), *seats, *_waiting(scene, money))
        seat = _("Seat {number} of {seats}", number=turn.seat + 1, seats=len(game.players))
        player = game.players[turn.seat]
        bankroll = spaced(_("Bankroll"), money(player.balance)) if player else None
        return embed(None, text).set_footer(text=dotted(seat, bankroll, decks))
    notes = [] if scene.waiting else _notes(game, odds)
    text = lines(*seats, *notes, *_next_round(scene, money))
    shown = embed(_winners(game), text) if scene.due else embed(_("Table closed"), text, QUIET)
    return shown.set_footer(text=dotted(_("Seat 1 first"), decks))


def _beside_the_picture(game: Game) -> Iterator[str]:
    if game.seen.has_peeked:
        yield _("The dealer peeked, and has no natural.")
    for place, seat in enumerate(game.seen.seats):
        if remarks := dotted(round.insurance(game, seat), *map(round.fate, seat.hands)):
            yield f"{_name(game, place)}: {remarks}"


def _turn(game: Game, place: int, due: float) -> Iterator[str | None]:
    text = _("{name} to play, within {time}.", name=_name(game, place), time=duration(TURN_SECONDS))
    yield _with_clock(text, due)
    yield round.insurance_offer(game)


def _with_clock(text: str, due: float) -> str:
    """Phones do not count down, so the text says the time too."""
    return f"{text} ⏳\xa0{when(due)}"


def _winners(game: Game) -> str:
    winners = [place for place, seat in enumerate(game.seen.seats) if seat.net > 0]
    if len(winners) == 1:
        return _("{name} wins", name=_name(game, winners[0])[2:-2])
    if winners:
        return ngettext("{n} player wins", "{n} players win", len(winners))
    return (
        _("Nobody wins") if any(not seat.net for seat in game.seen.seats) else _("The dealer wins")
    )


def _seat(game: Game, place: int, faces: Faces | None, money: Money) -> Iterator[str]:
    seat, player, turn = game.seen.seats[place], game.players[place], game.seen.turn
    stayed = {By.HOUSE: _("stayed by the house"), By.TIMEOUT: _("out of time"), None: None}
    remarks = round.insurance(game, seat), stayed[round.stayed_by(game, place)]
    if turn:
        mark, amount = IN_PLAY if turn.seat == place else None, money(seat.stake)
    else:
        mark, amount = "🏆" if seat.net > 0 else None, bold(money.signed(seat.net))
        amount += f"{'→' if faces else ' → '}{money(player.balance)}" if player else ""
    name = spaced(mark, _name(game, place))
    if faces and len(seat.hands) == 1:
        (held,) = seat.hands
        cards = spaced(faces.cards(held.hand), total(held.hand))
        yield spaced(name, dotted(cards, amount, round.fate(held), *remarks))
        return
    fates = () if faces else dict.fromkeys(map(round.fate, seat.hands))
    yield spaced(name, dotted(amount, *fates, *remarks))
    for index, held in enumerate(seat.hands if faces else ()):
        assert faces
        mark = IN_PLAY if turn == (place, index) else "└"
        yield spaced(mark, dotted(faces.hand(held.hand), round.fate(held)))


def _notes(game: Game, odds: SolvedOdds | None) -> list[str]:
    notes = ((place, coach.note(game, place, odds)) for place in range(len(game.players)))
    return [f"{_name(game, place)}: *{note}*" for place, note in notes if note][:_NOTES]


def _next_round(scene: Table, money: Money) -> Iterator[str]:
    if scene.due is None:
        if scene.chairs:
            why = _("The bot was offline, so the table closed without dealing. No bet was taken.")
        else:
            why = _("Nobody was playing, so the table closed.")
        yield spaced(why, _("`/table` opens a new one."))
        return
    if scene.dealer is None:
        invite = _("Play on?") if scene.game else _("Press **Join** to take a seat.")
        closing = _("The table closes after {time} without a bet.", time=duration(IDLE_SECONDS))
        yield _with_clock(spaced(invite, closing), scene.due)
    elif scene.paused:
        text = _("The bot was offline. The table closes {when}, unless {name} presses Deal.")
        yield text.format(when=when(scene.due), name=_bold(scene.dealer))
    else:
        text = _("The deal comes within {time}, or when {name} presses Deal.")
        yield _with_clock(
            text.format(time=duration(COUNTDOWN_SECONDS), name=_bold(scene.dealer)), scene.due
        )
    yield from _waiting(scene, money)


def _waiting(scene: Table, money: Money) -> Iterator[str]:
    taken = _("{taken} of {seats} seats", taken=len(scene.waiting), seats=MAX_SEATS)
    if scene.waiting and scene.game:
        bets = (
            _("{name} bets {bet}", name=_bold(one.name), bet=money(one.bet))
            for one in scene.waiting
        )
        yield _("Next round, {seats}: {bets}", seats=taken, bets=", ".join(bets))
    elif scene.waiting:
        yield taken
        for one in scene.waiting:
            text = _("{name} bets {bet} of {bankroll}")
            yield text.format(name=_bold(one.name), bet=money(one.bet), bankroll=money(one.balance))
    for why, sentence in _LEFT_OUT.items():
        if names := [_bold(one.name) for one in scene.chairs if one.left_out is why]:
            yield _(sentence, names=", ".join(names))


def _rows(scene: Table) -> tuple[Row, ...]:
    if scene.due is None:
        return ()
    at, game = (scene.id, scene.deals), scene.game
    join, leave = actions.AskTableBet(*at), Button(_("Leave"), actions.LeaveTable(*at))
    if game and game.seen.turn:
        joining = Button(_("Join"), join)
        return *round.move_rows(game), (joining, leave) if scene.waiting else (joining,)
    deal = Button(_("Deal"), actions.DealTable(*at), ButtonStyle.primary)
    if game:
        again = Button(_("Same bet"), actions.SameBet(*at), ButtonStyle.success)
        return (again, Button(_("Join"), join)), (deal, leave)
    return ((Button(_("Join"), join, ButtonStyle.success), deal, leave),)


def _name(game: Game, place: int) -> str:
    player = game.players[place]
    return _bold(player.name if player else _("A former player"))


def _bold(name: str) -> str:
    return bold(plain(shortened(name, _LONGEST_NAME)))
