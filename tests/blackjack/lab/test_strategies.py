import re
import sys
from pathlib import Path

import pytest

from blackjack import BlackjackError, Rules
from blackjack.lab import odds, strategies
from blackjack.lab.files.chart_csv import read_chart, write_chart
from blackjack.lab.files.index_csv import read_indices

CASINO = Rules.preset("casino")
FIXTURES = Path(__file__).parents[2] / "fixtures"
SAMPLES = sorted(FIXTURES.glob("samples/chart-*.csv"))


@pytest.mark.parametrize("file", SAMPLES, ids=lambda file: file.name)
def test_other_peoples_charts(file):
    assert odds(CASINO, file).ev == pytest.approx(-0.0090385981, abs=1e-10)


def as_markdown(text):
    header, *rows = (f"| {row.replace(',', ' | ')} |" for row in text.splitlines())
    return "\n".join([header, "|---" * header.count(" |") + "|", *rows])


def aligned(text):
    rows = (line.split(",") for line in text.splitlines())
    return "\n".join("".join(cell.ljust(14) for cell in row) for row in rows)


def test_a_chart_aligned_with_spaces():
    saved = (FIXTURES / "samples/chart-aligned-with-spaces.txt").read_bytes()
    assert read_chart(saved) == read_chart((FIXTURES / "six-deck-chart.csv").read_bytes())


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


@pytest.fixture(scope="module")
def chart():
    return strategies.load("basic", CASINO).chart


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode(),
        lambda text: as_markdown(text).encode(),
        lambda text: f"My chart, for six decks\n\n{aligned(text)}".encode(),
        lambda text: aligned(text.removeprefix("hand")).encode(),
        lambda text: re.sub(r"pair (\w+)", r"P\1,\1", text).encode(),
        lambda text: re.sub(
            r"(hard|soft|pair) ",
            "",
            re.sub(r"(soft 12|pair 2)", r"\1s\n\1", text).replace(" 12s", "").replace(" 2s", "s"),
        ).encode(),
        lambda text: (
            re.sub(r"hard [4-7],.*\n", "", text)
            .replace("hard 8", "8 or less")
            .replace("pair A", "Aces")
            .encode()
            + b"H,Hit"
        ),
        lambda text: text.replace(",", ";").replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace(",", "\t").upper().encode("utf-16"),
        lambda text: ("My chart, 6 decks\n\n" + text.replace("\n", "\n,,,\n")).lower().encode(),
        lambda text: text.replace(",10,A", ",T,11").replace("pair 10", "pair T").encode(),
        lambda text: ("sep=;\n" + text.replace(",", " ; ")).encode(),
        lambda text: (
            text.replace("pair 8", '"8,8"').replace("soft 18", "A-7").replace("hard ", "").encode()
        ),
        lambda text: text.replace(",Dh", ",double").replace(",S,", ",Stand,").encode(),
        lambda text: text.replace(
            "soft 12", f"Soft totals\n{text.splitlines()[0]}\nsoft 12"
        ).encode(),
    ],
)
def test_a_chart_reads_back_however_it_is_saved(chart, save):
    assert read_chart(save(write_chart(chart))) == chart


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("hard 12,H,H,S", "hard 12,H,H,", "Row 10, column 4: the cell is empty"),
        ("hard 12,H,H,S", "hard 12,H,X,S", "Row 10, column 3: 'X' is not a move"),
        ("hard 13,S,S,S,S,S,H,H,H,H,H\n", "", "no row for hard 13"),
        ("hard 12,H", "hard 12,H,H", "Row 10 .* more cells"),
        ("hard 12,H", "hard 12,Y", "column 2: 'Y' is not a move for hard 12"),
        ("hard 13", "8-May", "made a date"),
        ("hard 13", "hard 12", "Row 11 gives hard 12 again"),
        ("hard 13", "lucky", "Row 11: 'lucky' is not a hand"),
        (",10,A\n", ",10\n", "no column for A"),
        ("hand,2,3,4,5,6,7,8,9,10,A\n", "", "No row names the dealer's cards"),
    ],
)
def test_a_fault_in_a_chart_is_named(chart, old, new, message):
    with pytest.raises(BlackjackError, match=message):
        read_chart(write_chart(chart).replace(old, new, 1).encode())


@pytest.fixture
def function(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])

    def load(body):
        name = f"mine_{abs(hash(body))}"
        (tmp_path / f"{name}.py").write_text(
            f"import random\ndef play(hand, up):\n    return {body}"
        )
        return strategies.load(f"{name}:play", Rules())

    return load


def test_a_file_is_found_by_its_path_and_keeps_its_own_defaults(function, tmp_path):
    (tmp_path / "test.py").write_text(
        "play = lambda hand, up, n=17: 'hit' if hand.total < n else 'stay'"
    )
    for name in ("test:play", f"{tmp_path / 'test.py'}:play"):
        assert odds(Rules(), name).ev == pytest.approx(-0.053150916178)


def test_a_function_is_tabulated_with_a_warning(caplog):
    found = odds(Rules(), lambda hand, up: "hit" if hand.total < 17 else "stand")
    assert found.ev == pytest.approx(-0.053150916178)
    assert "remembers nothing" in caplog.text


@pytest.mark.parametrize(
    "test", ["random.random() < 0.5", "up.is_red", "hand.cards[0].value > hand.cards[1].value"]
)
def test_a_function_of_more_than_the_values_is_not(function, test):
    assert function(f"'hit' if {test} else 'stay'").plan is None


def test_a_function_that_keeps_a_count_is_not(function, tmp_path):
    (tmp_path / "counter.py").write_text(
        "seen = []\ndef play(hand, up):\n"
        "    seen[:] = [*seen[-40:], *(card.value for card in hand.cards)]\n"
        "    is_rich = sum(2 <= value <= 6 for value in seen) > 40\n"
        "    return 'hit' if hand.total < (16 if is_rich else 17) else 'stay'"
    )
    assert strategies.load("counter:play", Rules()).plan is None


@pytest.mark.parametrize(
    ("body", "message"),
    [("'double'", "chose double"), ("1 / 0", "ZeroDivisionError"), ("(", "Could not load")],
)
def test_a_faulty_function_is_named(function, body, message):
    with pytest.raises(BlackjackError, match=message):
        function(body)
