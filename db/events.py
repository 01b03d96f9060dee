"""Tells one part of the bot what has happened in another, without either importing the other."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

Event = TypeVar("Event")


class Events:
    def __init__(self) -> None:
        self._listeners: defaultdict[type, list[Callable[[Any], object]]] = defaultdict(list)

    def listen(self, kind: type[Event], listener: Callable[[Event], object]) -> Callable[[], None]:
        """Returns a function that stops the listening."""
        self._listeners[kind].append(listener)
        return partial(self._listeners[kind].remove, listener)

    def tell(self, event: object) -> None:
        for listener in self._listeners[type(event)]:
            listener(event)
