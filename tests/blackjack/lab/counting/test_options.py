import pytest

from blackjack import BlackjackError
from blackjack.lab import simulate
from blackjack.lab.counting.counts import COUNTS
from blackjack.lab.counting.options import read_bets, read_counting_if_any, read_tags
from blackjack.lab.hands import CARDS


@pytest.mark.parametrize(
    "typed", ["HiLo", "−1 +1 +1 +1 +1 +1 0 0 0 −1", "1,1,1,1,1,0,0,0,-1,-1", COUNTS["hi-lo"]]
)
def test_a_count_as_people_give_it(typed):
    assert read_tags(typed) == COUNTS["hi-lo"]


PUBLISHED_TAGS = {
    "hi-lo": {+1: "2 3 4 5 6", -1: "10 A"},
    "hi-opt-2": {+1: "2 3 6 7", +2: "4 5", -2: "10"},
    "ko": {+1: "2 3 4 5 6 7", -1: "10 A"},
    "omega-2": {+1: "2 3 7", +2: "4 5 6", -1: "9", -2: "10"},
    "zen": {+1: "2 3 7", +2: "4 5 6", -1: "A", -2: "10"},
}


@pytest.mark.parametrize("name", COUNTS)
def test_a_named_count_gives_each_card_its_published_tag(name):
    published = {rank: tag for tag, ranks in PUBLISHED_TAGS[name].items() for rank in ranks.split()}
    assert read_tags(name) == tuple(published.get(card.rank, 0) for card in CARDS)
    ace, *others = COUNTS[name]
    assert read_tags([ace, *others]) == read_tags([*others, ace]) == COUNTS[name]


def test_penetration_as_people_give_it():
    assert {
        read_counting_if_any(typed, None, None, None).cut(312) for typed in (75, "75%", 0.75)
    } == {234}


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"count": "lucky"}, "no count 'lucky'"),
        ({"count": "-1,1,1,1,1,1,0,0,0,1"}, r"sums to \+32"),
        ({"count": "1,-1"}, "ten tags"),
        ({"bets": "1,1.5"}, "whole number of units"),
        ({"bets": "1,2:4"}, "every bet its count"),
        ({"bets": "2:1,2:4"}, "count 2 has two bets"),
        ({"bets": "1.5:2"}, "count is a whole number"),
        ({"bets": "1,2", "spread": 8}, "one or the other"),
        ({"spread": 0}, "largest bet, from 1"),
        ({"bets": "0,0"}, "above 0"),
        ({"penetration": "nan"}, "from 1 to 100"),
        ({"indices": "illustrious-18", "strategy": "optimal"}, "optimal has none"),
        ({"indices": "missing.csv"}, "is no file"),
        ({"indices": ["hard 16"]}, "list of plays from"),
        ({"count": ["hi-lo", "zen"]}, "one count's name"),
        ({"hands": 0.5}, "whole number"),
        ({"penetration": 1.0}, "1% or 100%"),
        ({"workers": -1}, "workers"),
        ({"seed": "x"}, "seed"),
    ],
)
def test_bad_counting_is_refused(given, cause):
    with pytest.raises(BlackjackError, match=cause):
        simulate(**{"penetration": 75} | given)


@pytest.mark.parametrize(
    "typed",
    ["-2:0,-1:1,2:2", "2: 2, −1: 1, −2: 0", '{"-2": 0, "-1": 1, "2": 2}', {-9: 0, -1: 1, 2: 2}],
)
def test_bets_by_count_as_people_give_them(typed):
    assert [read_bets(typed).bet(count) for count in (-30, -2, -1, 1, 2, 30)] == [0, 0, 1, 1, 2, 2]
