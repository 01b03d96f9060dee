"""Grading settled hands. It comes after the result, so that no move waits for the solver."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from operator import add, sub
from typing import NamedTuple

from blackjack.lab.coach import SolvedOdds
from casino.badges import for_right_decision
from casino.play import replays
from db import badges, casinos, decisions, habits, records, rounds
from db.decisions import By, Decision
from db.records import Marks, RecordKey
from db.rounds import RoundRow, SeatRow
from db.tx import Tx

_BATCH = 100


class _Graded(NamedTuple):
    round_id: int
    place: int
    seat: SeatRow
    record: RecordKey
    decisions: list[Decision]


def grade_some(tx: Tx, odds: SolvedOdds) -> bool:
    """Grades one batch of the hands under these odds' rules. Returns True if more may be left."""
    rows = rounds.ungraded(tx, odds.rules, _BATCH)
    graded = [seat for row in rows for seat in _grade(odds, row)]
    decisions.save_grades(tx, ((seat.round_id, seat.place, seat.decisions) for seat in graded))
    _add_to_records(tx, odds, [seat for seat in graded if not seat.seat.entrant_id])
    return len(graded) >= _BATCH


def _grade(odds: SolvedOdds, row: RoundRow) -> Iterator[_Graded]:
    for place, (seat, made) in enumerate(zip(row.seats, replays.decisions(row), strict=True)):
        if seat.bankroll_id and not seat.is_graded:
            graded = [
                Decision(step.spot, step.move, step.by, odds.grade(step.spot, step.move))
                for step in made
            ]
            record = RecordKey(row.guild_id, row.season, seat.bankroll_id)
            yield _Graded(row.id, place, seat, record, graded)


def _add_to_records(tx: Tx, odds: SolvedOdds, seats: list[_Graded]) -> None:
    marks: defaultdict[RecordKey, Marks] = defaultdict(Marks)
    in_a_row = defaultdict(int, records.right_in_a_row(tx, {graded.record for graded in seats}))
    for graded in seats:
        key, seat = graded.record, graded.seat
        marks[key] = Marks(*map(add, marks[key], _marks(odds, seat.bet, graded.decisions)))
        if any(made.grade for made in seat.decisions):  # an earlier version's marks are taken back
            marks[key] = Marks(*map(sub, marks[key], _marks(odds, seat.bet, seat.decisions)))
        in_a_row[key] = _award_badges(tx, graded, in_a_row[key])
        _note_habits(tx, graded)
    records.add_marks(tx, marks, in_a_row)


def _award_badges(tx: Tx, graded: _Graded, in_a_row: int) -> int:
    """Returns how many right decisions in a row the player has made after this hand."""
    for made in graded.decisions:
        if made.by is By.PLAYER and made.grade:
            in_a_row = 0 if made.grade.loss else in_a_row + 1
            if in_a_row and (earned := list(for_right_decision(made, in_a_row))):
                badges.award(tx, graded.record.bankroll_id, *earned)
    return in_a_row


def _note_habits(tx: Tx, graded: _Graded) -> None:
    seat, record = graded.seat, graded.record
    for change, some in ((habits.take_back, seat.decisions), (habits.add_miss, graded.decisions)):
        for made in some:
            if made.by is By.PLAYER and made.grade and made.grade.loss:
                is_current = casinos.load(tx, record.guild_id).season == record.season
                times, cost = (1, made.grade.cost(seat.bet)) if is_current else (0, 0)
                change(tx, record.bankroll_id, made.spot, made.move, times=times, cost=cost)


def _marks(odds: SolvedOdds, bet: int, made: Iterable[Decision]) -> Marks:
    # A Stay that the house made for them is their luck, not their mistake.
    theirs = [(step.by, step.grade) for step in made if step.grade and step.by is not By.HOUSE]
    own = [grade for by, grade in theirs if by is By.PLAYER]
    return Marks(
        hands=1,
        decisions=len(own),
        correct=sum(not grade.loss for grade in own),
        mistakes=sum(grade.cost(bet) for _, grade in theirs),
        expected=(odds.ev - sum(grade.excused for _, grade in theirs)) * bet,
        variance=odds.variance * bet**2,
    )
