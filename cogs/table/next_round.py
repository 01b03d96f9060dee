"""What a table says about its next round: who has bet, who may deal, and when it closes."""

from collections.abc import Iterator

from blackjack.round import MAX_SEATS
from casino.play.tables import COUNTDOWN_SECONDS, IDLE_SECONDS, RESULT_SECONDS
from casino.scenes import Closing, Table
from cogs.round.names import distinct
from cogs.shared.language import N_, _
from cogs.shared.text import Money, blocks, bold, clock, duration, lines, plain, when
from db.tables import LeftOut

_LEFT_OUT = {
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
    heading = bold(_("Next round")) if scene.waiting else None
    return blocks(lines(heading, *_bets(scene, money)), lines(*_left_out(scene)))


def between_rounds(scene: Table, money: Money) -> str:
    if scene.due is None:
        return _(_CLOSINGS[scene.closing]) if scene.closing else ""
    if scene.starter is None:
        invite = _("Bet again to play on.") if scene.game else _("Choose a bet to take a seat.")
        closing = _("It closes after {time} with no bet.", time=duration(IDLE_SECONDS))
        return blocks(lines(*_left_out(scene)), lines(bold(invite), clock(closing, scene.due)))
    heading = bold(_("Next round")) if scene.game else None
    taken = _("{taken} of {seats} seats are taken.", taken=len(scene.seated), seats=MAX_SEATS)
    players = lines(heading, *_bets(scene, money), *_awaited(scene), *_left_out(scene))
    return blocks(players, lines(taken, *_when_it_deals(scene, scene.starter, scene.due)))


def _when_it_deals(scene: Table, starter: str, due: float) -> Iterator[str]:
    name = bold(plain(distinct([starter])[0]))
    if scene.paused:
        yield _("The bot was offline.")
    yield _("{name} can press Deal now.", name=name)
    if scene.paused:
        yield _("Otherwise the table closes {when}.", when=when(due))
    elif len(scene.waiting) < len(scene.seated):
        yield _("It deals as soon as all have bet.")
        yield clock(_("It waits for {time} at most.", time=duration(COUNTDOWN_SECONDS)), due)
    else:
        seconds = RESULT_SECONDS if _plays_on(scene) else COUNTDOWN_SECONDS
        yield clock(_("It deals by itself within {time}.", time=duration(seconds)), due)


def _plays_on(scene: Table) -> bool:
    """Returns whether anyone from the last round has bet on the next."""
    played = {player.user_id for player in scene.game.players if player} if scene.game else set()
    return any(chair.user_id in played for chair in scene.waiting)


def _names(scene: Table) -> dict[int, str]:
    """Returns each chair's name by its user's id, ready for a sentence."""
    shown = distinct([chair.name for chair in scene.chairs])
    return {
        chair.user_id: bold(plain(name)) for chair, name in zip(scene.chairs, shown, strict=True)
    }


def _bets(scene: Table, money: Money) -> list[str]:
    names = _names(scene)
    return [
        _("{name} bets {bet}", name=names[chair.user_id], bet=money(chair.bet))
        for chair in scene.waiting
    ]


def _awaited(scene: Table) -> list[str]:
    names = _names(scene)
    return [
        _("{name} has not bet yet", name=names[chair.user_id])
        for chair in scene.seated
        if not chair.has_bet
    ]


def _left_out(scene: Table) -> Iterator[str]:
    names = _names(scene)
    for why, sentence in _LEFT_OUT.items():
        if listed := [names[chair.user_id] for chair in scene.chairs if chair.left_out is why]:
            yield _(sentence, names=", ".join(listed))
