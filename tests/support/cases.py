"""Hands that other blackjack programs got wrong. Each starts from $500."""

from typing import NamedTuple


class Case(NamedTuple):
    player: str
    dealer: str
    following: str
    moves: str
    bankroll: str | None
    """After the hand. None if it is still being played."""
    total: int
    rules: str = "classic"
    bet: int = 100
    dealer_cards: int = 2

    @property
    def cards(self):
        (first, second), (up, hole) = self.player.split(), self.dealer.split()
        return f"{up} {first} {hole} {second} {self.following}"

    def __str__(self):
        return f"{self.player} v {self.dealer}: {self.moves} ({self.rules})"


CASES = [
    Case("A A", "9 8", "10", "hit", None, 12),
    Case("A A", "10 7", "A 6", "hit hit stay", "$600", 19),
    Case("A 5", "10 9", "5", "hit", "$600", 21),
    Case("3 2", "10 7", "K A", "hit hit", None, 16),
    Case("10 7", "10 6", "5", "stay", "$400", 17, dealer_cards=3),
    Case("10 10", "A 9", "", "stay", "$500", 20),
    Case("10 8", "A 6", "", "stay", "$600", 18),
    Case("10 8", "4 K", "Q", "stay", "$600", 18, dealer_cards=3),
    Case("10 6", "10 6", "K K", "hit", "$400", 26),
    Case("A K", "9 7", "", "", "$507.50", 21, bet=5),
    Case("A K", "A Q", "", "", "$500", 21),
    Case("7 7", "A K", "7", "hit", "$500", 21),
    Case("7 7", "K A", "", "", "$400", 14, "casino"),
    Case("7 7", "A K", "", "no-insurance", "$400", 14, "casino"),
    Case("10 9", "A K", "", "insure", "$500", 19, "casino"),
    Case("10 9", "A 7", "", "insure stay", "$550", 19, "casino"),
    Case("A K", "A K", "", "insure", "$600", 21, "casino"),
    Case("A K", "A 5", "", "insure", "$600", 21, "casino"),
    Case("A A", "9 8", "K K", "split", "$700", 21, "casino"),
    Case("5 6", "9 8", "K", "double", "$700", 21, "casino"),
    Case("10 6", "10 5", "", "surrender", "$450", 16, "casino"),
]
