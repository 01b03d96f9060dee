"""Puts our wrappers in the place of some of a bot's functions, for as long as we are loaded."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any


@contextmanager
def replacing(functions: dict[str, Any], **wrappers: object) -> Iterator[None]:
    """A wrapper that the bot has put around ours meanwhile stays where it is."""
    earlier = functions.copy()
    functions.update(wrappers)
    try:
        yield
    finally:
        for name, wrapper in wrappers.items():
            if functions.get(name) is wrapper:
                del functions[name]
                if name in earlier:
                    functions[name] = earlier[name]
