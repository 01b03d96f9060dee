import asyncio
import gc
import io
import logging
import os
import shutil
import signal
import subprocess
import sys
from functools import partial
from importlib import import_module
from pathlib import Path
from random import Random

import pytest
from hypothesis import settings

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# A run in the background ignores Ctrl-C, and so would every process that a test starts.
signal.signal(signal.SIGINT, signal.default_int_handler)
if hasattr(os, "nice"):
    os.nice(19)  # a bot's workers give way to all else, so tests beside them would starve them
pytest.register_assert_rewrite("tests.support")

from blackjack import Rules  # noqa: E402
from blackjack.lab.exact.basic import solved_odds  # noqa: E402
from bot.config import Config  # noqa: E402
from tests.support.club import Club  # noqa: E402
from tests.support.programs import aimed_at, clean_environment  # noqa: E402
from tests.support.standin import StandIn  # noqa: E402

LONGEST = ("test_a_short_fault_run", "test_a_spark_cluster", "test_demo.py", "test_random_joins")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--luck", default="0", help="seeds the cards and drills that no test rigs")


def pytest_collection_modifyitems(config, items):
    """Starts each worker's share with a long test, so that none is left to run alone at the end."""
    longest = [item for name in LONGEST for item in items if name in item.nodeid]
    workers = getattr(config, "workerinput", {}).get("workercount", 1)
    rest, start = [item for item in items if item not in longest], 0
    for worker in range(workers):
        rest[start:start] = longest[worker::workers]
        start += (len(items) - start) // (workers - worker)  # as xdist shares them out
    items[:] = rest


def pytest_collection_finish():
    gc.freeze()  # or each full collection walks all that was imported


@pytest.fixture(scope="session")
def solved():
    """Real odds, solved once, so that each test's bot need not start a solver."""
    return [solved_odds(Rules.preset(name)) for name in ("classic", "casino")]


@pytest.fixture
def entropy(request):
    """Each test draws the same on every run, so that none fails now and then."""
    return Random(f"{request.config.getoption('luck')} {request.node.name}").randbytes


@pytest.fixture
def errors_logged(caplog):
    """The bot turns crashes into replies, so a test fails on any that it has not taken."""
    taken = []

    def take():
        records = [one for one in caplog.get_records("call") if one.levelno >= logging.ERROR]
        new = [record for record in records if record not in taken]
        taken.extend(new)
        return [record.getMessage() for record in new]

    yield take
    assert not take()


@pytest.fixture
async def open_club(tmp_path, solved, entropy, errors_logged):
    opened = []

    async def open_one(shards=1, parts=None, **settings):
        defaults = {"db": tmp_path / "blackjack.db", "backups_kept": 0, "clicks_per_minute": 0}
        parts = {"solved": solved, "entropy": entropy} | (parts or {})
        opened.append(Club(Config(**defaults | settings), **parts))
        await opened[-1].open(shards)
        return opened[-1]

    yield open_one
    for club in opened:
        await club.close()
        assert club.problems() == []


@pytest.fixture
async def club(open_club):
    return await open_club()


@pytest.fixture
def in_process(capsys, monkeypatch, tmp_path):
    """Runs a package's command in an empty folder, and saves the time that a process takes."""
    notes = logging.getLogger("blackjack.lab")

    def run(package, *arguments, typed="", **environment):
        with monkeypatch.context() as patch, pytest.raises(SystemExit) as ended:
            patch.chdir(tmp_path)
            wanted = clean_environment(**environment)
            for name in os.environ.keys() - wanted.keys():
                patch.delenv(name)
            for name, value in wanted.items() - os.environ.items():
                patch.setenv(name, value)
            patch.setattr(sys, "argv", [package, *map(str, arguments)])
            patch.setattr(sys, "stdin", io.StringIO(typed))
            patch.setattr(sys, "excepthook", sys.excepthook)  # typer replaces it
            patch.setattr(notes, "handlers", [])
            import_module(f"{package}.cli").main()
        return subprocess.CompletedProcess(arguments, ended.value.code, *capsys.readouterr())

    yield run
    notes.setLevel(logging.NOTSET)


@pytest.fixture
def blackjack(in_process):
    return partial(in_process, "blackjack")


@pytest.fixture
def blackjack_bot(in_process):
    """Takes no token, since only a process of its own can be aimed at the stand-in."""
    return lambda *arguments, typed="": in_process("bot", *arguments, typed=typed)


@pytest.fixture
def command(tmp_path):
    """Runs an installed command in an empty folder, for tests in which the process is the point."""

    def run(name, *arguments, typed="", **environment):
        return subprocess.run(
            [Path(sys.executable).with_name(name), *map(str, arguments)],
            input=typed,
            capture_output=True,
            encoding="utf-8",
            cwd=tmp_path,
            env=clean_environment(**environment),
            timeout=200,
        )

    return run


@pytest.fixture
async def discord():
    async with StandIn() as stand_in:
        yield stand_in


@pytest.fixture
def run_bot(command, discord):
    async def run(*arguments, **settings):
        settings = aimed_at(discord.port) | settings
        return await asyncio.to_thread(command, "blackjack-bot", *arguments, **settings)

    return run


@pytest.fixture
def need():
    def path_of(*names):
        found = next(filter(None, map(shutil.which, names)), None)
        if not found:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{names[0]} is not installed")
        return found

    return path_of
