"""Each feature's use cases, and the refusals that they raise. No SQL, Discord or wording."""

from dataclasses import dataclass
from typing import dataclass_transform


@dataclass_transform(eq_default=False)
class Refusal(Exception):
    """Says why the house said no. Raising one rolls the transaction back.

    Each kind is a dataclass, whose fields are all that its sentence in `cogs/` needs.
    """

    def __init_subclass__(cls) -> None:
        dataclass(eq=False)(cls)
