"""Grading settled hands. It comes after the result, so that no move waits for the solver."""

from collections.abc import Iterable
from dataclasses import replace
from operator import sub

from blackjack.lab.coach import SolvedOdds
from db import casinos, decisions, habits, records
from db.decisions import By, Decision, Ungraded
from db.records import Marks
from db.tx import Tx

_BATCH = 50


def grade_some(tx: Tx, odds: SolvedOdds) -> bool:
    """A few of the hands under these odds' rules, so that no click waits long. True if more may."""
    seats = decisions.ungraded(tx, odds.rules, _BATCH)
    for seat in seats:
        _grade(tx, odds, seat)
    return len(seats) == _BATCH


def _grade(tx: Tx, odds: SolvedOdds, seat: Ungraded) -> None:
    """A seat that an earlier version graded has those marks taken back."""
    graded = [replace(made, grade=odds.grade(made.spot, made.move)) for made in seat.decisions]
    decisions.save_grades(tx, seat.seat_id, graded)
    if seat.in_tournament:
        return
    marks = _marks(odds, seat.bet, graded)
    if any(made.grade for made in seat.decisions):
        marks = Marks(*map(sub, marks, _marks(odds, seat.bet, seat.decisions)))
    records.add_marks(tx, seat.record, marks)
    for change, some in ((habits.take_back, seat.decisions), (habits.add_miss, graded)):
        for made in some:
            if made.by is By.PLAYER and made.grade and made.grade.loss:
                is_current = casinos.load(tx, seat.record.guild_id).season == seat.record.season
                times, cost = (1, made.grade.cost(seat.bet)) if is_current else (0, 0)
                change(tx, seat.record.bankroll_id, made.spot, made.move, times=times, cost=cost)


def _marks(odds: SolvedOdds, bet: int, made: Iterable[Decision]) -> Marks:
    # A Stay that the house made for them is their luck, not their mistake.
    theirs = [(one.by, one.grade) for one in made if one.grade and one.by is not By.HOUSE]
    own = [grade for by, grade in theirs if by is By.PLAYER]
    return Marks(
        hands=1,
        decisions=len(own),
        correct=sum(not grade.loss for grade in own),
        mistakes=sum(grade.cost(bet) for _, grade in theirs),
        expected=(odds.ev - sum(grade.excused for _, grade in theirs)) * bet,
        variance=odds.variance * bet**2,
    )
