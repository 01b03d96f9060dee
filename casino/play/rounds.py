"""Dealing, playing and settling a stored round. Solo play and tables both go through here."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from blackjack import fairness
from blackjack.deck import SHUFFLE_VERSION, Deck
from blackjack.lab.coach import Spot
from blackjack.money import decimal
from blackjack.round import Move, Round
from blackjack.rules import Rules, dump_rules, load_rules
from blackjack.view import RoundView, SeatView, dump_result, load_result, view
from db import bankrolls, decisions, ledger
from db.bankrolls import Bankroll
from db.casinos import Casino
from db.decisions import By, Decision
from db.errors import RefusedError
from db.tx import Tx, label


@dataclass(frozen=True, slots=True)
class Sitter:
    """Who holds a seat."""

    bankroll: Bankroll | None
    """None once they have had their data erased."""
    decisions: tuple[Decision, ...] = ()


@dataclass(frozen=True, slots=True)
class Stored:
    id: int
    guild_id: int
    season: int
    table_id: int | None
    step: int
    """How many moves have been made."""
    sitters: tuple[Sitter, ...]
    seen: RoundView
    state: Round | None = field(repr=False)
    """None once settled: history does not depend on the engine."""

    @property
    def live_id(self) -> int:
        return self.table_id or self.id

    def place_of(self, user_id: int) -> int | None:
        users = [sitter.bankroll and sitter.bankroll.user_id for sitter in self.sitters]
        return users.index(user_id) if user_id in users else None

    @property
    def in_turn(self) -> Bankroll:
        assert self.seen.turn
        bankroll = self.sitters[self.seen.turn.seat].bankroll
        assert bankroll, "nobody is erased during a round"
        return bankroll

    @property
    def spot(self) -> Spot:
        return Spot.of(self.seen, self.in_turn.balance)


def replay(rules: Rules, hand_keys: Sequence[bytes], bets: Sequence[int], moves: str = "") -> Round:
    deck = Deck.shuffled(rules.decks, fairness.round_seed(hand_keys))
    return Round.deal(rules, deck, bets).play(*moves.split())


def load(tx: Tx, round_id: int) -> Stored:
    rows = tx.rows(
        """SELECT guild_id, season, table_id, rules, moves, result,
            bankroll_id, bet, hand_key, decisions
        FROM rounds r JOIN seats ON round_id = r.id WHERE r.id = ? ORDER BY place""",
        round_id,
    )
    if not rows:
        raise RefusedError("That hand is no longer on record. `/blackjack` starts a new one.")
    guild_id, season, table_id, rules, moves, result = rows[0][:6]
    sitters = tuple(
        Sitter(
            bankrolls.by_id(tx, row["bankroll_id"]) if row["bankroll_id"] else None,
            decisions.load(row["decisions"]),
        )
        for row in rows
    )
    if result:
        state, seen = None, load_result(load_rules(rules), json.loads(result))
    else:
        keys, bets = [row["hand_key"] for row in rows], [row["bet"] for row in rows]
        state = replay(load_rules(rules), keys, bets, moves)
        seen = view(state)
    return Stored(round_id, guild_id, season, table_id, len(moves.split()), sitters, seen, state)


def deal(
    tx: Tx,
    casino: Casino,
    rules: Rules,
    bets: Sequence[tuple[Bankroll, int]],
    *,
    ticket: int | None = None,
    table_id: int | None = None,
) -> Stored:
    round_id = tx.new_id()
    tx.run(
        "INSERT INTO rounds (id, guild_id, season, table_id, dealt_at, rules, shuffle)"
        " VALUES (?, ?, ?, ?, ?, ?, ?)",
        *(round_id, casino.guild_id, casino.season, table_id, tx.now),
        *(dump_rules(rules), SHUFFLE_VERSION),
    )
    keys = [_seat(tx, round_id, place, *bet, ticket) for place, bet in enumerate(bets)]
    ledger.post(tx, "stake", ((who.id, -bet) for who, bet in bets), round_id=round_id)
    state = replay(rules, keys, [bet for _, bet in bets])
    sitters = tuple(Sitter(bankrolls.by_id(tx, who.id)) for who, _ in bets)
    stakes = ", ".join(f"bankroll {who.id} bets {decimal(bet)}" for who, bet in bets)
    tx.events.append(f"Round {label(round_id)} dealt: {stakes}.")
    stored = Stored(
        round_id, casino.guild_id, casino.season, table_id, 0, sitters, view(state), state
    )
    return _settle(tx, stored) if state.is_over else stored


def _seat(tx: Tx, round_id: int, place: int, who: Bankroll, bet: int, ticket: int | None) -> bytes:
    key = fairness.hand_key(who.server_seed, who.phrase, who.counter)
    tx.run(
        """INSERT INTO seats
            (round_id, place, bankroll_id, ticket, bet, commitment, phrase, counter, hand_key)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)""",
        *(round_id, place, who.id, ticket, bet),
        *(fairness.commitment(who.server_seed), who.phrase, who.counter, key),
    )
    tx.run(
        """UPDATE bankrolls SET counter = counter + 1, played_day = ?1,
            played = iif(played_day = ?1, played, 0) + 1 WHERE id = ?2""",
        *(tx.today, who.id),
    )
    return key


def play(tx: Tx, stored: Stored, move: Move, by: By) -> Stored:
    """Make a move for the seat in turn, and take whatever its stake grew by."""
    assert stored.state and stored.state.turn
    place, bankroll, state = stored.state.turn.seat, stored.in_turn, stored.state.play(move)
    if grown := state.seats[place].stake - stored.state.seats[place].stake:
        if grown > bankroll.balance:
            raise RefusedError(f"Your bankroll does not cover what {move.label} costs.")
        ledger.post(tx, "stake", [(bankroll.id, -grown)], round_id=stored.id)
        bankroll = bankrolls.by_id(tx, bankroll.id)
    made = (*stored.sitters[place].decisions, Decision(stored.spot, move, by))
    sitters = (*stored.sitters[:place], Sitter(bankroll, made), *stored.sitters[place + 1 :])
    stored = replace(stored, step=stored.step + 1, sitters=sitters, seen=view(state), state=state)
    if state.is_over:
        return _settle(tx, stored)
    tx.run("UPDATE rounds SET moves = ? WHERE id = ?", " ".join(state.moves), stored.id)
    tx.run(
        "UPDATE seats SET decisions = ? WHERE round_id = ? AND place = ?",
        *(decisions.dump(made), stored.id, place),
    )
    return stored


def stay(tx: Tx, stored: Stored, by: By, *, whole_round: bool) -> Stored:
    """Decline insurance and stay, for the seat in turn or for all."""
    turn = stored.seen.turn
    while turn and stored.state and stored.state.turn:
        if stored.state.turn.seat != turn.seat and not whole_round:
            break
        stored = play(tx, stored, stored.state.idle_move, by)
    return stored


def _settle(tx: Tx, stored: Stored) -> Stored:
    assert stored.state
    result = json.dumps(dump_result(stored.seen), ensure_ascii=False, separators=(",", ":"))
    tx.run(
        "UPDATE rounds SET moves = ?, result = ? WHERE id = ?",
        *(" ".join(stored.state.moves), result, stored.id),
    )
    sitters = tuple(_pay(tx, stored, place) for place in range(len(stored.sitters)))
    payouts = ", ".join(decimal(seat.payout) for seat in stored.seen.seats)
    tx.events.append(f"Round {label(stored.id)} settled: it pays {payouts}.")
    return replace(stored, sitters=sitters, state=None)


def _pay(tx: Tx, stored: Stored, place: int) -> Sitter:
    seat, sitter = stored.seen.seats[place], stored.sitters[place]
    assert sitter.bankroll
    who, made = sitter.bankroll, sitter.decisions
    record, balance = (stored.guild_id, stored.season, who.id), who.balance + seat.payout
    ledger.post(tx, "payout", [(who.id, seat.payout)], round_id=stored.id)
    _count(tx, record, seat, balance)
    if odds := tx.setup.solved.get(stored.seen.rules):
        made = decisions.grade(tx, odds, record, seat.bet, made)
    tx.run(
        "UPDATE seats SET net = ?, balance = ?, decisions = ?, graded = ?"
        " WHERE round_id = ? AND place = ?",
        *(seat.net, balance, decisions.dump(made), odds is not None, stored.id, place),
    )
    return Sitter(bankrolls.by_id(tx, who.id), made)


def _count(tx: Tx, record: tuple[int, int, int], seat: SeatView, balance: int) -> None:
    """A win is a round that gains money. A tie leaves a streak as it is."""
    streak = "iif(?1 > 0, max(streak, 0) + 1, iif(?1 < 0, min(streak, 0) - 1, streak))"
    tx.run(
        f"""UPDATE records SET hands = hands + 1, wins = wins + (?1 > 0), ties = ties + (?1 = 0),
            net = net + ?1, naturals = naturals + ?2, peak = max(peak, ?3, ?3 - ?1),
            streak = {streak}, best_streak = max(best_streak, {streak}),
            worst_streak = min(worst_streak, {streak})
        WHERE guild_id = ?4 AND season = ?5 AND bankroll_id = ?6""",
        *(seat.net, seat.hands[0].hand.is_natural, balance, *record),
    )


def staked(tx: Tx, bankroll: Bankroll) -> int:
    """What the player has on the table."""
    if bankroll.open_round is None:
        return 0
    stored = load(tx, bankroll.open_round)
    return stored.seen.seats[stored.place_of(bankroll.user_id) or 0].stake
