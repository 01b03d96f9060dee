"""Moves a server's balances out of the database and into it, beside a bot that may be running."""

import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from blackjack.errors import BlackjackError
from blackjack.money import MAX_AMOUNT, money
from casino import imports, rollouts
from casino.entry import CasinoClosed
from casino.imports import Holding, Order
from casino.ledger import OverCeiling
from db import files, steps, write_turn
from db.errors import StorageError
from db.tx import Tx

_PAUSE_SECONDS = 0.025
"""A pause this long between steps lets a waiting bot take the lock."""


class Imported(NamedTuple):
    begun: imports.Import
    change: int
    """This is the change in all the balances together."""
    largest: Sequence[imports.BalanceChange] = ()
    """Only a rehearsal has these."""


def export(path: Path, guild_id: int) -> list[Holding]:
    with suppress(CasinoClosed), files.opened(path) as tx:
        return list(imports.export(tx, guild_id))
    with files.rehearsal(path) as tx:  # as it will be once the rollout is done
        rollouts.finish(tx, guild_id)
        return list(imports.export(tx, guild_id))


def imported_at(path: Path, order: Order) -> float | None:
    with suppress(StorageError), files.as_it_is(path) as tx:  # it may be missing or too old
        return imports.imported_at(tx, order)
    return None


def would_pay_twice(imported_at: float) -> str:
    day = f"{datetime.fromtimestamp(imported_at, UTC):%Y-%m-%d at %H:%M} UTC"
    return f"These balances were already imported on {day}. Adding them pays everyone again."


def rehearse(path: Path, order: Order) -> Imported:
    with nothing_imported_if_stopped(), files.rehearsal(path) as tx:
        rollouts.finish(tx, order.guild_id)
        largest = imports.preview(tx, order).largest
        begun = imports.load(tx, order)
        rollouts.finish(tx, order.guild_id)
        return Imported(begun, imports.change_in_all(tx, begun), largest)


def load(path: Path, order: Order, *, may_repeat: bool) -> Imported:
    guild_id = order.guild_id
    with nothing_imported_if_stopped():
        files.check_usable(path)
        if not path.exists():
            print(f"There was no database, so this makes one at {path.resolve()}.")
        with _writing(path) as tx:
            left_over = steps.next_kind(tx, guild_id)
        _roll_out(path, guild_id)
    if left_over == imports.STEP:
        raise BlackjackError(
            "An earlier import into this server was unfinished, and is now done. This one was "
            "not started, in case it is the same. If it is not, run it again."
        )
    with _writing(path) as tx, nothing_imported_if_stopped():
        if order.add and not may_repeat and (earlier := imports.imported_at(tx, order)):
            raise BlackjackError(
                f"{would_pay_twice(earlier)} Nothing was imported. If you mean to, add --yes."
            )
        begun = imports.load(tx, order)
    print("Saved. If this is stopped now, do not repeat it: the bot finishes it.", file=sys.stderr)
    try:
        _roll_out(path, guild_id)
    except (KeyboardInterrupt, StorageError) as error:
        raise BlackjackError(
            f"{str(error) or 'Stopped.'} The whole import is saved, so do not repeat it: the bot "
            "finishes it within a minute, or when it next starts."
        ) from None
    with files.opened(path) as tx:
        return Imported(begun, imports.change_in_all(tx, begun))


@contextmanager
def _writing(path: Path) -> Iterator[Tx]:
    with files.connected(path, writing=True) as sql, write_turn.transaction(sql, path) as tx:
        yield tx


def _roll_out(path: Path, guild_id: int) -> None:
    with files.connected(path, writing=True) as sql:
        while True:
            with write_turn.transaction(sql, path) as tx:
                if not rollouts.advance(tx, guild_id):
                    return
            time.sleep(_PAUSE_SECONDS)


@contextmanager
def nothing_imported_if_stopped() -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        raise BlackjackError("Stopped. Nothing was imported.") from None
    except MemoryError:
        raise BlackjackError(
            "This machine has too little memory for that file. Nothing was imported. Split it."
        ) from None
    except CasinoClosed:
        raise BlackjackError("Another import or a new season is under way. Try again.") from None
    except OverCeiling as over:
        raise BlackjackError(
            f"User {over.user_id} would have more than {money(MAX_AMOUNT)}. Nothing was "
            "imported. --clamp brings such amounts into range."
        ) from None
