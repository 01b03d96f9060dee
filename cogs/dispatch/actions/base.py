"""How an action is written as a control's id and read back, and who may use it."""

from dataclasses import Field, dataclass, field, fields
from typing import Any, ClassVar, dataclass_transform

from casino import refusals

_BY_NAME: dict[str, type["Action"]] = {}


def entered(default: Any) -> Any:
    """A field that is not in the id, since it is typed into a form or picked from a menu."""
    return field(default=default, metadata={"entered": True})


@dataclass_transform(frozen_default=True)
@dataclass(frozen=True)
class Action:
    """Anyone may use it, for good. Its use case decides whether they have a part in the game."""

    name: ClassVar[str]
    _fields: ClassVar[tuple[Field[Any], ...]]

    def __init_subclass__(cls, name: str = "") -> None:
        cls.name, cls._fields = name, fields(dataclass(frozen=True)(cls))
        if name:
            _BY_NAME[name] = cls

    @property
    def id(self) -> str:
        values = (str(getattr(self, one.name)) for one in self._fields if not one.metadata)
        return ":".join((self.name, *values))

    @property
    def game_id(self) -> int | None:
        """The round or table that it acts on."""
        return None

    def require_allowed(self, user_id: int, now: float) -> None:
        return


def read(custom_id: str, *typed: str) -> Action:
    name, *words = custom_id.split(":")
    try:
        kind = _BY_NAME[name]
        pairs = zip(kind._fields, (*words, *typed), strict=True)
        return kind(*(_value(one.type, word) for one, word in pairs))
    except (KeyError, ValueError):
        raise refusals.UnknownControl from None


def _value(kind: Any, word: str) -> Any:
    value = kind(word)
    if kind is int and not -1 <= value < 2**63:  # the page before the first is -1
        raise ValueError(word)
    return value


class Owned(Action):
    """Only for the user who was given it."""

    owner: int

    def require_allowed(self, user_id: int, now: float) -> None:
        if user_id != self.owner:
            raise refusals.NotYourButton


class Expiring(Owned):
    """It carries the rights that its owner had when asking, so it must not last."""

    SECONDS: ClassVar[int] = 15 * 60
    asked_at: int

    def require_allowed(self, user_id: int, now: float) -> None:
        super().require_allowed(user_id, now)
        if now - self.asked_at > self.SECONDS:
            raise refusals.Expired


class Cancel(Owned, name="cancel"): ...
