"""Keeping a member out of a server's games, prizes and boards. Their bankroll is kept."""

from casino import entry, refusals
from casino.play import rounds, turns
from db import bankrolls, bans, live, roles, tables
from db.tx import Tx


def ban(tx: Tx, guild_id: int, user_id: int, reason: str | None) -> None:
    entry.server_casino(tx, guild_id)
    bans.add(tx, guild_id, user_id, reason)
    if bankroll := bankrolls.find(tx, guild_id, user_id):
        roles.drop_honours(tx, bankroll.id)
        if table_id := tables.waited_at(tx, bankroll.id):
            tables.stand_up(tx, table_id, bankroll.id)
            live.mark_stale(tx, table_id)
        # Settling a table would cost the other seats their turns.
        if bankroll.open_round and not rounds.load(tx, bankroll.open_round).row.table_id:
            turns.settle(tx, bankroll.open_round)


def unban(tx: Tx, guild_id: int, user_id: int) -> None:
    if not bans.remove(tx, guild_id, user_id):
        raise refusals.NotBanned
