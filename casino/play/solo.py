"""Starting and ending a player's own game.

A ticket names one chance to bet: a command's id, or the round that a button follows. It buys
one hand, so a repeated click or a replayed command is answered with the game as it stands.
"""

from blackjack.bets import BetRange
from casino import entry, refusals
from casino.entry import Caller
from casino.play import rounds, tables
from casino.scenes import Farewell, Game, Lobby, Player, Scene
from db import bankrolls, ledger, live, records
from db.bankrolls import Bankroll
from db.casinos import Casino
from db.rounds import bought_with, latest_solo
from db.tables import waited_at
from db.tx import Tx


def sit_down(tx: Tx, caller: Caller, ticket: int) -> Scene:
    casino, bankroll = entry.enter(tx, caller)
    if bankroll.open_round:
        return _bring_back(tx, caller, casino, bankroll.open_round)
    entry.require_channel(casino, caller)
    if table_id := waited_at(tx, bankroll.id):
        return tables.show_on(tx, table_id, caller.message)
    entry.require_free_to_play(tx, casino, bankroll)
    return _lobby(casino, bankroll, ticket)


def deal(tx: Tx, caller: Caller, ticket: int, bet: str | int) -> Scene:
    casino, bankroll = entry.enter(tx, caller)
    if bankroll.open_round:
        return _bring_back(tx, caller, casino, bankroll.open_round)
    if bought_with(tx, bankroll.id, ticket):
        return Game.of(rounds.load(tx, latest_solo(tx, bankroll.id)), casino.settings)
    entry.require_channel(casino, caller)
    entry.require_free_to_play(tx, casino, bankroll)
    bets = casino.settings.bets(bankroll.balance)
    if bets.is_out:
        return _lobby(casino, bankroll, ticket)
    seats = [(bankroll, entry.read_bet(bets, bet))]
    stored = rounds.deal(tx, casino, bankroll.rules_in(casino), seats, ticket=ticket)
    if stored.state:
        live.start(tx, stored.id, tx.turn_seconds, caller.message)
    return Game.of(stored, casino.settings)


def restart(tx: Tx, caller: Caller, ticket: int, last_entry: int) -> Scene:
    """The button names the ledger entry that left the player out, so it works once."""
    casino, bankroll = entry.enter(tx, caller)
    if bankroll.open_round:
        return _bring_back(tx, caller, casino, bankroll.open_round)
    player = Player.of(bankroll, casino.settings)
    if player.is_out and bankroll.last_entry == last_entry:
        if casino.settings.restart_minutes and player.restart_at > tx.now:
            raise refusals.RestartWait(player.restart_at)
        top_up = casino.settings.starting_bankroll - bankroll.balance
        ledger.post(tx, ledger.Kind.RESTART, bankroll.id, top_up)
        records.add_restart(tx, entry.record_key(casino, bankroll.id))
    return _lobby(casino, bankrolls.by_id(tx, bankroll.id), ticket)


def leave(tx: Tx, caller: Caller) -> Scene:
    """What they leave with, or the open hand that an old Leave button must not hide."""
    casino = entry.casino_of(tx, caller.guild_id)
    bankroll = bankrolls.find(tx, caller.guild_id, caller.user_id)
    if bankroll and bankroll.open_round:
        return _bring_back(tx, caller, casino, bankroll.open_round)
    return Farewell(caller.name, entry.balance_of(tx, casino, caller.user_id), casino.settings)


def bet_range(tx: Tx, caller: Caller) -> BetRange:
    casino = entry.casino_of(tx, caller.guild_id)
    return casino.settings.bets(entry.balance_of(tx, casino, caller.user_id))


def _lobby(casino: Casino, bankroll: Bankroll, ticket: int) -> Lobby:
    return Lobby(Player.of(bankroll, casino.settings), casino.settings, ticket)


def _bring_back(tx: Tx, caller: Caller, casino: Casino, round_id: int) -> Scene:
    stored = rounds.load(tx, round_id)
    if stored.row.table_id:
        return tables.show_on(tx, stored.row.table_id, caller.message)
    live.move_to(tx, round_id, caller.message)
    return Game.of(stored, casino.settings)
