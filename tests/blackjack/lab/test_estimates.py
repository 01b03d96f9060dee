import math
import subprocess
import sys

import pytest

from blackjack.lab import Estimate
from tests.support.programs import clean_environment


@pytest.mark.parametrize(
    ("value", "margin", "shown"),
    [
        (36.234, 7.6, "36 ± 8"),
        (34.812, 1.04, "34.8 ± 1.0"),
        (28_634, 870, "28,600 ± 900"),
        (-0.0004, 0.03, "0.00 ± 0.03"),
        (-1.4, math.inf, "-1 ± unknown"),
        (1.15432, 0, "1.1543"),
    ],
)
def test_a_figure_has_no_more_digits_than_its_error_allows(value, margin, shown):
    assert str(Estimate(value, margin)) == shown


def test_money_and_chances():
    assert Estimate(-2734.2, 41).dollars(signed=True) == "-$2,730 ± $40"
    assert Estimate(26.13, 0.38).dollars(signed=True) == "+$26.10 ± $0.40"
    assert Estimate(3e-7, 1e-7).chance() == "under 0.01%"
    assert Estimate.of_a_share(0, 100).chance() == "0% ± 3%"


def test_the_lab_works_where_numpy_is_told_to_raise():
    """It takes a new process, since answers that other tests have cached would hide the fault."""
    script = (
        "import numpy as np; from blackjack import lab; np.seterr(all='raise');"
        "lab.odds('downtown'); lab.chart(); lab.advise('16', '10', seen='5 5 5 5');"
        "lab.indices(top=1); lab.plan(strategy='simple', hands=9, penetration=75);"
        "assert set(np.geterr().values()) == {'raise'}"
    )
    subprocess.run([sys.executable, "-c", script], check=True, env=clean_environment())
