"""Ending a season."""

from dataclasses import replace

from casino import entry
from casino.play import turns
from db import bankrolls, casinos, habits, ledger, limits, records, steps
from db.casinos import Casino
from db.tx import Tx

STEP = "season"


def end_season(tx: Tx, guild_id: int, admin_id: int, season: int) -> Casino:
    """Begins a rollout. The button names the season that it ends, so it works once."""
    ended = casinos.load(tx, guild_id)
    if ended.season != season:
        return ended
    entry.server_casino(tx, guild_id)
    works = (
        {"admin_id": admin_id, "users": users}
        for users in steps.split(bankrolls.users_of(tx, guild_id))
    )
    steps.add(tx, guild_id, STEP, works)
    limits.drop_held_balances(tx, guild_id)
    tx.announce(f"Season {season} ended in server {guild_id}.")
    return casinos.save(tx, replace(ended, season=season + 1))


def restart_players(tx: Tx, casino: Casino, admin_id: int, users: list[int]) -> None:
    turns.settle_open(tx, casino.guild_id, set(users))
    for bankroll in filter(None, (bankrolls.find(tx, casino.guild_id, user) for user in users)):
        key = entry.record_key(casino, bankroll.id)
        records.finish(tx, key._replace(season=casino.season - 1), bankroll.balance)
        records.start(tx, key)
        habits.clear_costs(tx, bankroll.id)
        if change := casino.settings.starting_bankroll - bankroll.balance:
            ledger.post(tx, ledger.Kind.SEASON, bankroll.id, change, admin_id=admin_id)
