"""Solves the rules that are being played, then grades the hands that did not wait for that."""

import logging

from blackjack.rules import Rules
from cogs.workers.worker import Lab
from db import decisions
from db.connection import Database
from db.errors import BusyError, StorageError

log = logging.getLogger(__name__)

_RETRY_SECONDS = 60


class Grader:
    def __init__(self, db: Database, lab: Lab) -> None:
        self._db, self._lab = db, lab
        self._wanted: list[Rules] = []
        self._working = False
        self._not_before = 0.0

    async def catch_up(self, rules: Rules | None = None) -> None:
        if self._db.clock() < self._not_before:
            return
        if rules and rules not in self._wanted:
            self._wanted.append(rules)
        if self._working:
            return
        self._working = True
        try:
            await self._work()
        except (BusyError, StorageError) as error:
            log.info("Grading will go on later: %s", error)
        except Exception:
            self._not_before = self._db.clock() + _RETRY_SECONDS
            log.exception("Could not grade hands. Trying again in a minute.")
        finally:
            self._working = False

    async def _work(self) -> None:
        while True:
            # Asked of the writer, so that it follows every hand settled before the odds came.
            if rules := await self._db.write(decisions.rules_to_solve):
                await self._lab.odds(rules)
                await self._db.write(decisions.grade_some)
            elif self._wanted:
                await self._lab.odds(self._wanted.pop(0))
            else:
                return
