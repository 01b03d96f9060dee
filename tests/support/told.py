"""A model of what one player was told. It reads screens, and shares no code with the bot."""

import re
from decimal import Decimal


def labelled(text):
    pairs = re.findall(r"(?m)(?:^|▶\ufe0e | · )\*\*([A-Z][\w ]*)\*\* (.*?)(?= · \*\*[A-Z]|$)", text)
    return {label: re.sub("[`\ufe0e]", "", value) for label, value in pairs}


def first_words(label):
    return re.sub(r"(?<=\S) (· .*|\$.*|[\d,.]+( \w+)?)$", "", label)


def cents(text):
    return int(Decimal(re.search(r"\$([\d,]+(?:\.\d\d)?)", text)[1].replace(",", "")) * 100)


def ranks(text):
    return re.findall(r"(\w+)[♠♥♦♣]", text)


def total(cards):
    points = sum(1 if rank == "A" else int(rank) if rank.isdigit() else 10 for rank in cards)
    return points + 10 if "A" in cards and points <= 11 else points


class Told:
    def __init__(self):
        self.balance, self.results, self.hands = 50_000, {}, {}

    def hand(self, round_id, fields):
        """A round in play: the stake has left the bankroll, and no card has changed."""
        staked = cents(fields["Bet"]) + cents(fields.get("Insurance", "$0"))
        assert cents(fields["Bankroll"]) == self.balance - staked, fields
        self._same_cards(round_id, fields)

    def result(self, round_id, title, fields):
        net = 0 if "$" not in title else cents(title) * (1 if title.startswith("You win") else -1)
        self.settled(round_id, net)
        assert cents(fields["Bankroll"]) == self.balance, (title, fields)
        self._same_cards(round_id, fields)
        if "Your hand" in fields and "Insurance" not in fields:
            assert net in _fair_results(fields), (title, fields)

    def settled(self, key, net):
        if key not in self.results:
            self.results[key] = net
            self.balance += net
        assert self.results[key] == net

    def _same_cards(self, round_id, fields):
        for name in ("Dealer", "Your hand"):
            if name in fields:
                before, now = self.hands.get((round_id, name), []), ranks(fields[name])
                assert now[: len(before)] == before, (before, fields)
                self.hands[round_id, name] = now


def _fair_results(fields):
    """What these cards can pay under any rules."""
    mine, dealer, stake = ranks(fields["Your hand"]), ranks(fields["Dealer"]), cents(fields["Bet"])
    natural, dealt_natural = (len(cards) == 2 and total(cards) == 21 for cards in (mine, dealer))
    if natural:
        return {0} if dealt_natural else {stake * 3 // 2, stake * 6 // 5, stake}
    if total(mine) > 21:
        return {-stake}
    surrendered = {stake // 2 - stake} if len(mine) == len(dealer) == 2 else set()
    if total(dealer) > 21 or total(mine) > total(dealer):
        return {stake} | surrendered
    return {0 if total(mine) == total(dealer) else -stake} | surrendered
