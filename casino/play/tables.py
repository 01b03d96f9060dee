"""Use cases that gather friends at a table and deal them in.

A table's buttons name how many rounds it has dealt, so that a late click joins no later round.
"""

from dataclasses import replace

from blackjack.errors import BlackjackError
from blackjack.round import MAX_SEATS
from blackjack.rules import for_seats
from casino.play import rounds
from casino.play.rounds import Stored
from casino.scenes import Chair, Game, Table
from db import bankrolls, casinos, live
from db.bankrolls import Bankroll, Visit
from db.casinos import PERSONAL, Casino
from db.errors import RefusedError
from db.live import Message
from db.tx import Row, Tx, label

COUNTDOWN_SECONDS = 30
TURN_SECONDS = 30
IDLE_SECONDS = 120


def open_table(tx: Tx, visit: Visit, bet: str | None) -> Table:
    """Open a table, or bring back the one that the player is at."""
    if visit.guild_id == PERSONAL:
        raise RefusedError("Tables need a server that has the bot installed.")
    casino, bankroll = bankrolls.enter(tx, visit)
    if bankroll.open_round and (table_id := rounds.load(tx, bankroll.open_round).table_id):
        return show_on(tx, table_id, visit.message)
    bankrolls.require_channel(casino, visit)
    if not (table_id := waited_at(tx, bankroll) or _last_at(tx, visit, bankroll)):
        bankrolls.require_free_to_play(tx, casino, bankroll)
        table_id = tx.new_id()
        tx.run(
            "INSERT INTO tables (id, guild_id, opener_id) VALUES (?, ?, ?)",
            *(table_id, visit.guild_id, visit.user_id),
        )
        live.start(tx, table_id, IDLE_SECONDS, visit.message)
        tx.events.append(f"Table {label(table_id)} opened.")
    if bet is not None and not _row(tx, table_id)["playing"]:
        _seat(tx, table_id, casino, bankroll, bet)
    return show_on(tx, table_id, visit.message)


def join(tx: Tx, visit: Visit, table_id: int, deals: int, bet: str | None) -> Table:
    """With no `bet`, the player's bet of the last round."""
    table = _row(tx, table_id)
    casino, bankroll = bankrolls.enter(tx, visit)
    wanted = _last_bet(tx, table, bankroll) if bet is None else bet
    if _has_dealt(table, deals):
        if wanted is None or bet is not None:  # only a repeat of Same bet just shows the table
            raise RefusedError("Those cards have been dealt. Join when the next round is offered.")
    elif wanted is None:
        raise RefusedError("You were not in the last round. Press **Join** to choose a bet.")
    else:
        bankrolls.require_channel(casino, visit)
        _seat(tx, table_id, casino, bankroll, wanted)
    return show_on(tx, table_id, visit.message)


def leave(tx: Tx, visit: Visit, table_id: int, deals: int) -> Table:
    table = _row(tx, table_id)
    if _has_dealt(table, deals):
        raise RefusedError("Those cards have been dealt, so it is too late to leave that round.")
    _, bankroll = bankrolls.enter(tx, visit)
    stood = tx.run(
        "DELETE FROM chairs WHERE table_id = ? AND bankroll_id = ?", table_id, bankroll.id
    )
    if not stood.rowcount and table["opener_id"] != visit.user_id:
        raise RefusedError("You are not in the next round, and nobody is dealt in without a click.")
    waiting = _waiting(tx, table_id)
    if table["opener_id"] == visit.user_id:  # the Deal button passes to whoever is next
        heir = waiting[0][0].user_id if waiting else None
        tx.run("UPDATE tables SET opener_id = ? WHERE id = ?", heir, table_id)
    if not waiting:
        live.wait(tx, table_id, IDLE_SECONDS)
    return show_on(tx, table_id, visit.message)


def deal_now(tx: Tx, visit: Visit, table_id: int, deals: int) -> Table:
    table = _row(tx, table_id)
    if table["opener_id"] != visit.user_id:
        raise RefusedError("Only whoever opened the table can deal early. It deals by itself soon.")
    if not _has_dealt(table, deals):
        if not _waiting(tx, table_id):
            raise RefusedError("Nobody has joined yet.")
        _deal(tx, table)
    return show_on(tx, table_id, visit.message)


def time_up(tx: Tx, table_id: int) -> Table:
    """Between rounds: deal to those who wait, or close."""
    if _waiting(tx, table_id):
        _deal(tx, _row(tx, table_id))
        return show(tx, table_id)
    last = show(tx, table_id)
    tx.run("DELETE FROM tables WHERE id = ?", table_id)
    live.end(tx, table_id)
    tx.events.append(f"Table {label(table_id)} closed.")
    return Table(table_id, last.settings, last.game)


def wait_for(tx: Tx, stored: Stored) -> None:
    """Start the clock for the next turn, or for the next round."""
    live.wait(tx, stored.live_id, TURN_SECONDS if stored.state else IDLE_SECONDS)


def is_open(tx: Tx, table_id: int) -> bool:
    return bool(tx.row("SELECT 1 FROM tables WHERE id = ?", table_id))


def round_in_play(tx: Tx, table_id: int) -> int | None:
    table = _row(tx, table_id)
    return table["round_id"] if table["playing"] else None


def waited_at(tx: Tx, bankroll: Bankroll) -> int | None:
    query = "SELECT table_id FROM chairs WHERE bankroll_id = ? AND left_out IS NULL"
    table_id: int | None = tx.value(query, bankroll.id)
    return table_id


def show_on(tx: Tx, table_id: int, message: Message) -> Table:
    """The table follows a player to another message, but not away from the others' channel."""
    home = live.message_of(tx, table_id)
    if home.token_at and home.channel_id != message.channel_id:
        raise RefusedError(f"Your table is in <#{home.channel_id}>. `/table` shows it there.")
    live.move_to(tx, table_id, message)
    moved = home.message_id not in (None, message.message_id)
    return replace(show(tx, table_id), moved_from=home if moved else None)


def show(tx: Tx, table_id: int) -> Table:
    table = _row(tx, table_id)
    settings = casinos.load(tx, table["guild_id"]).settings
    game = Game.of(rounds.load(tx, table["round_id"]), settings) if table["round_id"] else None
    rows = tx.rows(
        """SELECT name, bet, left_out FROM chairs c JOIN bankrolls b ON b.id = bankroll_id
        WHERE table_id = ? ORDER BY c.id""",
        table_id,
    )
    opener = bankrolls.find(tx, table["guild_id"], table["opener_id"])
    chairs = tuple(Chair(*row) for row in rows)
    return Table(
        table_id,
        settings,
        game,
        table["deals"],
        chairs,
        opener.name if opener else None,
        table["due"],
    )


def _row(tx: Tx, table_id: int) -> Row:
    row = tx.row(
        """SELECT t.*, due, r.id IS NOT NULL AND result IS NULL AS playing
        FROM tables t JOIN live USING (id) LEFT JOIN rounds r ON r.id = round_id WHERE t.id = ?""",
        table_id,
    )
    if row is None:
        raise RefusedError("This table has closed. `/table` opens a new one.")
    return row


def _has_dealt(table: Row, deals: int) -> bool:
    """Whether a button from after this many deals has come too late."""
    return bool(table["playing"] or table["deals"] != deals)


def _last_at(tx: Tx, visit: Visit, bankroll: Bankroll) -> int | None:
    """An open table in this channel that the player opened or has just played at."""
    table_id: int | None = tx.value(
        """SELECT t.id FROM tables t JOIN live USING (id)
        WHERE guild_id = ?1 AND channel_id = ?2 AND (opener_id = ?3 OR EXISTS (
            SELECT 1 FROM seats WHERE round_id = t.round_id AND bankroll_id = ?4))""",
        *(visit.guild_id, visit.message.channel_id, visit.user_id, bankroll.id),
    )
    return table_id


def _last_bet(tx: Tx, table: Row, bankroll: Bankroll) -> int | None:
    query = "SELECT bet FROM seats WHERE round_id = ? AND +bankroll_id = ?"
    bet: int | None = tx.value(query, table["round_id"], bankroll.id)
    return bet


def _waiting(tx: Tx, table_id: int) -> list[tuple[Bankroll, int]]:
    query = (
        "SELECT bankroll_id, bet FROM chairs WHERE table_id = ? AND left_out IS NULL ORDER BY id"
    )
    return [(bankrolls.by_id(tx, who), bet) for who, bet in tx.rows(query, table_id)]


def _checked_bet(tx: Tx, casino: Casino, bankroll: Bankroll, bet: str | int) -> int:
    bankrolls.require_free_to_play(tx, casino, bankroll)
    bets = casino.settings.bets(bankroll.balance)
    if bets.is_out:
        raise RefusedError("You cannot cover the smallest bet. `/blackjack` offers a restart.")
    return bets.read(bet)


def _seat(tx: Tx, table_id: int, casino: Casino, bankroll: Bankroll, bet: str | int) -> None:
    cents, waiting = _checked_bet(tx, casino, bankroll, bet), _waiting(tx, table_id)
    seated_at = waited_at(tx, bankroll)
    if seated_at not in (None, table_id):
        raise RefusedError("You are waiting at another table. Leave it first: `/table` shows it.")
    if seated_at is None and len(waiting) >= MAX_SEATS:
        raise RefusedError(f"The table is full: it has {MAX_SEATS} seats.")
    tx.run(
        """INSERT INTO chairs (table_id, bankroll_id, bet) VALUES (?, ?, ?)
        ON CONFLICT (table_id, bankroll_id) DO UPDATE SET bet = excluded.bet, left_out = NULL""",
        *(table_id, bankroll.id, cents),
    )
    tx.run(
        "UPDATE tables SET opener_id = ? WHERE id = ? AND opener_id IS NULL",
        *(bankroll.user_id, table_id),
    )
    if not waiting:
        live.wait(tx, table_id, COUNTDOWN_SECONDS)


def _deal(tx: Tx, table: Row) -> None:
    table_id, casino, bets = table["id"], casinos.load(tx, table["guild_id"]), []
    waiting = _waiting(tx, table_id)
    tx.run("DELETE FROM chairs WHERE table_id = ?", table_id)
    for bankroll, bet in waiting:
        try:
            bets.append((bankroll, _checked_bet(tx, casino, bankroll, bet)))
        except BlackjackError:
            tx.run(
                "INSERT INTO chairs (table_id, bankroll_id, bet, left_out) VALUES (?, ?, ?, ?)",
                *(table_id, bankroll.id, bet, _why_left_out(bankroll, bet)),
            )
    if not bets:
        live.wait(tx, table_id, IDLE_SECONDS)
        return
    stored = rounds.deal(tx, casino, for_seats(casino.rules, len(bets)), bets, table_id=table_id)
    tx.run("UPDATE tables SET deals = deals + 1, round_id = ? WHERE id = ?", stored.id, table_id)
    wait_for(tx, stored)


def _why_left_out(bankroll: Bankroll, bet: int) -> str:
    """The whole channel reads this, so a break is not named."""
    if bankroll.open_round:
        return "has another hand open"
    return "can no longer cover the bet" if bet > bankroll.balance else "cannot place that bet now"
