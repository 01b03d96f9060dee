from pathlib import Path

import pytest

from blackjack import BlackjackError
from blackjack.lab.counting.index_plays import INSURANCE
from blackjack.lab.files import index_csv
from blackjack.lab.files.index_csv import read_indices
from tests.support.references import FIXTURES, ILLUSTRIOUS, aligned, as_markdown

SAVED = Path(index_csv.__file__).with_name("illustrious-18.csv").read_text()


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


@pytest.mark.parametrize("save", [str, as_markdown, aligned])
@pytest.mark.parametrize(
    ("name", "stays_from"),
    [
        ("basic-and-deviation", {("hard 15", 10): 4, ("hard 13", 2): -1, ("hard 12", 6): -1}),
        ("hand-vs-dealer", {("hard 15", 10): 4, ("hard 12", 2): 3}),
        ("tc-prefix", {("hard 15", 10): 4, ("hard 12", 2): 3}),
    ],
)
def test_other_peoples_index_plays(save, name, stays_from):
    saved = save((FIXTURES / f"samples/index-{name}.csv").read_text("utf-8"))
    plays = read_indices(saved.encode()).plays
    assert plays == {cell: (index, "S", "H") for cell, index in stays_from.items()}


def test_a_deviation_that_could_run_either_way_is_refused_by_name():
    with pytest.raises(BlackjackError, match="Row 2: pair 3 against 7 could run either way"):
        read_indices(b"Hand,Dealer,Basic,Deviation,Index\nP3,3,7,Split,Hit,-2")


def test_an_empty_cell_among_aligned_columns_stays_in_its_column():
    saved = aligned("hand,dealer,index,at or above,below\nhard 13,2,-1,,H")
    assert read_indices(saved.encode()).plays == {("hard 13", 2): (-1, "", "H")}
