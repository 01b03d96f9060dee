"""Grading settled hands. It comes after the result, so that no move waits for the solver."""

from dataclasses import replace

from blackjack.lab.coach import Odds
from db import casinos, decisions, habits, records
from db.decisions import By, Ungraded
from db.records import Marks
from db.tx import Tx

_BATCH = 50


def grade_some(tx: Tx, odds: Odds) -> bool:
    """A few of the hands under these odds' rules, so that no click waits long. True if more may."""
    seats = decisions.ungraded(tx, odds.rules, _BATCH)
    for seat in seats:
        _grade(tx, odds, seat)
    return len(seats) == _BATCH


def _grade(tx: Tx, odds: Odds, seat: Ungraded) -> None:
    pairs = [(made, odds.grade(made.spot, made.move)) for made in seat.decisions]
    own = [(made, grade) for made, grade in pairs if made.by is By.PLAYER]
    wrong = [(made, grade) for made, grade in own if grade.loss]
    marks = Marks(
        hands=1,
        decisions=len(own),
        correct=len(own) - len(wrong),
        # A Stay that the house made for them is their luck, not their mistake.
        mistakes=sum(grade.cost(seat.bet) for made, grade in pairs if made.by is not By.HOUSE),
        expected=odds.ev * seat.bet,
        variance=odds.variance * seat.bet**2,
    )
    records.add_marks(tx, seat.record, marks)
    for made, grade in wrong:
        is_current = casinos.load(tx, seat.record.guild_id).season == seat.record.season
        times, cost = (1, grade.cost(seat.bet)) if is_current else (0, 0)
        habits.add_miss(tx, seat.record.bankroll_id, made.spot, made.move, times=times, cost=cost)
    decisions.save_grades(tx, seat.seat_id, (replace(made, grade=grade) for made, grade in pairs))
