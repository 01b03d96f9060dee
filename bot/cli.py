"""The `blackjack-bot` command. Each subcommand loads only what it needs."""

import sys
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from blackjack.cli.output import Version, complain, use_utf8
from blackjack.errors import BlackjackError
from blackjack.money import money, signed
from bot import config
from bot.config import ConfigError, how_to_get_a_token
from bot.host import audit as auditing
from bot.host import backups, containers, restores, transfers
from casino.imports import reading
from db import checks, files
from db.errors import StorageError

Guild = Annotated[int, typer.Option(min=0, max=2**63 - 1, metavar="ID", help="The server's id.")]

_SLOW_TO_READ = 4 * 2**20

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
        print(f"{how_to_get_a_token()}\nMeanwhile, here is the demo.\n", flush=True)
        demo()
    else:
        raise ConfigError(f"{how_to_get_a_token()} The command `demo` needs no token.")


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
        async for finding in examine(config.load()):
            print(finding, flush=True)
            problems += finding.verdict is Verdict.PROBLEM
        return problems

    logging.disable(logging.WARNING)  # discord.py would repeat some findings
    problems = asyncio.run(report())
    print(f"Problems to mend: {problems}." if problems else "Nothing needs mending.")
    if problems:
        raise typer.Exit(1)


@app.command()
def audit() -> None:
    """Check every balance against the ledger and every round against its replay."""
    differences = 0
    with files.opened(config.load(with_token=False).db) as tx:
        for problem in auditing.problems(tx):
            print(problem)
            differences += 1
        bankrolls, rounds = checks.counts(tx)
    verdict = f"Differences: {differences:,}." if differences else "Everything adds up."
    print(f"Bankrolls: {bankrolls:,}. Rounds: {rounds:,}. {verdict}")
    if differences:
        raise typer.Exit(1)


@app.command()
def backup(file: Path) -> None:
    """Copy the database to a new file. The bot may be running."""
    backups.back_up(config.load(with_token=False).db, file)
    print(f"Backed up to {file}.")


@app.command()
def restore(file: Path) -> None:
    """Replace the database with a backup. Stop the bot first."""
    containers.check_volume(settings := config.load(with_token=False))
    settled, kept = restores.restore(settings.db, file)
    print(
        f"Restored {file}. Open rounds settled as Stay: {settled:,}. "
        "Every seed was revealed and replaced."
    )
    if kept:
        print(f"The old database is now {kept}, and is kept for {backups.DAYS_KEPT} days.")


@app.command()
def export(guild: Guild) -> None:
    """Write a server's balances as CSV to standard output."""
    from casino.imports.uploads import as_csv

    holdings = transfers.export(config.load(with_token=False).db, guild)
    print(as_csv(holdings), end="")
    if not holdings:
        print(f"Server {guild} has no bankrolls.", file=sys.stderr)


@app.command("import")
def import_(
    paths: Annotated[list[Path], typer.Argument(metavar="FILE...")],
    guild: Guild,
    add: Annotated[
        bool, typer.Option("--add", help="Add to balances instead of setting them.")
    ] = False,
    yes: Annotated[
        bool, typer.Option("--yes", help="Add balances even if they were imported before.")
    ] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Report, and change nothing.")] = False,
    clamp: Annotated[bool, typer.Option("--clamp", help="Bring amounts into range.")] = False,
    key: Annotated[
        str,
        typer.Option(
            "--key",
            "--column",
            help="The key or column of the balance, or a sum such as cash+bank.",
        ),
    ] = "",
) -> None:
    """Set balances from CSV or another bot's JSON: all of them, or none."""
    settings = config.load(with_token=False)
    path = settings.db
    if not dry_run:
        containers.check_volume(settings)
    if (size := sum(file.stat().st_size for file in paths)) > _SLOW_TO_READ:
        print(f"Reading {size / 2**20:,.0f} MiB. This may take a few minutes.", file=sys.stderr)
    with transfers.nothing_imported_if_stopped():
        listed = reading.read_files(paths, guild, clamp=clamp, key=key)
        order = listed.order(guild, add=add, clamp=clamp)
    if add and not yes and (earlier := transfers.imported_at(path, order)):
        repeated = transfers.would_pay_twice(earlier)
        if dry_run:
            print(repeated, file=sys.stderr)
        elif sys.stdin.isatty() and sys.stderr.isatty():
            yes = typer.confirm(f"{repeated} Go on?", abort=True, err=True)
    if size > _SLOW_TO_READ:
        print(
            f"Read {len(order.holdings):,} balances. Applying them takes longer.", file=sys.stderr
        )
    begun, change, largest = (
        transfers.rehearse(path, order) if dry_run else transfers.load(path, order, may_repeat=yes)
    )
    print(f"The balances are read from: {', '.join(listed.columns)}.")
    for user_id, _name, before, after in largest:
        print(f"User {user_id}: {money(before)} → {money(after)}")
    if begun.is_new_server:
        print(f"Nobody has played in server {guild} yet. Check that this is its id.")
    for note in listed.notes[: reading.MOST_SHOWN]:
        print(note)
    if unshown := listed.notes[reading.MOST_SHOWN :]:
        print(f"And {len(unshown):,} more.")
    print(
        f"{'Dry run: nothing was changed' if dry_run else 'Imported'}. "
        f"Balances: {begun.players:,}. Change in all: {signed(change)}. "
        f"Open rounds settled as Stay: {begun.settled:,}."
    )


@app.command()
def health() -> None:
    """Ask the running bot's /healthz, and exit with 0 if it is well."""
    from http.client import HTTPConnection

    settings = config.load(with_token=False)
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
