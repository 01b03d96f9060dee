"""Use cases for a player's own bankroll and preferences."""

from dataclasses import dataclass

from blackjack.rules import Rules
from casino.play import rounds
from db import bankrolls, casinos, ledger
from db.bankrolls import Visit
from db.casinos import PERSONAL, Settings
from db.errors import RefusedError
from db.tx import DAY, Tx

MAX_BREAK_HOURS = 24 * 365


@dataclass(frozen=True, slots=True)
class Purse:
    balance: int
    on_table: int
    settings: Settings


def purse(tx: Tx, guild_id: int, user_id: int) -> Purse:
    casino, bankroll = casinos.load(tx, guild_id), bankrolls.find(tx, guild_id, user_id)
    staked = rounds.staked(tx, bankroll) if bankroll else 0
    return Purse(bankrolls.balance_of(tx, casino, user_id), staked, casino.settings)


def rules_for(tx: Tx, visit: Visit) -> tuple[Rules, Settings]:
    casino = casinos.load(tx, visit.guild_id)
    bankroll = bankrolls.find(tx, visit.guild_id, visit.user_id)
    return bankroll.rules_in(casino) if bankroll else casino.rules, casino.settings


def choose_preset(tx: Tx, visit: Visit, preset: str) -> None:
    if visit.guild_id != PERSONAL:
        raise RefusedError(
            "In a server its admins set the rules, with `/casino rules`. "
            "To pick them for your personal bankroll, use this command in a DM with me."
        )
    Rules.preset(preset)
    tx.run("UPDATE bankrolls SET preset = ? WHERE id = ?", preset, bankrolls.enter(tx, visit)[1].id)


def set_coached(tx: Tx, visit: Visit, coached: bool) -> None:
    _, bankroll = bankrolls.enter(tx, visit)
    tx.run("UPDATE bankrolls SET coached = ? WHERE id = ?", coached, bankroll.id)


def claim_daily(tx: Tx, visit: Visit) -> Purse:
    casino, bankroll = bankrolls.enter(tx, visit)
    if not casino.settings.daily_bonus:
        raise RefusedError("This server has no daily bonus.")
    if bankroll.bonus_day >= tx.today:
        tomorrow = (bankroll.bonus_day + 1) * DAY
        raise RefusedError(f"You have had today's bonus. The next one comes <t:{tomorrow}:R>.")
    tx.run("UPDATE bankrolls SET bonus_day = ? WHERE id = ?", tx.today, bankroll.id)
    ledger.post(tx, "daily", [(bankroll.id, casino.settings.daily_bonus)])
    return purse(tx, visit.guild_id, visit.user_id)


def take_break(tx: Tx, user_id: int, hours: int) -> float:
    return break_until(tx, user_id, tx.now + 3600 * min(hours, MAX_BREAK_HOURS))


def break_until(tx: Tx, user_id: int, wanted: float) -> float:
    """When it ends. A break can be made longer, but never shorter."""
    until: float = tx.value(
        """INSERT INTO breaks VALUES (?, ?)
        ON CONFLICT DO UPDATE SET until = max(until, excluded.until) RETURNING until""",
        *(user_id, wanted),
    )
    return until
