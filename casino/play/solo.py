"""Starting and ending a player's own game.

A ticket names one chance to bet: a command's id, or the round that a button follows. It buys
one hand, so a repeated click or a replayed command is answered with the game as it stands.
"""

from dataclasses import replace

from blackjack.bets import BetRange
from casino import Refusal, entry
from casino.entry import Caller
from casino.play import moves, rounds, tables
from casino.play.missed import with_missed_result
from casino.scenes import Farewell, Game, Instead, Lobby, Player, Scene
from db import bankrolls, ledger, live, records
from db.bankrolls import Bankroll
from db.casinos import Casino
from db.ledger import Kind, LastChange
from db.live import Message
from db.rounds import Ticket, latest_dealt_on, used_ticket
from db.tables import waited_at
from db.tx import Tx


def sit_down(tx: Tx, caller: Caller, ticket: int) -> Scene:
    casino, bankroll = entry.enter(tx, caller)
    if bankroll.open_round:
        return moves.show(tx, rounds.load(tx, bankroll.open_round), caller.message)
    entry.require_channel(casino, caller)
    if table_id := waited_at(tx, bankroll.id):
        return tables.show_on(tx, table_id, caller.message)
    entry.require_free_to_play(tx, casino, bankroll)
    lobby = replace(
        _lobby(casino, bankroll, ticket), owed_restart=owed_restart(tx, casino, bankroll)
    )
    return with_missed_result(tx, bankroll, lobby)


def owed_restart(tx: Tx, casino: Casino, bankroll: Bankroll) -> tuple[int, float] | None:
    """Returns the entry that left the player out and when they may restart, if they still may."""
    went_out = ledger.before_bonuses(tx, bankroll.id, casino.settings.min_bet)
    if went_out is None or bankroll.open_round:
        return None
    return went_out.entry_id, _ready_at(casino, bankroll, went_out)


def deal(tx: Tx, caller: Caller, ticket: int, bet: str | int) -> Scene:
    casino, bankroll = entry.enter(tx, caller)
    lobby, offered = _lobby(casino, bankroll, ticket), Ticket(ticket, caller.message.message_id)
    if scene := in_place_of_a_deal(tx, caller, bankroll, offered, lobby):
        return scene
    entry.require_channel(casino, caller)
    entry.require_free_to_play(tx, casino, bankroll)
    if lobby.player.is_out:
        return with_missed_result(tx, bankroll, Instead(lobby, entry.OutOfMoney()))
    seats = [(bankroll, entry.read_bet(lobby.player.bets, bet))]
    stored = rounds.deal(tx, casino, bankroll.rules_in(casino), seats, ticket=offered)
    if stored.state:
        live.start(tx, stored.id, tx.turn_seconds, caller.message)
    return with_missed_result(tx, bankroll, Game.of(stored, casino.settings))


class BetNotPlaced(Refusal): ...


class AlreadyDealt(Refusal): ...


def in_place_of_a_deal(
    tx: Tx, caller: Caller, bankroll: Bankroll, offered: Ticket, lobby: Lobby
) -> Scene | None:
    """Returns what to show instead of dealing, if a hand is open or the ticket has been used."""
    if bankroll.open_round:
        return open_hand_instead(tx, caller, bankroll.open_round, BetNotPlaced())
    if not (used := used_ticket(tx, bankroll.id, offered.number)):
        return None
    if used != offered:  # on another message, whose hand has no place on this one
        return Instead(replace(lobby, ticket=tx.new_id()), AlreadyDealt())
    latest = rounds.load(tx, latest_dealt_on(tx, bankroll.id, used.message_id))
    return Instead(moves.show(tx, latest, caller.message), AlreadyDealt())


class FinishFirst(Refusal): ...


class NotOut(Refusal): ...


class RestartWait(Refusal):
    until: float


def restart(tx: Tx, caller: Caller, ticket: int, last_entry: int) -> Scene:
    """Gives a player who is out a new bankroll, once: the button names the entry that put them out.

    A daily bonus since then does not cost them the restart that they were promised.
    """
    casino, bankroll = entry.enter(tx, caller)
    if bankroll.open_round:
        return open_hand_instead(tx, caller, bankroll.open_round, FinishFirst())
    entry.require_free_to_play(tx, casino, bankroll)
    settings = casino.settings
    went_out = ledger.before_bonuses(tx, bankroll.id, settings.min_bet)
    is_out = bankroll.balance < settings.min_bet
    if is_out and last_entry == bankroll.last_entry:  # even a bonus has not been enough to bet
        went_out = went_out or LastChange(last_entry, bankroll.changed_at, bankroll.balance)
    elif not (went_out and went_out.entry_id == last_entry):
        why = rounds.MovedOn() if is_out else NotOut()
        return Instead(_lobby(casino, bankroll, ticket), why)
    if settings.restart_minutes and (ready_at := _ready_at(casino, bankroll, went_out)) > tx.now:
        raise RestartWait(ready_at)
    ledger.post(tx, Kind.RESTART, bankroll.id, settings.starting_bankroll - went_out.balance)
    records.add_restart(tx, entry.record_key(casino, bankroll.id))
    return _lobby(casino, bankrolls.by_id(tx, bankroll.id), ticket)


def _ready_at(casino: Casino, bankroll: Bankroll, went_out: LastChange) -> float:
    """Returns when the player may restart. An entry that is dated in the future counts as old."""
    return min(went_out.at, bankroll.changed_at) + 60 * casino.settings.restart_minutes


def leave(tx: Tx, caller: Caller) -> Scene:
    casino = entry.casino_of(tx, caller.guild_id)
    bankroll = bankrolls.find(tx, caller.guild_id, caller.user_id)
    if bankroll and bankroll.open_round:
        return open_hand_instead(tx, caller, bankroll.open_round, FinishFirst())
    balance = entry.balance_of(tx, casino, caller.user_id)
    return Farewell(caller.name, caller.avatar, balance, casino.settings)


def bet_range(tx: Tx, caller: Caller) -> BetRange:
    casino = entry.casino_of(tx, caller.guild_id)
    return casino.settings.bets(entry.balance_of(tx, casino, caller.user_id))


def _lobby(casino: Casino, bankroll: Bankroll, ticket: int) -> Lobby:
    return Lobby(Player.of(bankroll, casino.settings), casino.settings, ticket)


class HandElsewhere(Refusal):
    at: Message


def open_hand_instead(tx: Tx, caller: Caller, round_id: int, why: Refusal) -> Scene:
    """Shows the open hand, or links to it where it does not belong on the clicked message."""
    stored = rounds.load(tx, round_id)
    assert stored.live
    home, needs_own_message = (
        stored.live.message,
        stored.row.table_id or stored.row.seats[0].entrant_id,
    )
    if caller.message.is_older_than(home) or (caller.message.message_id and needs_own_message):
        raise HandElsewhere(home)
    return Instead(moves.show(tx, stored, caller.message), why)
