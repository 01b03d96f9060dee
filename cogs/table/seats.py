"""The dealer's and the players' lines on a table's screen."""

from collections.abc import Iterator

from casino.scenes import Game
from cogs.badges import highlight_lines
from cogs.round import names
from cogs.round import screens as round
from cogs.round.described import RoundShown, SeatShown, has_result
from cogs.shared.cards import Faces
from cogs.shared.language import _
from cogs.shared.text import IN_PLAY, Money, blocks, bold, dotted, lines, plain, spaced


def every_seat(game: Game, shown: RoundShown, faces: Faces) -> str:
    seats = (
        lines(
            _heading(game, place, shown),
            *_hands(seat, faces, shown.money),
            *_highlights(game, place),
        )
        for place, seat in enumerate(shown.seats)
    )
    return blocks(lines(*round.dealer_lines(shown, faces)), lines(*seats))


def beside_the_picture(game: Game, shown: RoundShown) -> str:
    """Returns what the picture lacks: each bankroll, and the names that it could not write."""
    whole = [seat.name for seat in shown.seats]
    legend = [
        _("{seat} is {name}", seat=plain(label), name=bold(plain(name)))
        for name, label in zip(whole, names.for_picture(whole), strict=True)
        if not names.is_recognisable(name, label)
    ]
    if not has_result(game):
        return lines(*round.peek_lines(shown), *legend)
    results = (
        lines(_heading(game, place, shown), *_highlights(game, place))
        for place in range(len(shown.seats))
    )
    return lines(*results, *legend)


def _heading(game: Game, place: int, shown: RoundShown) -> str:
    seat, player, money = shown.seats[place], game.players[place], shown.money
    name = bold(plain(seat.name))
    if seat.net is None:
        bets = _("{name} bets {bet}", name=name, bet=money(seat.bet))
        return spaced(IN_PLAY if seat.in_turn else None, bets)
    if seat.net > 0:
        result = "🏆 " + _("{name} wins {amount}", name=name, amount=bold(money(seat.net)))
    elif seat.net < 0:
        result = _("{name} loses {amount}", name=name, amount=bold(money(-seat.net)))
    else:
        result = _("{name} breaks even", name=name)
    has = _("has {amount}", amount=money(player.balance)).replace(" ", "\xa0") if player else None
    return dotted(result, has)


def _hands(seat: SeatShown, faces: Faces, money: Money) -> Iterator[str]:
    for held in seat.hands:
        mark = IN_PLAY if held.in_turn and len(seat.hands) > 1 else None
        own_result = None if seat.is_one_bet else round.outcome(held.net, money)
        yield spaced(mark, dotted(round.cards_line(held, faces), held.remark, own_result))
    if insurance := seat.insurance:
        amount = round.outcome(insurance.net, money) or money(insurance.stake)
        yield "└ " + dotted(_("Insurance"), amount)
    if seat.remarks:
        yield "└ " + dotted(*seat.remarks)


def _highlights(game: Game, place: int) -> list[str]:
    is_noted = game.players[place] and game.highlights and has_result(game)
    return highlight_lines(game.highlights[place]) if is_noted else []
