"""Ending a season."""

from dataclasses import replace

from casino import entry
from casino.play import turns
from db import bankrolls, casinos, habits, ledger, limits, records
from db.casinos import Casino
from db.tx import Tx


def end_season(tx: Tx, guild_id: int, admin_id: int, season: int) -> Casino:
    """The button names the season that it ends, so it works once."""
    ended = entry.server_casino(tx, guild_id)
    if ended.season != season:
        return ended
    turns.settle_open(tx, guild_id)
    casino = casinos.save(tx, replace(ended, season=season + 1))
    for bankroll in list(bankrolls.of_server(tx, guild_id)):
        records.finish(tx, entry.record_key(ended, bankroll.id), bankroll.balance)
        records.start(tx, entry.record_key(casino, bankroll.id))
        habits.clear_costs(tx, bankroll.id)
        if change := casino.settings.starting_bankroll - bankroll.balance:
            ledger.post(tx, ledger.Kind.SEASON, bankroll.id, change, admin_id=admin_id)
    limits.drop_held_balances(tx, guild_id)
    tx.announce(f"Season {season} ended in server {guild_id}.")
    return casino
