"""Dealing, playing and settling a stored round. Solo play and tables both go through here."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeVar

from blackjack import fairness
from blackjack.deck import Deck
from blackjack.lab.coach import Spot
from blackjack.money import decimal
from blackjack.round import Move, Round
from blackjack.rules import Rules
from blackjack.view import RoundView, view
from casino import entry, refusals
from db import bankrolls, ledger, records, rounds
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

    @property
    def spot(self) -> Spot:
        return Spot.of(self.seen, self.in_turn.balance)


def replay(
    rules: Rules, hand_keys: Iterable[bytes], bets: Iterable[int], moves: Iterable[str] = ()
) -> Round:
    deck = Deck.shuffled(rules.decks, fairness.round_seed(hand_keys))
    return Round.deal(rules, deck, bets).play(*moves)


def load(tx: Tx, round_id: int) -> StoredRound:
    row = rounds.find(tx, round_id)
    if row is None:
        raise refusals.NoSuchRound
    return _with_players(tx, row)


def _with_players(tx: Tx, row: RoundRow) -> StoredRound:
    seats = row.seats
    players = tuple(
        bankrolls.by_id(tx, seat.bankroll_id) if seat.bankroll_id else None for seat in seats
    )
    if row.result:
        return StoredRound(row, players, row.result, None)
    keys, bets = [seat.hand_key for seat in seats], [seat.bet for seat in seats]
    state = replay(row.rules, keys, bets, row.moves)
    return StoredRound(row, players, view(state), state)


def deal(
    tx: Tx,
    casino: Casino,
    rules: Rules,
    bets: Sequence[tuple[Bankroll, int]],
    *,
    ticket: Ticket | None = None,
    table_id: int | None = None,
) -> StoredRound:
    seats = tuple(_seat(tx, *bet) for bet in bets)
    row = RoundRow(tx.new_id(), casino.guild_id, casino.season, table_id, rules, seats)
    rounds.add(tx, row, ticket)
    for who, bet in bets:
        ledger.post(tx, Kind.STAKE, who.id, -bet, round_id=row.id)
    stakes = ", ".join(f"bankroll {who.id} bets {decimal(bet)}" for who, bet in bets)
    tx.announce(f"Round {label(row.id)} dealt: {stakes}.")
    tx.announce(Dealt(rules))
    stored = _with_players(tx, row)
    return _settle(tx, stored) if stored.seen.is_over else stored


def _seat(tx: Tx, who: Bankroll, bet: int) -> SeatRow:
    played = entry.played_today(tx, who) + 1
    bankrolls.change(tx, who.id, counter=who.counter + 1, played_day=tx.today, played=played)
    key = fairness.hand_key(who.server_seed, who.phrase, who.counter)
    return SeatRow(who.id, bet, fairness.commitment(who.server_seed), who.phrase, who.counter, key)


def play(tx: Tx, stored: StoredRound, move: Move, by: By) -> StoredRound:
    """Make a move for the seat in turn, and take whatever its stake grew by."""
    assert stored.state and stored.state.turn
    if move not in stored.seen.moves:
        raise refusals.MoveNotAllowed(move, stored.seen.moves)
    place, bankroll, state = stored.state.turn.seat, stored.in_turn, stored.state.play(move)
    if grown := state.seats[place].stake - stored.state.seats[place].stake:
        if grown > bankroll.balance:
            raise refusals.CannotCover(move)
        ledger.post(tx, Kind.STAKE, bankroll.id, -grown, round_id=stored.id)
        rounds.raise_stake(tx, stored.id, place, grown)
        bankroll = bankrolls.by_id(tx, bankroll.id)
    seat = stored.row.seats[place]
    seat = replace(seat, decisions=(*seat.decisions, Decision(stored.spot, move, by)))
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
    tx.announce(Settled(stored.row.rules))
    return StoredRound(stored.row, players, stored.seen, None)


def _pay(tx: Tx, stored: StoredRound, place: int) -> Bankroll:
    seat, who = stored.seen.seats[place], stored.players[place]
    assert who
    ledger.post(tx, Kind.PAYOUT, who.id, seat.payout, round_id=stored.id)
    balance = who.balance + seat.payout
    rounds.close_seat(tx, stored.id, place, seat.net, balance)
    key = RecordKey(stored.row.guild_id, stored.row.season, who.id)
    records.add_hand(tx, key, seat.net, balance, natural=seat.hands[0].hand.is_natural)
    return bankrolls.by_id(tx, who.id)
