"""Gathering friends at a table, and dealing them in.

A one-tap bet and Deal name how many rounds the table has dealt, so a late tap reaches no later one.
"""

from dataclasses import replace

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
    return next((table_id for table_id in here if _has_room(tx, table_id, bankroll)), None)


def _has_room(tx: Tx, table_id: int, bankroll: Bankroll) -> bool:
    seated = _seated(tx, table_id)
    return len(seated) < MAX_SEATS or any(chair.bankroll_id == bankroll.id for chair in seated)


class InTheNextRound(Refusal): ...


def join(tx: Tx, caller: Caller, table_id: int, bet: str | int) -> Scene:
    table = _open(tx, table_id)
    casino, bankroll = entry.enter(tx, caller)
    entry.require_channel(casino, caller)
    _free_idle_seats(tx, table, casino)
    _place_bet(tx, table, casino, bankroll, bet)
    _deal_if_all_have_bet(tx, table)
    scene = show_on(tx, table_id, caller.message)
    return Instead(scene, InTheNextRound()) if table.playing else scene


class TooLateToJoin(Refusal): ...


def quick_bet(tx: Tx, caller: Caller, table_id: int, deals: int, bet: int) -> Scene:
    if _has_dealt(_open(tx, table_id), deals):
        return Instead(show_on(tx, table_id, caller.message), TooLateToJoin())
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
    """Gives up the caller's seat. A hand that they have been dealt is still played out."""
    table = _open(tx, table_id)
    casino, bankroll = entry.enter(tx, caller)
    if not (tables.stand_up(tx, table_id, bankroll.id) or bet_in(tx, table.round_id, bankroll.id)):
        raise NotSeated
    is_playing = table.playing and bankroll.open_round == table.round_id
    goodbye = LeftTable(bankroll.balance, casino.settings.currency, is_playing)
    _free_idle_seats(tx, table, casino)
    if not (table.playing or _waiting(tx, table_id)):
        live.wait(tx, table_id, IDLE_SECONDS)
    _deal_if_all_have_bet(tx, table)
    scene = show_on(tx, table_id, caller.message)
    if isinstance(scene, Table) and table.deals and not (table.playing or _seated(tx, table_id)):
        scene = _close(tx, scene, Closing.ALL_LEFT)
    return WithNote(scene, goodbye)


class NotTheirDeal(Refusal):
    name: str


class NobodySeated(Refusal): ...


def deal_now(tx: Tx, caller: Caller, table_id: int, deals: int) -> Scene:
    table = _open(tx, table_id)
    if _has_dealt(table, deals):
        return Instead(show_on(tx, table_id, caller.message), rounds.MovedOn())
    if not (starter := _starter(table, _waiting(tx, table_id))):
        raise NobodySeated
    if caller.user_id != starter.user_id:
        raise NotTheirDeal(starter.name)
    _deal(tx, table)
    return show_on(tx, table_id, caller.message)


def _starter(table: TableRow, waiting: list[Chair]) -> Chair | None:
    """Returns who may deal early: the opener if they have bet, or else the first who has."""
    return min(waiting, key=lambda chair: chair.user_id != table.opener_id, default=None)


def time_up(tx: Tx, table: TableRow) -> Table:
    """Ends the wait between two rounds: deals to those who have bet, or else closes the table."""
    waiting = _waiting(tx, table.id)
    if waiting and not table.paused:
        _deal(tx, table)
        dealt = show(tx, table.id)
        if dealt.game and dealt.game.id != table.round_id and dealt.game.seen.is_over:
            bankrolls.note_unseen(tx, dealt.game.id)
        return dealt
    return _close(tx, show(tx, table.id), Closing.OFFLINE if waiting else Closing.NO_BETS)


def _close(tx: Tx, last: Table, why: Closing) -> Table:
    tables.remove(tx, last.id)
    live.end(tx, last.id)
    tx.announce(f"Table {label(last.id)} closed.")
    return Table(last.id, last.settings, last.game, language=last.language, closing=why)


def seconds_for(tx: Tx, stored: StoredRound) -> int:
    """Returns how long the table waits, for the next turn or for the next round."""
    if stored.state:
        return TURN_SECONDS
    if not _waiting(tx, stored.live_id):
        return IDLE_SECONDS
    return RESULT_SECONDS if _have_all_bet(tx, stored.live_id, stored.id) else COUNTDOWN_SECONDS


def show_on(tx: Tx, table_id: int, message: Message) -> Scene:
    ongoing = _live(tx, table_id)
    return homes.show_on(tx, ongoing, scene_of(tx, ongoing), message)


def show(tx: Tx, table_id: int) -> Table:
    return scene_of(tx, _live(tx, table_id))


def scene_of(tx: Tx, ongoing: Live, game: Game | None = None) -> Table:
    """Returns the table as it stands. Passing its latest round as `game` saves loading that."""
    table = _open(tx, ongoing.id)
    settings = game.settings if game else entry.casino_of(tx, table.guild_id).settings
    if table.round_id and not (game and game.id == table.round_id):
        game = Game.of(rounds.load(tx, table.round_id), settings)
    scene = Table(table.id, settings, game, table.deals, tuple(tables.chairs(tx, table.id)))
    starter = _starter(table, scene.waiting)
    return replace(
        scene,
        starter=starter.name if starter else None,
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
    if not _has_room(tx, table.id, bankroll):
        raise TableFull(MAX_SEATS)
    tables.sit(tx, table.id, bankroll.id, cents)
    if table.paused or (is_first and not table.playing):
        tables.resume(tx, table.id)
        live.wait(tx, table.id, COUNTDOWN_SECONDS)


def _free_idle_seats(tx: Tx, table: TableRow, casino: Casino) -> None:
    """Stops keeping seats for players who could not bet if they tried, so nobody waits for them."""
    for chair in _seated(tx, table.id):
        if not (chair.has_bet or table.playing):
            bankroll = bankrolls.by_id(tx, chair.bankroll_id)
            try:
                _checked_bet(tx, table, casino, bankroll, casino.settings.min_bet)
            except Refusal:
                tables.stand_up(tx, table.id, bankroll.id)


def _have_all_bet(tx: Tx, table_id: int, last_round: int | None) -> bool:
    """Returns whether someone plays on from the last round, and all who do have bet again."""
    seated = _seated(tx, table_id)
    return all(chair.has_bet for chair in seated) and any(
        bet_in(tx, last_round, chair.bankroll_id) for chair in seated
    )


def _deal_if_all_have_bet(tx: Tx, table: TableRow) -> None:
    # After an outage, those who had bet may have gone.
    if not (table.playing or table.paused) and _have_all_bet(tx, table.id, table.round_id):
        _deal(tx, table)


def _deal(tx: Tx, table: TableRow) -> None:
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
        return
    stored = rounds.deal(tx, casino, for_seats(casino.rules, len(bets)), bets, table_id=table.id)
    tables.count_deal(tx, table.id, stored.id)
    live.wait(tx, table.id, seconds_for(tx, stored))


def _why_left_out(bankroll: Bankroll, bet: int) -> LeftOut:
    """The whole channel reads the reason, so a break is not named."""
    if bankroll.open_round:
        return LeftOut.HAND_OPEN
    return LeftOut.CANNOT_COVER if bet > bankroll.balance else LeftOut.CANNOT_BET
