"""Reads the hands, seen cards and rules that someone gives the lab."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import combinations_with_replacement

from blackjack.cards import Card
from blackjack.errors import BlackjackError
from blackjack.hand import Hand
from blackjack.lab.charts import face
from blackjack.lab.hands import CARDS, Values, shoe
from blackjack.rules import Rules, most_points

Cards = str | Hand | Iterable[Card | str | int]

_TOTAL = re.compile(r"(hard|soft|h|s)? ?(1?\d|2[01])")
_CARD = r"(?:10|[2-9atjqk])[shdc♠♥♦♣]?"


def read_rules(rules: Rules | str) -> Rules:
    return (
        rules
        if isinstance(rules, Rules)
        else Rules.preset(re.sub(r"[ _]", "-", str(rules).lower()))
    )


def read_hands(given: Cards | int) -> list[Hand]:
    """Returns one hand for `10 6` or `A7`, and every two-card hand for a total such as `16`."""
    words = _words(given)
    if total := _TOTAL.fullmatch(words):
        kind = (int(total[2]), (total[1] or "").startswith("s"))
        hands = [Hand(two) for two in combinations_with_replacement(CARDS, 2)]
        alike = [hand for hand in hands if (hand.total, hand.is_soft) == kind]
        if alike:
            return [hand for hand in alike if not hand.is_pair] or alike
        raise BlackjackError(f'No two cards make {words}. Give two cards or more: "10 6".')
    hand = Hand(_cards(words))
    if len(hand.cards) < 2:
        raise BlackjackError('Give at least two cards, such as "10 6", or a total.')
    if hand.is_bust:
        raise BlackjackError(f"That hand is bust with {hand.total}, so there is no move.")
    return [hand]


def read_card(given: Card | str | int) -> Card:
    word = str(given).strip()
    return Card.parse("A" if word in ("1", "11") else word)


def read_seen(given: Cards | None, rules: Rules, spare_points: int = 0) -> Values:
    """Returns the cards' values. Raises if the shoe lacks them, or could not finish a round."""
    cards = () if given is None else _cards(_words(given))
    seen = tuple(sorted(card.value for card in cards))
    full = {face(value): count for value, count in enumerate(shoe(rules.decks), 1)}
    courts = Counter(card.rank for card in cards if card.rank not in full)
    for name, count in (Counter(map(face, seen)) + courts).items():
        if count > (held := full.get(name, 4 * rules.decks)):
            kind = "cards worth 10" if name == "10" else f"of the card {name}"
            raise BlackjackError(f"This shoe holds {held} {kind}, so {count} cannot be seen.")
    left = shoe(rules.decks, seen)
    points = sum(value * count for value, count in enumerate(left, 1))
    if points < (needed := most_points(rules) + spare_points):
        raise BlackjackError(
            f"Too few cards are left to be sure of finishing a round: these {sum(left)} add up "
            f"to {points}, with aces as 1, and these rules may take {needed}."
            + (" A lower max-hands takes fewer." if rules.max_hands > 1 else "")
        )
    return seen


def _words(given: Cards | int) -> str:
    if isinstance(given, Mapping):  # how many of each
        given = list(Counter(given).elements())
    if isinstance(given, Iterable) and not isinstance(given, str):
        given = " ".join(map(str, given))
    return " ".join(re.sub(r"[,;+/\-\ufe0e\ufe0f]", " ", str(given).lower()).split())


def _cards(words: str) -> tuple[Card, ...]:
    apart = (
        re.findall(_CARD, word) if re.fullmatch(f"(?:{_CARD})+", word) else [word[:20]]
        for word in words.split()
    )
    return tuple(read_card(card.upper()) for glued in apart for card in glued)
