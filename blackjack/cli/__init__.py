"""The `blackjack` command."""

import logging
import os
import sys

import typer

from blackjack.cli import indices, odds, play, simulate, verify
from blackjack.cli.flags import with_rules
from blackjack.cli.output import Version, complain, use_utf8
from blackjack.errors import BlackjackError


def _global_options(version: Version = False) -> None:
    """Play blackjack, work out its odds and check a hand's receipt."""


def build() -> typer.Typer:
    app = typer.Typer(
        callback=_global_options,
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
    )
    for command in (
        play.play,
        odds.odds,
        odds.advise,
        odds.chart,
        indices.indices,
        simulate.simulate,
        verify.verify,
    ):
        app.command()(with_rules(command))
    return app


def main() -> None:
    # The solver's matrices are small: more threads would only spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    use_utf8()
    notes = logging.getLogger("blackjack.lab")  # it says what it is working out, on stderr
    notes.setLevel(logging.INFO)
    notes.addHandler(logging.StreamHandler())
    try:
        build()()
    except (BlackjackError, OSError) as error:
        complain(error)
        sys.exit(1)
