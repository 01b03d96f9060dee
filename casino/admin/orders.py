"""Use cases for admins. Each change of a balance is a ledger entry that names the admin."""

from dataclasses import dataclass, replace

from blackjack.errors import AmountError
from blackjack.money import MAX_AMOUNT, read_amount
from casino.play import rounds, turns
from db import bankrolls, casinos, ledger
from db.bankrolls import Bankroll
from db.casinos import Casino, Settings
from db.errors import RefusedError
from db.tx import Tx

MAX_REASON = 200


@dataclass(frozen=True, slots=True)
class Order:
    guild_id: int
    admin_id: int
    user_id: int
    name: str
    amount: str | None
    reason: str | None


@dataclass(frozen=True, slots=True)
class Change:
    amount: int
    balance: int
    settings: Settings


def give(tx: Tx, order: Order) -> Change:
    casino, bankroll = _target(tx, order)
    amount = _amount(order, casino.settings, least=1)
    if bankroll.balance + amount > MAX_AMOUNT:
        raise RefusedError(
            f"That would take the bankroll past {casino.settings.money(MAX_AMOUNT)}."
        )
    return _post(tx, "give", order, casino, bankroll, amount)


def take(tx: Tx, order: Order) -> Change:
    casino, bankroll = _target(tx, order)
    everything = (order.amount or "").strip().lower() == "all"
    amount = bankroll.balance if everything else _amount(order, casino.settings, least=1)
    if amount > bankroll.balance:
        money, staked = casino.settings.money, rounds.staked(tx, bankroll)
        more = f" Another {money(staked)} is on the table: `/casino reset` reaches that." * bool(
            staked
        )
        raise RefusedError(f"They have only {money(bankroll.balance)}; `all` takes it.{more}")
    return _post(tx, "take", order, casino, bankroll, -amount)


def reset(tx: Tx, order: Order) -> Change:
    turns.settle_open(tx, order.guild_id, {order.user_id})
    casino, bankroll = _target(tx, order)
    settings = casino.settings
    balance = _amount(order, settings, least=0) if order.amount else settings.starting_bankroll
    return _post(tx, "reset", order, casino, bankroll, balance - bankroll.balance)


def end_season(tx: Tx, guild_id: int, admin_id: int, season: int) -> Casino:
    """The button names the season that it ends, so it works once."""
    casino = casinos.load(tx, guild_id)
    if casino.season != season:
        return casino
    turns.settle_open(tx, guild_id)
    tx.run(
        """UPDATE records SET final_balance = (SELECT balance FROM bankrolls WHERE id = bankroll_id)
        WHERE guild_id = ? AND season = ?""",
        *(guild_id, season),
    )
    tx.run(
        """INSERT INTO records (guild_id, season, bankroll_id)
        SELECT guild_id, ?, id FROM bankrolls WHERE guild_id = ?""",
        *(season + 1, guild_id),
    )
    changes = tx.rows(
        "SELECT id, ?1 - balance FROM bankrolls WHERE guild_id = ?2 AND balance != ?1",
        *(casino.settings.starting_bankroll, guild_id),
    )
    ledger.post(tx, "season", map(tuple, changes), admin_id=admin_id)
    tx.run("UPDATE holds SET balance = NULL, balance_until = NULL WHERE guild_id = ?", guild_id)
    tx.run(
        """UPDATE habits SET times = 0, cost = 0
        WHERE bankroll_id IN (SELECT id FROM bankrolls WHERE guild_id = ?)""",
        guild_id,
    )
    tx.events.append(f"Season {season} ended in server {guild_id}.")
    return casinos.save(tx, replace(casino, season=season + 1))


def _target(tx: Tx, order: Order) -> tuple[Casino, Bankroll]:
    casino = casinos.load(tx, order.guild_id)
    return casino, bankrolls.ensure(tx, casino, order.user_id, order.name)


def _amount(order: Order, settings: Settings, *, least: int) -> int:
    limits = f"Give an amount from {settings.money(least)} to {settings.money(MAX_AMOUNT)}."
    try:
        amount = read_amount(order.amount or "", settings.currency)
    except AmountError as error:
        raise AmountError(f"{error} {limits}") from None
    if not least <= amount <= MAX_AMOUNT:
        raise AmountError(f"That is out of range. {limits}")
    return amount


def _post(
    tx: Tx, kind: str, order: Order, casino: Casino, bankroll: Bankroll, amount: int
) -> Change:
    ledger.post(tx, kind, [(bankroll.id, amount)], admin_id=order.admin_id, reason=order.reason)
    tx.events.append(f"An admin used {kind} on bankroll {bankroll.id}.")
    return Change(amount, bankroll.balance + amount, casino.settings)
