"""Decides which of a file's columns hold the money, or asks, and reads the amounts in them."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from math import isinf

from blackjack.errors import AmountError, BlackjackError
from blackjack.money import DOLLAR, read_amount, tidy
from casino.imports.accounts import MONEY, NUMBER, SAMPLE, Account, plain_name

_MOST_CHOICES = 25  # as in a menu


class WhichColumn(BlackjackError):
    """Several columns could be the balance. Each choice comes with some of its values."""

    def __init__(self, choices: dict[str, list[str]]) -> None:
        self.choices = choices
        listed = "".join(f"\n  {name}: {', '.join(some)}" for name, some in choices.items())
        super().__init__(f"Name the balance with --key, or a sum such as cash+bank:{listed}")


def choose(accounts: Iterable[Account], key: str) -> list[str]:
    """Returns the columns whose sum is the balance. `key` names them, or the list they are in."""
    values: dict[str, list[str]] = defaultdict(list)
    for account in accounts:
        for name, text in account.values.items():
            if len(values[name]) < SAMPLE and text:
                values[name].append(text[:20])
    could_be = {name: some[:3] for name, some in values.items() if _could_be_money(name, some)}
    if not could_be:
        raise BlackjackError("No column or key beside the user ids holds amounts.")
    chosen: list[str] = []
    for part in map(str.strip, key.split("+")):
        named = [part] if part in could_be else [name for name in could_be if _is_under(name, part)]
        if not named:
            raise BlackjackError(
                f"No column or key {part!r} holds amounts. {WhichColumn(could_be)}"
            )
        named.sort(key=lambda name: plain_name(name) not in MONEY)
        if not (sure := _without_asking(named)):
            raise WhichColumn({name: could_be[name] for name in named[:_MOST_CHOICES]})
        chosen += sure
    if any(re.search(r"(?i)(?<![a-z])cents", name) for name in chosen):
        raise BlackjackError("That column is in cents, and balances are read as dollars.")
    return list(dict.fromkeys(chosen))


def _could_be_money(name: str, values: list[str]) -> bool:
    numbers = sum(bool(NUMBER.match(text)) for text in values)
    return plain_name(name) in MONEY or 0 < len(values) <= 2 * numbers


def _is_under(name: str, key: str) -> bool:
    path, wanted = (".".join(map(plain_name, text.split("."))) for text in (name, key))
    return not key or f".{wanted}." in f".{path}."


def _without_asking(columns: Collection[str]) -> list[str]:
    """Returns the balance's columns where there is no doubt, and otherwise none."""
    if len(columns) == 1:
        return list(columns)
    money = [name for name in columns if plain_name(name) in MONEY or "bank" in plain_name(name)]
    if len(lists := {name.rpartition(".")[0] for name in money}) > 1:
        return []
    # These may be the money, or messages or experience, so they always leave a doubt.
    vague = (name for name in columns if plain_name(name) in ("total", "amount", "points"))
    money += (name for name in vague if name.rpartition(".")[0] in lists)
    money.sort(key=plain_name)
    match [plain_name(name) for name in money]:
        case ["bank", "cash", "total"]:  # UnbelievaBoat's
            return money[2:]
        case [only] if only in MONEY:
            return money
        # What one bot calls a balance includes the bank, and what another calls so does not.
        case ["bal", "bank"]:
            return money
        case ["bank", wallet] if wallet in MONEY and wallet != "bankroll":
            return money[::-1]
    return []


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
        # An accented letter by itself is a currency's sign, as ƒ and Ł are.
        number = tidy(re.sub(r"^[À-ƒ](?=[ \d])|(?<=[ \d])[À-ƒ]$", "", text))
        # Accounting formats write `(5)` or `5-` for -5, and a dash for 0.
        number = re.sub(r"^\((.*)\)$|^(.*\d) ?-$", r"-\1\2", number)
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
