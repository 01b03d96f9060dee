"""Roles that are sold, or held by rank. These say who is owed one; Discord is told afterwards."""

from collections.abc import Container
from dataclasses import dataclass

from blackjack.money import MAX_AMOUNT
from casino import entry, refusals
from casino.admin.settings import read_within
from casino.entry import Caller
from db import bankrolls, boards, casinos, ledger, roles, tournaments
from db.boards import Ranking
from db.casinos import Casino, Settings
from db.ledger import Kind
from db.roles import GrantState, Holder, Reward, RoleFault, Source
from db.tx import Tx

MAX_REWARDS, MAX_RANK, MAX_DAYS = 25, 100, 3650
_SOON, _LATER = 30, 3600


@dataclass(frozen=True, slots=True)
class Shop:
    rewards: tuple[Reward, ...]
    settings: Settings
    balance: int
    faults: dict[int, tuple[RoleFault, float]]


def shop(tx: Tx, guild_id: int, user_id: int) -> Shop:
    casino = entry.server_casino(tx, guild_id)
    balance = entry.balance_of(tx, casino, user_id)
    return Shop(
        tuple(roles.rewards(tx, guild_id)), casino.settings, balance, roles.faults(tx, guild_id)
    )


def add(
    tx: Tx,
    guild_id: int,
    role_id: int,
    price: str | None = None,
    days: int | None = None,
    rank: int | None = None,
) -> bool:
    """True if the admin should hear that free restarts mint chips."""
    casino = entry.server_casino(tx, guild_id)
    if (price is None) == (rank is None) or (days and rank):
        raise refusals.PriceOrRank
    if len({role_id, *(one.role_id for one in roles.rewards(tx, guild_id))}) > MAX_REWARDS:
        raise refusals.TooManyRewards(MAX_REWARDS)
    cents = (
        None
        if price is None
        else read_within("price", price, 1, MAX_AMOUNT, casino.settings.currency)
    )
    warn = bool(cents) and is_first_charge(tx, casino)
    roles.save_reward(tx, guild_id, Reward(role_id, cents, days, rank))
    roles.note_fault(tx, guild_id, role_id, None)
    follow_ranks(tx, guild_id)
    return warn


def is_first_charge(tx: Tx, casino: Casino) -> bool:
    """While restarts are free."""
    has_prices = any(one.price for one in roles.rewards(tx, casino.guild_id))
    return not (
        casino.settings.restart_minutes
        or has_prices
        or tournaments.any_with_a_fee(tx, casino.guild_id)
    )


def forget_deleted(tx: Tx, guild_id: int, existing: Container[int]) -> None:
    for one in roles.rewards(tx, guild_id):
        if one.role_id not in existing:
            remove(tx, guild_id, one.role_id)


def remove(tx: Tx, guild_id: int, role_id: int) -> None:
    """Those who bought it keep it for as long as they paid for."""
    if not roles.remove_reward(tx, guild_id, role_id):
        raise refusals.NoSuchReward
    follow_ranks(tx, guild_id)


def ranked(tx: Tx, guild_id: int) -> set[tuple[int, int]]:
    """Bankrolls, each with a role that its place by net winnings holds."""
    by_rank = [(one.role_id, one.rank) for one in roles.rewards(tx, guild_id) if one.rank]
    season = casinos.load(tx, guild_id).season
    top = boards.standings(tx, guild_id, season, Ranking.NET, 2 * MAX_RANK, 0) if by_rank else []
    return {
        (bankroll.id, role_id)
        for one in top
        for role_id, rank in by_rank
        if one.place <= rank and (bankroll := bankrolls.find(tx, guild_id, one.user_id))
    }


def have_ranks_changed(tx: Tx, guild_id: int) -> bool:
    return ranked(tx, guild_id) != roles.claimants(tx, guild_id, Source.RANK)


def follow_ranks(tx: Tx, guild_id: int) -> None:
    roles.replace_claims(tx, guild_id, Source.RANK, ranked(tx, guild_id))


def buy(tx: Tx, caller: Caller, offer: Reward) -> bool:
    """For a member who lacks the role. False if they were owed it already, and so pay nothing."""
    casino, bankroll = entry.enter(tx, caller)
    entry.require_welcome(tx, bankroll)
    if not offer.price or offer not in roles.rewards(tx, caller.guild_id):
        raise refusals.NotOnSale
    holder = Holder(caller.guild_id, offer.role_id, caller.user_id)
    if roles.has_claim(tx, holder):
        roles.set_state(tx, holder, GrantState.GIVING)
        return False
    if offer.price > bankroll.balance:
        raise refusals.CannotAfford(offer.price, bankroll.balance, casino.settings.currency)
    claim_id = roles.claim(tx, bankroll.id, offer.role_id, Source.BOUGHT, offer.days, offer.price)
    roles.set_state(
        tx, holder, GrantState.GIVING
    )  # they lack it now, so if they get it, it is ours
    ledger.post(tx, Kind.ROLE, bankroll.id, -offer.price, event_id=claim_id)
    return True


def note_held(tx: Tx, holder: Holder, state: GrantState) -> None:
    roles.set_state(tx, holder, state)
    roles.make_final(tx, holder)
    roles.note_fault(tx, holder.guild_id, holder.role_id, None)


def note_gone(tx: Tx, holder: Holder) -> None:
    """The member does not have it from the bot. They may have come to be owed it meanwhile."""
    if roles.has_claim(tx, holder):
        roles.set_state(tx, holder, GrantState.WANTED)
    else:
        roles.forget_grant(tx, holder)


def note_not_given(tx: Tx, holder: Holder, fault: RoleFault) -> None:
    for claim_id, bankroll_id, price in roles.take_refundable(tx, holder):
        ledger.post(tx, Kind.REFUND, bankroll_id, price, event_id=claim_id)
    if fault is RoleFault.DELETED:
        roles.remove_reward(tx, holder.guild_id, holder.role_id)
        roles.drop_claims_to(tx, holder.role_id)
    note_gone(tx, holder)
    note_trouble(tx, holder, fault)


def note_trouble(tx: Tx, holder: Holder, fault: RoleFault | None) -> None:
    """With no fault, Discord was out of reach."""
    roles.put_off(tx, holder, _LATER if fault else _SOON)
    if fault:
        roles.note_fault(tx, holder.guild_id, holder.role_id, fault)
