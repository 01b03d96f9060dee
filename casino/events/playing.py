"""Entering a tournament, and playing its hands as a solo game."""

from dataclasses import replace

from casino import entry, refusals
from casino.entry import Caller
from casino.play import rounds, solo, turns
from casino.scenes import Instead, Lobby, Player, Run, Scene, for_chips
from db import entrants, ledger, live, tournaments
from db.bankrolls import Bankroll
from db.casinos import Casino
from db.entrants import Entrant
from db.ledger import Kind
from db.rounds import Ticket
from db.tournaments import Tournament
from db.tx import Tx


def enter(tx: Tx, caller: Caller, tournament_id: int, ticket: int) -> Scene:
    one = _open_one(tx, caller, tournament_id)
    casino, bankroll = entry.enter(tx, caller)
    if entrant := entrants.find(tx, one.id, caller.user_id):
        raise refusals.AlreadyEntered if entrant.bankroll_id else refusals.NoSecondEntry
    entry.require_channel(casino, caller)
    entry.require_welcome(tx, bankroll)
    if fee := one.terms.fee:
        if fee > bankroll.balance:
            raise refusals.CannotAfford(fee, bankroll.balance, casino.settings.currency)
        ledger.post(tx, Kind.FEE, bankroll.id, -fee, event_id=one.id)
    entrants.post(tx, Kind.START, entrants.add(tx, one.id, bankroll), one.terms.chips)
    return _lobby(tx, casino, bankroll, one, ticket)


def sit_down(tx: Tx, caller: Caller, tournament_id: int, ticket: int) -> Scene:
    one = _open_one(tx, caller, tournament_id)
    casino, bankroll = entry.enter(tx, caller)
    lobby = _lobby(tx, casino, bankroll, one, ticket)
    if bankroll.open_round:
        stored = rounds.load(tx, bankroll.open_round)
        scene = turns.show(tx, stored, caller.message)
        return scene if stored.row.seats[0].entrant_id else Instead(scene, refusals.FinishFirst())
    entry.require_channel(casino, caller)
    entry.require_welcome(tx, bankroll)
    return lobby


def deal(tx: Tx, caller: Caller, tournament_id: int | None, ticket: int, bet: str | int) -> Scene:
    one = _open_one(tx, caller, tournament_id)
    casino, bankroll = entry.enter(tx, caller)
    lobby, offered = (
        _lobby(tx, casino, bankroll, one, ticket),
        Ticket(ticket, caller.message.message_id),
    )
    if scene := solo.in_place_of_a_deal(tx, caller, bankroll, offered, lobby):
        return scene
    entry.require_channel(casino, caller)
    entry.require_welcome(tx, bankroll)
    entrant = _entrant(tx, one, caller.user_id)
    if lobby.player.is_out or entrant.played >= one.terms.hands:
        raise refusals.NothingLeftToPlay
    seats = [(bankroll, entry.read_bet(lobby.player.bets, bet))]
    stored = rounds.deal(tx, casino, one.rules, seats, ticket=offered, entrant_id=entrant.id)
    if stored.state:
        live.start(tx, stored.id, tx.turn_seconds, caller.message)
    return turns.game_of(tx, stored)


def _open_one(tx: Tx, caller: Caller, tournament_id: int | None) -> Tournament:
    """With no id, whichever is open."""
    entry.server_casino(tx, caller.guild_id)
    one = tournaments.latest(tx, caller.guild_id)
    if one and one.is_open_at(tx.now) and tournament_id in (None, one.id):
        return one
    raise refusals.TournamentOver if tournament_id else refusals.NoTournament


def _entrant(tx: Tx, one: Tournament, user_id: int) -> Entrant:
    entrant = entrants.find(tx, one.id, user_id)
    if not (entrant and entrant.bankroll_id):
        raise refusals.NoSecondEntry if entrant else refusals.NotEntered
    return entrant


def _lobby(tx: Tx, casino: Casino, bankroll: Bankroll, one: Tournament, ticket: int) -> Lobby:
    entrant, settings = _entrant(tx, one, bankroll.user_id), for_chips(casino.settings, one)
    player = Player.of(
        replace(bankroll, balance=entrant.stack), settings, Run.of(one, entrant, tx.now)
    )
    return Lobby(player, settings, ticket)
