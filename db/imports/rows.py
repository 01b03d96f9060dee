"""One user and balance, as a file lists them."""

import re
from dataclasses import dataclass

from blackjack.errors import AmountError, BlackjackError
from blackjack.money import DOLLAR, read_amount, tidy

_INFINITE = re.compile(r"([+-]?)(?:inf|infinity|∞)", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Listed:
    where: str
    user: str
    amount: str
    point: str | None = None
    """The file's decimal mark, if it is known."""
    fault: str | None = None

    def cents(self) -> float:
        """A whole number, or infinity."""
        text = self.amount.strip()
        if self.fault or not text:
            raise BlackjackError(self.fault or "The balance is missing.")
        if text.isascii() and text.isdigit() and len(text) < 99:
            return int(text) * DOLLAR
        if infinite := _INFINITE.fullmatch(text):
            return float(f"{infinite[1]}inf")
        try:
            return read_amount(_unaccounted(tidy(text)), point=self.point)
        except AmountError as error:
            raise BlackjackError(f"The balance {text[:40]!r} cannot be read. {error}") from None


def _unaccounted(text: str) -> str:
    """Accounting formats write `(5)` or `5-` for -5, and a dash for 0."""
    if text == "-":
        return "0"
    if negative := re.fullmatch(r"\((.*)\)|(.*\d) ?-", text):
        return f"-{negative[1] or negative[2]}"
    return text


def read_id(text: str) -> int:
    text = text.strip()
    if not (text.isascii() and text.isdigit()):
        if re.fullmatch(r"\d(?:[.,]\d+)?e\+?\d+", text, re.IGNORECASE):
            raise _rounded(text)
        text = re.sub(r"^<@!?(\d+)>$", r"\1", text)
        text = re.sub(r"[.,]0{1,2}$", "", text) if len(text) < 40 else text
        if re.fullmatch(r"\d{1,3}(?:[,. '’\xa0\u202f]\d{3})+", text):
            text = re.sub(r"\D", "", text)
    if not (text.isdecimal() and len(text) < 40 and 0 < int(text) < 2**63):
        raise BlackjackError(
            f"{text[:40]!r} is not a user id." if text else "The user id is missing."
        )
    return int(text)


def _rounded(text: str) -> BlackjackError:
    return BlackjackError(
        f"The user id {text} was rounded by a spreadsheet, and its last digits are lost. "
        "Start again from the original file, with that column formatted as text."
    )


def looks_rounded(ids: list[str]) -> bool:
    """Excel keeps 15 digits and pads with zeros. One real id may end so; a column does not."""
    long = [text for text in ids if len(text) > 16 and text.isdigit()]
    return len(long) > 1 and all(not text[15:].strip("0") for text in long)
