import io
import json
import logging
import sys
from subprocess import CompletedProcess

import pytest

from blackjack.cli import main


@pytest.fixture
def blackjack(capsys, monkeypatch, tmp_path):
    """Runs the command in this process, in an empty folder. `command` starts a real one."""
    notes = logging.getLogger("blackjack.lab")

    def run(*arguments, typed="", **environment):
        with monkeypatch.context() as patch, pytest.raises(SystemExit) as ended:
            patch.chdir(tmp_path)
            patch.delenv("FORCE_COLOR", raising=False)
            for name, value in ({"COLUMNS": 120} | environment).items():
                patch.setenv(name, str(value))
            patch.setattr(sys, "argv", ["blackjack", *map(str, arguments)])
            patch.setattr(sys, "stdin", io.StringIO(typed))
            patch.setattr(sys, "excepthook", sys.excepthook)  # typer replaces it
            patch.setattr(notes, "handlers", [])
            main()
        return CompletedProcess(arguments, ended.value.code, *capsys.readouterr())

    yield run
    notes.setLevel(logging.NOTSET)


@pytest.fixture
def lab(blackjack):
    """Runs a command line with --json, and returns what it printed."""

    def run(line, *more):
        done = blackjack(*line.split(), *more, "--json")
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    return run
