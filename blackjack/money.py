"""Money is whole cents. This reads and writes it as people do, and never through a float."""

import re
import unicodedata
from fractions import Fraction
from functools import lru_cache

from blackjack.errors import AmountError, Fault

DOLLAR = 100
STARTING_BANKROLL = 500 * DOLLAR
MIN_BET = DOLLAR
MAX_BET = 1_000_000_000 * DOLLAR
MAX_AMOUNT = 1_000_000_000_000 * DOLLAR
"""An admin or an import can put at most this much into a bankroll."""
MAX_TEXT = 64

SERVER_EMOJI = re.compile(r"<a?:(\w{2,32}):\d{15,20}>", re.ASCII)

_SCALES = {
    **dict.fromkeys(("k", "к", "thousand", "grand"), 10**3),
    **dict.fromkeys(("m", "kk", "кк", "million"), 10**6),
    **dict.fromkeys(("b", "kkk", "ккк"), 10**9),
}
SCALE = "|".join(_SCALES)
"""This pattern matches the words that multiply the number before them."""

_MARKS = str.maketrans(
    {"٫": ".", "。": ".", "،": ",", "٪": "%"}
    | dict.fromkeys("٬'’_", " ")
    | dict.fromkeys("−–—", "-")
)
_NUMBER = re.compile(rf"([+-]?) ?([\d.,][\d., ]*?) ?(?:e ?([+-]?\d+)|({SCALE}))?")
_GROUPED = re.compile(r"[1-9]\d{0,2}([., ])(?:\d{3}\1)*\d{3}|[1-9]\d?(?:,\d\d)+,\d{3}")
# Only names of a whole unit belong here. To drop "cents" or "lucas" would change the amount.
_CURRENCY_NAMES = (
    "usd|eur|gbp|chf|cad|aud|nzd|jpy|cny|inr|brl|sek|nok|dkk|pln|rub|uah|mxn|ars|cop|clp",
    "dollars?|bucks?|euros?|pounds?|quid|chips?|coins?|credits?",
    "franken|s?fr|pfund|münzen?",
    "d[oó]lar(?:es)?|pesos?|libras?|pavos?|fichas?|monedas?",
    "francs?|livres?|balles?|jetons?|pi[eè]ces?",
    "real|reais|pilas?|moedas?",
    "р|руб|рубл(?:ь|я|ей)|доллар(?:а|ов)?|бакс(?:а|ов)?|евро|грн|тенге|фиш(?:ка|ки|ек)|монет[аы]?",
    "kr|zł|kč|ft|lei|лв|円|元|원",
)
_CURRENCY_WORDS = re.compile(
    r"(?:^[a-z]{1,2}|(?<![a-z])(?:r|us|mx))(?=\$)"  # the letters of R$ or US$
    rf"|(?<![^\W\d])(?:{'|'.join(_CURRENCY_NAMES)})(?![^\W\d])\.?"
)


def money(cents: int, symbol: str = "$") -> str:
    """Writes cents as `$1,250`, `$12.50` or `500 chips`."""
    dollars, rest = divmod(abs(cents), DOLLAR)
    number = f"{dollars:,}" + (f".{rest:02}" if rest else "")
    amount = f"{symbol}{number}" if goes_in_front(symbol) else f"{number} {unit(symbol, cents)}"
    return f"-{amount}" if cents < 0 else amount


def unit(symbol: str, cents: int) -> str:
    """Picks a form from `coin/coins`, or from three that are for 1, 2 and 5, as in Russian."""
    if "/" not in symbol:
        return symbol
    forms, (whole, rest) = symbol.split("/"), divmod(abs(cents), DOLLAR)
    if rest or len(forms) == 2:
        return forms[0 if abs(cents) == DOLLAR else 1]
    last_digit = 0 if whole % 100 in range(11, 15) else whole % 10
    return forms[0 if last_digit == 1 else 1 if last_digit in (2, 3, 4) else 2]


@lru_cache(maxsize=256)
def goes_in_front(symbol: str) -> bool:
    """Says whether the symbol is written before the number, as a sign is and a word is not.

    A single letter goes in front too, because a `k` after a number would mean thousands.
    """
    is_sign = len(symbol) <= 5 and any(unicodedata.category(char) == "Sc" for char in symbol)
    return is_sign or (len(symbol) <= 1 and symbol.isascii())


def without_server_emojis(text: str) -> str:
    """Replaces a server's emojis with their names, for places where Discord shows plain text."""
    return SERVER_EMOJI.sub(r"\1", text) if "<" in text else text


def signed(cents: int, symbol: str = "$") -> str:
    return ("+" if cents > 0 else "") + money(cents, symbol)


def decimal(cents: int) -> str:
    """Writes cents as `1250.00`, for files."""
    dollars, rest = divmod(abs(cents), DOLLAR)
    return f"{'-' if cents < 0 else ''}{dollars}.{rest:02}"


def tidy(text: str, symbol: str = "$") -> str:
    """Returns the text in lower case with ASCII digits, and no currency or invisible marks."""
    if not goes_in_front(symbol):
        name = "|".join(map(re.escape, without_server_emojis(symbol).split("/")))
        text = re.sub(
            rf"(?i)(?<=[\d.kmb]) :?(?:{name}):?\s*$", "", without_server_emojis(text[:1000])
        )
    if len(text) > MAX_TEXT:
        raise AmountError(Fault.TOO_LONG)
    if any(unicodedata.category(char) == "No" for char in text):
        raise AmountError(Fault.NO_AMOUNT)  # or NFKC would turn 10² into 102
    text = _CURRENCY_WORDS.sub("¤", unicodedata.normalize("NFKC", text).casefold()).strip()
    sign = unicodedata.normalize("NFKC", symbol).casefold().strip()
    text = re.sub(rf"^([+-]?){re.escape(sign)}(?=\s*[\d.,])", r"\1", text)
    # After a number, "k" means thousands even where it is the currency.
    if sign and sign not in _SCALES:
        text = re.sub(rf"(\d[.kmb ]*?){re.escape(sign)}$", r"\1", text)
    text = "".join(map(_plain, text.translate(_MARKS)))
    if re.search(r"\d.*¤.*\d", text, re.DOTALL):
        raise AmountError(Fault.NO_AMOUNT)  # or "5 euros 500" would be read as 5 500
    text = " ".join(text.replace("¤", " ").split())
    return re.sub(r"(?<=\d[.,]) ?--?$", "00", text)  # a price tag's 50,- has no cents


def _plain(char: str) -> str:
    category = unicodedata.category(char)
    if category == "Nd":
        return str(unicodedata.decimal(char))
    if category == "Sc" and char != "¢":
        return "¤"  # the sign for any currency
    return "" if category == "Cf" or char == "\ufe0f" else char


def read_number(text: str, point: str | None = None) -> Fraction:
    """Reads tidy text such as `1,000`, `12,50`, `1.5k` or `1e3`.

    `point` is the decimal mark, where the rest of a file has shown it.
    """
    match = _NUMBER.fullmatch(text)
    if not match or not any(map(str.isdigit, match[2])):
        raise AmountError(Fault.NO_AMOUNT)
    sign, digits, exponent, suffix = match.groups("")
    if exponent or suffix:
        if re.fullmatch(r"[1-9]\d{0,2},\d{3}", digits) and not point:
            raise AmountError(Fault.AMBIGUOUS, text)
        point = point or ("." if digits.count(".") == 1 else None)
    # Any larger power is as far out of range, and would take long to work out.
    power = max(-99, min(99, int(exponent or 0)))
    number = _read_digits(digits, point) * _SCALES.get(suffix, 1) * Fraction(10) ** power
    return -number if sign == "-" else number


def _read_digits(digits: str, point: str | None) -> Fraction:
    if digits.isdigit():
        return Fraction(int(digits))
    whole, mark, rest = re.fullmatch(r"(.*)([., ])(\d*)", digits).groups()  # type: ignore[union-attr]
    if _GROUPED.fullmatch(digits) and (mark != point or mark in whole):
        if mark == "." and mark not in whole and not point:
            raise AmountError(Fault.AMBIGUOUS, digits)
        return Fraction(int(re.sub(r"\D", "", digits)))
    if (
        mark == " "
        or mark in whole
        or not (re.fullmatch(r"\d*", whole) or _GROUPED.fullmatch(whole))
    ):
        raise AmountError(Fault.SEPARATORS)
    return Fraction(int(re.sub(r"\D", "", digits)), 10 ** len(rest))


def read_amount(text: str, symbol: str = "$", point: str | None = None) -> int:
    """Returns a typed amount in cents, whatever its sign and size."""
    cents = read_number(tidy(text, symbol), point) * DOLLAR
    if cents.denominator != 1:
        raise AmountError(Fault.PART_OF_A_CENT)
    return int(cents)


def read_count(text: str, what: str, most: int) -> int:
    """Reads a typed whole number, such as `1e9` or `10m`."""
    limits = f"Give a whole number of {what} from 1 to {most:,}."
    try:
        count = read_number(tidy(text))
    except AmountError as error:
        raise error.advising(limits) from None
    if count.denominator != 1:
        raise AmountError(Fault.NOT_WHOLE, advice=limits)
    if not 1 <= count <= most:
        raise AmountError(Fault.OUT_OF_RANGE, advice=limits)
    return int(count)
