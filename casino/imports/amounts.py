"""Decides which of a file's columns hold the money, or asks, and reads the amounts in them."""

import re
from collections import defaultdict
from collections.abc import Iterable
from math import isinf

from blackjack.errors import AmountError, BlackjackError
from blackjack.money import DOLLAR, read_amount, tidy
from casino.imports.accounts import MONEY, NUMBER, SAMPLE, Account, mostly, plain_name

_MOST_CHOICES = 25  # as in a menu
_MAY_BE_MONEY = re.compile(
    "|".join([*MONEY, ".*ban[ckq].*", "savings", "total", "amount", "points"])
)
"""The last three may as well be messages or experience, so they always leave a doubt."""


class WhichColumn(BlackjackError):
    """Several columns could be the balance. Each choice comes with some of its values."""

    def __init__(self, choices: dict[str, list[str]]) -> None:
        self.choices = {name: choices[name][:3] for name in list(choices)[:_MOST_CHOICES]}
        listed = "".join(f"\n  {name}: {', '.join(some)}" for name, some in self.choices.items())
        super().__init__(f"Name the balance with --key, or a sum such as cash+bank:{listed}")


def choose(accounts: Iterable[Account], key: str) -> list[str]:
    """Returns the columns whose sum is the balance. `key` names them, or the list they are in."""
    if not (choices := _could_be_money(accounts)):
        raise BlackjackError("No column or key beside the user ids holds amounts.")
    chosen: list[str] = []
    for part in map(str.strip, key.split("+")):
        names = [part] if part in choices else [name for name in choices if _is_under(name, part)]
        if not names:
            raise BlackjackError(f"No column or key {part!r} holds amounts. {WhichColumn(choices)}")
        if not (sure := _without_asking(names) if names[1:] else names):
            raise WhichColumn({name: choices[name] for name in names})
        chosen += sure
    if any(re.search(r"(?i)(?<![a-z])cents", name) for name in chosen):
        raise BlackjackError("That column is in cents, and balances are read as dollars.")
    return list(dict.fromkeys(chosen))


def _could_be_money(accounts: Iterable[Account]) -> dict[str, list[str]]:
    """Returns the first values of each such column, with the likeliest columns first."""
    columns: dict[str, list[str]] = defaultdict(list)
    for account in accounts:
        for name, text in account.values.items():
            if len(columns[name]) < SAMPLE and text:
                columns[name].append(text[:40])
    named = {name: some for name, some in columns.items() if plain_name(name) in MONEY}
    numbers = {name: some for name, some in columns.items() if mostly(NUMBER.search, some)}
    # The money may be in a column that was left empty.
    empty = (
        name for name in columns if not columns[name] and not re.search(r"(?i)name|^column", name)
    )
    return named | numbers | {name: ["…"] for name in empty if numbers}


def _is_under(name: str, key: str) -> bool:
    path, wanted = (".".join(map(plain_name, text.split("."))) for text in (name, key))
    return not key or f".{wanted}." in f".{path}."


def _without_asking(columns: list[str]) -> list[str]:
    """Returns the balance's columns where there is no doubt, and otherwise none."""
    money = [name for name in columns if _may_be_money(name)]
    if len({name.rpartition(".")[0] for name in money}) > 1:
        return []
    money.sort(key=plain_name)
    match [plain_name(name) for name in money]:
        case ["bank", "cash", "total"] if "rank" in map(plain_name, columns):  # UnbelievaBoat's
            return money[2:]
        case [only] if only in MONEY:
            return money
        # What one bot calls a balance includes the bank, and what another calls so does not.
        case ["bank", wallet] | [wallet, "bank"] if wallet in MONEY - {"balance", "bankroll"}:
            return sorted(money, key=columns.index)
    return []


def _may_be_money(name: str) -> bool:
    return any(_MAY_BE_MONEY.fullmatch(plain_name(part)) for part in name.split("."))


def read_cents(amounts: Iterable[str], point: str | None) -> float:
    """Returns their sum as a whole number, or infinity. `point` is the file's decimal mark."""
    if not (each := [_cents(text, point) for text in map(str.strip, amounts) if text]):
        raise BlackjackError("The balance is missing.")
    return next(filter(isinf, each), sum(each))


def _cents(text: str, point: str | None) -> float:
    if text.isascii() and text.isdigit() and len(text) < 99:
        return int(text) * DOLLAR
    if infinite := re.fullmatch(r"(?i)([+-]?)(?:inf|infinity|∞)", text):
        return float(f"{infinite[1]}inf")
    if point and re.fullmatch(rf"\D*[1-9]\d{{0,2}}[{point}]\d{{3}}\D*", text):
        raise BlackjackError(f"{text} is ambiguous, since this file uses that mark for decimals.")
    try:
        # Accounting formats write `(5)` or `5-` for -5, and a dash for 0.
        number = re.sub(r"^\((.*)\)$|^(.*\d) ?-$", r"-\1\2", tidy(text))
        return 0 if number == "-" else read_amount(number, point=point)
    except AmountError as error:
        raise BlackjackError(f"The balance {text[:40]!r} cannot be read. {error}") from None


def decimal_mark(amounts: Iterable[str]) -> str | None:
    """Returns the mark that the file's clear amounts agree on, which settles ones like `1.000`."""
    marks = set()
    for amount in amounts:
        if decimals := re.search(r"([.,])\d{1,2}(?![\d.,])|\d{4}([.,])\d", amount):
            marks.add(decimals[1] or decimals[2])
        elif grouped := re.search(r"([.,])\d{3}\1\d{3}", amount):
            marks.add("," if grouped[1] == "." else ".")
    return marks.pop() if len(marks) == 1 else None
