"""Bets as people type them."""

import re
from dataclasses import dataclass

from blackjack.errors import AmountError, Fault
from blackjack.money import DOLLAR, MAX_BET, MIN_BET, money, read_amount, read_number, tidy


@dataclass(frozen=True, slots=True)
class BetRange:
    """Holds the limits on what one player may bet now."""

    bankroll: int
    smallest: int = MIN_BET
    largest: int = MAX_BET
    symbol: str = "$"

    @property
    def most(self) -> int:
        return min(self.bankroll, self.largest)

    @property
    def is_out(self) -> bool:
        return self.bankroll < self.smallest

    def whole(self, cents: int) -> int:
        """Returns the amount without its cents, or else rounded up, if the range allows either."""
        down = cents - cents % DOLLAR
        allowed = (near for near in (down, down + DOLLAR) if self.smallest <= near <= self.most)
        return next(allowed, cents)

    def read(self, bet: str | int) -> int:
        """Returns the bet in cents. Raises AmountError, which names the cause and the range."""
        try:
            return self._require_in_range(bet if isinstance(bet, int) else self._cents(bet))
        except AmountError as error:
            raise error.advising(f"You can bet {self}.") from None

    def _cents(self, text: str) -> int:
        # Discord may send a suggestion as it was shown, such as `$250 (half)`. The label goes.
        text = re.sub(r"(?<=\S) \((?:[^\W\d]|[ -]|[\d., ]{1,20}%){1,20}\)\s*$", "", text[:1000])
        word = tidy(text, self.symbol)
        match word.replace(" ", "").replace("-", ""):
            case "all" | "allin":
                return self.bankroll
            case "max":
                return self.most
            case "min":
                return self.smallest
            case "half":
                return self.bankroll // 2
        if word.endswith("%"):
            return self.bankroll * read_number(word[:-1].strip()) // 100
        return read_amount(text, self.symbol)

    def _require_in_range(self, cents: int) -> int:
        if cents < self.smallest:
            raise AmountError(Fault.BELOW_SMALLEST)
        if cents > self.largest:
            raise AmountError(Fault.ABOVE_LARGEST)
        if cents > self.bankroll:
            raise AmountError(Fault.OVER_BANKROLL)
        return cents

    def __str__(self) -> str:
        return f"from {money(self.smallest, self.symbol)} to {money(self.most, self.symbol)}"
