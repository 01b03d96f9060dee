"""One user and balance, as a file lists them."""

import re
from dataclasses import dataclass
from math import isinf

from blackjack.errors import AmountError, BlackjackError
from blackjack.money import DOLLAR, read_amount, tidy

START_AGAIN = "Start again from the original file, with that column formatted as text."

NEEDS_IDS = (
    "This file has no Discord user ids, and a name is not enough to find a player. Add a column "
    "user_id: with Developer Mode on, right-click a member and choose Copy User ID."
)
SEVERAL_SERVERS = "This file lists several servers. Keep only one server's rows."
CASH = ("wallet", "cash")
"""What other bots call the money that is not in a player's bank."""

# What € and £ become when a Macintosh or MS-DOS file is read as a Windows one.
_MISREAD_SIGNS = "ÛÕœ"
_INFINITE = re.compile(r"([+-]?)(?:inf|infinity|∞)", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Listed:
    where: str
    user: str
    amount: str
    point: str | None = None
    """The file's decimal mark, if it is known."""
    fault: str | None = None
    name: str = ""
    bank: str = ""
    """A second amount, which is added to the first."""

    def cents(self) -> float:
        """A whole number, or infinity."""
        amounts = [text for text in map(str.strip, (self.amount, self.bank)) if text]
        if self.fault or not amounts:
            raise BlackjackError(self.fault or "The balance is missing.")
        each = [_cents(text, self.point) for text in amounts]
        return next(filter(isinf, each), sum(each))


def _cents(text: str, point: str | None) -> float:
    if text.isascii() and text.isdigit() and len(text) < 99:
        return int(text) * DOLLAR
    if infinite := _INFINITE.fullmatch(text):
        return float(f"{infinite[1]}inf")
    try:
        return read_amount(_unaccounted(tidy(text.strip(_MISREAD_SIGNS))), point=point)
    except AmountError as error:
        raise BlackjackError(f"The balance {text[:40]!r} cannot be read. {error}") from None


def _unaccounted(text: str) -> str:
    """Accounting formats write `(5)` or `5-` for -5, and a dash for 0."""
    if text == "-":
        return "0"
    if negative := re.fullmatch(r"\((.*)\)|(.*\d) ?-", text):
        return f"-{negative[1] or negative[2]}"
    return text


def id_digits(text: str) -> str:
    """An id without a mention's brackets or a number format's marks."""
    text = text.strip()
    if text.isdecimal() or len(text) > 40:
        return text
    text = re.sub(r"^<@!?(\d+)>$|[.,]0{1,2}$", r"\1", text)
    grouped = re.fullmatch(r"\d{1,3}(?:[,. '’\xa0\u202f]\d{3})+", text)
    return re.sub(r"\D", "", text) if grouped else text


def read_id(text: str) -> int:
    digits = id_digits(text)
    if digits.isdecimal() and len(digits) < 40 and 0 < int(digits) < 2**63:
        return int(digits)
    if re.fullmatch(r"\d(?:[.,]\d+)?e\+?\d+", digits, re.IGNORECASE):
        raise BlackjackError(
            f"The user id {digits[:40]} was rounded by a spreadsheet, and its last digits are "
            f"lost. {START_AGAIN}"
        )
    raise BlackjackError(
        f"{text[:40]!r} is not a user id." if digits else "The user id is missing."
    )
