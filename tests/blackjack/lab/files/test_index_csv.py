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
        ("Play | Index | Action\n8,8 vs 10 | <8 | Split", (8, "N", "P")),
        ("hand,dealer,index,at or above,below\n13,2,-1,S,", (-1, "S", "H")),
        ("hand,dealer,index,at or above,below\n8,6,2,S,", (2, "S", "")),
        ("A7,2,0,Stand", (0, "Ds", "S")),
        ("Up,TC,Total,Do\n10,4,15,Stand", (4, "S", "H")),
        ("Hand,Index,Basic,Deviation\n8-8 vs 10,>=1,Split,Rp", (1, "Rp", "P")),
        ("Hand,Edge,Index,Move\n15 vs 10,0.5,4,Stand", (4, "S", "H")),
        ("Soft totals\n19,6,1,Double", (1, "Ds", "S")),
        ("Hand,Dealer,Index,At or below,Above\n13,2,-1,H,S", (0, "S", "H")),
        ("Insurance (any hand),Ace,3,Take", (3, INSURANCE, "N")),
        ("13,2,-1,H", (-1, "S", "H")),
        ("13,2,<=-2,H,S", (-1, "S", "H")),
        ("hand,dealer,index,at or above,below\n13,2,-1,—,H", (-1, "S", "H")),
        ("hand,dealer,index,at or above,below\n13,2,<-1,S,H", (-1, "S", "H")),
    ],
)
def test_a_play_as_people_write_it(table, play):
    assert list(read_indices(table.encode()).plays.values()) == [play]


@pytest.mark.parametrize(
    ("table", "hand"),
    [
        ("Surrender\n15,10,0,Surrender", "hard 15 surrender"),
        ("Hand,Dealer,Index,Move,Soft\n15,10,4,Stand,", "hard 15"),
        ("Hand,Threshold,Move at or above the index\nInsurance,3,Take", INSURANCE),
        ("Surrender\nOthers\n15,10,4,Stand", "hard 15"),
        ("Type,Hand,Dealer,Index,Move\nSoft,18,A,1,Stand", "soft 18"),
        ("Hand,Type,Dealer,Index,Move\n18,Soft,A,1,Stand", "soft 18"),
    ],
)
def test_a_heading_or_a_cell_gives_a_bare_total_its_kind(table, hand):
    assert [name for name, _ in read_indices(table.encode()).plays] == [hand]


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("Surrender\n15,10,0,Hit", "names no surrender"),
        ("Hand,Dealer,When,Index,Move\n13,2,TC <=,-2,Hit", "sign is apart"),
        ("Hand,Index,Move\nVersicherung,+3,Ja\n15 vs 10,4,Stand", "Row 2 .* no hand"),
        ("Hand,Index,Move\nSide bet,3,\n15 vs 10,4,Stand", "Row 2 .* no hand"),
        ("Hand,Dealer,Index,Basic\n14,10,3,Hit", "no move but the basic one"),
        ("Hand,Dealer,Index,Basic,Action\n14,10,3,Hit,Surender", "'surender' is not a move"),
        ("Hand,Dealer,S17,H17,Action\n11,A,1,-1,Double", "Row 2 .* Head one column 'index'"),
        ("Hand,Dealer,Stand at or above\n12,3,2", "it has no move"),
        ("Hand,Dealer,Index,Action\n12,3,1.5,Stand", "whole number"),
    ],
)
def test_no_part_of_a_play_is_overlooked(table, cause):
    with pytest.raises(BlackjackError, match=cause):
        read_indices(table.encode())


def test_a_grid_of_indices_is_refused_as_one():
    with pytest.raises(BlackjackError, match="a grid of indices is not read"):
        read_indices((FIXTURES / "samples/index-grid.csv").read_bytes())
    with pytest.raises(BlackjackError, match="a grid of indices is not read"):
        read_indices(b"Hand,2,3,4,5,6\n12,3,2,0,-2,-1\n13,-1,-2,,,")


@pytest.mark.parametrize(
    ("new", "cause"),
    [
        ("lucky,10,0,S,H", "Row 5 .*no (hand|dealer)"),
        ("hard 16,12,0,S,H", "hard 16, 12, 0.*no dealer that can be read"),
        ("hard 16,10,1.5,S,H", "1.5.*no index that can be read"),
        ("hard 16,10,0,P,H", "'p' is not a move for hard 16"),
        ("hard 16,10,0,H,S", "hard 16 against 10 runs against the game"),
        (
            "Hand,Dealer,Index,Basic,Deviation (at or above)\n13,2,-1,S,H",
            "13 against 2 runs against",
        ),
        ("hard 16,10,0", "has no move"),
        ("Place,Hand,Index,Move\n1,15 vs 10,1.5,Stand", "no index that can be read"),
        ("16 vs 10,always", "no index that can be read"),
        ("hard 16,10,0,S,S", "the same move on both sides"),
        ("hard 16,10,always,S,H", "always.*no index that can be read"),
        ("hard 21,10,0,S,H", "hard 21.*it has no"),
        ("hard 16,10,0,Stand (H17),H", "is not a move"),
        (
            "Hand,Shows,Threshold,Move\n15,10,4,S\nHand,Dealer,Index,Move",
            "several cells could be",
        ),
        ("Hand,Dealer,Index\n13,2,-1", "no move.*writes:\nhand,dealer,index,at or above,below"),
        ("Hand,Dealer,Index,Move\nP8,9,0,Split", "pair 8 against 9 could run either way"),
        ("hard 15,10,0,S,H", "Row 6 .* it gives hard 15 against 10 again"),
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
        (
            "above-only",
            {
                ("hard 13", 2): -1,
                ("hard 13", 3): -2,
                ("hard 12", 4): 0,
                ("hard 12", 5): -2,
                ("hard 12", 6): -1,
            },
        ),
        ("heading-situation", {("hard 15", 10): 4, ("hard 12", 6): -1}),
        ("or-higher", {("hard 15", 10): 4, ("hard 12", 6): -1}),
        ("heading-hand-vs-dealer", {("hard 15", 10): 4, ("hard 12", 2): 3}),
        ("heading-threshold", {("hard 15", 10): 4, ("hard 12", 2): 3}),
        ("insurance-never", {(INSURANCE, 1): 3, ("hard 15", 10): 4}),
        ("move-with-note", {("hard 13", 3): -2, ("hard 16", 9): 5}),
        ("tc-prefix", {("hard 15", 10): 4, ("hard 12", 2): 3}),
    ],
)
def test_other_peoples_index_plays(save, name, stays_from):
    (file,) = FIXTURES.glob(f"samples/index-{name}.*")
    saved = save(file.read_text("utf-8")) if file.suffix == ".csv" else file.read_text("utf-8")
    assert read_indices(saved.encode()).plays == {
        (row, up): (index, *((INSURANCE, "N") if row == INSURANCE else "SH"))
        for (row, up), index in stays_from.items()
    }


def test_a_deviation_that_could_run_either_way_is_refused_by_name():
    with pytest.raises(BlackjackError, match=r"Row 2 .* pair 3 against 7 could run either way"):
        read_indices(b"Hand,Dealer,Basic,Deviation,Index\nP3,3,7,Split,Hit,-2")


def test_an_empty_cell_among_aligned_columns_stays_in_its_column():
    saved = aligned("hand,dealer,index,at or above,below\nhard 13,2,-1,,H")
    assert read_indices(saved.encode()).plays == {("hard 13", 2): (-1, "S", "H")}
