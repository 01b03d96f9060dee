"""A question with Confirm and Cancel is answered once, by whichever press comes first."""

from casino import Refusal
from casino.entry import Caller
from db import notes
from db.tx import Tx


class AlreadyConfirmed(Refusal): ...


class AlreadyCancelled(Refusal): ...


def answer(tx: Tx, caller: Caller, *, confirmed: bool) -> None:
    message_id = caller.message.message_id or 0
    earlier = notes.answer_on(tx, message_id)
    if earlier is None:
        notes.add_answer(tx, message_id, confirmed=confirmed)
    elif earlier or confirmed:
        raise AlreadyConfirmed if earlier else AlreadyCancelled
