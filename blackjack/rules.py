"""The house rules. Discord's options, the terminal's flags and storage all come from here."""

import json
from dataclasses import asdict, dataclass, field, fields, replace
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple, Self, assert_never

from blackjack.deck import MAX_DECKS
from blackjack.errors import NoHoleCardError, PeekError, RulesError
from blackjack.hand import Hand, Outcome

RuleValue = bool | int | str

_ON_OFF = (True, False)
_DEALER_STAYS_ON = 17
_POINTS_IN_A_DECK = 340


def _rule(summary: str, values: tuple[RuleValue, ...] = _ON_OFF) -> dict[str, Any]:
    return {"summary": summary, "values": values}


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """`Rules()` is the classic game."""

    decks: int = field(
        default=1, metadata=_rule("Decks in the shoe", tuple(range(1, MAX_DECKS + 1)))
    )
    hit_soft_17: bool = field(default=False, metadata=_rule("The dealer draws on a soft 17"))
    natural: str = field(
        default="3:2", metadata=_rule("What a natural pays", ("3:2", "6:5", "1:1", "2:1"))
    )
    peek: bool | None = field(
        default=None, metadata=_rule("The dealer checks for a natural before anyone moves")
    )
    """If the peek is left out, it is on exactly when another rule needs it."""
    double: bool = field(default=False, metadata=_rule("Players may double on two cards"))
    double_after_split: bool = field(default=False, metadata=_rule("Split hands may double"))
    max_hands: int = field(
        default=1, metadata=_rule("Hands a player may split into (1: no split)", (1, 2, 3, 4))
    )
    surrender: bool = field(default=False, metadata=_rule("Players may give up half the bet"))
    insurance: bool = field(default=False, metadata=_rule("Insurance is offered under an ace"))
    double_on: str = field(
        default="any", metadata=_rule("The hard totals that may double", ("any", "9-11", "10-11"))
    )
    resplit_aces: bool = field(default=False, metadata=_rule("Split aces may be split again"))
    hit_split_aces: bool = field(default=False, metadata=_rule("Split aces play like other hands"))
    hole_card: bool = field(
        default=True, metadata=_rule("The dealer's second card is dealt before anyone moves")
    )
    charlie: int = field(
        default=0, metadata=_rule("A hand of this many cards wins unless it busts", (0, 5, 6, 7))
    )
    """The rule is off at 0."""

    def __post_init__(self) -> None:
        for rule in RULES:
            if not (rule.name == "peek" and self.peek is None):
                object.__setattr__(self, rule.name, rule.checked(getattr(self, rule.name)))
        if self.peek and not self.hole_card:
            raise NoHoleCardError
        wanted = {
            "double": self.double,
            "split": self.max_hands > 1,
            "surrender": self.surrender,
            "insurance": self.insurance,
        }
        need_peek = [name for name, on in wanted.items() if on and self.hole_card]
        if self.peek is None:
            object.__setattr__(self, "peek", bool(need_peek))
        elif need_peek and not self.peek:
            raise PeekError(need_peek)

    @classmethod
    def preset(cls, name: str) -> "Rules":
        if name not in PRESETS:
            raise RulesError(f"There is no preset {name!r}. Choose from {', '.join(PRESETS)}.")
        return PRESETS[name]

    def change(self, **changes: Any) -> Self:
        """Returns a copy with these changes, and with the peek on if a changed rule needs it."""
        peek = self.peek if changes.get("hole_card", True) else None
        return replace(self, **{"peek": peek or None, **changes})

    @property
    def natural_beats_21(self) -> bool:
        """Says whether the dealer's natural beats a drawn 21. In the classic game they tie."""
        return bool(self.peek) or not self.hole_card

    def may_double(self, hand: Hand) -> bool:
        if not self.double or (hand.from_split and not self.double_after_split):
            return False
        lowest = {"9-11": 9, "10-11": 10}.get(self.double_on)
        return lowest is None or (lowest <= hand.total <= 11 and not hand.is_soft)

    def is_charlie(self, hand: Hand) -> bool:
        return 0 < self.charlie <= len(hand.cards) and not hand.is_bust

    def needs_dealer(self, hand: Hand) -> bool:
        """Says whether the hand's result depends on the dealer playing the hand out."""
        return not (hand.is_bust or hand.is_natural or hand.surrendered or self.is_charlie(hand))

    def needs_second_card(self, hand: Hand) -> bool:
        """Says whether the hand has won, unless the dealer's second card makes a natural."""
        return hand.is_natural or self.is_charlie(hand)

    def dealer_hits(self, dealer: Hand) -> bool:
        if dealer.total == _DEALER_STAYS_ON:
            return self.hit_soft_17 and dealer.is_soft
        return dealer.total < _DEALER_STAYS_ON

    def payout(self, hand: Hand, dealer: Hand) -> int:
        """Returns the cents that come back for a finished hand, its stake included."""
        outcome = outcome_of(self, hand, dealer)
        match outcome:
            case Outcome.NATURAL:
                return hand.stake + int(hand.stake * natural_odds(self))
            case Outcome.DEALER_BUST | Outcome.HIGHER | Outcome.CHARLIE:
                return 2 * hand.stake
            case Outcome.TIE:
                return hand.stake
            case Outcome.SURRENDERED:
                return hand.stake // 2
            case Outcome.LOWER | Outcome.BUST | Outcome.DEALER_NATURAL:
                return 0
            case _:
                assert_never(outcome)


class Rule(NamedTuple):
    name: str
    summary: str
    values: tuple[RuleValue, ...]

    @property
    def label(self) -> str:
        return self.name.replace("_", "-")

    @property
    def kind(self) -> type:
        return type(self.values[0])

    def checked(self, value: Any) -> Any:
        """Returns the value if it is allowed, with a NumPy scalar turned into Python's own."""
        value = value.item() if getattr(value, "shape", None) == () else value
        if type(value) is not self.kind or value not in self.values:
            allowed = ", ".join(map(spell_value, self.values))
            raise RulesError(f"{self.label} cannot be {value!r}. Choose from {allowed}.")
        return value


def spell_value(value: RuleValue) -> str:
    return ("on" if value else "off") if isinstance(value, bool) else str(value)


RULES = tuple(Rule(rule.name, **rule.metadata) for rule in fields(Rules))
_TYPICAL = Rules(double=True, double_after_split=True, max_hands=4, insurance=True)
PRESETS = {
    "classic": Rules(),
    "casino": _TYPICAL.change(decks=6, surrender=True),
    "vegas-strip": _TYPICAL.change(decks=4),
    "downtown": _TYPICAL.change(decks=2, hit_soft_17=True),
    "atlantic-city": _TYPICAL.change(decks=8, surrender=True),
    "european": _TYPICAL.change(decks=6, max_hands=2, hole_card=False, double_on="9-11"),
}


def outcome_of(rules: Rules, hand: Hand, dealer: Hand) -> Outcome:
    """Decides a finished hand. The payout and every screen follow from this."""
    if rules.charlie and rules.is_charlie(hand) and (rules.hole_card or not dealer.is_natural):
        return Outcome.CHARLIE
    return hand.against(dealer, peek=rules.natural_beats_21)


def natural_odds(rules: Rules) -> Fraction:
    return Fraction(rules.natural.replace(":", "/"))


def name_of(rules: Rules) -> str:
    return next((name for name, preset in PRESETS.items() if preset == rules), "house")


def most_points(rules: Rules, seats: int = 1) -> int:
    """Returns the most points that a round's cards can add up to, with aces as 1.

    A player's hand ends on at most 30, and the dealer's on at most 26.
    """
    return seats * rules.max_hands * 30 + 26


def for_seats(rules: Rules, seats: int) -> Rules:
    """Returns the rules with enough decks that this many seats can never empty the shoe."""
    needed = -(-most_points(rules, seats) // _POINTS_IN_A_DECK)
    return rules if rules.decks >= needed else rules.change(decks=needed)


@lru_cache(maxsize=256)
def dump_rules(rules: Rules) -> str:
    """Returns JSON that leaves out the classic values, which keeps each stored round small."""
    classic = asdict(Rules())
    changed = {name: value for name, value in asdict(rules).items() if value != classic[name]}
    return json.dumps(changed, separators=(",", ":"))


@lru_cache(maxsize=256)
def load_rules(text: str) -> Rules:
    return Rules(**json.loads(text))
