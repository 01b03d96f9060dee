"""An example of any refusal or action, made from the types of its fields."""

from dataclasses import fields

from blackjack import Move
from blackjack.bets import BetRange
from blackjack.errors import AmountError, Fault
from bot.extension import feature_cogs
from casino import Refusal
from casino.setups import Setup
from cogs.shared.actions import Action
from db.boards import Ranking
from db.live import Message
from db.roles import Power, RoleFault

EXAMPLES = {
    int: 7,
    float: 7.0,
    str: "x",
    bool: True,
    Move: Move.HIT,
    Ranking: Ranking.NET,
    Setup: Setup.CASINO,
    AmountError: AmountError(Fault.AMBIGUOUS, "1.000"),
    BetRange: BetRange(500),
    RoleFault: RoleFault.MANAGED,
    Power | None: Power("manage_messages", 7),
    Message: Message(1, 2, "x", 7),
}


def example(kind):
    return kind(*(EXAMPLES.get(field.type, ()) for field in fields(kind)))


COGS = list(feature_cogs())


def _kinds_of(base):
    return [kind for child in base.__subclasses__() for kind in (child, *_kinds_of(child))]


REFUSALS = _kinds_of(Refusal)
ACTIONS = [kind for kind in _kinds_of(Action) if kind.name]
