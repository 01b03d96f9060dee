"""The counting trainer, played by someone who reads the screen and keeps the count."""

import math
import re

import pytest

from blackjack import Card
from blackjack.cli.flags import Flags
from blackjack.cli.play import play
from blackjack.lab.counting.counts import COUNTS

CARD = r"(?:10|\w)[♠♥♦♣]"


class Counter:
    """Keeps Hi-Lo from what is printed. Takes insurance from +3, and otherwise always stays."""

    def __init__(self, capsys, rounds, bet):
        self.capsys, self.rounds, self.bet = capsys, rounds, bet
        self.screen, self.questions = "", []

    def __call__(self, question):
        self.screen += self.capsys.readouterr().out + "\n"
        self.questions.append(question)
        if "running count" in question:
            return str(self.running())
        if "true count" in question:
            return str(self.true_count())
        if "bet" in question:
            self.rounds -= 1
            return self.bet(self.true_count()) if self.rounds >= 0 else "q"
        if "Insure" in question:
            table = self.screen.rpartition("Dealer:")[2]
            return "i" if self.true_count(re.findall(CARD, table)) >= 3 else "n"
        return "s"

    def seen(self):
        shoe = self.screen.rpartition("The dealer shuffles")[2]
        finals = re.findall(r"Dealer: +([^?\n]+)\n((?:(?:Your hand|Player): .+\n)+)", shoe)
        return re.findall(CARD, " ".join(map(" ".join, finals)))

    def running(self, table=()):
        return sum(COUNTS["hi-lo"][Card.parse(card).value - 1] for card in [*self.seen(), *table])

    def true_count(self, table=()):
        return math.floor(52 * self.running(table) / (52 - len(self.seen()) - len(table)))


@pytest.fixture
def train(capsys, monkeypatch, tmp_path):
    def run(rounds, choose_bet, **options):
        plays = tmp_path / "plays.csv"
        plays.write_text("hand,dealer,index,at or above,below\ninsurance,A,3,insure,no-insurance")
        counter = Counter(capsys, rounds, choose_bet)
        monkeypatch.setattr("builtins.input", counter)
        flags = Flags(None, {"decks": 1, "insurance": True})
        play(flags, seed=1, coach=True, penetration="75", indices=str(plays), **options)
        counter.screen += capsys.readouterr().out
        return counter

    return run


def test_a_right_count_bet_and_deviation_are_graded_right(train):
    def by_the_ramp(count):
        return "0" if count < -2 else "20" if count >= 2 else "5"

    screen = train(200, by_the_ramp, bets="-3:0,-2:1,2:4", bet="5").screen
    assert re.search(r"running count right (\d\d) of \1 times", screen)
    assert re.search(r"true count right (\d\d) of \1 times", screen)
    assert "bet right 200 of 200 times (100%)" in screen
    assert re.search(
        r"Right\. At a true count of \+\d+, the move is Insure: the index is \+3", screen
    )
    assert "No. At" not in screen
    assert "Player: " in screen
    assert "dollar figures are for a full shoe" in screen
    assert "You made the best move" in screen


def test_enter_repeats_the_bet_and_a_wrong_bet_is_corrected(train):
    typed = iter(["3"])
    counter = train(30, lambda count: next(typed, ""), bets="1,2")
    assert counter.questions.count("Your bet? [$3] ") == 30
    assert not any("Play?" in question for question in counter.questions)
    assert re.search(r"At a true count of \+\d+, the bet is \$2\.", counter.screen)
    assert "bet right 0 of 30 times" in counter.screen
