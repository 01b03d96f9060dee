"""The lab's reference figures, and ways in which people save its files."""

import json
from pathlib import Path

from blackjack import Rules
from blackjack.lab.files.index_csv import load_indices

FIXTURES = Path(__file__).parents[1] / "fixtures"
ODDS, SHOES, COUNTING = (
    json.loads((FIXTURES / f"reference-{name}.json").read_text("utf-8"))
    for name in ("odds", "shoes", "counting")
)
CASINO, CHART = Rules.preset("casino"), FIXTURES / "six-deck-chart.csv"
ILLUSTRIOUS = load_indices("illustrious-18")


def as_markdown(text):
    header, *rows = (f"| {row.replace(',', ' | ')} |" for row in text.splitlines())
    return "\n".join([header, "|---" * header.count(" |") + "|", *rows])


def aligned(text):
    rows = (line.split(",") for line in text.splitlines())
    return "\n".join("".join(cell.ljust(14) for cell in row) for row in rows)
