"""What a table says about its next round: who has bet, who is awaited, and when it deals."""

from collections.abc import Iterator, Sequence

from blackjack.round import MAX_SEATS
from casino.scenes import Closing, Table
from cogs.round import names
from cogs.round.described import seat_names
from cogs.shared.language import N_, _, ngettext, number
from cogs.shared.text import Money, bold, lines, plain, when
from db.tables import Chair, LeftOut

_MOST_NAMED = 3
_LEFT_OUT = {
    LeftOut.NO_BET: N_("Left out, with no bet: {names}"),
    LeftOut.HAND_OPEN: N_("Left out, with another hand open: {names}"),
    LeftOut.CANNOT_COVER: N_("Left out, unable to cover the bet: {names}"),
    LeftOut.CANNOT_BET: N_("Left out, unable to place that bet now: {names}"),
}
_CLOSINGS = {
    Closing.NO_BETS: N_("Nobody bet, so the table closed."),
    Closing.OFFLINE: N_(
        "The bot was offline, so the table closed without dealing. No bet was taken."
    ),
    Closing.ALL_LEFT: N_("Everyone has left, so the table closed."),
}


def during_a_round(scene: Table, money: Money) -> str:
    return lines(*_left_out(scene), *_bets(scene, money))


def between_rounds(scene: Table, money: Money) -> str:
    if scene.due is None:
        return _(_CLOSINGS[scene.closing]) if scene.closing else ""
    if not scene.waiting:
        invite = (
            _("Bet to play round {number}.") if scene.game else _("Choose a bet to take a seat.")
        )
        now = bold(invite.format(number=number(scene.deals + 1)))
    elif scene.starter:
        now = _("{name} can press Deal now.", name=_listed(scene, [scene.starter]))
    elif len(scene.awaited) > _MOST_NAMED:
        now = ngettext("Waiting for {n} player", "Waiting for {n} players", len(scene.awaited))
    else:
        now = _("Waiting for {names}", names=_listed(scene, scene.awaited))
    offline = _("The bot was offline.") if scene.paused else None
    return lines(
        *_left_out(scene),
        *_bets(scene, money),
        offline,
        now,
        clock(_when_time_is_up(scene), scene.due),
    )


def clock(sentence: str, due: float) -> str:
    return "⏳\xa0" + sentence.format(when=when(due))


def _when_time_is_up(scene: Table) -> str:
    if scene.paused or not scene.waiting:
        return _("The table closes {when}.")
    return _("Dealing without them {when}.") if scene.awaited else _("Dealing {when}.")


def _bets(scene: Table, money: Money) -> Iterator[str]:
    """Before the first round each bet has a line. After it, they share one under the cards."""
    named = _names(scene)
    bets = [(named[chair.user_id], money(chair.bet)) for chair in scene.waiting]
    if bets and scene.game:
        listed = ", ".join(f"{name}\xa0{bet}" for name, bet in bets)
        yield _("Bets for round {number}: {bets}", number=number(scene.deals + 1), bets=listed)
    elif bets:
        yield from (_("{name} bets {bet}", name=name, bet=bet) for name, bet in bets)
        yield ""
        yield _("{taken} of {seats} seats are taken.", taken=len(bets), seats=MAX_SEATS)


def _left_out(scene: Table) -> Iterator[str]:
    for why, sentence in _LEFT_OUT.items():
        if chairs := [chair for chair in scene.chairs if chair.left_out is why]:
            yield _(sentence, names=_listed(scene, chairs))


def _listed(scene: Table, chairs: Sequence[Chair]) -> str:
    named = _names(scene)
    return ", ".join(named[chair.user_id] for chair in chairs)


def _names(scene: Table) -> dict[int, str]:
    """Returns each player's name by their id. Whoever has cards goes by the name beside those."""
    seats = zip(scene.game.players, seat_names(scene.game), strict=True) if scene.game else ()
    named = {player.user_id: name for player, name in seats if player}
    others = {chair.user_id: chair.name for chair in scene.chairs if chair.user_id not in named}
    named |= zip(others, names.beside([*named.values()], [*others.values()]), strict=True)
    return {user_id: bold(plain(name)) for user_id, name in named.items()}
