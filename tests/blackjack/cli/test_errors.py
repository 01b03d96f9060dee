import pytest


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["advise", "10 6 9", "--dealer", "2"], "bust"),
        (["advise", "K", "--dealer", "2"], "two cards"),
        (["advise", "2 2 2 2", "--dealer", "2"], "does not hold 5"),
        (["advise", "10 X", "--dealer", "2"], "'X' is not a card"),
        (["odds", "--strategy", "missing.csv"], "no strategy and no file"),
        (["simulate", "--hands", "1.5"], "whole number of hands"),
        (["simulate", "--hands", "9", "--bankroll", "5", "--bet", "6"], "more than you have"),
        (["odds", "--seen", "5 5 5 5 5"], "holds 4 of the card 5"),
        (["simulate", "--count", "zen"], "Give the penetration"),
        (["simulate", "--penetration", "75", "--risk", "100"], "--risk is above"),
        (["simulate", "--system", "paroli", "--bet", "10", "--limit", "5"], "$5 is less than $10"),
        (["verify", "missing.json"], "No such file"),
    ],
)
def test_bad_input_names_the_cause(blackjack, arguments, cause):
    done = blackjack(*arguments)
    assert done.returncode == 1
    assert cause in done.stderr
    assert "Traceback" not in done.stderr


def test_the_installed_command_fails_with_the_cause_alone(command):
    done = command("blackjack", "verify", "missing.json")
    assert (done.returncode, done.stderr) == (1, "missing.json: No such file or directory.\n")
