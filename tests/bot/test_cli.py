import pytest


@pytest.mark.parametrize("name", ["blackjack", "blackjack-bot"])
def test_the_version(command, name):
    assert command(name, "--version").stdout.startswith("discord-blackjack 1.")
