"""Use cases that start and end a player's own game.

A ticket names one chance to bet: a command's id, or the round that a button follows. It buys
one hand, so a repeated click or a replayed command is answered with the game as it stands.
"""

from blackjack.bets import BetRange
from casino.play import rounds, tables
from casino.scenes import Game, Lobby, Player, Scene
from db import bankrolls, casinos, ledger, live
from db.bankrolls import Bankroll, Visit
from db.casinos import Casino
from db.errors import RefusedError
from db.tx import Tx


def sit_down(tx: Tx, visit: Visit, ticket: int) -> Scene:
    casino, bankroll = bankrolls.enter(tx, visit)
    if bankroll.open_round:
        return _bring_back(tx, visit, casino, bankroll.open_round)
    bankrolls.require_channel(casino, visit)
    if table_id := tables.waited_at(tx, bankroll):
        return tables.show_on(tx, table_id, visit.message)
    bankrolls.require_free_to_play(tx, casino, bankroll)
    return _lobby(casino, bankroll, ticket)


def deal(tx: Tx, visit: Visit, ticket: int, bet: str | int) -> Scene:
    casino, bankroll = bankrolls.enter(tx, visit)
    if bankroll.open_round:
        return _bring_back(tx, visit, casino, bankroll.open_round)
    if tx.row("SELECT 1 FROM seats WHERE ticket = ? AND bankroll_id = ?", ticket, bankroll.id):
        return _latest(tx, casino, bankroll)
    bankrolls.require_channel(casino, visit)
    bankrolls.require_free_to_play(tx, casino, bankroll)
    bets = casino.settings.bets(bankroll.balance)
    if bets.is_out:
        return _lobby(casino, bankroll, ticket)
    rules = bankroll.rules_in(casino)
    stored = rounds.deal(tx, casino, rules, [(bankroll, bets.read(bet))], ticket=ticket)
    if stored.state:
        live.start(tx, stored.id, tx.setup.turn_seconds, visit.message)
    return Game.of(stored, casino.settings)


def restart(tx: Tx, visit: Visit, ticket: int, last_entry: int) -> Scene:
    """The button names the ledger entry that left the player out, so it works once."""
    casino, bankroll = bankrolls.enter(tx, visit)
    if bankroll.open_round:
        return _bring_back(tx, visit, casino, bankroll.open_round)
    player = Player.of(bankroll, casino.settings)
    if player.is_out and bankroll.last_entry == last_entry:
        if casino.settings.restart_minutes and player.restart_at > tx.now:
            raise RefusedError(f"You can restart <t:{int(player.restart_at)}:R>.")
        top_up = casino.settings.starting_bankroll - bankroll.balance
        ledger.post(tx, "restart", [(bankroll.id, top_up)])
        tx.run(
            "UPDATE records SET restarts = restarts + 1"
            " WHERE guild_id = ? AND season = ? AND bankroll_id = ?",
            *(casino.guild_id, casino.season, bankroll.id),
        )
    return _lobby(casino, bankrolls.by_id(tx, bankroll.id), ticket)


def leave(tx: Tx, visit: Visit) -> Scene | BetRange:
    """What they leave with, or the open hand that an old Leave button must not hide."""
    bankroll = bankrolls.find(tx, visit.guild_id, visit.user_id)
    if bankroll and bankroll.open_round:
        return _bring_back(tx, visit, casinos.load(tx, visit.guild_id), bankroll.open_round)
    return bet_range(tx, visit)


def bet_range(tx: Tx, visit: Visit) -> BetRange:
    casino = casinos.load(tx, visit.guild_id)
    return casino.settings.bets(bankrolls.balance_of(tx, casino, visit.user_id))


def _lobby(casino: Casino, bankroll: Bankroll, ticket: int) -> Lobby:
    return Lobby(Player.of(bankroll, casino.settings), casino.settings, ticket)


def _bring_back(tx: Tx, visit: Visit, casino: Casino, round_id: int) -> Scene:
    stored = rounds.load(tx, round_id)
    if stored.table_id:
        return tables.show_on(tx, stored.table_id, visit.message)
    live.move_to(tx, round_id, visit.message)
    return Game.of(stored, casino.settings)


def _latest(tx: Tx, casino: Casino, bankroll: Bankroll) -> Game:
    round_id = tx.value(
        """SELECT round_id FROM seats INDEXED BY seats_by_bankroll
        WHERE bankroll_id = ? AND ticket IS NOT NULL ORDER BY id DESC LIMIT 1""",
        bankroll.id,
    )
    return Game.of(rounds.load(tx, round_id), casino.settings)
