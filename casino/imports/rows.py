"""What tables and JSON have in common: user ids, amounts, and the names of amounts."""

import re
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from math import isinf
from typing import NamedTuple

from blackjack.errors import AmountError, BlackjackError
from blackjack.money import DOLLAR, read_amount, tidy

START_AGAIN = "Start again from the original file, with that column formatted as text."
NEEDS_IDS = (
    "This file has no Discord user ids, and a name is not enough to find a player. Add a column "
    "user_id: with Developer Mode on, right-click a member and choose Copy User ID."
)
# The likeliest names come first. A file with two names from one group has to say which it means.
MONEY = "money|credits|coins|chips|cash|wallet"
COLUMN_NAMES = (
    *("balance", "bankroll", "total", "amount", MONEY, "points", "bal"),
    ".*(?:balance|bankroll|amount|credits|wallet|points).*",
)
_BANK = re.compile(r"(?!.*(?:roll|rupt|space|limit|cap|max|size|level|name)).*bank.*")


class RawBalance(NamedTuple):
    """A user and their balance, still as the file's text."""

    row: int
    user: str
    amounts: Sequence[str]
    """These are added together, as a wallet and a bank are."""
    name: str
    server: str
    fault: str


@lru_cache(maxsize=1024)
def plain_key(heading: str) -> str:
    """Makes `User ID`, `user_id` and `userID` the same, and drops a unit such as `($)`."""
    return re.sub(r"\((?!.*cents).*\)|\[(?!.*cents).*\]|usd|[\W_]", "", heading[:80].lower())


def is_discord_id(user: str | int) -> bool:
    """Says whether this is as long as Discord's ids are, unlike the number of a row or an item."""
    return str(user).isdecimal() and len(str(user)) >= 17


def other_servers(server: object, others: Iterable[str]) -> BlackjackError:
    return BlackjackError(
        f"It has no server {server}. Its servers: {', '.join(others)[:80]}. To use one's "
        "balances here, replace its id in the file with this server's."
    )


def amount_keys(keys: Collection[str], asked: Sequence[str], names: Sequence[str]) -> list[str]:
    """Returns the keys or columns whose sum is the balance. `asked` are those the admin named."""
    if unknown := [key for key in asked if key not in keys]:
        raise BlackjackError(f"--key names {unknown[0]}, and there is no such column or key.")
    if asked:
        return list(asked)
    if "total" in keys and ("bank" in keys or not {"balance", "bankroll"} & {*keys}):
        return ["total"]
    groups = ([key for key in keys if re.fullmatch(group, key)] for group in (*names, "bank"))
    if not (likely := next(filter(None, groups), [])):
        raise BlackjackError(f"Name the balance with --key. The keys are: {', '.join(keys)[:150]}.")
    if any("cents" in key for key in likely):
        raise BlackjackError("That column is in cents, and balances are read as dollars.")
    summed = [*likely, *(key for key in keys if _BANK.fullmatch(key) and key not in likely)]
    # What one bot calls a balance includes the bank, and what another calls so does not.
    if summed[1:] and (summed[1:] != ["bank"] or likely in (["balance"], ["bankroll"])):
        both, added = " and ".join(summed)[:80], "+".join(summed[:2])
        raise BlackjackError(f"It has both {both}. Name the balance with --key, such as {added}.")
    return summed


def read_cents(listed: RawBalance, point: str | None) -> float:
    """Returns a whole number, or infinity. `point` is the file's decimal mark."""
    each = [_cents(text, point) for text in map(str.strip, listed.amounts) if text]
    if listed.fault or not each:
        raise BlackjackError(listed.fault or "The balance is missing.")
    return next(filter(isinf, each), sum(each))


def _cents(text: str, point: str | None) -> float:
    if text.isascii() and text.isdigit() and len(text) < 99:
        return int(text) * DOLLAR
    if infinite := re.fullmatch(r"(?i)([+-]?)(?:inf|infinity|∞)", text):
        return float(f"{infinite[1]}inf")
    if point and re.fullmatch(rf"\D*[1-9]\d{{0,2}}[{point}]\d{{3}}\D*", text):
        raise BlackjackError(f"{text} is ambiguous, since this file uses that mark for decimals.")
    try:
        # An accented letter by itself is a currency's sign, as ƒ and Ł are.
        number = tidy(re.sub(r"^[À-ƒ](?=[ \d])|(?<=[ \d])[À-ƒ]$", "", text))
        # Accounting formats write `(5)` or `5-` for -5, and a dash for 0.
        number = re.sub(r"^\((.*)\)$|^(.*\d) ?-$", r"-\1\2", number)
        return 0 if number == "-" else read_amount(number, point=point)
    except AmountError as error:
        raise BlackjackError(f"The balance {text[:40]!r} cannot be read. {error}") from None


def read_id(text: str) -> int:
    """Reads a user id, which may be a mention or have a number format's marks."""
    digits = text.strip()[:41]
    if not digits.isdecimal():
        digits = re.sub(r"^<@!?(\d+)>$|[.,]0{1,2}$", r"\1", digits)
        if re.fullmatch(r"\d{1,3}(?:[,. '’\xa0\u202f]\d{3})+", digits):
            digits = re.sub(r"\D", "", digits)
    if digits.isdecimal() and 0 < int(digits) < 2**63:
        return int(digits)
    if re.fullmatch(r"\d(?:[.,]\d+)?e\+?\d+", digits, re.IGNORECASE):
        raise BlackjackError(f"The user id {digits} was rounded by a spreadsheet. {START_AGAIN}")
    raise BlackjackError(f"{digits!r} is not a user id." if digits else "The user id is missing.")
