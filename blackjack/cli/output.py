"""Printing helpers, shared by the `blackjack` command and the bot's own."""

import io
import json
import sys
from pathlib import Path
from typing import Annotated

import typer
from rich import box
from rich.console import Console
from rich.table import Table

from blackjack.cli.flags import Flags
from blackjack.lab.arguments import read_rules
from blackjack.lab.wording import game_in_words
from blackjack.rules import Rules

_DISTRIBUTIONS = ("discord-blackjack", "blackjack-lab")

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON instead.")]


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import distributions

        installed = (package for name in _DISTRIBUTIONS for package in distributions(name=name))
        versions = (f"{package.name} {package.version}" for package in installed)
        print(next(versions, None) or _version_of_the_clone())
        raise typer.Exit


def _version_of_the_clone() -> str:
    """A hosting panel runs the project from its folder, without installing it."""
    import tomllib

    file = Path(__file__).parents[2] / "pyproject.toml"
    if not file.exists():
        return "not installed"
    project = tomllib.loads(file.read_text("utf-8"))["project"]
    return f"{project['name']} {project['version']}"


Version = Annotated[
    bool,
    typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version."),
]


def use_utf8() -> None:
    """Makes the standard streams UTF-8, since Windows' code pages have no suits."""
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


def print_game(flags: Flags, rules: Rules | None = None, *, stderr: bool = False) -> None:
    """Names the game that a result is for. `rules` replace the flags' if a prompt changed them."""
    rules, out = rules or flags.rules, console(stderr=stderr)
    out.print(f"{game_in_words(rules)}.")
    for warning in game_warnings(flags, rules):
        out.print(warning, style="yellow")


def game_warnings(flags: Flags, rules: Rules) -> list[str]:
    if read_rules(flags.preset or "classic") == Rules() and rules != Rules.preset("casino"):
        return ["This starts from the classic game. For a casino's, add --rules casino."]
    return []


def print_seen(seen: list[str] | None) -> None:
    if seen:
        console().print(f"Seen: {' '.join(seen)}")
