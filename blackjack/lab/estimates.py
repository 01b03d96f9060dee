"""A simulated figure with its error, and how to write it with no more digits than that allows."""

import math
from collections.abc import Callable
from typing import NamedTuple

ERRORS_IN_A_MARGIN = 1.96
_LEAST_CHANCE = 0.0001


class Estimate(NamedTuple):
    value: float
    margin: float = 0.0
    """Half the width of the 95% interval. It is 0 for an exact figure, and infinite if unknown."""

    @classmethod
    def of_a_share(cls, share: float, tries: int) -> "Estimate":
        """Adds two hits and two misses, as Agresti and Coull do, so that 0% has an error too."""
        eased = (share * tries + 2) / (tries + 4)
        return cls(share, ERRORS_IN_A_MARGIN * math.sqrt(eased * (1 - eased) / (tries + 4)))

    def times(self, factor: float) -> "Estimate":
        return Estimate(self.value * factor, self.margin * factor)

    def rounded(self, most_places: int) -> tuple[float, float, int]:
        """Returns the value, the margin and how many decimal places to write them with.

        Both end at the margin's first digit, or at its second where the first is a 1.
        """
        if not 0 < self.margin < math.inf:
            places = 0 if self.margin else most_places
            return round(self.value, places) + 0.0, self.margin, places
        places = min(-math.floor(math.log10(self.margin / 1.95)), most_places)
        margin = max(round(self.margin, places), 10.0**-places)
        return round(self.value, places) + 0.0, margin, max(places, 0)  # adding 0 mends a -0

    def written(self, form: str = "{}", *, signed: bool = False, most_places: int = 4) -> str:
        """Returns words such as `+$28.7 ± $0.4`, for the form `${}`."""
        value, margin, places = self.rounded(most_places)
        sign = "-" if value < 0 else "+" if signed and value else ""
        text = sign + form.format(f"{abs(value):,.{places}f}")
        if margin == math.inf:
            return f"{text} ± unknown"
        return f"{text} ± {form.format(f'{margin:,.{places}f}')}" if margin else text

    def percent(self, *, signed: bool = False) -> str:
        return self.times(100).written("{}%", signed=signed)

    def in_percent(self, write: Callable[[float, int], str]) -> tuple[str, str]:
        """Returns the value and the margin as a reader's language writes percentages."""
        value, margin, places = self.times(100).rounded(3)
        return write(value / 100, places), write(margin / 100, places)

    def chance(self) -> str:
        if self.value + self.margin < _LEAST_CHANCE:
            return f"under {_LEAST_CHANCE:.2%}"
        return self.times(100).written("{}%", most_places=2)

    def dollars(self, *, signed: bool = False) -> str:
        """Writes cents only where the error is under a dollar, and then always both digits."""
        value, margin, places = self.rounded(2)
        if places != 1:
            is_whole = not margin and value.is_integer()
            return self.written("${}", signed=signed, most_places=0 if is_whole else 2)
        return Estimate(value, margin).written("${}0", signed=signed, most_places=1)

    def __str__(self) -> str:
        return self.written()
