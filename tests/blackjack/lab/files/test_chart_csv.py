import re

import pytest

from blackjack import BlackjackError
from blackjack.lab import odds, strategies
from blackjack.lab.files.chart_csv import read_chart, write_chart
from tests.support.references import CASINO, FIXTURES, aligned, as_markdown

AS_BASIC = ("chart-split-and-surrender-rows.csv", "chart-bracketed-sections.csv")
BY_TOTAL = "chart-pairs-by-total.csv"
SAMPLES = [
    f for f in sorted(FIXTURES.glob("samples/chart-*.csv")) if f.name not in (*AS_BASIC, BY_TOTAL)
]


@pytest.mark.parametrize("file", SAMPLES, ids=lambda file: file.name)
def test_other_peoples_charts(file):
    assert odds(CASINO, file).ev == pytest.approx(-0.0090385981, abs=1e-10)


def test_a_chart_aligned_with_spaces():
    saved = (FIXTURES / "samples/chart-aligned-with-spaces.txt").read_bytes()
    assert read_chart(saved) == read_chart((FIXTURES / "six-deck-chart.csv").read_bytes())


@pytest.fixture(scope="module")
def chart():
    return strategies.load("basic", CASINO).chart


@pytest.mark.parametrize("save", [str, as_markdown, aligned])
@pytest.mark.parametrize("name", AS_BASIC)
def test_a_chart_in_sections_plays_as_basic_strategy(chart, name, save):
    read = read_chart(save((FIXTURES / "samples" / name).read_text()).encode())
    for row, cells in read.rows.items():
        for up, cell in cells.items():
            assert cell == chart.rows[row][up] or (cell == "N" and chart.rows[row][up] != "P")
    assert read.rows.keys() == chart.rows.keys()


def test_pairs_by_their_total_are_refused():
    with pytest.raises(BlackjackError, match=r"Row 32 .*pair, 12.*named by their card.*--csv"):
        read_chart((FIXTURES / "samples" / BY_TOTAL).read_bytes())


def test_a_chart_reads_back_as_it_is_printed(chart):
    assert read_chart(str(chart).encode()) == chart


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
        ("hard 12,H,H,S", "hard 12,H,H,", "Row 10 .* has 9 moves for the dealer's 10 cards"),
        ("hard 12,H,H,S", "hard 12,H,X,S", "Row 10 .*'X' is not a move"),
        ("hard 13,S,S,S,S,S,H,H,H,H,H\n", "", "no row for hard 13"),
        ("hard 12,H", "hard 12,H,H", "Row 10 .* has 11 moves"),
        ("hard 12,H", "hard 12,Y", "'Y' is not a move for hard 12"),
        ("hard 13", "8-May", "'8-May' is not a hand"),
        ("hard 13", "hard 12", "Row 11 .* gives hard 12 against 2 again"),
        ("hard 13", "lucky", "Row 11 .*'lucky' is not a hand"),
        (",10,A\n", ",10\n", "10 moves for the dealer's 9 cards"),
        ("hand,2,3,4,5,6,7,8,9,10,A\n", "", "no row above it names the dealer's cards"),
    ],
)
def test_a_fault_in_a_chart_is_named(chart, old, new, message):
    with pytest.raises(BlackjackError, match=message):
        read_chart(write_chart(chart).replace(old, new, 1).encode())


@pytest.mark.parametrize(
    ("body", "message"),
    [("'double'", "chose double"), ("1 / 0", "ZeroDivisionError"), ("(", "Could not load")],
)
def test_a_faulty_function_is_named(function, body, message):
    with pytest.raises(BlackjackError, match=message):
        function(body)
