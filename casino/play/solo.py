"""A player's own game: sitting down, betting, restarting and leaving. Moves are in `moves.py`.

Every command and button that can bet carries a ticket, which buys one hand. So a second tap, or a
command that Discord delivers twice, deals nothing and is answered with the game as it stands:
`Instead(scene, why)` shows that scene, and tells the player why their click did not do more.

A player is *out* when they cannot cover the smallest bet. `entry` is the way into a casino, which
makes the checks that all games share. An `entry_id` is another thing: a row of the ledger.
"""

from dataclasses import replace

from blackjack.bets import BetRange
from casino import Refusal, entry
from casino.entry import Caller
from casino.play import moves, rounds, tables
from casino.play.missed import with_missed_result
from casino.scenes import Farewell, Game, Instead, Lobby, OwedRestart, Player, Scene
from db import bankrolls, ledger, live, records
from db.bankrolls import Bankroll
from db.casinos import Casino
from db.ledger import Kind, LastChange
from db.live import Message
from db.rounds import Ticket, latest_dealt_on, used_ticket
from db.tables import waited_at
from db.tx import Tx


def sit_down(tx: Tx, caller: Caller, ticket: int) -> Scene:
    """Shows the player their open hand or their table, or else asks for a bet."""
    casino, bankroll = entry.enter(tx, caller)
    if bankroll.open_round:
        return moves.show(tx, rounds.load(tx, bankroll.open_round), caller.message)
    entry.require_channel(casino, caller)
    if table_id := waited_at(tx, bankroll.id):  # they have bet on a table's next round
        return tables.show_on(tx, table_id, caller.message)
    entry.require_free_to_play(tx, casino, bankroll)
    owed = owed_restart(tx, casino, bankroll)
    lobby = replace(_lobby(casino, bankroll, ticket), owed_restart=owed)
    return with_missed_result(tx, bankroll, lobby)


def _lobby(casino: Casino, bankroll: Bankroll, ticket: int) -> Lobby:
    return Lobby(Player.of(bankroll, casino.settings), casino.settings, ticket)


def bet_range(tx: Tx, caller: Caller) -> BetRange:
    casino = entry.casino_of(tx, caller.guild_id)
    return casino.settings.bets(entry.balance_of(tx, casino, caller.user_id))


def deal(tx: Tx, caller: Caller, ticket: int, bet: str | int) -> Scene:
    """Takes the bet, as it was typed or in cents, and deals a hand."""
    casino, bankroll = entry.enter(tx, caller)
    lobby, offered = _lobby(casino, bankroll, ticket), Ticket(ticket, caller.message.message_id)
    if scene := in_place_of_a_deal(tx, caller, bankroll, offered, lobby):
        return scene
    require_no_second_tap(tx, ticket, bet)
    entry.require_channel(casino, caller)
    entry.require_free_to_play(tx, casino, bankroll)
    if lobby.player.is_out:
        lobby = replace(lobby, owed_restart=owed_restart(tx, casino, bankroll))
        return with_missed_result(tx, bankroll, Instead(lobby, entry.OutOfMoney()))
    seats = [(bankroll, entry.read_bet(lobby.player.bets, bet))]
    dealt = rounds.deal(tx, casino, bankroll.rules_in(casino), seats, ticket=offered)
    if not dealt.seen.is_over:  # a natural ends the hand at once, and needs no clock
        live.start(tx, dealt.id, tx.turn_seconds, caller.message)
    return with_missed_result(tx, bankroll, Game.of(dealt, casino.settings))


def require_no_second_tap(tx: Tx, ticket: int, bet: str | int) -> None:
    """A typed bet is no slip of the finger. The ticket on a result's button is its round's id."""
    if isinstance(bet, int):
        rounds.require_no_second_tap(tx, ticket)


class BetNotPlaced(Refusal): ...


class AlreadyDealt(Refusal): ...


def in_place_of_a_deal(
    tx: Tx, caller: Caller, bankroll: Bankroll, offered: Ticket, lobby: Lobby
) -> Scene | None:
    """Returns what to show instead of dealing, if a hand is open or the ticket has been used."""
    if bankroll.open_round:
        return _open_hand_instead(tx, caller, bankroll.open_round, BetNotPlaced())
    used = used_ticket(tx, bankroll.id, offered.number)
    if used is None:
        return None
    was_used_on_another_message = used.message_id != offered.message_id
    if was_used_on_another_message:  # its hand stays there, and this message gets a new ticket
        return Instead(replace(lobby, ticket=tx.new_id()), AlreadyDealt())
    latest_hand = rounds.load(tx, latest_dealt_on(tx, bankroll.id, used.message_id))
    return Instead(moves.show(tx, latest_hand, caller.message), AlreadyDealt())


class HandElsewhere(Refusal):
    at: Message


def _open_hand_instead(tx: Tx, caller: Caller, round_id: int, why: Refusal) -> Scene:
    """Shows the open hand, or links to it where it does not belong on the clicked message."""
    stored = rounds.load(tx, round_id)
    assert stored.live
    home, was_a_click = stored.live.message, caller.message.message_id is not None
    is_solo = not (stored.row.table_id or stored.row.seats[0].entrant_id)
    if caller.message.is_older_than(home) or (was_a_click and not is_solo):
        raise HandElsewhere(home)
    return Instead(moves.show(tx, stored, caller.message), why)


class FinishFirst(Refusal): ...


def leave(tx: Tx, caller: Caller) -> Scene:
    casino = entry.casino_of(tx, caller.guild_id)
    bankroll = bankrolls.find(tx, caller.guild_id, caller.user_id)
    if bankroll and bankroll.open_round:
        return _open_hand_instead(tx, caller, bankroll.open_round, FinishFirst())
    balance = entry.balance_of(tx, casino, caller.user_id)
    return Farewell(caller.name, caller.avatar, balance, casino.settings)


class NotOut(Refusal): ...


class RestartWait(Refusal):
    until: float


def restart(tx: Tx, caller: Caller, ticket: int, entry_id: int) -> Scene:
    """Tops a player who went out up to the starting bankroll. Daily bonuses since come on top.

    The button names the ledger entry that left them out, so it works only once.
    """
    casino, bankroll = entry.enter(tx, caller)
    if bankroll.open_round:
        return _open_hand_instead(tx, caller, bankroll.open_round, FinishFirst())
    entry.require_free_to_play(tx, casino, bankroll)
    settings, went_out = casino.settings, _went_out(tx, casino, bankroll, entry_id)
    if went_out is None:
        why = rounds.MovedOn() if bankroll.balance < settings.min_bet else NotOut()
        return Instead(_lobby(casino, bankroll, ticket), why)
    if settings.restart_seconds and (ready_at := _ready_at(casino, bankroll, went_out)) > tx.now:
        raise RestartWait(ready_at)
    ledger.post(tx, Kind.RESTART, bankroll.id, settings.starting_bankroll - went_out.balance)
    records.add_restart(tx, entry.record_key(casino, bankroll.id))
    return _lobby(casino, bankrolls.by_id(tx, bankroll.id), ticket)


def _went_out(tx: Tx, casino: Casino, bankroll: Bankroll, entry_id: int) -> LastChange | None:
    """Returns how the player went out, if a Restart button that names this entry still holds."""
    went_out = ledger.before_bonuses(tx, bankroll.id, casino.settings.min_bet)
    is_still_out = bankroll.balance < casino.settings.min_bet
    if is_still_out and entry_id == bankroll.last_entry:  # a result's button names the latest entry
        return went_out or LastChange(entry_id, bankroll.changed_at, bankroll.balance)
    return went_out if went_out and went_out.entry_id == entry_id else None


def owed_restart(tx: Tx, casino: Casino, bankroll: Bankroll) -> OwedRestart | None:
    went_out = ledger.before_bonuses(tx, bankroll.id, casino.settings.min_bet)
    if went_out is None or bankroll.open_round:
        return None
    ready_at = _ready_at(casino, bankroll, went_out)
    return OwedRestart(went_out.entry_id, ready_at if ready_at > tx.now else 0)


def _ready_at(casino: Casino, bankroll: Bankroll, went_out: LastChange) -> float:
    """Returns when the player may restart."""
    # A wrong clock may have dated the entry far ahead. `changed_at` is then 0, so nobody is stuck.
    return min(went_out.at, bankroll.changed_at) + casino.settings.restart_seconds
