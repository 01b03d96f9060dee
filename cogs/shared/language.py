"""The language being spoken: its catalogue, plurals and numbers.

Every sentence goes through here whole, with named placeholders. Catalogues, and Babel with them,
load when first used.
"""

import hashlib
import io
import logging
import re
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path

from blackjack.money import DOLLAR, goes_in_front, money, unit
from cogs import UI_FILES
from db.casinos import AUTO, Settings

FOLDER = UI_FILES / "locales"
_ENGLISH = "en"
log = logging.getLogger(__name__)
_COMMAND = re.compile(r"(?<![\w/<])/([a-z]+)\b")
renamed: dict[str, str] = {}
"""The real name of each command whose usual name belongs to the bot that loaded this one."""


@cache
def catalogues() -> dict[str, Path]:
    """Returns each catalogue by its language as Discord spells it: `pt_BR.po` is `pt-BR`."""
    return {file.stem.replace("_", "-"): file for file in sorted(FOLDER.glob("*.po"))}


@cache
def names() -> dict[str, str]:
    """Returns each language's name for itself, from its catalogue's `Language-Team`."""

    def name(code: str, file: Path) -> str:
        team = re.search(r'^"Language-Team: ([^<\\]+)', file.read_text("utf-8-sig"), re.MULTILINE)
        return team[1].strip() if team else code

    return {_ENGLISH: "English"} | {code: name(code, file) for code, file in catalogues().items()}


def digest() -> str:
    """Returns a hash that changes with any translation."""
    return hashlib.sha256(
        b"".join(code.encode() + file.read_bytes() for code, file in catalogues().items())
    ).hexdigest()


@dataclass(frozen=True, slots=True)
class Language:
    code: str = _ENGLISH
    """It includes the region, which decides how numbers are written."""

    @classmethod
    def of(cls, locale: str) -> "Language":
        """Returns English for a locale that has no catalogue."""
        return cls(locale) if _catalogue_for(locale) else cls()

    @property
    def is_english(self) -> bool:
        return self.code == _ENGLISH

    @property
    def catalogue(self) -> NullTranslations:
        return _load(_catalogue_for(self.code))

    @property
    def marks(self) -> tuple[str, str]:
        """The decimal mark and the thousands mark."""
        if self.is_english:
            return ".", ","
        from babel.numbers import get_decimal_symbol, get_group_symbol

        return get_decimal_symbol(self._cldr), get_group_symbol(self._cldr)

    @property
    def _cldr(self) -> str:
        return self.code.replace("-", "_")

    def number(self, value: int) -> str:
        if self.is_english:
            return f"{value:,}"
        from babel.numbers import format_decimal

        return format_decimal(value, locale=self._cldr)

    def percent(self, fraction: float, places: int = 0) -> str:
        if self.is_english:
            return f"{fraction:.{places}%}"
        digits = f"{abs(100 * fraction):.{places}f}".replace(".", self.marks[0])
        return ("-" if fraction < 0 else "") + _patterns(self._cldr)[0].replace("#", digits)

    def money(self, currency: str, cents: int) -> str:
        """A sign goes where the language puts it. A word always follows the number."""
        if self.is_english:
            return money(cents, currency)
        whole, rest = divmod(abs(cents), DOLLAR)
        digits = self.number(whole) + (f"{self.marks[0]}{rest:02}" if rest else "")
        if not goes_in_front(currency):
            pattern, currency = "# ¤", unit(currency, cents)
        else:
            pattern = "¤#" if currency.isalpha() or not currency else _patterns(self._cldr)[1]
        return ("-" if cents < 0 else "") + pattern.replace("#", digits).replace("¤", currency)


@cache
def _catalogue_for(locale: str) -> str | None:
    return next((code for code in (locale, locale.partition("-")[0]) if code in catalogues()), None)


@cache
def _load(code: str | None) -> NullTranslations:
    if code is None:
        return NullTranslations()
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    try:
        text = io.StringIO(catalogues()[code].read_text("utf-8-sig"))
        catalogue = read_po(text, locale=code.replace("-", "_"))
        for message in catalogue:
            if message.id and not _can_be_filled_in(message.id, message.string or ""):
                log.warning("In %s, the placeholders of %r differ.", code, message.id)
                message.flags.add("fuzzy")
        write_mo(compiled := io.BytesIO(), catalogue, use_fuzzy=False)
        return GNUTranslations(io.BytesIO(compiled.getvalue()))
    except ValueError as error:
        log.error("The catalogue for %s cannot be read, so English stands in: %s", code, error)
        return NullTranslations()


def _can_be_filled_in(english: str | Sequence[str], translated: str | Sequence[str]) -> bool:
    known, used = (re.findall(r"\{\w*\}|[{}]", "".join(forms)) for forms in (english, translated))
    return set(used) <= set(known)


@cache
def _patterns(cldr: str) -> tuple[str, str]:
    """Returns how a percentage and an amount are written, with `#` for the number."""
    from babel import Locale

    locale = Locale.parse(cldr)
    both = locale.percent_formats[None], locale.currency_formats["standard"]
    percentage, amount = (f"{form.prefix[0]}#{form.suffix[0]}" for form in both)
    return percentage, amount


_spoken = ContextVar("language", default=Language())  # noqa: B039
_menu = ContextVar("menu", default=Language())  # noqa: B039
"""The language in which the reader's Discord lists commands."""


def spoken() -> Language:
    return _spoken.get()


@contextmanager
def speaking(locale: str, menu: Language | None = None) -> Iterator[None]:
    """Commands are named as a menu in the same language lists them, unless `menu` is another."""
    language = Language.of(locale)
    before, menu_before = _spoken.set(language), _menu.set(menu or language)
    try:
        yield
    finally:
        _spoken.reset(before)
        _menu.reset(menu_before)


def publicly(settings: Settings, opener: str | None = None) -> AbstractContextManager[None]:
    """A public message is in the server's language, or else its opener's, or else the caller's."""
    own = opener or spoken().code
    # A region of the server's language keeps its own way of writing numbers.
    if settings.language in (AUTO, _catalogue_for(own)):
        return speaking(own)
    return speaking(settings.language, menu=Language.of(own))


def _(message: str, /, **fields: object) -> str:
    """Translates a sentence. Without fields, its placeholders are left for the caller."""
    language = _spoken.get()
    text = message if language.code == _ENGLISH else language.catalogue.gettext(message)
    text = _with_local_commands(text) if "/" in text else text
    return text.format(**fields) if fields else text


def ngettext(one: str, many: str, n: int, /, **fields: object) -> str:
    text = _with_local_commands(spoken().catalogue.ngettext(one, many, n))
    return text.format(n=number(n), **fields)


def _with_local_commands(text: str) -> str:
    """Catalogues write `/table`, and a German reader's menu lists it as `/tisch`."""
    if (menu := _menu.get()).is_english and not renamed:
        return text

    def as_listed(command: re.Match[str]) -> str:
        return "/" + (renamed.get(command[1]) or menu.catalogue.pgettext("command", command[1]))

    return _COMMAND.sub(as_listed, text)


def names_of_command(name: str) -> set[str]:
    """Returns a command's name in every language."""
    return {name, *(_load(code).pgettext("command", name) for code in catalogues())}


def pgettext(context: str, message: str, /) -> str:
    """Translates a word that means different things in different contexts."""
    return spoken().catalogue.pgettext(context, message)


def N_(message: str) -> str:
    """Marks a message for the catalogue, to be passed to `_` when it is shown."""
    return message


def NP_(context: str, message: str) -> str:
    """Marks a message for the catalogue, to be passed to `pgettext` when it is shown."""
    return message


def number(value: int) -> str:
    return spoken().number(value)


def percent(fraction: float, places: int = 0, *, signed: bool = False) -> str:
    return ("+" if signed and fraction >= 0 else "") + spoken().percent(fraction, places)
