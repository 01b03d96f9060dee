"""Decides who is owed a role that is sold or held by rank. Discord is told afterwards."""

from collections.abc import Container
from dataclasses import dataclass
from typing import Any

from blackjack.money import MAX_AMOUNT
from casino import Refusal, entry
from casino.entry import Caller
from casino.settings import read_within
from db import bankrolls, boards, casinos, ledger, roles
from db.bankrolls import Bankroll
from db.casinos import Casino, Settings
from db.ledger import Kind
from db.roles import Claim, GrantState, Holder, Reward, RoleFault, Source
from db.tx import Tx

MAX_REWARDS, MAX_RANK, MAX_DAYS = 25, 100, 3650


@dataclass(frozen=True, slots=True)
class Shop:
    rewards: tuple[Reward, ...]
    settings: Settings
    balance: int
    owned: tuple[Claim, ...]
    faults: dict[int, tuple[RoleFault, float]]

    def owns(self, role_id: int) -> bool:
        return any(claim.role_id == role_id for claim in self.owned)

    def expiry_of(self, role_id: int) -> float | None:
        """Returns when the player's purchase ends, if they have one that can be extended."""
        timed = (claim for claim in self.owned if claim.role_id == role_id and claim.until)
        return next((claim.until for claim in timed), None)


def shop(tx: Tx, guild_id: int, user_id: int) -> Shop:
    casino = entry.server_casino(tx, guild_id)
    return Shop(
        tuple(roles.rewards(tx, guild_id)),
        casino.settings,
        entry.balance_of(tx, casino, user_id),
        tuple(roles.claims_of(tx, guild_id, user_id)),
        roles.faults(tx, guild_id),
    )


@dataclass(frozen=True, slots=True)
class Saved:
    reward: Reward
    replaced: Reward | None
    settings: Settings


class PriceOrRank(Refusal): ...


class TooManyRewards(Refusal):
    most: int


def preview(
    tx: Tx,
    guild_id: int,
    role_id: int,
    price: str | None = None,
    days: int | None = None,
    rank: int | None = None,
) -> Saved:
    """Checks a reward's terms, and saves nothing."""
    casino = entry.server_casino(tx, guild_id)
    if (price is None) == (rank is None) or (days and rank):
        raise PriceOrRank
    offered = {reward.role_id: reward for reward in roles.rewards(tx, guild_id)}
    if len({role_id, *offered}) > MAX_REWARDS:
        raise TooManyRewards(MAX_REWARDS)
    currency = casino.settings.currency
    cents = None if price is None else read_within("price", price, 1, MAX_AMOUNT, currency)
    return Saved(Reward(role_id, cents, days, rank), offered.get(role_id), casino.settings)


def add(tx: Tx, guild_id: int, role_id: int, **terms: Any) -> Saved:
    saved = preview(tx, guild_id, role_id, **terms)
    roles.save_reward(tx, guild_id, saved.reward)
    roles.note_fault(tx, guild_id, role_id, None)
    follow_ranks(tx, guild_id)
    return saved


def forget_deleted(tx: Tx, guild_id: int, existing: Container[int]) -> None:
    for reward in roles.rewards(tx, guild_id):
        if reward.role_id not in existing:
            remove(tx, guild_id, reward.role_id)


class NoSuchReward(Refusal): ...


def remove(tx: Tx, guild_id: int, role_id: int) -> None:
    """Stops offering a role. Those who bought it keep it for as long as they paid for."""
    if not roles.remove_reward(tx, guild_id, role_id):
        raise NoSuchReward
    follow_ranks(tx, guild_id)


def _owed_by_rank(tx: Tx, guild_id: int) -> set[tuple[int, int]]:
    """Returns a bankroll's id and a role's id for each role that a net winner's place holds."""
    ranks = {reward.role_id: reward.rank for reward in roles.rewards(tx, guild_id) if reward.rank}
    if not ranks:
        return set()
    leaders = boards.down_to(tx, guild_id, casinos.load(tx, guild_id).season, max(ranks.values()))
    return {
        (bankroll.id, role_id)
        for leader in leaders
        if (bankroll := bankrolls.find(tx, guild_id, leader.user_id))
        for role_id, rank in ranks.items()
        if leader.place <= rank
    }


def have_ranks_changed(tx: Tx, guild_id: int) -> bool:
    return _owed_by_rank(tx, guild_id) != roles.claimants(tx, guild_id, Source.RANK)


def follow_ranks(tx: Tx, guild_id: int) -> None:
    roles.replace_claims(tx, guild_id, Source.RANK, _owed_by_rank(tx, guild_id))


class OwnsTheRole(Refusal): ...


def buy(tx: Tx, caller: Caller, offer: Reward) -> None:
    casino, bankroll = _admit_buyer(tx, caller, offer)
    if roles.has_claim(tx, Holder(caller.guild_id, offer.role_id, caller.user_id)):
        raise OwnsTheRole
    price = _affordable_price(casino, bankroll, offer)
    claim_id = roles.claim(tx, bankroll.id, offer.role_id, Source.BOUGHT, offer.days, price)
    ledger.post(tx, Kind.ROLE, bankroll.id, -price, event_id=claim_id)


class NothingToExtend(Refusal): ...


def extend(tx: Tx, caller: Caller, offer: Reward) -> Shop:
    """Charges the offer's price, and adds its days to a timed role that the player has bought."""
    casino, bankroll = _admit_buyer(tx, caller, offer)
    claims = roles.claims_of(tx, caller.guild_id, caller.user_id)
    timed = next(
        (claim for claim in claims if claim.role_id == offer.role_id and claim.until), None
    )
    if timed is None:
        raise NothingToExtend
    price = _affordable_price(casino, bankroll, offer)
    roles.extend(tx, timed.id, offer.days)
    ledger.post(tx, Kind.ROLE, bankroll.id, -price, event_id=roles.new_purchase_id(tx))
    return shop(tx, caller.guild_id, caller.user_id)


class NotOnSale(Refusal): ...


def _admit_buyer(tx: Tx, caller: Caller, offer: Reward) -> tuple[Casino, Bankroll]:
    casino, bankroll = entry.enter(tx, caller)
    entry.require_no_ban_or_break(tx, bankroll)
    if offer not in roles.rewards(tx, caller.guild_id):
        raise NotOnSale
    return casino, bankroll


def _affordable_price(casino: Casino, bankroll: Bankroll, offer: Reward) -> int:
    assert offer.price
    if offer.price > bankroll.balance:
        raise entry.CannotAfford(offer.price, bankroll.balance, casino.settings.currency)
    return offer.price


def note_held(tx: Tx, holder: Holder, state: GrantState) -> None:
    roles.set_state(tx, holder, state)
    roles.make_final(tx, holder)
    roles.note_fault(tx, holder.guild_id, holder.role_id, None)


def note_gone(tx: Tx, holder: Holder) -> None:
    """Records that the member lacks the role. They may have come to be owed it meanwhile."""
    if roles.has_claim(tx, holder):
        roles.set_state(tx, holder, GrantState.WANTED)
    else:
        roles.forget_grant(tx, holder)


def note_not_given(tx: Tx, holder: Holder, fault: RoleFault) -> None:
    """Refunds a purchase, so call this only when the member is known to lack the role."""
    for claim_id, bankroll_id, price in roles.take_refundable(tx, holder):
        ledger.post(tx, Kind.REFUND, bankroll_id, price, event_id=claim_id)
    if fault is RoleFault.DELETED:
        roles.remove_reward(tx, holder.guild_id, holder.role_id)
        roles.drop_claims_to(tx, holder.guild_id, holder.role_id)
    note_gone(tx, holder)
    if fault is RoleFault.NOT_A_MEMBER:
        roles.set_state(tx, holder, GrantState.LEFT)
    roles.note_fault(tx, holder.guild_id, holder.role_id, fault)
