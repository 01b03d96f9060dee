"""The `blackjack-bot` command. Each subcommand loads only what it needs."""

import csv
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from blackjack.cli.output import Version, complain, use_utf8
from blackjack.errors import BlackjackError
from blackjack.money import decimal, signed
from blackjack.sheets import as_text
from bot import config
from bot.config import HOW_TO_GET_A_TOKEN, ConfigError
from bot.host import audit as auditing
from bot.host import backups, transfers
from cogs.workers import imports
from db import checks, files
from db.errors import StorageError

Guild = Annotated[int, typer.Option(min=0, max=2**63 - 1, metavar="ID", help="The server's id.")]

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@app.callback(invoke_without_command=True)
def start(
    context: typer.Context,
    or_demo: Annotated[
        bool, typer.Option("--or-demo", help="With no token, start the demo.")
    ] = False,
    version: Version = False,
) -> None:
    """Run the blackjack bot. Settings come from the environment or from .env."""
    if context.invoked_subcommand:
        return
    settings = config.load()
    if settings.token:
        from bot import process

        process.run(settings)
    elif or_demo:
        print(f"{HOW_TO_GET_A_TOKEN}\nMeanwhile, here is the demo.\n", flush=True)
        demo()
    else:
        raise ConfigError(f"{HOW_TO_GET_A_TOKEN} To try it without one, run `blackjack-bot demo`.")


@app.command()
def demo(
    db: Annotated[Path, typer.Option(help="Its own database, apart from real play.")] = Path(
        "demo.db"
    ),
    browser: Annotated[bool, typer.Option(help="Open it in a browser.")] = True,
) -> None:
    """Play in a browser, without Discord."""
    if not find_spec("simcord"):
        raise ConfigError(
            'The demo needs simcord: run pip install ".[demo]" in the project\'s folder.'
        )
    from bot import demo

    demo.run(config.load(), db, browser=browser and sys.stdout.isatty())


@app.command()
def doctor() -> None:
    """Check the token, the portal's settings, the commands and the database."""
    import asyncio
    import logging

    from bot.doctor import Verdict, examine

    async def report() -> int:
        problems = 0
        async for found in examine(config.load()):
            print(f"{found.verdict:<8}{found.topic}: {found.text}", flush=True)
            problems += found.verdict is Verdict.PROBLEM
        return problems

    logging.disable(logging.WARNING)  # discord.py would repeat some findings
    problems = asyncio.run(report())
    print(f"Problems to mend: {problems}." if problems else "Nothing needs mending.")
    if problems:
        raise typer.Exit(1)


@app.command()
def audit() -> None:
    """Check every balance against the ledger and every round against its replay."""
    found = 0
    with files.opened(config.load().db) as tx:
        for problem in auditing.problems(tx):
            print(problem)
            found += 1
        bankrolls, rounds = checks.counts(tx)
    verdict = f"Differences: {found:,}." if found else "Everything adds up."
    print(f"Bankrolls: {bankrolls:,}. Rounds: {rounds:,}. {verdict}")
    if found:
        raise typer.Exit(1)


@app.command()
def backup(file: Path) -> None:
    """Copy the database to a new file. The bot may be running."""
    backups.back_up(config.load().db, file)
    print(f"Backed up to {file}.")


@app.command()
def restore(file: Path) -> None:
    """Replace the database with a backup. Stop the bot first."""
    settled, kept = backups.restore(config.load().db, file)
    print(
        f"Restored {file}. Open rounds settled as Stay: {settled:,}. "
        "Every seed was revealed and replaced."
    )
    if kept:
        print(f"The old database is now {kept}.")


@app.command()
def export(guild: Guild) -> None:
    """Write a server's balances as CSV to standard output."""
    holdings = transfers.export(config.load().db, guild)
    rows = [(one.user_id, decimal(one.balance), as_text(one.name)) for one in holdings]
    csv.writer(sys.stdout, lineterminator="\n").writerows([("user_id", "balance", "name"), *rows])
    if not rows:
        print(f"Server {guild} has no bankrolls.", file=sys.stderr)


@app.command("import")
def import_(
    paths: Annotated[list[Path], typer.Argument(metavar="FILE...")],
    guild: Guild,
    add: Annotated[
        bool, typer.Option("--add", help="Add to balances instead of setting them.")
    ] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Report, and change nothing.")] = False,
    clamp: Annotated[bool, typer.Option("--clamp", help="Bring amounts into range.")] = False,
) -> None:
    """Set balances from CSV or another bot's JSON: all of them, or none."""
    path = config.load().db
    with transfers.nothing_imported_if_stopped():
        found = imports.read_files(paths, guild, clamp=clamp)
    if not (path.exists() or dry_run):
        print(f"There was no database, so this makes one at {path.resolve()}.")
    load = transfers.rehearse if dry_run else transfers.load
    begun, change = load(path, guild, found.holdings(), add=add, clamp=clamp)
    if begun.is_new_server:
        print(f"Nobody has played in server {guild} yet. Check that this is its id.")
    for line in found.notes[: imports.MOST_SHOWN]:
        print(line)
    print(
        f"{'Dry run: nothing was changed' if dry_run else 'Imported'}. "
        f"Balances: {len(found.amounts):,}. Change in all: {signed(change)}. "
        f"Open rounds settled as Stay: {begun.settled:,}."
    )


@app.command()
def health() -> None:
    """Ask the running bot's /healthz, and exit with 0 if it is well."""
    from http.client import HTTPConnection

    settings = config.load()
    if not settings.http_port:
        raise ConfigError("Set BLACKJACK_HTTP_PORT, for the bot and for this command.")
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(settings.http_host, settings.http_host)
    connection = HTTPConnection(host, settings.http_port, timeout=5)
    try:
        connection.request("GET", "/healthz")
        response = connection.getresponse()
    except OSError as error:
        raise ConfigError(f"No bot answers on {host}:{settings.http_port} ({error}).") from None
    print(response.read().decode())
    if response.status != 200:
        raise typer.Exit(1)


def main() -> None:
    use_utf8()
    try:
        app()
    except (BlackjackError, StorageError, OSError) as error:
        complain(error)
        sys.exit(1)
