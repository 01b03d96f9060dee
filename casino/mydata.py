"""Exports and erases what is held about a player, in every server at once."""

from collections.abc import Iterable
from typing import Any

from blackjack.fairness import commitment
from casino import Refusal, entry
from db import bankrolls, challenges, deletions, erasure, limits, live, mydata, records
from db.bankrolls import Bankroll
from db.boards import ScoresChanged
from db.casinos import PERSONAL
from db.limits import Hold
from db.roles import ClaimsChanged
from db.tx import Tx


def export(tx: Tx, user_id: int) -> dict[str, Iterable[dict[str, Any]]]:
    """Returns lists of rows, which have to be read inside `tx`. No secret seed is among them."""
    others = {name: map(dict, rows) for name, rows in mydata.lists(tx, user_id).items()}
    return {"bankrolls": map(_without_seeds, bankrolls.of_user(tx, user_id)), **others}


def _without_seeds(bankroll: Bankroll) -> dict[str, Any]:
    held = bankroll._asdict()
    held["commitment"] = commitment(held.pop("server_seed"))
    held["next_commitment"] = commitment(held.pop("next_seed"))
    return held


class HandOpenSomewhere(Refusal): ...


def require_no_round(tx: Tx, user_id: int) -> None:
    if any(bankroll.open_round for bankroll in bankrolls.of_user(tx, user_id)):
        raise HandOpenSomewhere


def erase(tx: Tx, user_id: int) -> None:
    """Erases a player. If their history is long, `erasure.advance` has to finish it."""
    require_no_round(tx, user_id)
    deletions.record(tx, user_id)
    forget(tx, user_id)


def forget(tx: Tx, user_id: int) -> None:
    """Carries out a deletion, for the first time or again in a restored backup."""
    for bankroll in bankrolls.of_user(tx, user_id):
        if (hold := _hold(tx, bankroll)) != Hold():
            limits.save_hold(tx, bankroll.guild_id, user_id, hold)
        tx.announce(ClaimsChanged(bankroll.guild_id))
        tx.announce(ScoresChanged(bankroll.guild_id))
    for table_id in erasure.tables_showing(tx, user_id):
        live.mark_stale(tx, table_id)
    erasure.begin(tx, user_id)
    challenges.erase(tx, user_id)


def _hold(tx: Tx, bankroll: Bankroll) -> Hold:
    """Returns the limits that have to outlive the bankroll, or deleting it would lift them."""
    casino = entry.casino_of(tx, bankroll.guild_id)
    settings, record = casino.settings, records.find(tx, entry.record_key(casino, bankroll.id))
    counted = record and (record.hands or not record.ranked) and casino.guild_id != PERSONAL
    limited = settings.daily_hands and bankroll.played_on(casino.today(tx.now))
    # A fresh bankroll is a restart, so it waits as long as one would.
    waits_from = bankroll.changed_at if bankroll.balance < settings.min_bet else tx.now
    until = waits_from + settings.restart_seconds
    behind = bankroll.balance < settings.starting_bankroll and until > tx.now
    return Hold(
        unranked_season=casino.season if counted else None,
        bonus_day=bankroll.bonus_day if bankroll.took_bonus_on(casino.today(tx.now)) else None,
        played_day=bankroll.played_day if limited else None,
        played=bankroll.played if limited else None,
        balance=bankroll.balance if behind else None,
        balance_until=until if behind else None,
    )
