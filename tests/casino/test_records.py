from casino import grading, records
from tests.support.deals import LOSES, NATURAL, TIES, WINS


def test_a_record_adds_up_and_each_hand_is_graded_once(floor, solved):
    floor.deal(NATURAL)
    for cards in (TIES, WINS, LOSES, "3 10 10 2 8"):
        floor.play(cards, "stay")
    for _ in range(2):
        floor(grading.grade_some, solved[0])
    stats = floor(records.stats, floor.guild, 1, "p1")
    record = stats.record
    assert record.hands == 5
    assert record.wins == 2
    assert record.ties == 1
    assert record.naturals == 1
    assert record.streak == -2
    assert record.best_streak == 2
    assert record.worst_streak == -2
    assert record.graded == 5
    assert record.decisions == 4
    assert record.correct == 3
    assert record.mistakes == 486
    assert record.peak == 75_000
    assert stats.edge == round(50_000 * solved[0].ev)
    assert stats.edge - record.mistakes + stats.luck == record.net == 5_000
    assert stats.balances == (50_000, 65_000, 65_000, 75_000, 65_000, 55_000)
