"""A question with Confirm and Cancel is answered once, by whichever press comes first."""

from casino import refusals
from casino.entry import Caller
from db import answers
from db.tx import Tx


def answer(tx: Tx, caller: Caller, *, confirmed: bool) -> None:
    message_id = caller.message.message_id or 0
    earlier = answers.find(tx, message_id)
    if earlier is None:
        answers.add(tx, message_id, confirmed=confirmed)
    elif earlier or confirmed:
        raise refusals.AlreadyConfirmed if earlier else refusals.AlreadyCancelled
