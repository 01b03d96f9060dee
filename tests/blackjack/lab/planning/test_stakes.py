import pytest

from blackjack import BlackjackError
from blackjack.lab.counting.counts import FLAT
from blackjack.lab.counting.options import read_counting
from blackjack.lab.planning.stakes import read_stakes

HI_LO = read_counting(75, "hi-lo", None)


@pytest.mark.parametrize(("least", "unit"), [(10, 2000), (3, 2300), (7.5, 2250), (None, 2300)])
def test_the_unit_is_made_of_chips_that_make_the_tables_minimum(least, unit):
    assert read_stakes(HI_LO, bankroll=9000, table_min=least).unit(FLAT, 2337) == unit


def test_limits_that_conflict_are_both_named():
    with pytest.raises(BlackjackError, match=r"below the smallest bet: \$50 is less than \$100"):
        read_stakes(HI_LO, table_min=100, table_max=50)
