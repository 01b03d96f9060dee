"""Gathering friends at a table, and dealing them in.

A one-tap bet and Deal name how many rounds the table has dealt, so a late tap reaches no later one.
"""

from blackjack.round import MAX_SEATS
from blackjack.rules import for_seats
from casino import Refusal, entry
from casino.entry import Caller
from casino.play import homes, rounds
from casino.play.missed import with_missed_result
from casino.play.rounds import StoredRound
from casino.scenes import Closing, Game, Instead, LeftTable, Scene, Table, WithNote
from db import bankrolls, live, tables
from db.bankrolls import Bankroll
from db.casinos import Casino
from db.decisions import By
from db.live import Live, Message
from db.rounds import bet_in
from db.tables import Chair, LeftOut, TableRow
from db.tx import Tx, label

COUNTDOWN_SECONDS = 30
TURN_SECONDS = 30
IDLE_SECONDS = 120
RESULT_SECONDS = 10
"""How long a result stays up when everyone has already bet on the next round."""


def open_table(tx: Tx, caller: Caller, bet: str | None) -> Scene:
    """Shows the player's own table, or joins the channel's, or else opens one."""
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
    scene = (
        show_on(tx, table_id, caller.message) if bet is None else join(tx, caller, table_id, bet)
    )
    return with_missed_result(tx, bankroll, scene)


def _with_room(tx: Tx, caller: Caller, bankroll: Bankroll) -> int | None:
    here = tables.in_channel(tx, caller.message.channel_id, bankroll)
    return next((one for one in here if _has_room(tx, _open(tx, one), bankroll)), None)


def _has_room(tx: Tx, table: TableRow, bankroll: Bankroll) -> bool:
    taken = *_waiting(tx, table.id), *_awaited(tx, table)
    return sum(chair.bankroll_id != bankroll.id for chair in taken) < MAX_SEATS


class InTheNextRound(Refusal): ...


def join(tx: Tx, caller: Caller, table_id: int, bet: str | int) -> Scene:
    table = _open(tx, table_id)
    casino, bankroll = entry.enter(tx, caller)
    entry.require_channel(casino, caller)
    _place_bet(tx, table, casino, bankroll, bet)
    scene = show_on(tx, table_id, caller.message, _deal_if_all_have_bet(tx, table))
    return Instead(scene, InTheNextRound()) if table.playing else scene


class TooLateToJoin(Refusal): ...


def quick_bet(tx: Tx, caller: Caller, table_id: int, deals: int, bet: int) -> Scene:
    table = _open(tx, table_id)
    if _has_dealt(table, deals):
        return Instead(show_on(tx, table_id, caller.message), TooLateToJoin())
    rounds.require_no_second_tap(tx, table.round_id)
    return join(tx, caller, table_id, bet)


class NoLastBet(Refusal): ...


def same_bet(tx: Tx, caller: Caller, table_id: int, deals: int) -> Scene:
    table = _open(tx, table_id)
    bet = bet_in(tx, table.round_id, entry.enter(tx, caller)[1].id)
    if not (bet or _has_dealt(table, deals)):
        raise NoLastBet
    return quick_bet(tx, caller, table_id, deals, bet or 0)


class NotSeated(Refusal): ...


def leave(tx: Tx, caller: Caller, table_id: int) -> Scene:
    """Gives up the caller's seat. The house stays on a hand that they have been dealt."""
    table = _open(tx, table_id)
    casino, bankroll = entry.enter(tx, caller)
    if not (tables.stand_up(tx, table_id, bankroll.id) or bet_in(tx, table.round_id, bankroll.id)):
        raise NotSeated
    if not (table.playing or _waiting(tx, table_id)):
        live.wait(tx, table_id, IDLE_SECONDS)
    game = _play_on(tx, table) if table.playing else _deal_if_all_have_bet(tx, table)
    scene = show_on(tx, table_id, caller.message, game)
    if isinstance(scene, Table) and not (scene.waiting or scene.awaited or scene.is_playing):
        scene = _close(tx, scene, Closing.ALL_LEFT)
    bankroll = bankrolls.by_id(tx, bankroll.id)
    is_playing = table.playing and bankroll.open_round == table.round_id
    return WithNote(scene, LeftTable(bankroll.balance, casino.settings.currency, is_playing))


def _play_on(tx: Tx, table: TableRow) -> Game | None:
    """Passes the turn on, if it belongs to a player who has just left."""
    assert table.round_id
    before = rounds.load(tx, table.round_id)
    after = stay_for_absent(tx, before)
    return _with_new_clock(tx, after) if after.step > before.step else None


def stay_for_absent(tx: Tx, stored: StoredRound) -> StoredRound:
    """The house stays for each player in turn who is banned or has left, so that nobody waits."""
    table_id = stored.row.table_id
    while stored.state and (
        stored.in_turn.is_banned or (table_id and not tables.sits(tx, table_id, stored.in_turn.id))
    ):
        stored = rounds.play(tx, stored, stored.state.idle_move, By.HOUSE)
    return stored


class NotTheirDeal(Refusal): ...


class NobodySeated(Refusal): ...


class StillToBet(Refusal): ...


def deal_now(tx: Tx, caller: Caller, table_id: int, deals: int) -> Scene:
    table = _open(tx, table_id)
    if _has_dealt(table, deals):
        return Instead(show_on(tx, table_id, caller.message), rounds.MovedOn())
    scene = show(tx, table_id)
    if not scene.starter:
        raise StillToBet if scene.waiting else NobodySeated
    if caller.user_id != scene.starter.user_id:
        raise NotTheirDeal
    return show_on(tx, table_id, caller.message, _deal(tx, table))


def time_up(tx: Tx, table: TableRow) -> Table:
    """Ends the wait between two rounds: deals to those who have bet, or else closes the table."""
    waiting = _waiting(tx, table.id)
    if not waiting or table.paused:
        return _close(tx, show(tx, table.id), Closing.OFFLINE if waiting else Closing.NO_BETS)
    game = _deal(tx, table)
    if game and game.seen.is_over:
        bankrolls.note_unseen(tx, game.id)
    return scene_of(tx, _live(tx, table.id), game)


def _close(tx: Tx, last: Table, why: Closing) -> Table:
    tables.remove(tx, last.id)
    live.end(tx, last.id)
    tx.announce(f"Table {label(last.id)} closed.")
    return Table(last.id, last.settings, last.game, last.deals, language=last.language, closing=why)


def seconds_for(tx: Tx, stored: StoredRound) -> int:
    """Returns how long the table waits, for the next turn or for the next round."""
    if stored.state:
        return TURN_SECONDS
    if not _waiting(tx, stored.live_id):
        return IDLE_SECONDS
    return RESULT_SECONDS if _have_all_bet(tx, _open(tx, stored.live_id)) else COUNTDOWN_SECONDS


def _with_new_clock(tx: Tx, stored: StoredRound) -> Game:
    live.wait(tx, stored.live_id, seconds_for(tx, stored))
    return Game.of(stored, stored.casino.settings, has_just_moved=True)


def show_on(tx: Tx, table_id: int, message: Message, game: Game | None = None) -> Scene:
    ongoing = _live(tx, table_id)
    return homes.show_on(tx, ongoing, scene_of(tx, ongoing, game), message)


def show(tx: Tx, table_id: int) -> Table:
    return scene_of(tx, _live(tx, table_id))


def scene_of(tx: Tx, ongoing: Live, game: Game | None = None) -> Table:
    """Returns the table as it stands. Passing its latest round as `game` saves loading that."""
    table = _open(tx, ongoing.id)
    settings = game.settings if game else entry.casino_of(tx, table.guild_id).settings
    if table.round_id and not (game and game.id == table.round_id):
        game = Game.of(rounds.load(tx, table.round_id), settings)
    return Table(
        table.id,
        settings,
        game,
        table.deals,
        tuple(tables.chairs(tx, table.id)),
        awaited=tuple(_awaited(tx, table)),
        opener_id=table.opener_id,
        due=ongoing.due,
        paused=table.paused,
        language=ongoing.message.language,
    )


class TableClosed(Refusal): ...


def _open(tx: Tx, table_id: int) -> TableRow:
    if table := tables.find(tx, table_id):
        return table
    raise TableClosed


def _live(tx: Tx, table_id: int) -> Live:
    if ongoing := live.find(tx, table_id):
        return ongoing
    raise TableClosed


def _has_dealt(table: TableRow, deals: int) -> bool:
    """Returns whether a button that was drawn after this many deals has come too late."""
    return table.playing or table.deals != deals


def _seated(tx: Tx, table_id: int) -> list[Chair]:
    return [chair for chair in tables.chairs(tx, table_id) if not chair.left_out]


def _waiting(tx: Tx, table_id: int) -> list[Chair]:
    return [chair for chair in _seated(tx, table_id) if chair.has_bet]


def _awaited(tx: Tx, table: TableRow) -> list[Chair]:
    """Returns the players who have a seat and no bet. Nobody waits for one who could not bet."""
    idle = [chair for chair in _seated(tx, table.id) if not chair.has_bet]
    if table.playing or not idle:
        return idle
    casino = entry.casino_of(tx, table.guild_id)
    return [chair for chair in idle if _could_bet(tx, table, casino, chair)]


def _could_bet(tx: Tx, table: TableRow, casino: Casino, chair: Chair) -> bool:
    try:
        bankroll = bankrolls.by_id(tx, chair.bankroll_id)
        _checked_bet(tx, table, casino, bankroll, casino.settings.min_bet)
    except Refusal:
        return False
    return True


class AllOnTheTable(Refusal): ...


class AtAnotherTable(Refusal): ...


def _checked_bet(
    tx: Tx, table: TableRow, casino: Casino, bankroll: Bankroll, bet: str | int
) -> int:
    entry.require_free_to_play(tx, casino, bankroll, after_round=table.round_id)
    bets = casino.settings.bets(bankroll.balance)
    if bets.is_out and bankroll.open_round:
        raise AllOnTheTable
    if bets.is_out:
        raise entry.OutOfMoney
    if tables.waited_at(tx, bankroll.id) not in (None, table.id):
        raise AtAnotherTable
    return entry.read_bet(bets, bet)


class TableFull(Refusal):
    seats: int


def _place_bet(tx: Tx, table: TableRow, casino: Casino, bankroll: Bankroll, bet: str | int) -> None:
    cents, is_first = _checked_bet(tx, table, casino, bankroll, bet), not _waiting(tx, table.id)
    if not _has_room(tx, table, bankroll):
        raise TableFull(MAX_SEATS)
    tables.sit(tx, table.id, bankroll.id, cents)
    _free_a_seat_if_overfull(tx, table)
    if table.paused or (is_first and not table.playing):
        tables.resume(tx, table.id)
        live.wait(tx, table.id, COUNTDOWN_SECONDS)


def _free_a_seat_if_overfull(tx: Tx, table: TableRow) -> None:
    """A newcomer who needs it takes the seat of a player who cannot bet now."""
    if len(seated := _seated(tx, table.id)) > MAX_SEATS:
        awaited = _awaited(tx, table)
        idle = next(chair for chair in seated if not (chair.has_bet or chair in awaited))
        tables.sit(tx, table.id, idle.bankroll_id, idle.bet, LeftOut.NO_BET)


def _have_all_bet(tx: Tx, table: TableRow) -> bool:
    """Returns whether someone plays on from the last round, and all who do have bet again."""
    plays_on = any(bet_in(tx, table.round_id, one.bankroll_id) for one in _waiting(tx, table.id))
    return plays_on and not _awaited(tx, table)


def _deal_if_all_have_bet(tx: Tx, table: TableRow) -> Game | None:
    # After an outage, those who had bet may have gone.
    is_ready = not (table.playing or table.paused) and _have_all_bet(tx, table)
    return _deal(tx, table) if is_ready else None


def _deal(tx: Tx, table: TableRow) -> Game | None:
    """Returns the new round, or None if none of the bets can be placed any more."""
    casino, waiting, bets = entry.casino_of(tx, table.guild_id), _waiting(tx, table.id), []
    tables.keep_seats_of_bettors(tx, table.id)
    tables.resume(tx, table.id)
    for chair in waiting:
        bankroll = bankrolls.by_id(tx, chair.bankroll_id)
        try:
            bets.append((bankroll, _checked_bet(tx, table, casino, bankroll, chair.bet)))
        except Refusal:
            tables.sit(tx, table.id, bankroll.id, chair.bet, _why_left_out(bankroll, chair.bet))
    if not bets:
        live.wait(tx, table.id, IDLE_SECONDS)
        return None
    stored = rounds.deal(tx, casino, for_seats(casino.rules, len(bets)), bets, table_id=table.id)
    tables.count_deal(tx, table.id, stored.id)
    return _with_new_clock(tx, stored)


def _why_left_out(bankroll: Bankroll, bet: int) -> LeftOut:
    """The whole channel reads the reason, so a break is not named."""
    if bankroll.open_round:
        return LeftOut.HAND_OPEN
    return LeftOut.CANNOT_COVER if bet > bankroll.balance else LeftOut.CANNOT_BET
