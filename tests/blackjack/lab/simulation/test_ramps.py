from blackjack.lab.simulation.ramps import best_ramps
from blackjack.lab.simulation.tally import Result, Tally


def best(edges, spread=8, **options):
    """Takes the edges of 1,000 even-money rounds at each count, in thousandths."""
    results = {
        Result(10 * sign, 1, count): 500 + sign * edge // 2
        for count, edge in edges.items()
        for sign in (1, -1)
    }
    return [str(choice.ramp) for choice in best_ramps(Tally(results), spread, **options)]


def test_the_best_ramp_is_in_proportion_to_the_edge_and_ignores_a_rare_counts_bad_luck():
    assert best({0: -2, 1: 20, 2: 40, 3: 80})[0] == "0:1,1:2,2:4,3:8"
    assert best({0: -2, 1: 40, 2: 200, 3: -40})[0] == "0:1,1:4,2:8"
    assert best({0: -20, 1: -10}) == ["0:1"]


def test_it_sits_out_the_counts_that_lose():
    assert best({-1: -30, 0: -2, 1: 20, 2: 40}, 2, sits_out=True)[0] == "0:0,1:1,2:2"


def test_narrower_spreads_follow():
    assert best({0: -20, 1: 40}, 3) == ["0:1,1:3", "0:1,1:2", "0:1"]
