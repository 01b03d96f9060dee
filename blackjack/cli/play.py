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
from blackjack.cli.flags import Count, Flags
from blackjack.cli.output import console
from blackjack.cli.prompts import ask, ask_rules, yes_or_no
from blackjack.cli.shoes import FreshShoes, LastingShoes
from blackjack.cli.simulate import INDICES_HELP
from blackjack.cli.trainer import AnswerKey, Trainer, out_of
from blackjack.errors import BlackjackError
from blackjack.hand import Hand
from blackjack.lab.coach import SolvedOdds, Spot, lesson
from blackjack.lab.counting.counts import Counting
from blackjack.lab.counting.options import read_counting_if_any
from blackjack.lab.counting.shoe import Shoe
from blackjack.lab.planning.stakes import read_money
from blackjack.money import MIN_BET, STARTING_BANKROLL, money, signed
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
    count: Count = None,
    bets: Annotated[
        str | None, typer.Option(metavar="UNITS", help="Grade bets by this ramp: 1,1,2,4,6,8.")
    ] = None,
    bet: Annotated[
        str | None, typer.Option(metavar="AMOUNT", help="One unit of --bets. Default: $1.")
    ] = None,
    indices: Annotated[
        str | None, typer.Option(metavar="FILE", help=f"Grade moves by these. {INDICES_HELP}")
    ] = None,
    bankroll: Annotated[
        str | None, typer.Option(metavar="AMOUNT", help="Start with this. Default: $500.")
    ] = None,
) -> None:
    """Play with play money. Type q at any question to leave."""
    chance = random.SystemRandom() if seed is None else random.Random(seed)
    counting = read_counting_if_any(penetration, count, bets, indices)
    if (bets or indices) and not coach:
        raise BlackjackError("--bets and --indices are what the coach grades by. Add --coach.")
    if bet and not bets:
        raise BlackjackError("--bet is one unit of --bets. Give those too, such as 1,1,2,4,6,8.")
    start = read_money(bankroll, "--bankroll") or STARTING_BANKROLL
    unit = BetRange(start).read(bet or MIN_BET) if bets else None
    session = Session(console(), FreshShoes(1, chance), start, start)
    with suppress(EOFError, KeyboardInterrupt):
        rules = ask_rules(flags)
        session.shoes = (
            LastingShoes(rules.decks, chance, counting)
            if counting
            else FreshShoes(rules.decks, chance)
        )
        if coach:
            from blackjack.lab.exact.basic import solved_odds

            session.odds = solved_odds(rules)
        if coach and counting:
            session.trainer = Trainer(
                session.out, chance, _answer_key(rules, counting, indices, unit)
            )
            session.trainer.introduce()
        session.run(rules)
    session.leave()


def _answer_key(
    rules: Rules, counting: Counting, indices: str | None, unit: int | None
) -> AnswerKey:
    from blackjack.lab.counting.index_finder import as_indices, every_play, read_plays
    from blackjack.lab.odds_and_advice import chart

    basic = chart(rules)
    if indices:
        plays = read_plays(rules, basic, counting, indices)
    else:
        plays = as_indices(every_play(rules, basic, counting))
    return AnswerKey(rules, counting, basic, plays, bool(indices), unit)


@dataclass
class Session:
    """One sitting at the terminal, from the first bet until the player leaves."""

    out: Console
    shoes: FreshShoes
    starting_bankroll: int
    bankroll: int
    odds: SolvedOdds | None = None
    trainer: Trainer | None = None
    open_round: Round | None = None
    last_bet: int | None = None
    moves_right: list[bool] = field(default_factory=list)

    def run(self, rules: Rules) -> None:
        while self._can_go_on() and self._wants_a_round():
            self.shoes.before_the_bet(self.out)
            bet = self._ask_bet()
            state = Round.deal(rules, self.shoes.deck(), bet or MIN_BET)
            if not bet:
                self._watch(state)
                continue
            while not state.is_over:
                self.open_round = state
                self._show(view(state))
                state = state.play(self._decide(state))
            self._settle(state)

    def leave(self) -> None:
        if state := self.open_round:
            self.out.print("\nYour open hand is played as Stay.")
            while not state.is_over:
                state = state.play(state.idle_move)
            self._settle(state)
        self.out.print()
        if self.trainer:
            self.trainer.report()
        if self.moves_right:
            self.out.print(f"You made the best move {out_of(self.moves_right)}.")
        self.out.print(f"You leave with {money(self.bankroll)}.", style="bold")

    @property
    def _shoe(self) -> Shoe:
        """The trainer's shoe, which always lasts."""
        assert isinstance(self.shoes, LastingShoes)
        return self.shoes.shoe

    def _wants_a_round(self) -> bool:
        """The trainer deals on without asking, since a question would break the player's count."""
        if not self.trainer:
            return ask(f"\nYou have {money(self.bankroll)}. Play? [Y/n]", yes_or_no)
        self.out.print(f"\nYou have {money(self.bankroll)}.")
        self.trainer.ask_count_if_due(self._shoe)
        return True

    def _ask_bet(self) -> int:
        """Returns 0 where the player sits the round out."""
        last = self.last_bet

        def read(text: str) -> int:
            if self.trainer and self.trainer.may_sit_out and text.strip("$") == "0":
                return 0
            if text or last is None:
                return BetRange(self.bankroll).read(text)
            return last and BetRange(self.bankroll).read(last)

        self.last_bet = ask("Your bet?" if last is None else f"Your bet? [{money(last)}]", read)
        if self.trainer:
            self.trainer.grade_bet(self.last_bet, self._shoe.count(), self.bankroll)
        return self.last_bet

    def _watch(self, state: Round) -> None:
        """Plays the round for someone else, so that its cards can be counted."""
        assert self.trainer
        while not state.is_over:
            spot = Spot.of(view(state), STARTING_BANKROLL)
            state = state.play(self.trainer.move(spot, self._shoe.count(state)))
        self.shoes.discard(state)
        self.out.print()
        self.out.print(_line("Dealer", state.dealer))
        for hand in state.seats[0].hands:
            self.out.print(_line("Player", hand))

    def _can_go_on(self) -> bool:
        if BetRange(self.bankroll).is_out:
            again = (
                f"Game over: you are out of money. Restart with {money(self.starting_bankroll)}?"
            )
            if not ask(f"\n{again} [Y/n]", yes_or_no):
                return False
            self.bankroll = self.starting_bankroll
        return True

    def _decide(self, state: Round) -> Move:
        table = view(state)
        seat, hinted = table.seats[0], False
        spot = Spot.of(table, self.bankroll - seat.stake)
        options = [f"{move.label} ({_KEYS[move][0]})" for move in spot.moves]
        question = _either([*options, "Hint (?)"] if self.odds else options) + "?"

        def read(text: str) -> Move | None:
            if self.odds and text in ("?", "hint"):
                self._hint(self.odds, state, spot)
                return None
            for move, cost in table.offers:
                if text in (move, move.label.lower(), *_KEYS[move]):
                    if move not in spot.moves:
                        raise BlackjackError(f"You cannot cover the {money(cost)} that takes.")
                    return move
            raise BlackjackError(f"Type {_either([_KEYS[move][0] for move in spot.moves])}.")

        while not (move := ask(question, read)):
            hinted = True
        if self.odds:
            is_right, verdict = self._grade(self.odds, state, spot, move)
            self.moves_right += [] if hinted else [is_right]
            self.out.print(verdict, style="cyan", soft_wrap=True)
        return move

    def _hint(self, odds: SolvedOdds, state: Round, spot: Spot) -> None:
        if self.trainer and (play := self.trainer.index_play(spot, self._shoe.count(state))):
            self.out.print(f"  {play}", style="cyan")
            return
        for move, value in odds.values(spot).items():
            worth = signed(round(value * state.seats[0].bet))
            self.out.print(f"  {move.label:<13}{worth}", style="cyan")
        if odds.exception(spot):
            charted = odds.by_the_chart(spot).label
            self.out.print(f"  {spot.hand} is an exception: the chart says {charted}.")

    def _grade(self, odds: SolvedOdds, state: Round, spot: Spot, move: Move) -> tuple[bool, str]:
        """Returns whether the move was right, and what the coach says about it."""
        grade = odds.grade(spot, move)
        if self.trainer:
            count = self._shoe.count(state)
            if verdict := self.trainer.grade_move(spot, move, count, fits_the_chart=not grade.loss):
                return verdict
        if grade.loss:
            cost = lesson(spot, odds.row(spot), grade, state.seats[0].bet)
            return False, f"{cost} That is for a full shoe." if self.trainer else cost
        return True, "That was the chart's move." if grade.excused else "That was the best move."

    def _settle(self, state: Round) -> None:
        table = view(state)
        seat = table.seats[0]
        self.bankroll, self.open_round = self.bankroll + seat.net, None
        self.shoes.discard(state)
        self._show(table)
        for held in seat.hands:
            self.out.print(reason(held, table.dealer))
        if seat.insurance:
            self.out.print(f"Insurance: {signed(seat.insurance_net)}.")
        if seat.net:
            verb, colour = ("win", "green") if seat.net > 0 else ("lose", "red")
            self.out.print(f"You {verb} {money(abs(seat.net))}.", style=f"bold {colour}")
        else:
            self.out.print("It's a tie: your stake comes back.", style="bold yellow")

    def _show(self, table: RoundView) -> None:
        self.out.print()
        dealer = _line("Dealer", table.dealer, hidden=table.has_hidden_card)
        self.out.print(dealer.append("  peeked: no natural", "dim") if table.has_peeked else dealer)
        hands = table.seats[0].hands
        for index, held in enumerate(hands):
            if len(hands) == 1:
                self.out.print(_line("Your hand", held.hand))
            else:
                mark = " ◀" if table.turn and table.turn.hand == index else ""
                line = _line(f"Hand {index + 1}", held.hand)
                self.out.print(line.append(f"  {money(held.hand.stake)}{mark}"))


def _line(name: str, hand: Hand, *, hidden: bool = False) -> Text:
    cards = [Text(str(card), "bold red" if card.is_red else "bold") for card in hand.cards]
    shown = Text(" ").join([*cards, Text("??", "dim")] if hidden else cards)
    return Text.assemble(f"{name + ':':<11}", shown, (f"  ({total_in_words(hand)})", "dim"))


def _either(words: Sequence[str]) -> str:
    return " or ".join(filter(None, (", ".join(words[:-1]), words[-1])))
