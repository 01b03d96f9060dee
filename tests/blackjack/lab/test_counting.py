import json
import random
import statistics
from pathlib import Path

import pytest
from pytest import approx

from blackjack import BlackjackError, Card, Deck, Hand, Move, Round, Rules
from blackjack.cards import FULL_DECK, parse_cards
from blackjack.lab import simulate, strategies
from blackjack.lab.charts import HARD_ROWS, PAIR_ROWS, SOFT_ROWS, UPS
from blackjack.lab.counting.counts import COUNTS, Counting
from blackjack.lab.counting.index_plays import INSURANCE, SURRENDER, Indices, Play
from blackjack.lab.counting.options import read_bets, read_counting_if_any, read_tags
from blackjack.lab.counting.shoe import Shoe
from blackjack.lab.files import index_csv
from blackjack.lab.files.index_csv import load_indices, read_indices
from blackjack.lab.hands import CARDS
from blackjack.lab.simulation import chunks, state_tables
from blackjack.lab.simulation.simulator import through_a_shoe, through_engine
from blackjack.lab.simulation.tally import Tally
from blackjack.round import moves_for
from tests.support import stacked
from tests.support.any_rules import random_rules

FIXTURES = Path(__file__).parents[2] / "fixtures"
REFERENCE = json.loads((FIXTURES / "reference-shoes.json").read_text())["counting"]["runs"]
CASINO, CHART = Rules.preset("casino"), FIXTURES / "six-deck-chart.csv"
ILLUSTRIOUS = load_indices("illustrious-18")
SAVED = Path(index_csv.__file__).with_name("illustrious-18.csv").read_text()


@pytest.mark.parametrize("known", REFERENCE, ids=range(len(REFERENCE)))
def test_the_reference_runs(known):
    result = simulate(
        CASINO.change(**known["rules"]),
        CHART,
        hands=4e7,
        seed=1,
        penetration=known["penetration"],
        bets=known["bets"],
        indices="illustrious-18" if known["indices"] else None,
    )
    assert abs(result.ev - known["ev"]) < 4 * result.ev_stderr
    assert result.ev_stderr == approx(known["ev_stderr"] * 5, rel=0.03)  # of 25 times the hands
    assert (result.sd, result.average_bet) == approx(
        (known["sd"], known["average_bet"]), rel=0.007
    )  # 4 errors
    counts = {rounds.count: rounds for rounds in result.counts}
    for expected in known["counts"]:
        assert counts[expected["count"]].share == approx(expected["share"], abs=6e-4)
        error = 1.2 / (expected["share"] * result.hands) ** 0.5
        assert counts[expected["count"]].ev == approx(expected["ev"], abs=4 * error)


def random_plays(chance):
    """On so many cells that most rounds meet one."""

    def play(row):
        cells = ["H", "S", "Dh", "Ds", "Rh", "", *["P", "P", "N"] * 2 * row.startswith("pair")]
        return Play(chance.randint(-3, 3), chance.choice(cells), chance.choice(cells))

    rows = (*HARD_ROWS[5:13], *SOFT_ROWS[3:7], *PAIR_ROWS)
    plays = {(row, up): play(row) for row in rows for up in chance.sample(UPS, 5)}
    plays |= {(row + SURRENDER, 10): Play(1, "Rs", "H") for row in HARD_ROWS[9:14]}
    return Indices(plays | {(INSURANCE, 1): Play(0, INSURANCE, "N")})


@pytest.mark.parametrize("seed", range(8))
def test_the_kernel_plays_whole_shoes_as_the_engine_does(seed):
    chance = random.Random(seed)
    rules = random_rules(chance) if seed % 2 else CASINO.change(decks=1, hole_card=seed % 4 == 0)
    strategy = strategies.load(CHART, rules).with_indices(random_plays(chance))
    tables = state_tables.build(rules, strategy)
    halves = (-1, 0.5, 1, 1, 1.5, 1, 0.5, 0, -0.5, -1)
    red_sevens = (-1, 1, 1, 1, 1, 1, 0.5, 0, 0, -1)
    ramps = read_bets((0, 1, 3, 7)), read_bets({-9: 2, -4: 0, -1: 1, 2: 5})
    for _ in range(200 // rules.decks):
        tags = chance.choice([*COUNTS.values(), halves, red_sevens])
        counting = Counting(chance.choice([1, 50, 75, 92, 100, 100]), tags, chance.choice(ramps))
        cards = chance.sample(FULL_DECK * rules.decks, 52 * rules.decks)
        shoe = Shoe(counting, tuple(cards))
        expected = Tally.of_a_shoe(through_a_shoe(rules, strategy, shoe, list))
        assert stacked.play_shoe(tables, counting, cards, expected.hands) == expected
        if counting.penetration < 80:  # no discards were drawn, so it starts over at the cut
            twice = stacked.play_shoe(tables, counting, cards, 2 * expected.hands)
            assert twice == expected + expected


def test_the_slow_path_counts_too():
    strategy = strategies.load(CHART, CASINO).with_indices(ILLUSTRIOUS)
    tally = through_engine(
        CASINO, strategy, Counting(75, ramp=read_bets((1, 1, 2, 4, 6, 8))), 1, 0, 4000
    )
    assert tally.hands == 4000
    assert tally.average_bet == approx(1.46, abs=0.2)
    assert tally.sums.shoes == approx(4000 / 44, abs=4)


def test_the_error_is_that_of_whole_shoes():
    tables = state_tables.build(Rules(), strategies.load("simple", Rules()))
    counting = Counting(90, ramp=read_bets((1, 20)))
    tallies = [chunks.play_chunk(tables, counting, seed, 0, 20_000) for seed in range(400)]
    stated = statistics.mean(tally.ev_stderr for tally in tallies)
    assert statistics.stdev(tally.ev for tally in tallies) == approx(stated, rel=0.11)


def test_the_true_count_rounds_down_and_leaves_out_the_hidden_card():
    cards = parse_cards("K 9 8 7  10 2 5 3")
    shoe = Shoe(Counting(75), (*cards, *FULL_DECK[:44]), dealt=4)
    state = Round.deal(Rules(), Deck.stacked(cards[4:]), 10)
    assert shoe.count() == -2
    assert shoe.count(state) == 0
    assert len(shoe.seen(state)) == 7
    assert [read_bets((1, 2, 4)).bet(count) for count in (-3, 0, 1, 9)] == [1, 1, 2, 4]


@pytest.mark.parametrize(
    ("cards", "up", "count", "hands", "move"),
    [
        ("10 6", "10", 5, 1, "surrender"),
        ("10 2 4", "10", 0, 1, "stay"),
        ("10 2 4", "10", -1, 1, "hit"),
        ("8 8", "10", 5, 1, "split"),
        ("8 8", "10", 5, 4, "stay"),
        ("5 5", "10", 4, 1, "double"),
        ("5 3 2", "10", 4, 1, "hit"),
        ("K Q", "6", 4, 2, "split"),
        ("K Q", "6", 3, 1, "stay"),
    ],
)
def test_the_order_of_plays(cards, up, count, hands, move):
    hand = Hand(parse_cards(cards), from_split=hands > 1)
    strategy = strategies.load(CHART, CASINO).with_indices(ILLUSTRIOUS)
    legal = moves_for(CASINO, hand, hands)
    assert strategy.move(CASINO, hand, Card(up), legal, count) is Move(move)


def test_a_play_that_names_surrender_replaces_the_charts():
    plays = read_indices(f"{SAVED.strip()}\n15,10,0,R,H\n14,10,3,R,H".encode())
    strategy = strategies.load(CHART, CASINO).with_indices(plays)

    def moves(cards):
        hand = Hand.parse(cards)
        legal = moves_for(CASINO, hand)
        return [strategy.move(CASINO, hand, Card("10"), legal, count) for count in (-1, 0, 4)]

    assert moves("10 5") == ["hit", "surrender", "surrender"]
    assert moves("10 4") == ["hit", "hit", "surrender"]
    assert moves("10 2 3") == ["hit", "hit", "stay"]


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace(",", ";").replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace(",", "\t").upper().encode("utf-16"),
        lambda text: text.split("\n", 1)[1].encode(),
        lambda text: f"My plays, 6 decks\n\n{text}\nH,hit".replace("-1", "−1").encode(),
        lambda text: text.replace("hard ", "").replace("pair 10", '"T,T"').encode(),
        lambda text: text.replace("pair 10", "10,10").encode(),
        lambda text: text.replace("at or above,below", "Action,Basic strategy").encode(),
        lambda text: text.replace(",S,H", ",Stand,Hit").replace(",4,Dh", ",+4,Double").encode(),
        lambda text: text.replace("insurance,A,3,insure,no-insurance", "Insurance,,3").encode(),
        lambda text: "\n".join(",".join(row.split(",")[::-1]) for row in text.split("\n")).encode(),
    ],
)
def test_index_plays_read_back_however_they_are_saved(save):
    assert read_indices(save(SAVED)) == ILLUSTRIOUS


@pytest.mark.parametrize(
    ("table", "play"),
    [
        *(
            (f"Hand,Dealer,Index,Deviation\n13,2,{index},{move}", (-1, "S", "H"))
            for move, indices in {"Hit": "<=-2|< -1|≤ −2|-2-|-1", "Stand": ">-2|-1+|-1"}.items()
            for index in indices.split("|")
        ),
        ("Play | Index | Action\n12 vs 4 | 0- | Hit", (0, "S", "H")),
        ("Play | Index | Action\nA,8 vs 6 | 1 | Double", (1, "Ds", "S")),
        ("Play | Index | Action\nInsurance | 3 | Take", (3, INSURANCE, "N")),
        ("Play | Index | Action\n8,8 vs 10 | <8 | Split", (8, "", "P")),
        ("13,2,-1,H", (-1, "S", "H")),
        ("13,2,<=-2,H,S", (-1, "S", "H")),
        ("hand,dealer,index,at or above,below\n13,2,-1,—,H", (-1, "", "H")),
        ("hand,dealer,index,at or above,below\n13,2,<-1,S,H", (-1, "S", "H")),
    ],
)
def test_a_play_as_people_write_it(table, play):
    assert list(read_indices(table.encode()).plays.values()) == [play]


def test_a_grid_of_indices_is_told_the_columns():
    with pytest.raises(BlackjackError, match="in the columns hand, dealer, index"):
        read_indices(b"Hand,2,3,4,5,6\n12,3,2,0,-2,-1\n13,-1,-2,,,")


@pytest.mark.parametrize(
    ("new", "cause"),
    [
        ("lucky,10,0,S,H", "Row 5: 'lucky' is not a hand"),
        ("hard 16,12,0,S,H", "'12' is not the dealer's card"),
        ("hard 16,10,1.5,S,H", "'1.5' is not a whole number"),
        ("hard 16,10,0,P,H", "'P' is not a move for hard 16"),
        ("hard 16,10,0,H,S", "hard 16 against 10 runs against the game"),
        (
            "Hand,Dealer,Index,Basic,Deviation (at or above)\n13,2,-1,S,H",
            "13 against 2 runs against",
        ),
        ("hard 16,10,0", "has no move"),
        ("Hand,Dealer,Index\n13,2,-1,Hit", "'Hit' needs the heading"),
        ("Hand,Dealer,Index\n13,2,-1", "in the columns hand, dealer, index, at or above, below"),
        ("Hand,Dealer,Index,Move\nA7,2,0,Stand", "soft 18 against 2 could run either way"),
        ("hard 15,10,0,S,H", "Row 6: it gives hard 15 against 10 again"),
    ],
)
def test_a_fault_in_an_index_file_is_named(new, cause):
    with pytest.raises(BlackjackError, match=cause):
        read_indices(SAVED.replace("hard 16,10,0,S,H", new).encode())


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


@pytest.mark.parametrize("decks", [1, 6])
def test_knock_out_ends_every_shoe_on_four(decks):
    counting, cards = Counting(75, COUNTS["ko"]), 52 * decks
    assert counting.count([], cards) == 4 - 4 * decks
    assert counting.count(FULL_DECK * decks, cards) == 4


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
