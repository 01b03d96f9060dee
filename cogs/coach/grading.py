"""Solves the rules that are being played, and grades the hands that are settled under them."""

import asyncio
import logging
from functools import partial

from blackjack.rules import Rules
from casino import grading
from casino.play.rounds import Dealt, Settled
from cogs.shared.cog import CasinoCog
from cogs.shared.loops import every
from cogs.shared.services import Services
from db import decisions
from db.errors import BusyError, StorageError

log = logging.getLogger(__name__)

_GATHER_SECONDS = 0.2
"""While hands keep ending, grading waits this long so that they share one batch."""


class GradingCog(CasinoCog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._wanted: set[Rules] = set()
        self._working: set[Rules] = set()
        self._failed: set[Rules] = set()
        self.listen(Dealt, self._solve_ahead)
        self.listen(Settled, lambda settled: self._grade(settled.rules))

    @every(minutes=1)
    async def catch_up(self) -> None:
        """Grades the hands that another process settled, or whose grading failed."""
        self._failed.clear()
        for rules in await self.services.db.scan(decisions.rules_to_grade):
            self._grade(rules)

    def _solve_ahead(self, dealt: Dealt) -> None:
        if not self.services.solver.at_hand(dealt.rules):
            self._grade(dealt.rules)

    def _grade(self, rules: Rules) -> None:
        self._wanted.add(rules)
        if rules not in self._working and rules not in self._failed:
            self._working.add(rules)
            self.services.in_background(self._work(rules))

    async def _work(self, rules: Rules) -> None:
        try:
            grade_some = partial(grading.grade_some, odds=await self.services.solver.odds(rules))
            while rules in self._wanted and not self.services.closing:
                self._wanted.remove(rules)
                if await self.services.db.write(grade_some):
                    self._wanted.add(rules)
                elif rules in self._wanted:
                    await asyncio.sleep(_GATHER_SECONDS)
        except (BusyError, StorageError) as error:
            log.info("Grading will go on later: %s", error)
        except Exception:
            self._failed.add(rules)
            log.exception("Could not grade hands. Trying again within a minute.")
        finally:
            self._working.remove(rules)
