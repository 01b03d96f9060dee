"""Dealing, playing and settling a stored round. Solo play and tables both go through here."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import TypeVar

from blackjack import fairness
from blackjack.deck import Deck
from blackjack.lab.coach import Spot
from blackjack.money import decimal
from blackjack.round import Move, Round
from blackjack.rules import Rules
from blackjack.view import RoundView, view
from casino import entry, refusals
from db import bankrolls, casinos, entrants, ledger, records, rounds
from db.bankrolls import Bankroll
from db.casinos import Casino
from db.decisions import By, Decision
from db.ledger import Kind
from db.records import RecordKey
from db.rounds import RoundRow, SeatRow, Ticket
from db.tx import Tx, label

Item = TypeVar("Item")


@dataclass(frozen=True, slots=True)
class Dealt:
    """An event: these rules are in play, so their odds will soon be wanted."""

    rules: Rules


@dataclass(frozen=True, slots=True)
class Settled:
    """An event: there is a hand to grade under these rules."""

    rules: Rules
    guild_id: int


@dataclass(frozen=True, slots=True)
class StoredRound:
    row: RoundRow
    players: tuple[Bankroll | None, ...]
    """By seat. None once they have had their data erased."""
    seen: RoundView
    state: Round | None = field(repr=False)
    """None once settled: history does not depend on the engine."""

    @property
    def id(self) -> int:
        return self.row.id

    @property
    def live_id(self) -> int:
        return self.row.table_id or self.id

    @property
    def step(self) -> int:
        """How many moves have been made."""
        return len(self.row.moves)

    def place_of(self, user_id: int) -> int | None:
        users = [player and player.user_id for player in self.players]
        return users.index(user_id) if user_id in users else None

    @property
    def in_turn(self) -> Bankroll:
        assert self.seen.turn
        bankroll = self.players[self.seen.turn.seat]
        assert bankroll, "nobody is erased during a round"
        return bankroll


def spot_in(tx: Tx, stored: StoredRound) -> Spot:
    spot, row = Spot.of(stored.seen, stored.in_turn.balance), stored.row
    if row.table_id and (decks := casinos.load(tx, row.guild_id).rules.decks) < row.rules.decks:
        return replace(spot, chart_decks=decks)
    return spot


def replay(
    rules: Rules, hand_keys: Iterable[bytes], bets: Iterable[int], moves: Iterable[str] = ()
) -> Round:
    return _as_dealt(rules, fairness.round_seed(hand_keys), tuple(bets)).play(*moves)


@lru_cache(maxsize=512)
def _as_dealt(rules: Rules, seed: bytes, bets: tuple[int, ...]) -> Round:
    """Every click on a round starts from here."""
    return Round.deal(rules, Deck.shuffled(rules.decks, seed), bets)


def load(tx: Tx, round_id: int) -> StoredRound:
    row = rounds.find(tx, round_id)
    if row is None:
        raise refusals.NoSuchRound
    return _with_players(tx, row)


def _with_players(tx: Tx, row: RoundRow) -> StoredRound:
    seats = row.seats
    players = tuple(_player(tx, seat) if seat.bankroll_id else None for seat in seats)
    if row.result:
        return StoredRound(row, players, row.result, None)
    keys, bets = [seat.hand_key for seat in seats], [seat.bet for seat in seats]
    state = replay(row.rules, keys, bets, row.moves)
    return StoredRound(row, players, view(state), state)


def _player(tx: Tx, seat: SeatRow) -> Bankroll:
    """Their balance is that of the wallet that the seat bets from."""
    assert seat.bankroll_id
    bankroll = bankrolls.by_id(tx, seat.bankroll_id)
    if seat.entrant_id:
        return replace(bankroll, balance=entrants.by_id(tx, seat.entrant_id).stack)
    return bankroll


def _post(tx: Tx, kind: Kind, seat: SeatRow, amount: int, round_id: int) -> None:
    assert seat.bankroll_id
    if seat.entrant_id:
        entrants.post(tx, kind, seat.entrant_id, amount, round_id=round_id)
    else:
        ledger.post(tx, kind, seat.bankroll_id, amount, round_id=round_id)


def deal(
    tx: Tx,
    casino: Casino,
    rules: Rules,
    bets: Sequence[tuple[Bankroll, int]],
    *,
    ticket: Ticket | None = None,
    table_id: int | None = None,
    entrant_id: int | None = None,
) -> StoredRound:
    seats = tuple(_seat(tx, *bet, entrant_id) for bet in bets)
    row = RoundRow(tx.new_id(), casino.guild_id, casino.season, table_id, rules, seats)
    rounds.add(tx, row, ticket)
    for seat in seats:
        _post(tx, Kind.STAKE, seat, -seat.bet, row.id)
    stakes = ", ".join(f"bankroll {who.id} bets {decimal(bet)}" for who, bet in bets)
    tx.announce(f"Round {label(row.id)} dealt: {stakes}.")
    tx.announce(Dealt(rules))
    stored = _with_players(tx, row)
    return _settle(tx, stored) if stored.seen.is_over else stored


def _seat(tx: Tx, who: Bankroll, bet: int, entrant_id: int | None) -> SeatRow:
    played = entry.played_today(tx, who) + (entrant_id is None)
    bankrolls.change(tx, who.id, counter=who.counter + 1, played_day=tx.today, played=played)
    if entrant_id:
        entrants.count_hand(tx, entrant_id)
    key = fairness.hand_key(who.server_seed, who.phrase, who.counter)
    proof = fairness.commitment(who.server_seed), who.phrase, who.counter, key
    return SeatRow(who.id, bet, *proof, entrant_id=entrant_id)


def play(tx: Tx, stored: StoredRound, move: Move, by: By) -> StoredRound:
    """Make a move for the seat in turn, and take whatever its stake grew by."""
    assert stored.state and stored.state.turn
    if move not in stored.seen.moves:
        raise refusals.MoveNotAllowed(move, stored.seen.moves)
    place, bankroll, state = stored.state.turn.seat, stored.in_turn, stored.state.play(move)
    seat = stored.row.seats[place]
    if grown := state.seats[place].stake - stored.state.seats[place].stake:
        if grown > bankroll.balance:
            raise refusals.CannotCover(move)
        _post(tx, Kind.STAKE, seat, -grown, stored.id)
        rounds.raise_stake(tx, stored.id, place, grown)
        bankroll = _player(tx, seat)
    seat = replace(seat, decisions=(*seat.decisions, Decision(spot_in(tx, stored), move, by)))
    rounds.save_moves(tx, stored.id, state.moves)
    rounds.save_decisions(tx, stored.id, place, seat.decisions)
    row = replace(stored.row, seats=_with(stored.row.seats, place, seat), moves=state.moves)
    stored = StoredRound(row, _with(stored.players, place, bankroll), view(state), state)
    return _settle(tx, stored) if state.is_over else stored


def _with(items: tuple[Item, ...], place: int, item: Item) -> tuple[Item, ...]:
    return (*items[:place], item, *items[place + 1 :])


def stay(tx: Tx, stored: StoredRound) -> StoredRound:
    """The house declines insurance and stays, for every seat."""
    while stored.state:
        stored = play(tx, stored, stored.state.idle_move, By.HOUSE)
    return stored


def time_out(tx: Tx, stored: StoredRound) -> StoredRound:
    """The seat in turn stays on all its hands. Declined insurance leaves it its turn to play."""
    seat = stored.in_turn.id
    if Move.NO_INSURANCE in stored.seen.moves:
        return play(tx, stored, Move.NO_INSURANCE, By.TIMEOUT)
    while stored.state and stored.in_turn.id == seat:
        stored = play(tx, stored, Move.STAY, By.TIMEOUT)
    return stored


def _settle(tx: Tx, stored: StoredRound) -> StoredRound:
    rounds.save_result(tx, stored.id, stored.seen)
    players = tuple(_pay(tx, stored, place) for place in range(len(stored.players)))
    payouts = ", ".join(decimal(seat.payout) for seat in stored.seen.seats)
    tx.announce(f"Round {label(stored.id)} settled: it pays {payouts}.")
    tx.announce(Settled(stored.row.rules, stored.row.guild_id))
    return StoredRound(stored.row, players, stored.seen, None)


def _pay(tx: Tx, stored: StoredRound, place: int) -> Bankroll:
    seat, row = stored.seen.seats[place], stored.row.seats[place]
    _post(tx, Kind.PAYOUT, row, seat.payout, stored.id)
    who = _player(tx, row)
    rounds.close_seat(tx, stored.id, place, seat.net, who.balance)
    if not row.entrant_id:
        key = RecordKey(stored.row.guild_id, stored.row.season, who.id)
        records.add_hand(tx, key, seat.net, who.balance, natural=seat.hands[0].hand.is_natural)
    return replace(who, open_round=None)
