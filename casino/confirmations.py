"""A question with Confirm and Cancel is answered once, by whichever press comes first."""

from casino import Refusal
from casino.entry import Caller
from db import answers
from db.tx import Tx


class AlreadyConfirmed(Refusal): ...


class AlreadyCancelled(Refusal): ...


def answer(tx: Tx, caller: Caller, *, confirmed: bool) -> None:
    message_id = caller.message.message_id or 0
    earlier = answers.find(tx, message_id)
    if earlier is None:
        answers.add(tx, message_id, confirmed=confirmed)
    elif earlier or confirmed:
        raise AlreadyConfirmed if earlier else AlreadyCancelled
