"""What both commands print with."""

import io
import json
import sys
from typing import Annotated

import typer
from rich import box
from rich.console import Console
from rich.table import Table

from blackjack.rules import RULES, Rules, name_of, spell_value

_DISTRIBUTIONS = ("discord-blackjack", "blackjack-lab")

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON instead.")]


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import distributions

        found = (one for name in _DISTRIBUTIONS for one in distributions(name=name))
        print(next((f"{one.name} {one.version}" for one in found), "not installed"))
        raise typer.Exit


Version = Annotated[
    bool,
    typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version."),
]


def use_utf8() -> None:
    """Windows gives pipes and files a code page that has no suits."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")


def console(*, stderr: bool = False) -> Console:
    return Console(stderr=stderr, highlight=False, markup=False, emoji=False)


def complain(error: Exception) -> None:
    named = isinstance(error, OSError) and error.filename
    print(f"{named}: {getattr(error, 'strerror', '')}." if named else error, file=sys.stderr)


def print_json(value: object) -> None:
    print(json.dumps(value, indent=2))


def table(first: str, *others: str) -> Table:
    built = Table(box=box.SIMPLE_HEAD)
    built.add_column(first)
    for header in others:
        built.add_column(header, justify="right", overflow="fold")
    return built


def rules_line(rules: Rules, seen: list[str] | None = None) -> str:
    values = ((rule.label, getattr(rules, rule.name)) for rule in RULES)
    words = [
        name if on is True else f"{name} {spell_value(on)}"
        for name, on in values
        if on and on != "any" and name != "hole-card"
    ]
    words += [] if rules.hole_card else ["no hole card"]
    gone = f"\nSeen: {' '.join(seen)}" if seen else ""
    return f"{name_of(rules).capitalize()} rules: {', '.join(words)}{gone}"
