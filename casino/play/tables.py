"""Gathering friends at a table, and dealing them in.

A table's buttons name how many rounds it has dealt, so that a late click joins no later round.
"""

from dataclasses import replace

from blackjack.round import MAX_SEATS
from blackjack.rules import for_seats
from casino import entry, refusals
from casino.entry import Caller
from casino.play import rounds
from casino.play.rounds import StoredRound
from casino.refusals import Refusal
from casino.scenes import Game, Table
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


def open_table(tx: Tx, caller: Caller, bet: str | None) -> Table:
    """Open a table, or bring back the one that the player is at."""
    casino = entry.server_casino(tx, caller.guild_id)
    bankroll = entry.bankroll_of(tx, casino, caller.user_id, caller.name)
    if bankroll.open_round and (table_id := rounds.load(tx, bankroll.open_round).row.table_id):
        return show_on(tx, table_id, caller.message)
    entry.require_channel(casino, caller)
    table_id = tables.waited_at(tx, bankroll.id)
    if not (table_id := table_id or tables.last_at(tx, caller.message.channel_id, bankroll)):
        entry.require_free_to_play(tx, casino, bankroll)
        table_id = tx.new_id()
        tables.add(tx, table_id, caller.guild_id, caller.user_id)
        live.start(tx, table_id, IDLE_SECONDS, caller.message)
        tx.announce(f"Table {label(table_id)} opened.")
    table = _open(tx, table_id)
    if bet is not None and not table.playing:
        _seat(tx, table, casino, bankroll, bet)
    return show_on(tx, table_id, caller.message)


def join(tx: Tx, caller: Caller, table_id: int, deals: int, bet: str | None) -> Table:
    """With no `bet`, the player's bet of the last round."""
    table = _open(tx, table_id)
    casino, bankroll = entry.enter(tx, caller)
    wanted = bet_in(tx, table.round_id, bankroll.id) if bet is None else bet
    if _has_dealt(table, deals):
        if wanted is None or bet is not None:  # only a repeat of Same bet just shows the table
            raise refusals.TooLateToJoin
    elif wanted is None:
        raise refusals.NoLastBet
    else:
        entry.require_channel(casino, caller)
        _seat(tx, table, casino, bankroll, wanted)
    return show_on(tx, table_id, caller.message)


def leave(tx: Tx, caller: Caller, table_id: int, deals: int) -> Table:
    table = _open(tx, table_id)
    if _has_dealt(table, deals):
        raise refusals.TooLateToLeave
    _, bankroll = entry.enter(tx, caller)
    if not tables.stand_up(tx, table_id, bankroll.id) and table.opener_id != caller.user_id:
        raise refusals.NotSeated
    waiting = _waiting(tx, table_id)
    if table.opener_id == caller.user_id:  # the Deal button passes to whoever is next
        heir = bankrolls.by_id(tx, waiting[0].bankroll_id).user_id if waiting else None
        tables.set_opener(tx, table_id, heir)
    if not waiting:
        live.wait(tx, table_id, IDLE_SECONDS)
    return show_on(tx, table_id, caller.message)


def deal_now(tx: Tx, caller: Caller, table_id: int, deals: int) -> Table:
    table = _open(tx, table_id)
    if table.opener_id != caller.user_id:
        raise refusals.NotTheOpener
    if not _has_dealt(table, deals):
        if not _waiting(tx, table_id):
            raise refusals.NobodySeated
        _deal(tx, table)
    return show_on(tx, table_id, caller.message)


def time_up(tx: Tx, table: TableRow) -> Table:
    """Between rounds: deal to those who wait, or close. After a long outage they have gone."""
    waiting = tuple(_waiting(tx, table.id))
    if waiting and tx.now - table.due <= IDLE_SECONDS:
        _deal(tx, table)
        return show(tx, table.id)
    last = show(tx, table.id)
    tables.remove(tx, table.id)
    live.end(tx, table.id)
    tx.announce(f"Table {label(table.id)} closed.")
    return Table(table.id, last.settings, last.game, chairs=waiting)


def wait_for(tx: Tx, stored: StoredRound) -> None:
    """Start the clock for the next turn, or for the next round."""
    live.wait(tx, stored.live_id, TURN_SECONDS if stored.state else IDLE_SECONDS)


def show_on(tx: Tx, table_id: int, message: Message) -> Table:
    """The table follows a player to another message, but not away from the others' channel."""
    found = live.find(tx, table_id)
    assert found
    home = found.message
    if home.token_at and home.channel_id != message.channel_id:
        raise refusals.TableElsewhere(home.channel_id)
    live.move_to(tx, table_id, message)
    moved = home.message_id not in (None, message.message_id)
    return replace(show(tx, table_id), moved_from=home if moved else None)


def show(tx: Tx, table_id: int) -> Table:
    table = _open(tx, table_id)
    settings = entry.casino_of(tx, table.guild_id).settings
    game = Game.of(rounds.load(tx, table.round_id), settings) if table.round_id else None
    opener = bankrolls.find(tx, table.guild_id, table.opener_id or 0)
    chairs = tuple(tables.chairs(tx, table_id))
    name = opener.name if opener else None
    return Table(table_id, settings, game, table.deals, chairs, name, table.due)


def _open(tx: Tx, table_id: int) -> TableRow:
    if table := tables.find(tx, table_id):
        return table
    raise refusals.TableClosed


def _has_dealt(table: TableRow, deals: int) -> bool:
    """Whether a button from after this many deals has come too late."""
    return table.playing or table.deals != deals


def _waiting(tx: Tx, table_id: int) -> list[Chair]:
    return [chair for chair in tables.chairs(tx, table_id) if not chair.left_out]


def _checked_bet(tx: Tx, casino: Casino, bankroll: Bankroll, bet: str | int) -> int:
    entry.require_free_to_play(tx, casino, bankroll)
    bets = casino.settings.bets(bankroll.balance)
    if bets.is_out:
        raise refusals.OutOfMoney
    return entry.read_bet(bets, bet)


def _seat(tx: Tx, table: TableRow, casino: Casino, bankroll: Bankroll, bet: str | int) -> None:
    cents, waiting = _checked_bet(tx, casino, bankroll, bet), _waiting(tx, table.id)
    seated_at = tables.waited_at(tx, bankroll.id)
    if seated_at not in (None, table.id):
        raise refusals.AtAnotherTable
    if seated_at is None and len(waiting) >= MAX_SEATS:
        raise refusals.TableFull(MAX_SEATS)
    tables.sit(tx, table.id, bankroll.id, cents)
    if table.opener_id is None:
        tables.set_opener(tx, table.id, bankroll.user_id)
    if not waiting:
        live.wait(tx, table.id, COUNTDOWN_SECONDS)


def _deal(tx: Tx, table: TableRow) -> None:
    casino, waiting, bets = entry.casino_of(tx, table.guild_id), _waiting(tx, table.id), []
    tables.clear_chairs(tx, table.id)
    for chair in waiting:
        bankroll = bankrolls.by_id(tx, chair.bankroll_id)
        try:
            bets.append((bankroll, _checked_bet(tx, casino, bankroll, chair.bet)))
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
