"""Amounts as people type them in their own language, put into forms that the engine reads."""

import re
import unicodedata

from casino import refusals
from cogs.ui import language
from cogs.ui.language import NP_, Language

_CONTEXT = "typed in an amount; list each usual word, with commas"
_WORDS = (
    NP_("typed in an amount; list each usual word, with commas", "all"),
    NP_("typed in an amount; list each usual word, with commas", "half"),
    NP_("typed in an amount; list each usual word, with commas", "max"),
    NP_("typed in an amount; list each usual word, with commas", "min"),
)
_THOUSANDS = NP_("typed in an amount; list each usual word, with commas", "k")
_LONE_MARK = re.compile(
    r"(?<![\d.,])[1-9]\d{0,2}([.,])\d{3}(?![\d.,]*\d)(\s*(?:[kmb](?![^\W\d])|e[-+\d]|%))?",
    re.IGNORECASE,
)
_LONGEST = 200


def amount(text: str) -> str:
    """Refuses what could be misread here by a factor of a thousand."""
    if len(text) > _LONGEST:
        return text  # which the engine refuses
    spoken = language.spoken()
    if not any(map(str.isdigit, text)):
        return _english_for(text, spoken) or text
    if spoken.is_english:
        return text
    if (scaled := re.fullmatch(r"(.*\d)\s*([^\W\d]+)\.?\s*", text)) and _folded(
        scaled[2]
    ) in _spellings(spoken, _THOUSANDS):
        text = f"{scaled[1]}k"
    point, thousands = spoken.marks
    lone = _LONE_MARK.search(plain := unicodedata.normalize("NFKC", text))
    if point == "." or not lone:
        return text
    if lone[1] != thousands or lone[2]:
        raise refusals.AmbiguousAmount(lone[0])
    return plain[: lone.start(1)] + plain[lone.end(1) :]


def word_for(english: str) -> str:
    """As a suggestion shows it."""
    return language.pgettext(_CONTEXT, english).split(",")[0].strip()


def _english_for(text: str, spoken: Language) -> str | None:
    """From any language, since a table may be shown in another than the player's own."""
    if (word := _folded(text)) in ("", "allin", *_WORDS):
        return None
    languages = (spoken, *map(Language, language.catalogues()))
    return next(
        (english for one in languages for english in _WORDS if word in _spellings(one, english)),
        None,
    )


def _spellings(spoken: Language, english: str) -> set[str]:
    return set(map(_folded, spoken.catalogue.pgettext(_CONTEXT, english).split(",")))


def _folded(text: str) -> str:
    """Its letters alone, without case or accents."""
    return "".join(filter(str.isalpha, unicodedata.normalize("NFKD", text.casefold())))
