"""How many SQL statements a click runs, since that is most of what it costs the database."""

import pytest

from casino import grading


@pytest.fixture
def count(floor):
    def statements(act, *arguments):
        run = []
        floor.sql.set_trace_callback(run.append)
        act(*arguments)
        floor.sql.set_trace_callback(None)
        # A trigger is traced under the text of the statement that fired it.
        return len(set(run) - {"BEGIN IMMEDIATE", "COMMIT"})

    return statements


def test_a_hit_reads_once_and_writes_the_move_and_the_clock(floor, count):
    assert count(floor.move, floor.deal("10 2 10 3 2"), "hit") == 3


def test_a_hands_end_adds_only_its_payout_its_seat_and_its_record(floor, count):
    assert count(floor.move, floor.deal("10 10 10 8"), "stay") == 6


def test_grading_a_batch_takes_one_statement_for_each_hand_and_one_for_each_player(
    floor, count, solved
):
    for _ in range(8):
        floor.play("10 10 10 8", "stay", bet=100)
    assert count(floor, grading.grade_some, solved[0]) == 2 + 8 + 1
