"""The counting trainer, which grades a player's counts, bets and index plays."""

import random
import re
from dataclasses import dataclass, field
from fractions import Fraction
from math import floor

from rich.console import Console

from blackjack.cli.prompts import ask
from blackjack.errors import BlackjackError
from blackjack.hand import Hand
from blackjack.lab.charts import Chart
from blackjack.lab.coach import Spot
from blackjack.lab.counting.counts import DECK, Counting, signed_count
from blackjack.lab.counting.index_plays import Indices
from blackjack.lab.counting.options import with_hyphens
from blackjack.lab.counting.shoe import Shoe
from blackjack.lab.hands import CARDS
from blackjack.money import money
from blackjack.round import Move
from blackjack.rules import Rules

_ROUNDS_BETWEEN_QUESTIONS = (3, 6)


@dataclass(frozen=True)
class AnswerKey:
    """What the player is graded by."""

    rules: Rules
    counting: Counting
    chart: Chart
    indices: Indices
    requires_indices: bool
    """If false, the chart's move passes as well as the index play."""
    unit: int | None
    """One unit in cents, or None where bets are not graded."""


@dataclass
class Trainer:
    out: Console
    chance: random.Random
    answer_key: AnswerKey
    counts_right: list[bool] = field(default_factory=list)
    true_counts_right: list[bool] = field(default_factory=list)
    bets_right: list[bool] = field(default_factory=list)
    _rounds_until_question: int = _ROUNDS_BETWEEN_QUESTIONS[0]

    @property
    def may_sit_out(self) -> bool:
        return any(units == 0 for _, units in self.answer_key.counting.ramp.steps)

    def introduce(self) -> None:
        counting, unit = self.answer_key.counting, self.answer_key.unit
        tags = zip(CARDS, counting.tags, strict=True)
        self._say(f"Count {', '.join(f'{card.rank} {tag:+g}' for card, tag in tags if tag)}.")
        if unit:
            (_, lowest), *steps = counting.ramp.steps
            rises = [f"{money(unit * units)} from {signed_count(at)}" for at, units in steps]
            bets = ", ".join([money(unit * lowest), *rises])
            self._say(f"By the {counting.goes_by}, bet {bets}.")
        if self.may_sit_out:
            self._say("Bet 0 to watch a round.")
        self._say("The coach's dollar figures are for a full shoe, whatever the count.")

    def ask_count_if_due(self, shoe: Shoe) -> None:
        """A shoe that ran out has dealt its discards again, so it has no count to ask for."""
        self._rounds_until_question -= 1
        if self._rounds_until_question >= 0 or shoe.left <= 0:
            return
        is_right = ask("What is the running count?", _read_count) == shoe.running_count()
        self.counts_right.append(is_right)
        self._say(f"{'Right' if is_right else 'No'}: it is {shoe.running_count():g}.")
        if not shoe.counting.imbalance:
            self._ask_true_count(shoe)
        self._rounds_until_question = self.chance.randint(*_ROUNDS_BETWEEN_QUESTIONS) - 1

    def _ask_true_count(self, shoe: Shoe) -> None:
        """Dividing by the decks as they are shown is right too, though they are rounded."""
        decks = max(round(Fraction(shoe.left, DECK), 1), Fraction(1, 10))
        answer = ask(f"With {float(decks):.1f} decks left, what is the true count?", _read_count)
        is_right = floor(answer) in (shoe.count(), Fraction(shoe.running_count()) // decks)
        self.true_counts_right.append(is_right)
        verdict = "Right" if is_right else "No"
        self._say(f"{verdict}: with {shoe.left} cards unseen, it rounds down to {shoe.count()}.")

    def grade_bet(self, bet: int, count: int, bankroll: int) -> None:
        if unit := self.answer_key.unit:
            right = min(unit * self.answer_key.counting.ramp.bet(count), bankroll)
            self.bets_right.append(bet == right)
            wrong = f"{self._at(count)}, the bet is {money(right)}."
            self._say("That was the right bet." if bet == right else wrong)

    def grade_move(
        self, spot: Spot, move: Move, count: int, *, fits_the_chart: bool
    ) -> tuple[bool, str] | None:
        """Returns whether the move was right and why, or None if no index play bears on it."""
        if not (play := self.index_play(spot, count)):
            return None
        if move is self.move(spot, count):
            return True, f"Right. {play}"
        if fits_the_chart and not self.answer_key.requires_indices:
            return True, f"That is right for a full shoe. {play}"
        return False, f"No. {play}"

    def move(self, spot: Spot, count: int) -> Move:
        return self.answer_key.indices.move(*self._decision(spot), count)

    def index_play(self, spot: Spot, count: int) -> str | None:
        """Says what the index plays ask for, or returns None if none bears on this decision."""
        _, changes = self.answer_key.indices.steps(*self._decision(spot))
        if not changes:
            return None
        index = min((step.index for step in changes), key=lambda index: abs(index - count))
        move = self.move(spot, count).label
        return f"{self._at(count)}, the move is {move}: the index is {signed_count(index)}."

    def report(self) -> None:
        for name, answers in (
            ("running count", self.counts_right),
            ("true count", self.true_counts_right),
            ("bet", self.bets_right),
        ):
            if answers:
                self.out.print(f"You had the {name} right {out_of(answers)}.")

    def _decision(self, spot: Spot) -> tuple[Chart, Rules, Hand, int, tuple[Move, ...]]:
        return self.answer_key.chart, self.answer_key.rules, spot.hand, spot.up.value, spot.moves

    def _at(self, count: int) -> str:
        return f"At a {self.answer_key.counting.goes_by} of {signed_count(count)}"

    def _say(self, text: str) -> None:
        self.out.print(text, style="cyan", soft_wrap=True)


def out_of(answers: list[bool]) -> str:
    return f"{sum(answers)} of {len(answers)} times ({sum(answers) / len(answers):.0%})"


def _read_count(text: str) -> float:
    typed = with_hyphens(text).replace(" ", "").replace(",", ".")
    if not re.fullmatch(r"[+-]?\d{1,4}(\.\d+)?", typed):
        raise BlackjackError("Type the count as a number, such as 3, 0 or -2.")
    return float(typed)
