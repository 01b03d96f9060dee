import random
import re
import signal
import subprocess
import sys

import pytest

from blackjack import Card, Deck, Round, Rules


def seed_where(wanted, rules=None):
    rules = rules or Rules()
    for seed in range(10_000):
        deck = Deck.shuffled(rules.decks, random.Random(seed).randbytes(32))
        if wanted(Round.deal(rules, deck, 100)):
            return seed
    raise LookupError


LOSES = seed_where(lambda state: not state.is_over and state.play("stay").payout() == 0)


@pytest.mark.parametrize("stay", ["s", "Stay", "stand", "n"])
def test_a_whole_game_with_bad_answers_asked_again(blackjack, stay):
    typed = ["9", "", "maybe", "y", "1.000", "12,50", "what", stay, "n"]
    done = blackjack("play", "--seed", LOSES, typed="\n".join(typed))
    assert done.returncode == 0
    for said in (
        "How many decks",
        "decks cannot be 9",
        "Type y",
        "ambiguous",
        "??",
        "Type h or s",
        "You lose $12.50",
    ):
        assert said in done.stdout
    assert done.stdout.endswith("You leave with $487.50.\n")


@pytest.mark.parametrize(
    ("typed", "left"),
    [("", 500), ("q", 500), ("y\nquit", 500), ("y\n100\nq", 400), ("y\n100", 400)],
)
def test_quitting_and_end_of_input_leave_cleanly(blackjack, typed, left):
    done = blackjack("play", "--decks", 1, "--seed", LOSES, typed=typed)
    assert done.returncode == 0
    assert done.stderr == ""
    assert done.stdout.endswith(f"You leave with ${left}.\n")


@pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX signals")
def test_ctrl_c_leaves_with_the_amount():
    pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-u", "-m", "blackjack", "play"], **pipes) as game:
        game.stdout.read(len("How many decks (1-8)? [1] "))
        game.send_signal(signal.SIGINT)
        assert b"You leave with $500." in game.communicate(timeout=30)[0]
    assert game.returncode == 0


def test_game_over_offers_a_restart_through_a_pipe(command):
    done = command("blackjack", "play", "--decks", 1, "--seed", LOSES, typed="y\nall\ns\ny\nn")
    assert "Game over" in done.stdout
    assert done.stdout.endswith("You leave with $500.\n")


def test_a_split_and_the_coach(blackjack):
    casino = Rules.preset("casino")
    tens = seed_where(
        lambda state: "split" in state.legal_moves and state.seats[0].hands[0].total == 20, casino
    )
    done = blackjack("play", "--rules", "casino", "--coach", "--seed", tens, typed="y\n10\n?\np\nq")
    assert "Split        " in done.stdout
    assert "Staying on 10s against" in done.stdout
    assert "Hand 2:" in done.stdout


def test_a_move_that_cannot_be_covered_is_refused(blackjack):
    seed = seed_where(lambda state: not state.is_over, Rules(double=True))
    done = blackjack("play", "--decks", 1, "--double", "--seed", seed, typed="y\nall\nd")
    assert "cannot cover" in done.stdout


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--rules casino --no-peek", "need it"),
        ("--decks 9", "decks cannot be 9"),
        ("--natural 3:1", "3:2, 6:5, 1:1"),
        ("--rules vegas", "classic, casino, vegas-strip"),
        ("--count zen", "Give the penetration"),
        ("--penetration 75 --bets 1,2", "Add --coach"),
        ("--penetration 120", "from 1 to 100"),
    ],
)
def test_impossible_rules_are_refused(blackjack, flags, cause):
    done = blackjack("play", *flags.split())
    assert done.returncode == 1
    assert cause in done.stderr
    assert "Traceback" not in done.stderr


def test_a_lasting_shoe_deals_no_card_twice_and_the_coach_asks_for_the_count(blackjack):
    # Whatever is asked, one of these answers it and the others are asked again.
    typed = "\n".join(["1", "s"] * 40)
    flags = ("--decks", 1, "--penetration", 75, "--coach", "--seed", 1)
    shown = blackjack("play", *flags, typed=typed).stdout
    first_shoe = shown.split("The dealer shuffles")[1]
    finals = re.findall(r"Dealer: +([^?\n]+)\nYour hand: +(.+)", first_shoe)
    cards = re.findall(r"(?:10|\w)[♠♥♦♣]", " ".join(map(" ".join, finals)))
    assert 39 <= len(cards) == len(set(cards))
    running, unseen = map(
        int, re.search(r"(?s)it is (-?\d+)\..*?with (\d+) cards", first_shoe).groups()
    )
    values = [Card.parse(card).value for card in cards[: 52 - unseen]]
    assert running == sum((2 <= value <= 6) - (value in (1, 10)) for value in values)
    assert "You had the running count right" in shown
