"""Players' names, cut to fit and still told apart."""

import unicodedata
from collections.abc import Sequence
from itertools import count

from cogs.shared.language import _
from cogs.shared.text import one_line, shortened

_LONGEST, _LONGEST_IN_PICTURE = 20, 13


def distinct(names: Sequence[str], longest: int = _LONGEST) -> list[str]:
    """Shortens each name. Two that would look alike keep their endings, or else get numbers."""
    whole = [_unlike_the_dealer(one_line(name)) for name in names]
    cut = [shortened(name, longest) for name in whole]
    if len(cut) == 1:
        return cut
    ends = [
        _with_its_end(name, longest) if cut.count(short) > 1 else short
        for name, short in zip(whole, cut, strict=True)
    ]
    shown: list[str] = []
    for name, short in zip(whole, ends, strict=True):
        is_shared = ends.count(short) > 1
        shown.append(_numbered(name, [*shown, *ends], 1, longest) if is_shared else short)
    return shown


def beside(seated: Sequence[str], newcomers: Sequence[str]) -> list[str]:
    """Returns names for newcomers, which differ from the `seated` ones and leave those alone."""
    shown = list(seated)
    for name in distinct(newcomers):
        shown.append(_numbered(name, shown, 2, _LONGEST) if name in shown else name)
    return shown[len(seated) :]


def _numbered(name: str, taken: Sequence[str], first: int, longest: int) -> str:
    numbered = (f"{shortened(name, longest - 2)} {number}" for number in count(first))
    return next(one for one in numbered if one not in taken)


def _unlike_the_dealer(name: str) -> str:
    """An @ shows that a player who goes by the dealer's name is a user."""
    is_alike = _letters(name).casefold() in ("dealer", _("Dealer").casefold())
    return f"@{name.removeprefix('@')}" if is_alike else name


def _with_its_end(name: str, longest: int) -> str:
    start = (longest - 1) // 2
    return name if len(name) <= longest else f"{name[:start]}…{name[start + 1 - longest :]}"


def for_picture(names: Sequence[str]) -> list[str]:
    """Returns what the picture calls each seat. A name with nothing drawable becomes a number."""
    drawable = [
        _drawable(name) or _("Seat {number}", number=number) for number, name in enumerate(names, 1)
    ]
    return distinct(drawable, _LONGEST_IN_PICTURE)


def is_recognisable(name: str, in_picture: str) -> bool:
    """Returns False where the picture had to drop letters from a name, or to number it."""
    start, cut, end = in_picture.partition("…")
    letters, start, end = _letters(name), _letters(start), _letters(end)
    is_shortened = bool(cut) and letters.startswith(start) and letters.endswith(end)
    return letters == start != "" or is_shortened


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text)))


def _drawable(name: str) -> str:
    """Keeps what the font has: Latin, Greek and Cyrillic. Fancy letters become plain ones."""
    plain = unicodedata.normalize("NFKC", name.replace("…", "\0")).replace("\0", "…")
    kept = "".join(
        char
        for char in plain
        if char.isprintable() and (char < "\u0500" or "\u1e00" <= char <= "\u1eff" or char == "…")
    )
    return " ".join(kept.split()) if any(map(str.isalnum, kept)) else ""
