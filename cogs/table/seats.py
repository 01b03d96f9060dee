"""The dealer's and the players' blocks on a table's screen."""

from collections.abc import Iterator

from casino.scenes import Game
from cogs.badges import highlight_lines
from cogs.round import names
from cogs.round import screens as round
from cogs.round.described import RoundShown, SeatShown, has_result
from cogs.shared.cards import Faces
from cogs.shared.language import _
from cogs.shared.text import IN_PLAY, Money, blocks, bold, lines, plain, spaced


def every_seat(game: Game, shown: RoundShown, faces: Faces | None, *, is_crowded: bool) -> str:
    """With no `faces`, it has only what goes beside a picture."""
    if faces is None:
        return _beside_the_picture(game, shown)
    played = (
        lines(
            _heading(seat, shown.money),
            *(
                _hands_briefly(seat, shown.money)
                if is_crowded
                else _hands(seat, faces, shown.money)
            ),
            *_insurance(seat, shown.money),
            *_standing(game, place, shown.money),
        )
        for place, seat in enumerate(shown.seats)
    )
    return blocks(lines(*round.dealer_lines(shown, faces)), *played)


def _heading(seat: SeatShown, money: Money) -> str:
    name = bold(plain(seat.name))
    if seat.net is None:
        return spaced(IN_PLAY if seat.in_turn else None, name)
    if seat.net > 0:
        return "🏆 " + _("{name} wins {amount}", name=name, amount=bold(money(seat.net)))
    if seat.net < 0:
        return _("{name} loses {amount}", name=name, amount=bold(money(-seat.net)))
    return _("{name} breaks even", name=name)


def _hands(seat: SeatShown, faces: Faces, money: Money) -> Iterator[str | None]:
    for held in seat.hands:
        mark = IN_PLAY if held.in_turn and len(seat.hands) > 1 else None
        yield spaced(mark, round.cards_line(held, faces))
        yield round.stake_line(held, money)
    yield seat.remark and f"└ {seat.remark}"


def _hands_briefly(seat: SeatShown, money: Money) -> Iterator[str]:
    """Leaves out the words, for a table that would not otherwise fit into an embed."""
    for held in seat.hands:
        amount = money(held.hand.stake) if held.net is None else money.signed(held.net)
        yield spaced(
            IN_PLAY if held.in_turn else None, str(held.hand), f"({held.hand.total})", amount
        )


def _insurance(seat: SeatShown, money: Money) -> Iterator[str]:
    if seat.insurance:
        yield spaced(_("Insurance"), round.insurance_amounts(seat.insurance, money))


def _standing(game: Game, place: int, money: Money) -> Iterator[str]:
    player = game.players[place]
    if player and has_result(game):
        yield spaced(_("Bankroll"), money(player.balance))
        if game.highlights:
            yield from highlight_lines(game.highlights[place])


def _beside_the_picture(game: Game, shown: RoundShown) -> str:
    whole, money = [seat.name for seat in shown.seats], shown.money
    drawn = names.for_picture(whole)
    legend = [
        None
        if names.is_recognisable(name, label)
        else _("{seat} is {name}", seat=plain(label), name=bold(plain(name)))
        for name, label in zip(whole, drawn, strict=True)
    ]
    if not has_result(game):
        return blocks(*round.peek_lines(shown), lines(*legend))
    results = (
        lines(_heading(seat, money), *_standing(game, place, money))
        for place, seat in enumerate(shown.seats)
    )
    return blocks(round.dealers_end(shown.dealer), *results, lines(*legend))
