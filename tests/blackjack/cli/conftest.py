import json

import pytest


@pytest.fixture
def lab(blackjack):
    """Runs a command line with --json, and returns what it printed."""

    def run(line, *more):
        done = blackjack(*line.split(), *more, "--json")
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    return run
