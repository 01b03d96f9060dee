"""Finds a server seed that deals given cards. Long searches are remembered in seeds.json."""

import json
from functools import cache
from itertools import count
from pathlib import Path

from blackjack import Deck, Round, fairness
from blackjack.cards import parse_cards

PHRASE = "blackjack"
_FOUND = Path(__file__).with_name("seeds.json")


def other_seed(place):
    """The server seed of a seat after the first."""
    return bytes([place]) * 32


@cache
def seed_where(is_wanted, rules, seats):
    """Finds a seed for the first seat under which `is_wanted` holds for the round as dealt."""
    others = [fairness.hand_key(other_seed(place), PHRASE, 0) for place in range(1, seats)]

    def deals(seed):
        shuffle = fairness.round_seed([fairness.hand_key(seed, PHRASE, 0), *others])
        return is_wanted(Round.deal(rules, Deck.shuffled(rules.decks, shuffle), [100] * seats))

    return next(filter(deals, (number.to_bytes(32) for number in count())))


@cache
def seed_dealing(cards, decks=1, seats=1):
    """For the first seat at counter 0. Only values are matched, so a K may come as a 10."""
    values = [card.value for card in parse_cards(cards)]
    others = [fairness.hand_key(other_seed(place), PHRASE, 0) for place in range(1, seats)]

    def deals(number):
        key = fairness.hand_key(number.to_bytes(32), PHRASE, 0)
        deck = Deck.shuffled(decks, fairness.round_seed([key, *others]))
        return all(value == card.value for value, card in zip(values, deck, strict=False))

    name = f"{decks} decks, {seats} seats: {' '.join(map(str, values))}"
    number = next(filter(deals, count(json.loads(_FOUND.read_text()).get(name, 0))))
    found = json.loads(_FOUND.read_text())
    if number > 20_000 and found.get(name) != number:
        _FOUND.write_text(json.dumps(found | {name: number}, indent=1, sort_keys=True) + "\n")
    return number.to_bytes(32)
