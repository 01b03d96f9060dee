import sys

import pytest

from blackjack import Rules
from blackjack.lab import strategies


@pytest.fixture
def function(tmp_path, monkeypatch):
    """Loads a strategy from a file whose function returns this expression."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])

    def load(body):
        name = f"mine_{abs(hash(body))}"
        (tmp_path / f"{name}.py").write_text(
            f"import random\ndef play(hand, up):\n    return {body}"
        )
        return strategies.load(f"{name}:play", Rules())

    return load
