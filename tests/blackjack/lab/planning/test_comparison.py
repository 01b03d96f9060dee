from blackjack.lab import Simulation, TrueCount, compare


def counted(count, ev, sd=5, stderr=0.0002):
    counts = (TrueCount(0, 1, 0, 1, 0),)
    return Simulation("basic", 1, 10**8, 0.4, 0.1, 0.5, ev, stderr, sd, 2, counts, None, count)


def test_the_winner_has_the_best_score_and_not_the_best_return():
    wild, calm, losing = counted("ko", 0.04, 8), counted("zen", 0.03), counted("hi-lo", -0.09)
    comparison = compare([losing, wild, calm])
    assert (comparison.ranked, comparison.best) == ((calm, wild, losing), calm)
    assert str(comparison).startswith("zen has the best score")


def test_a_gap_within_the_error_names_no_winner():
    comparison = compare([counted("ko", 0.0295), counted("zen", 0.03), counted("hi-lo", 0.02)])
    assert comparison.best is None
    assert str(comparison) == "No winner: the scores of zen and ko are too close to tell apart."
