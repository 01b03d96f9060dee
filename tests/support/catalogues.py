"""Extracts every message into messages.pot, and brings each catalogue into line with it.

python -m tests.support.catalogues
"""

import io
import re
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_file
from babel.messages.pofile import read_po, write_po

PROJECT = Path(__file__).parents[2]
FOLDER = PROJECT / "cogs/ui/locales"
_KEYWORDS = DEFAULT_KEYWORDS | {"NP_": ((1, "c"), 2), "_rule": (1,)}
_UNFILLED = re.compile(rb'(?m)^"[\w-]+: .*(?:EMAIL@ADDRESS|YEAR-MO-DA|LL@li.org).*\n')


def place(path):
    return path.relative_to(PROJECT).as_posix().removeprefix("cogs/")


def extracted():
    template = Catalog(project="discord-blackjack", header_comment="", fuzzy=False)
    for path in (*sorted(PROJECT.glob("cogs/**/*.py")), PROJECT / "blackjack/rules.py"):
        for _, message, _, context in extract_from_file("python", path, _KEYWORDS):
            template.add(message, locations=[(place(path), None)], context=context)
    return template


def read(path):
    with path.open("rb") as file:
        return read_po(file)


def write(path, catalogue):
    out = io.BytesIO()
    write_po(out, catalogue, width=110, ignore_obsolete=True, include_lineno=False)
    path.write_bytes(_UNFILLED.sub(b"", out.getvalue()))


if __name__ == "__main__":
    write(FOLDER / "messages.pot", template := extracted())
    for path in FOLDER.glob("*.po"):
        (catalogue := read(path)).update(
            template, no_fuzzy_matching=True, update_creation_date=False
        )
        write(path, catalogue)
        missing = sum(
            not (all(one.string) if one.pluralizable else one.string) for one in catalogue
        )
        print(f"{path.name}: {missing} to translate")
