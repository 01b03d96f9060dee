"""Gathering friends at a table, and dealing them in.

Same bet and Deal name how many rounds the table has dealt, so that a late tap reaches no later one.
"""

from dataclasses import replace

from blackjack.round import MAX_SEATS
from blackjack.rules import for_seats
from casino import entry, refusals
from casino.entry import Caller
from casino.play import homes, rounds
from casino.play.rounds import StoredRound
from casino.refusals import Refusal
from casino.scenes import Game, Instead, Scene, Table
from db import bankrolls, live, tables
from db.bankrolls import Bankroll
from db.casinos import Casino
from db.live import Message
from db.rounds import bet_in
from db.tables import Chair, LeftOut, TableRow
from db.tx import Tx, label

COUNTDOWN_SECONDS = 30
TURN_SECONDS = 30
IDLE_SECONDS = 120


def open_table(tx: Tx, caller: Caller, bet: str | None) -> Scene:
    """Show the player's own table, or join the channel's, or else open one."""
    entry.server_casino(tx, caller.guild_id)
    casino, bankroll = entry.enter(tx, caller)
    table_id = bankroll.open_round and rounds.load(tx, bankroll.open_round).row.table_id
    if not table_id:
        entry.require_channel(casino, caller)
        table_id = tables.waited_at(tx, bankroll.id) or _with_room(tx, caller, bankroll)
    if not table_id:
        entry.require_free_to_play(tx, casino, bankroll)
        table_id = tx.new_id()
        tables.add(tx, table_id, caller.guild_id, caller.user_id)
        live.start(tx, table_id, IDLE_SECONDS, caller.message)
        tx.announce(f"Table {label(table_id)} opened.")
    return show_on(tx, table_id, caller.message) if bet is None else join(tx, caller, table_id, bet)


def _with_room(tx: Tx, caller: Caller, bankroll: Bankroll) -> int | None:
    here = tables.in_channel(tx, caller.message.channel_id, bankroll)
    return next((table_id for table_id in here if len(_waiting(tx, table_id)) < MAX_SEATS), None)


def join(tx: Tx, caller: Caller, table_id: int, bet: str | int) -> Scene:
    table = _open(tx, table_id)
    casino, bankroll = entry.enter(tx, caller)
    entry.require_channel(casino, caller)
    _seat(tx, table, casino, bankroll, bet)
    scene = show_on(tx, table_id, caller.message)
    return Instead(scene, refusals.InTheNextRound()) if table.playing else scene


def same_bet(tx: Tx, caller: Caller, table_id: int, deals: int) -> Scene:
    table = _open(tx, table_id)
    if _has_dealt(table, deals):
        return Instead(show_on(tx, table_id, caller.message), refusals.TooLateToJoin())
    if bet := bet_in(tx, table.round_id, entry.enter(tx, caller)[1].id):
        return join(tx, caller, table_id, bet)
    raise refusals.NoLastBet


def leave(tx: Tx, caller: Caller, table_id: int) -> Scene:
    table = _open(tx, table_id)
    _, bankroll = entry.enter(tx, caller)
    if not tables.stand_up(tx, table_id, bankroll.id):
        is_playing = table.playing and bankroll.open_round == table.round_id
        raise refusals.TooLateToLeave if is_playing else refusals.NotSeated
    if not (table.playing or _waiting(tx, table_id)):
        live.wait(tx, table_id, IDLE_SECONDS)
    return show_on(tx, table_id, caller.message)


def deal_now(tx: Tx, caller: Caller, table_id: int, deals: int) -> Scene:
    table = _open(tx, table_id)
    if _has_dealt(table, deals):
        return Instead(show_on(tx, table_id, caller.message), refusals.MovedOn())
    if not (dealer := _dealer(table, _waiting(tx, table_id))):
        raise refusals.NobodySeated
    if caller.user_id not in (dealer.user_id, table.opener_id):
        raise refusals.NotTheirDeal(dealer.name)
    _deal(tx, table)
    return show_on(tx, table_id, caller.message)


def _dealer(table: TableRow, waiting: list[Chair]) -> Chair | None:
    """The opener, if they have taken a seat for this round, or else the first who has."""
    return min(waiting, key=lambda chair: chair.user_id != table.opener_id, default=None)


def time_up(tx: Tx, table: TableRow) -> Table:
    """Between rounds: deal to those who wait, or close."""
    waiting = tuple(_waiting(tx, table.id))
    if waiting and not table.paused:
        _deal(tx, table)
        return show(tx, table.id)
    last = show(tx, table.id)
    tables.remove(tx, table.id)
    live.end(tx, table.id)
    tx.announce(f"Table {label(table.id)} closed.")
    return Table(table.id, last.settings, last.game, chairs=waiting)


def wait_for(tx: Tx, stored: StoredRound) -> None:
    """Start the clock for the next turn, or for the next round."""
    between_rounds = COUNTDOWN_SECONDS if _waiting(tx, stored.live_id) else IDLE_SECONDS
    live.wait(tx, stored.live_id, TURN_SECONDS if stored.state else between_rounds)


def show_on(tx: Tx, table_id: int, message: Message) -> Scene:
    scene = show(tx, table_id)
    return homes.show_on(tx, table_id, homes.home_of(tx, table_id), scene, message)


def show(tx: Tx, table_id: int) -> Table:
    table = _open(tx, table_id)
    settings = entry.casino_of(tx, table.guild_id).settings
    game = Game.of(rounds.load(tx, table.round_id), settings) if table.round_id else None
    scene = Table(table_id, settings, game, table.deals, tuple(tables.chairs(tx, table_id)))
    dealer = _dealer(table, scene.waiting)
    return replace(
        scene,
        dealer=dealer.name if dealer else None,
        due=table.due,
        paused=table.paused,
        language=table.language,
    )


def _open(tx: Tx, table_id: int) -> TableRow:
    if table := tables.find(tx, table_id):
        return table
    raise refusals.TableClosed


def _has_dealt(table: TableRow, deals: int) -> bool:
    """Whether a button from after this many deals has come too late."""
    return table.playing or table.deals != deals


def _waiting(tx: Tx, table_id: int) -> list[Chair]:
    return [chair for chair in tables.chairs(tx, table_id) if not chair.left_out]


def _checked_bet(
    tx: Tx, table: TableRow, casino: Casino, bankroll: Bankroll, bet: str | int
) -> int:
    entry.require_free_to_play(tx, casino, bankroll, after_round=table.round_id)
    bets = casino.settings.bets(bankroll.balance)
    if bets.is_out and bankroll.open_round:
        raise refusals.AllOnTheTable
    if bets.is_out:
        raise refusals.OutOfMoney
    return entry.read_bet(bets, bet)


def _seat(tx: Tx, table: TableRow, casino: Casino, bankroll: Bankroll, bet: str | int) -> None:
    cents, waiting = _checked_bet(tx, table, casino, bankroll, bet), _waiting(tx, table.id)
    seated_at = tables.waited_at(tx, bankroll.id)
    if seated_at not in (None, table.id):
        raise refusals.AtAnotherTable
    if seated_at is None and len(waiting) >= MAX_SEATS:
        raise refusals.TableFull(MAX_SEATS)
    tables.sit(tx, table.id, bankroll.id, cents)
    if table.paused or not (waiting or table.playing):
        tables.resume(tx, table.id)
        live.wait(tx, table.id, COUNTDOWN_SECONDS)


def _deal(tx: Tx, table: TableRow) -> None:
    casino, waiting, bets = entry.casino_of(tx, table.guild_id), _waiting(tx, table.id), []
    tables.clear_chairs(tx, table.id)
    tables.resume(tx, table.id)
    for chair in waiting:
        bankroll = bankrolls.by_id(tx, chair.bankroll_id)
        try:
            bets.append((bankroll, _checked_bet(tx, table, casino, bankroll, chair.bet)))
        except Refusal:
            tables.sit(tx, table.id, bankroll.id, chair.bet, _why_left_out(bankroll, chair.bet))
    if not bets:
        live.wait(tx, table.id, IDLE_SECONDS)
        return
    stored = rounds.deal(tx, casino, for_seats(casino.rules, len(bets)), bets, table_id=table.id)
    tables.count_deal(tx, table.id, stored.id)
    wait_for(tx, stored)


def _why_left_out(bankroll: Bankroll, bet: int) -> LeftOut:
    """The whole channel reads this, so a break is not named."""
    if bankroll.open_round:
        return LeftOut.HAND_OPEN
    return LeftOut.CANNOT_COVER if bet > bankroll.balance else LeftOut.CANNOT_BET
