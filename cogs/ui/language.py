"""The catalogue that every sentence goes through. Each is whole, with named placeholders."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from gettext import NullTranslations

_ENGLISH = NullTranslations()
_catalogue = ContextVar("catalogue", default=_ENGLISH)


@contextmanager
def speaking(catalogue: NullTranslations) -> Iterator[None]:
    before = _catalogue.set(catalogue)
    try:
        yield
    finally:
        _catalogue.reset(before)


def _(message: str, /, **fields: object) -> str:
    """Without fields, its placeholders are left for the caller to fill in."""
    text = _catalogue.get().gettext(message)
    return text.format(**fields) if fields else text


def ngettext(one: str, many: str, n: int, /, **fields: object) -> str:
    return _catalogue.get().ngettext(one, many, n).format(n=number(n), **fields)


def pgettext(context: str, message: str, /, **fields: object) -> str:
    """For a word that means two things."""
    return _catalogue.get().pgettext(context, message).format(**fields)


def N_(message: str) -> str:
    """Marks a message for the catalogue, to be passed to `_` when it is shown."""
    return message


def number(value: int) -> str:
    return f"{value:,}"


def percent(fraction: float, places: int = 0, *, signed: bool = False) -> str:
    return f"{fraction:{'+' if signed else ''}.{places}%}"


def names() -> dict[str, str]:
    """The languages that the bot speaks, each in its own words, by code."""
    return {"en": "English"}
