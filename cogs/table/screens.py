"""The screen of a table: two lines for each player, and then what happens next."""

from collections.abc import Iterator
from dataclasses import replace

from discord import ButtonStyle, Embed

from blackjack.lab.coach import SolvedOdds
from casino import Refusal
from casino.play import tables
from casino.play.homes import TableElsewhere
from casino.play.moves import NothingToReview
from casino.scenes import Game, LeftTable, Table
from cogs.coach.screens import note_on_mistake
from cogs.round import screens as round
from cogs.round.bets import quick_bets
from cogs.round.described import RoundShown, describe, has_result
from cogs.round.moves import frame_rows, move_rows
from cogs.round.screens import bet_line
from cogs.shared.buttons import CheckHand
from cogs.shared.cards import Faces
from cogs.shared.language import _, ngettext, number
from cogs.shared.refusals import explains
from cogs.shared.screen import (
    FELT,
    LONGEST_DESCRIPTION,
    QUIET,
    Button,
    Row,
    Screen,
    Visibility,
    embed,
)
from cogs.shared.text import (
    IN_PLAY,
    Money,
    blocks,
    bold,
    channels,
    dotted,
    lines,
    plain,
    shortened,
    spaced,
)
from cogs.table import actions, next_round, seats


def table(scene: Table, faces: Faces) -> Screen:
    shown = _embed(scene, faces)
    # Seven long splits may not fit. Emojis give way to text first, and then the currency goes.
    if len(shown.description or "") > LONGEST_DESCRIPTION and not faces.emojis:
        shown = _embed(replace(scene, settings=replace(scene.settings, currency="")), faces)
        shown.description = shortened(shown.description or "", LONGEST_DESCRIPTION)
    felt = round.felt_for(scene.game, lambda: _embed(scene, None))
    frames = round.frames_of(scene.game) if scene.game else []
    return Screen(
        shown,
        _rows(scene),
        felt=felt,
        live_id=scene.id if scene.due else None,
        is_table=True,
        frames=tuple(table(replace(scene, game=frame), faces) for frame in frames),
    )


def _embed(scene: Table, faces: Faces | None) -> Embed:
    """With no `faces`, this is the caption of a picture that has the cards."""
    game, money = scene.game, Money(scene.settings.currency)
    colour = FELT if scene.due else QUIET
    if game is None:
        title = _("Blackjack table") if scene.due else _("Table closed")
        return embed(title, next_round.between_rounds(scene, money), colour)
    shown = describe(game)._replace(money=money)
    played = (
        seats.every_seat(game, shown, faces) if faces else seats.beside_the_picture(game, shown)
    )
    title = _("Round {number}", number=number(scene.deals))
    if has_result(game):
        title = dotted(title, _winners(shown)) if scene.due else _("Table closed")
        ahead = lines(_ended_at_the_deal(scene, game), next_round.between_rounds(scene, money))
    else:
        # Whose turn it is comes last, where a phone shows it together with the buttons.
        turn = lines(*_turn(scene, game, shown, faces))
        ahead = blocks(next_round.during_a_round(scene, money), turn)
    drawn = embed(title, blocks(played, ahead), colour)
    return drawn.set_footer(text=ngettext("{n} deck", "{n} decks", game.seen.rules.decks))


def _ended_at_the_deal(scene: Table, game: Game) -> str | None:
    """Such a round goes from one result straight to another, and could be taken for the last."""
    if game.step or not scene.due:
        return None
    return "🆕 " + _("Round {number} ended at the deal.", number=number(scene.deals))


def _turn(scene: Table, game: Game, shown: RoundShown, faces: Faces | None) -> Iterator[str | None]:
    if not (game.seen.turn and scene.due):
        return
    place, index = game.seen.turn
    seat, player = shown.seats[place], game.players[place]
    yield spaced(IN_PLAY, _("{name} to play", name=bold(plain(seat.name))))
    if faces and len(shown.seats) > 1:
        hand, up = bold(seat.hands[index].total), faces.cards(shown.dealer)
        yield _("{hand} against {up}", hand=hand, up=up)
    yield round.insurance_offer(game)
    yield spaced(_("Bankroll"), shown.money(player.balance)) if player else None
    yield next_round.clock(_("Time is up {when}."), scene.due)


def _winners(shown: RoundShown) -> str:
    nets = [seat.net or 0 for seat in shown.seats]
    if winners := sum(net > 0 for net in nets):
        return ngettext("{n} player wins", "{n} players win", winners)
    return _("Nobody wins") if 0 in nets else _("The dealer wins")


def _rows(scene: Table) -> tuple[Row, ...]:
    at, game = (scene.id, scene.deals), scene.game
    if game and game.dealer_cards_up:
        return frame_rows(game)
    review = (Button(_("Review"), actions.Review(game.id, game.step)),) if game else ()
    if scene.due is None:
        return ((Button(_("New table"), actions.OpenTable()), *review),)
    ask, leave = actions.AskTableBet(*at), Button(_("Leave"), actions.LeaveTable(*at))
    if game and game.seen.turn:
        return *move_rows(game), (Button(_("Bet on next round"), ask), leave)
    settings, money = scene.settings, Money(scene.settings.currency)
    quick = [
        Button(money(bet), actions.QuickBet(*at, bet))
        for bet in quick_bets(settings.bets(settings.starting_bankroll))
    ]
    deal = (
        (Button(_("Deal"), actions.DealTable(*at), ButtonStyle.primary),) if scene.starter else ()
    )
    if not (game or scene.waiting):
        return ((Button(_("Join"), ask, ButtonStyle.success), *quick),)
    bets = Button(_("Other bet"), ask), *quick
    if not game:
        return bets, (*deal, leave)
    again = Button(_("Same bet"), actions.SameBet(*at), ButtonStyle.success)
    return (again, *review, leave), bets, *filter(None, [deal])


def goodbye(left: LeftTable) -> str:
    if left.is_still_playing:
        return _("You have left. The house stays for you, and pays what your hand wins.")
    amount = Money(left.currency)(left.balance)
    return _("Thanks for playing. You leave the table with **{amount}**.", amount=amount)


def review(game: Game, place: int, odds: SolvedOdds, faces: Faces) -> Screen:
    """Shows one player their own hand from a table, with the coach's note."""
    player = game.players[place]
    assert player
    # They have asked for the note, so it comes even if they have turned notes off.
    asking = replace(game, players=(player._replace(coached=True),) * len(game.players))
    note = note_on_mistake(asking, place, odds) or _("The coach saw no costly mistake.")
    shown = round.verdict(game, place)
    played = lines(shown.description, *round.hand_lines(game, place, faces), bet_line(game, place))
    shown.description = blocks(played, note)
    check = Button(_("Check"), CheckHand(player.user_id, game.id))
    return Screen(shown, ((check,),), visibility=Visibility.ASIDE)


@explains
def _why_not(refusal: Refusal) -> str | None:
    match refusal:
        case tables.AllOnTheTable():
            return _("All your money is on the table. Join when this round is over.")
        case tables.InTheNextRound():
            return _("A round is in play, so your bet is for the next one.")
        case tables.TableClosed():
            return _("This table has closed. `/table` opens a new one.")
        case tables.AtAnotherTable():
            return _("You are waiting at another table. Leave it first: `/table` shows it.")
        # A table's buttons may be in another language than these answers, so they name none.
        case tables.TooLateToJoin():
            return _("That round has already been dealt, so the tap changed nothing.")
        case NothingToReview():
            return _("You were not in that round, so you have no hand to review.")
        case tables.NoLastBet():
            return _("You were not in the last round. Choose an amount under the table to join.")
        case tables.NotSeated():
            return _("You have no seat at this table, so you will not be dealt in.")
        case tables.NobodySeated():
            return _("Nobody has bet yet.")
        case tables.StillToBet():
            return _("Not everyone at the table has bet yet, so it waits for them.")
        case tables.NotTheirDeal():
            return _("Only the player whom the table names can start this round early.")
        case tables.TableFull(seats):
            return _("The table is full: it has {seats} seats.", seats=seats)
        case TableElsewhere(channel_id):
            text = _("Your table is in {channel}. `/table` shows it there.")
            return text.format(channel=channels((channel_id,)))
    return None
