"""Remembers what an admin has been asked to confirm, where that does not fit in a button's id."""

from typing import Generic, TypeVar

from cogs.dispatch.actions import Expiring

Question = TypeVar("Question")


class Pending(Generic[Question]):
    """Keeps each question in memory for as long as its button works, so each has to be small."""

    def __init__(self) -> None:
        self._asked: dict[int, tuple[float, Question]] = {}

    def keep(self, key: int, question: Question, asked_at: float) -> None:
        oldest = asked_at - Expiring.SECONDS
        self._asked = {other: kept for other, kept in self._asked.items() if kept[0] >= oldest}
        self._asked[key] = (asked_at, question)

    def get(self, key: int) -> Question | None:
        return self._asked[key][1] if key in self._asked else None

    def forget(self, key: int) -> None:
        self._asked.pop(key, None)
