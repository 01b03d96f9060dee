"""Dealing, playing and settling a stored round. Solo play and tables both go through here."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from blackjack import fairness
from blackjack.lab.coach import Spot
from blackjack.money import decimal
from blackjack.round import Move, Round
from blackjack.rules import Rules
from blackjack.view import RoundView, SeatView
from casino import Refusal
from casino.badges import for_cards
from casino.play import replays
from db import badges, bankrolls, entrants, games, ledger, records, rounds
from db.bankrolls import Bankroll
from db.casinos import Casino
from db.decisions import By
from db.ledger import Kind
from db.live import Live
from db.records import RecordKey
from db.rounds import Highlights, MadeMove, RoundRow, SeatRow, Ticket
from db.tx import Tx, label

SECOND_TAP_SECONDS = 1.5


class Dealt(NamedTuple):
    """An event: these rules are in play, so their odds will soon be wanted."""

    rules: Rules


class Settled(NamedTuple):
    """An event: a round has been paid, and there is a hand to grade under these rules."""

    rules: Rules
    guild_id: int
    round: "StoredRound"


class StoredRound(NamedTuple):
    row: RoundRow
    players: tuple[Bankroll | None, ...]
    """Each seat's player, with their chips as the balance in a tournament. None once erased."""
    casino: Casino
    is_casino_closed: bool
    live: Live | None
    seen: RoundView
    state: Round | None
    """A settled round has none, since history does not depend on the engine."""

    @property
    def id(self) -> int:
        return self.row.id

    @property
    def live_id(self) -> int:
        return self.row.table_id or self.id

    @property
    def step(self) -> int:
        """How many moves have been made."""
        return len(self.row.made)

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
    def is_short(self) -> bool:
        """Whether the player in turn cannot pay for the moves that cost money."""
        balance = self.in_turn.balance
        return any(cost > balance for _, cost in self.seen.offers)

    @property
    def spot(self) -> Spot:
        return replays.spot(self.seen, self.row.chart_decks, is_short=self.is_short)


class MovedOn(Refusal):
    """The button was for an earlier step of the game."""


class JustEnded(Refusal): ...


def require_no_second_tap(tx: Tx, last_round: int | None) -> None:
    """A round that ends at the deal puts a new bet's button where the last was just pressed."""
    if rounds.ended_at_the_deal_since(tx, last_round, tx.now - SECOND_TAP_SECONDS):
        raise JustEnded


def replay(
    rules: Rules, hand_keys: Iterable[bytes], bets: Iterable[int], moves: Iterable[str] = ()
) -> Round:
    return replays.deal(rules, tuple(hand_keys), tuple(bets)).play(*moves)


class NoSuchRound(Refusal): ...


def load(tx: Tx, round_id: int) -> StoredRound:
    rows = games.find(tx, round_id)
    if rows is None:
        raise NoSuchRound
    if rows.round.result:
        return StoredRound(*rows, rows.round.result, None)
    state, seen, _ = replays.replay(rows.round)
    return StoredRound(*rows, seen, state)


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
    seats = tuple(_take_seat(tx, casino, *bet, entrant_id) for bet in bets)
    chart_decks = casino.rules.decks if table_id and casino.rules.decks < rules.decks else None
    row = RoundRow(tx.new_id(), casino.guild_id, casino.season, table_id, rules, chart_decks, seats)
    rounds.add(tx, row, ticket)
    players = tuple(
        _post(tx, Kind.STAKE, seat, player, -bet, row.id)
        for seat, (player, bet) in zip(seats, bets, strict=True)
    )
    stakes = ", ".join(f"bankroll {player.id} bets {decimal(bet)}" for player, bet in bets)
    tx.announce(f"Round {label(row.id)} dealt: {stakes}.")
    tx.announce(Dealt(rules))
    state, seen, _ = replays.replay(row)
    stored = StoredRound(row, players, casino, False, None, seen, state)
    return _settle(tx, stored) if seen.is_over else stored


def _take_seat(
    tx: Tx, casino: Casino, player: Bankroll, bet: int, entrant_id: int | None
) -> SeatRow:
    today = casino.today(tx.now)
    bankrolls.count_hand(tx, player.id, today, player.played_on(today) + (0 if entrant_id else 1))
    if entrant_id:
        entrants.count_hand(tx, entrant_id)
    key = fairness.hand_key(player.server_seed, player.phrase, player.counter)
    proof = fairness.commitment(player.server_seed), player.phrase, player.counter, key
    return SeatRow(player.id, bet, *proof, entrant_id)


def _post(
    tx: Tx, kind: Kind, seat: SeatRow, player: Bankroll, cents: int, round_id: int
) -> Bankroll:
    """Moves the money or chips that the seat bets from, and returns its player as they are now."""
    open_round = None if kind is Kind.PAYOUT else round_id
    if seat.entrant_id:
        entrants.post(tx, kind, seat.entrant_id, cents, round_id=round_id)
        stack = entrants.by_id(tx, seat.entrant_id).stack
        return player._replace(balance=stack, open_round=open_round)
    entry_id = ledger.post(tx, kind, player.id, cents, round_id=round_id)
    return player._replace(
        balance=player.balance + cents,
        last_entry=entry_id,
        changed_at=tx.now,
        open_round=open_round,
    )


class MoveNotAllowed(Refusal):
    move: Move
    legal: tuple[Move, ...]


class CannotCover(Refusal):
    move: Move


def play(tx: Tx, stored: StoredRound, move: Move, by: By) -> StoredRound:
    """Makes a move for the seat in turn, and takes whatever its stake grew by."""
    assert stored.state and stored.state.turn
    if move not in stored.seen.moves:
        raise MoveNotAllowed(move, stored.seen.moves)
    place, players = stored.state.turn.seat, list(stored.players)
    row = stored.row._replace(made=(*stored.row.made, MadeMove(move, by, stored.is_short)))
    state, seen, _ = replays.replay(row)
    if grown := state.seats[place].stake - stored.state.seats[place].stake:
        if grown > stored.in_turn.balance:
            raise CannotCover(move)
        players[place] = _post(tx, Kind.STAKE, row.seats[place], stored.in_turn, -grown, row.id)
        rounds.raise_stake(tx, row.id, place, grown)
    stored = stored._replace(row=row, players=tuple(players), seen=seen, state=state)
    if state.is_over:
        return _settle(tx, stored)
    rounds.save_play(tx, row)
    return stored


def stay(tx: Tx, stored: StoredRound) -> StoredRound:
    """The house declines insurance and stays, for every seat."""
    while stored.state:
        stored = play(tx, stored, stored.state.idle_move, By.HOUSE)
    return stored


def time_out(tx: Tx, stored: StoredRound) -> StoredRound:
    """Stays on all the hands of the seat in turn, or only declines insurance if that is asked."""
    seat = stored.in_turn.id
    if Move.NO_INSURANCE in stored.seen.moves:
        return play(tx, stored, Move.NO_INSURANCE, By.TIMEOUT)
    while stored.state and stored.in_turn.id == seat:
        stored = play(tx, stored, Move.STAY, By.TIMEOUT)
    return stored


def _settle(tx: Tx, stored: StoredRound) -> StoredRound:
    seats, players = zip(
        *(_pay(tx, stored, place) for place in range(len(stored.players))), strict=True
    )
    row = stored.row._replace(seats=seats, result=stored.seen)
    rounds.save_play(tx, row)
    payouts = ", ".join(decimal(seat.payout) for seat in stored.seen.seats)
    tx.announce(f"Round {label(row.id)} settled: it pays {payouts}.")
    settled = stored._replace(row=row, players=players, state=None)
    tx.announce(Settled(row.rules, row.guild_id, settled))
    return settled


def _pay(tx: Tx, stored: StoredRound, place: int) -> tuple[SeatRow, Bankroll]:
    row, result, player = stored.row, stored.seen.seats[place], stored.players[place]
    assert player, "nobody is erased during a round"
    player = _post(tx, Kind.PAYOUT, row.seats[place], player, result.payout, row.id)
    highlights = Highlights()
    if entrant_id := row.seats[place].entrant_id:  # it may be sealed, so it earns no badge
        if row.made and row.made[-1].by.is_automatic:
            entrants.count_timeout(tx, entrant_id)
    else:
        key, natural = (
            RecordKey(row.guild_id, row.season, player.id),
            result.hands[0].hand.is_natural,
        )
        streak, is_best = records.add_hand(tx, key, result.net, player.balance, natural=natural)
        highlights = Highlights(streak, is_best, _new_badges(tx, player, result))
    rounds.close_seat(tx, row.id, place, result.net, player.balance, highlights)
    return row.seats[place]._replace(highlights=highlights), player


def _new_badges(tx: Tx, player: Bankroll, result: SeatView) -> tuple[badges.Badge, ...]:
    """Awards what these cards earn, and returns all that the result has to announce."""
    if earned := [badge for held in result.hands for badge in for_cards(held.hand)]:
        badges.award(tx, player.id, *earned)
    return badges.take_new(tx, player.id) if earned or player.has_new_badges else ()
