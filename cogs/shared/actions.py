"""What a button, menu or form asks for, how that is written as its id, and who may use it.

Controls are stateless: an id is an action's name and its fields, such as `bj21.move:81:2:hit`.
The prefix tells it from the ids of a bot that has loaded this one. Ids before 1.3 have none.
Old messages keep their ids for good, so neither a name nor its fields may ever change.
"""

from dataclasses import Field, dataclass, field, fields
from typing import Any, ClassVar, dataclass_transform

from casino.entry import UnknownControl
from cogs.shared.refusals import Expired, NotYourButton

PREFIX = "bj21."
_BY_NAME: dict[str, type["Action"]] = {}


def entered(default: Any) -> Any:
    """Declares a field that is not in the id, but is typed into a form or picked from a menu."""
    return field(default=default, metadata={"entered": True})


@dataclass_transform(frozen_default=True)
@dataclass(frozen=True)
class Action:
    """What a control asks for. Unless a subclass says otherwise, anyone may use it at any time."""

    name: ClassVar[str]
    _fields: ClassVar[tuple[Field[Any], ...]]
    _id_format: ClassVar[str]

    def __init_subclass__(cls, name: str = "") -> None:
        cls.name, cls._fields = name, fields(dataclass(frozen=True)(cls))
        in_id = (f"{{0.{part.name}}}" for part in cls._fields if not part.metadata)
        cls._id_format = ":".join((PREFIX + name, *in_id))
        if name:
            _BY_NAME[name] = cls

    @property
    def id(self) -> str:
        return self._id_format.format(self)

    @property
    def game_id(self) -> int | None:
        """The round or table that it acts on."""
        return None

    def require_allowed(self, user_id: int, now: float) -> None:
        return


def read(custom_id: str, *typed: str) -> Action:
    name, *words = custom_id.removeprefix(PREFIX).split(":")
    try:
        kind = _BY_NAME[name]
        pairs = zip(kind._fields, (*words, *typed), strict=True)
        return kind(*(_value(part.type, word) for part, word in pairs))
    except (KeyError, ValueError):
        raise UnknownControl from None


def _value(kind: Any, word: str) -> Any:
    value = kind(word)
    if kind is int and not -1 <= value < 2**63:  # the page before the first is -1
        raise ValueError(word)
    return value


class Owned(Action):
    """An action that only the user who was given its control may use."""

    owner: int

    def require_allowed(self, user_id: int, now: float) -> None:
        if user_id != self.owner:
            raise NotYourButton


class Expiring(Owned):
    """An owned action that expires, since it carries the rights that its owner had when asking."""

    SECONDS: ClassVar[int] = 15 * 60
    asked_at: int

    def require_allowed(self, user_id: int, now: float) -> None:
        super().require_allowed(user_id, now)
        if now - self.asked_at > self.SECONDS:
            raise Expired
