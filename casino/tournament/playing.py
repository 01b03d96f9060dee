"""Enters players in a tournament, and deals its hands as a solo game."""

from casino import Refusal, entry
from casino.entry import Caller
from casino.play import moves, rounds, solo
from casino.scenes import Instead, Lobby, Player, Scene, TournamentRun, for_chips
from casino.tournament.running import NoTournament, TournamentOver
from db import entrants, ledger, live, tournaments
from db.bankrolls import Bankroll
from db.boards import ScoresChanged
from db.casinos import Casino
from db.entrants import Entrant
from db.ledger import Kind
from db.rounds import Ticket
from db.tournaments import Tournament, TournamentState
from db.tx import Tx


class AlreadyEntered(Refusal): ...


class NoSecondEntry(Refusal): ...


def enter(tx: Tx, caller: Caller, tournament_id: int, ticket: int) -> Scene:
    tournament = _open_tournament(tx, caller, tournament_id)
    casino, bankroll = entry.enter(tx, caller)
    if entrant := entrants.find(tx, tournament.id, caller.user_id):
        raise AlreadyEntered if entrant.bankroll_id else NoSecondEntry
    _require_channel(casino, tournament, caller)
    entry.require_no_ban_or_break(tx, bankroll)
    if fee := tournament.terms.fee:
        if fee > bankroll.balance:
            raise entry.CannotAfford(fee, bankroll.balance, casino.settings.currency)
        ledger.post(tx, Kind.FEE, bankroll.id, -fee, event_id=tournament.id)
    entrants.post(tx, Kind.START, entrants.add(tx, tournament.id, bankroll), tournament.terms.chips)
    tx.announce(ScoresChanged(caller.guild_id))
    return _lobby(tx, casino, bankroll, tournament, ticket)


def sit_down(tx: Tx, caller: Caller, tournament_id: int, ticket: int) -> Scene:
    tournament = _open_tournament(tx, caller, tournament_id)
    casino, bankroll = entry.enter(tx, caller)
    lobby = _lobby(tx, casino, bankroll, tournament, ticket)
    if bankroll.open_round:
        stored = rounds.load(tx, bankroll.open_round)
        scene = moves.show(tx, stored, caller.message)
        return scene if stored.row.seats[0].entrant_id else Instead(scene, solo.FinishFirst())
    _require_channel(casino, tournament, caller)
    entry.require_no_ban_or_break(tx, bankroll)
    return lobby


class NothingLeftToPlay(Refusal): ...


def deal(tx: Tx, caller: Caller, tournament_id: int | None, ticket: int, bet: str | int) -> Scene:
    tournament = _open_tournament(tx, caller, tournament_id)
    casino, bankroll = entry.enter(tx, caller)
    lobby, offered = (
        _lobby(tx, casino, bankroll, tournament, ticket),
        Ticket(ticket, caller.message.message_id),
    )
    if scene := solo.in_place_of_a_deal(tx, caller, bankroll, offered, lobby):
        return scene
    solo.require_no_second_tap(tx, ticket, bet)
    _require_channel(casino, tournament, caller)
    entry.require_no_ban_or_break(tx, bankroll)
    entrant = _entrant(tx, tournament, caller.user_id)
    if lobby.player.is_out or entrant.played >= tournament.terms.hands:
        raise NothingLeftToPlay
    seats = [(bankroll, entry.read_bet(lobby.player.bets, bet))]
    stored = rounds.deal(tx, casino, tournament.rules, seats, ticket=offered, entrant_id=entrant.id)
    tx.announce(ScoresChanged(caller.guild_id))
    if stored.state:
        live.start(tx, stored.id, tx.turn_seconds, caller.message)
    return moves.game_of(tx, stored)


class NextTournament(Refusal):
    starts_at: float


def _open_tournament(tx: Tx, caller: Caller, tournament_id: int | None) -> Tournament:
    """Returns the server's open tournament. If an id is given, it has to be that one."""
    entry.server_casino(tx, caller.guild_id)
    tournament = tournaments.unfinished_in(tx, caller.guild_id)
    if tournament and tournament.is_open_at(tx.now) and tournament_id in (None, tournament.id):
        return tournament
    if tournament and not tournament_id and tournament.state is TournamentState.WAITING:
        raise NextTournament(tournament.starts_at)
    raise TournamentOver if tournament_id else NoTournament


def _require_channel(casino: Casino, tournament: Tournament, caller: Caller) -> None:
    """A tournament can always be played in the channel where an admin started it."""
    if tournament.channel_id not in caller.channels:
        entry.require_channel(casino, caller)


class NotEntered(Refusal): ...


def _entrant(tx: Tx, tournament: Tournament, user_id: int) -> Entrant:
    entrant = entrants.find(tx, tournament.id, user_id)
    if not (entrant and entrant.bankroll_id):
        raise NoSecondEntry if entrant else NotEntered
    return entrant


def _lobby(
    tx: Tx, casino: Casino, bankroll: Bankroll, tournament: Tournament, ticket: int
) -> Lobby:
    entrant, settings = (
        _entrant(tx, tournament, bankroll.user_id),
        for_chips(casino.settings, tournament),
    )
    player = Player.of(
        bankroll._replace(balance=entrant.stack),
        settings,
        TournamentRun.of(tournament, entrant, entrants.tally(tx, tournament, entrant.id).needs),
    )
    return Lobby(player, settings, ticket)
