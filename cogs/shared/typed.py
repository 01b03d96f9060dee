"""Amounts as people type them in their own language, put into forms that the engine reads."""

import re
import unicodedata
from collections.abc import Iterable

from blackjack.money import DOLLAR, SCALE, decimal
from cogs.shared import language
from cogs.shared.language import NP_, Language
from cogs.shared.refusals import AmbiguousAmount

_CONTEXT = "typed in an amount; list each usual word, with commas"
_WORDS = (
    NP_("typed in an amount; list each usual word, with commas", "all"),
    NP_("typed in an amount; list each usual word, with commas", "half"),
    NP_("typed in an amount; list each usual word, with commas", "max"),
    NP_("typed in an amount; list each usual word, with commas", "min"),
)
_SCALES = (
    NP_("typed in an amount; list each usual word, with commas", "k"),
    NP_("typed in an amount; list each usual word, with commas", "m"),
)
# A number such as 1.500, whose one mark could stand for thousands or for a fraction.
_LONE_MARK = re.compile(
    r"(?<![\d.,])[1-9]\d{0,2}(?P<mark>[.,])\d{3}(?![\d.,]*\d|[.,][-–—])"
    rf"(?P<scale>\s*(?:(?:{SCALE})(?![^\W\d])|e[-+\d]|%))?",
    re.IGNORECASE,
)
# The word after a number, with what joins it to a currency: "Mio.", "millones de", "millions d'".
_WORD_AFTER_NUMBER = re.compile(r"(?<=\d)\s*([^\W\d]+)\.?(?:\s+(?:de\s|d['’]))?", re.IGNORECASE)
_LONGEST = 200


def amount(text: str, currency: str, shown_in: Language) -> str:
    """Rewrites a typed bet or amount for the engine.

    `shown_in` is the language of the public messages, from which a player may copy an amount.
    """
    if len(text) > _LONGEST:
        return text  # the engine refuses it
    if copied := _as_shown(text, currency, shown_in):
        return copied
    # Words for a bet are taken from any language, but a catalogue loads only if it has to.
    others = map(Language, language.catalogues())
    return _english_for(text, (language.spoken(), shown_in, *others)) or own_amount(text, currency)


def own_amount(text: str, currency: str = "$") -> str:
    """Rewrites an amount that is in the player's own language.

    Raises AmbiguousAmount where it could be misread by a factor of a thousand.
    """
    spoken = language.spoken()
    if spoken.is_english or len(text) > _LONGEST:
        return text
    if known := _as_shown(text, currency, spoken) or _english_for(text, (spoken,)):
        return known
    text = _WORD_AFTER_NUMBER.sub(lambda word: _english_scale(word, spoken), text)
    point, thousands = spoken.marks
    lone = _LONE_MARK.search(plain := unicodedata.normalize("NFKC", text))
    if point == "." or not lone:
        return text
    if lone["mark"] != thousands or lone["scale"]:
        raise AmbiguousAmount(lone[0])
    return plain[: lone.start("mark")] + plain[lone.end("mark") :]


def _english_scale(word: re.Match[str], spoken: Language) -> str:
    """Turns a word such as "mil" into "k", and leaves any other word as it is."""
    scales = (f"{scale} " for scale in _SCALES if _folded(word[1]) in _spellings(spoken, scale))
    return next(scales, word[0])


def word_for(english: str) -> str:
    """Returns the player's usual word for a bet such as "half"."""
    return language.pgettext(_CONTEXT, english).split(",")[0].strip()


def _as_shown(text: str, currency: str, shown_in: Language) -> str | None:
    """Returns a plain decimal if the text is an amount exactly as that language writes it."""
    digits = re.sub(r"[^0-9]", "", text.replace(currency, ""))
    for cents in (DOLLAR * int(digits), int(digits)) if digits else ():
        if shown_in.money(currency, cents).casefold().split() == text.casefold().split():
            return decimal(cents)
    return None


def _english_for(text: str, languages: Iterable[Language]) -> str | None:
    if not (word := _folded(text)).isalpha():
        return None
    if word in ("allin", *_WORDS):
        return word
    for spoken in languages:
        for english in _WORDS:
            if word in _spellings(spoken, english):
                return english
    return None


def _spellings(spoken: Language, english: str) -> set[str]:
    return set(map(_folded, spoken.catalogue.pgettext(_CONTEXT, english).split(",")))


def _folded(text: str) -> str:
    """Returns the text without case, accents, spaces or hyphens."""
    return re.sub(r"[\u0300-\u036f\s'’-]", "", unicodedata.normalize("NFKD", text.casefold()))
