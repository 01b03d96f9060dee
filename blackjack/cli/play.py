"""`blackjack play`: the game in a terminal."""

import random
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Annotated

import typer
from rich.console import Console
from rich.text import Text

from blackjack.bets import BetRange
from blackjack.cli.flags import Flags
from blackjack.cli.output import console
from blackjack.cli.prompts import ask, ask_rules, yes_or_no
from blackjack.cli.shoes import FreshShoes, LastingShoes
from blackjack.cli.simulate import COUNT_HELP
from blackjack.errors import BlackjackError
from blackjack.hand import Hand
from blackjack.lab.coach import SolvedOdds, Spot, lesson
from blackjack.lab.counting import counting_asked
from blackjack.money import STARTING_BANKROLL, money, signed
from blackjack.round import Move, Round
from blackjack.rules import Rules
from blackjack.view import RoundView, reason, total_in_words, view

_KEYS = {
    Move.HIT: ("h", "y", "yes"),
    Move.STAY: ("s", "stand", "n", "no"),
    Move.DOUBLE: ("d",),
    Move.SPLIT: ("p",),
    Move.SURRENDER: ("r",),
    Move.INSURE: ("i", "y", "yes"),
    Move.NO_INSURANCE: ("n", "no"),
}


def play(
    flags: Flags,
    seed: Annotated[int | None, typer.Option(help="Deal the same cards every time.")] = None,
    coach: Annotated[bool, typer.Option("--coach", help="Get hints and grades.")] = False,
    penetration: Annotated[
        str | None, typer.Option(metavar="PERCENT", help="Deal this much before a shuffle.")
    ] = None,
    count: Annotated[str | None, typer.Option(metavar="NAME|TAGS", help=COUNT_HELP)] = None,
) -> None:
    """Play with $500 of play money. Type q at any question to leave."""
    chance = random.SystemRandom() if seed is None else random.Random(seed)
    counting = counting_asked(penetration, count, None, None)
    game = Game(console(), FreshShoes(1, chance))
    with suppress(EOFError, KeyboardInterrupt):
        rules = ask_rules(flags)
        game.shoes = (
            LastingShoes(rules.decks, chance, counting, asks_for_the_count=coach)
            if counting
            else FreshShoes(rules.decks, chance)
        )
        if coach:
            from blackjack.lab.basic import solved_odds

            game.odds = solved_odds(rules)
        game.run(rules)
    game.leave()


@dataclass
class Game:
    out: Console
    shoes: FreshShoes
    bankroll: int = STARTING_BANKROLL
    odds: SolvedOdds | None = None
    open_round: Round | None = None
    losses: list[float] = field(default_factory=list)

    def run(self, rules: Rules) -> None:
        while self._can_go_on() and ask(
            f"\nYou have {money(self.bankroll)}. Play? [Y/n]", yes_or_no
        ):
            self.shoes.before_the_bet(self.out)
            bet = ask("Your bet?", BetRange(self.bankroll).read)
            state = Round.deal(rules, self.shoes.deck(), bet)
            while not state.is_over:
                self.open_round = state
                self._show(view(state))
                state = state.play(self._decide(view(state)))
            self._settle(state)

    def leave(self) -> None:
        if state := self.open_round:
            self.out.print("\nYour open hand is played as Stay.")
            while not state.is_over:
                state = state.play(state.idle_move)
            self._settle(state)
        if self.losses:
            right = self.losses.count(0)
            self.out.print(f"\nYou made the best move {right} of {len(self.losses)} times.")
        self.shoes.farewell(self.out)
        self.out.print(f"\nYou leave with {money(self.bankroll)}.", style="bold")

    def _can_go_on(self) -> bool:
        if BetRange(self.bankroll).is_out:
            again = f"Game over: you are out of money. Restart with {money(STARTING_BANKROLL)}?"
            if not ask(f"\n{again} [Y/n]", yes_or_no):
                return False
            self.bankroll = STARTING_BANKROLL
        return True

    def _decide(self, seen: RoundView) -> Move:
        seat, hinted = seen.seats[0], False
        spot = Spot.of(seen, self.bankroll - seat.stake)
        options = [f"{move.label} ({_KEYS[move][0]})" for move in spot.moves]
        question = _either([*options, "Hint (?)"] if self.odds else options) + "?"

        def read(text: str) -> Move | None:
            if self.odds and text in ("?", "hint"):
                for move, value in self.odds.values(spot).items():
                    self.out.print(
                        f"  {move.label:<13}{signed(round(value * seat.bet))}", style="cyan"
                    )
                if self.odds.exception(spot):
                    charted = self.odds.by_the_chart(spot).label
                    self.out.print(f"  {spot.hand} is an exception: the chart says {charted}.")
                return None
            for move, cost in seen.offers:
                if text in (move, move.label.lower(), *_KEYS[move]):
                    if move not in spot.moves:
                        raise BlackjackError(f"You cannot cover the {money(cost)} that takes.")
                    return move
            raise BlackjackError(f"Type {_either([_KEYS[move][0] for move in spot.moves])}.")

        while not (move := ask(question, read)):
            hinted = True
        if self.odds:
            grade = self.odds.grade(spot, move)
            self.losses += [] if hinted else [grade.loss]
            praise = "That was the chart's move." if grade.excused else "That was the best move."
            verdict = lesson(spot, grade, seat.bet) if grade.loss else praise
            self.out.print(verdict, style="cyan")
        return move

    def _settle(self, state: Round) -> None:
        seen = view(state)
        seat = seen.seats[0]
        self.bankroll, self.open_round = self.bankroll + seat.net, None
        self.shoes.discard(state)
        self._show(seen)
        for held in seat.hands:
            self.out.print(reason(held, seen.dealer))
        if seat.insurance:
            self.out.print(f"Insurance: {signed(seat.insurance_net)}.")
        if seat.net:
            verb, colour = ("win", "green") if seat.net > 0 else ("lose", "red")
            self.out.print(f"You {verb} {money(abs(seat.net))}.", style=f"bold {colour}")
        else:
            self.out.print("It's a tie: your stake comes back.", style="bold yellow")

    def _show(self, seen: RoundView) -> None:
        self.out.print()
        dealer = _line("Dealer", seen.dealer, hidden=seen.has_hidden_card)
        self.out.print(dealer.append("  peeked: no natural", "dim") if seen.has_peeked else dealer)
        hands = seen.seats[0].hands
        for index, held in enumerate(hands):
            if len(hands) == 1:
                self.out.print(_line("Your hand", held.hand))
            else:
                mark = " ◀" if seen.turn and seen.turn.hand == index else ""
                line = _line(f"Hand {index + 1}", held.hand)
                self.out.print(line.append(f"  {money(held.hand.stake)}{mark}"))


def _line(name: str, hand: Hand, *, hidden: bool = False) -> Text:
    cards = [Text(str(card), "bold red" if card.is_red else "bold") for card in hand.cards]
    shown = Text(" ").join([*cards, Text("??", "dim")] if hidden else cards)
    return Text.assemble(f"{name + ':':<11}", shown, (f"  ({total_in_words(hand)})", "dim"))


def _either(words: Sequence[str]) -> str:
    return " or ".join(filter(None, (", ".join(words[:-1]), words[-1])))
