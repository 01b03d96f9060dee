"""The odds lab in Discord: the strategy chart and simulations."""

import secrets
from importlib.util import find_spec

from discord import Interaction, app_commands

from blackjack.errors import AmountError
from blackjack.money import read_count
from blackjack.rules import Rules
from casino import refusals
from casino.players import account
from cogs.dispatch.cog import CasinoBot, CasinoCog, choices, command, long_job_cooldown
from cogs.dispatch.request import Request
from cogs.ui import commands, lab
from cogs.ui.screen import Screen
from cogs.workers import jobs

IS_FAST = bool(find_spec("numba"))
MAX_HANDS = 100_000_000 if IS_FAST else 100_000
COOLDOWN_SECONDS = 30
_CHARTS_KEPT = 16


def _hands(typed: str) -> int:
    try:
        return read_count(typed, "hands", MAX_HANDS)
    except AmountError as error:
        raise refusals.BadHandCount(error, MAX_HANDS) from None


def _is_typed_right(interaction: Interaction) -> bool:
    try:
        return bool(_hands(interaction.namespace.hands))
    except refusals.BadHandCount:
        return False


class OddsCog(CasinoCog):
    def __init__(self, bot: CasinoBot) -> None:
        super().__init__(bot)
        self._charts: dict[Rules, bytes] = {}

    @command(commands.STRATEGY)
    async def strategy(self, request: Request) -> Screen:
        rules, settings = await request.read(account.rules_for, request.caller)
        if not (chart := self._charts.get(rules)):
            request.defer()
            words = lab.chart_title(rules), lab.captions(settings.currency)
            chart = self._charts[rules] = await self.services.workers.pictures.run(
                request.who, jobs.strategy_chart, rules, *words
            )
            if len(self._charts) > _CHARTS_KEPT:
                del self._charts[next(iter(self._charts))]
        return lab.strategy(chart, (await self.odds(request, rules)).ev)

    @long_job_cooldown(COOLDOWN_SECONDS, _is_typed_right)
    @app_commands.choices(strategy=choices(commands.STRATEGIES))
    @command(commands.SIMULATE)
    async def simulate(self, request: Request, strategy: str, hands: str) -> Screen:
        wanted, worker = _hands(hands), self.services.workers.long_jobs
        rules, settings = await request.read(account.rules_for, request.caller)
        worker.shares.require_room(request.who)
        request.defer()
        start, captions = settings.starting_bankroll, lab.captions(settings.currency)
        stakes = start, min(max(start // 50, settings.min_bet), settings.max_bet)
        seed = secrets.randbits(64)
        done = await worker.run(
            request.who, jobs.simulate, rules, strategy, wanted, stakes, captions, seed
        )
        return lab.simulation(strategy, wanted, done, stakes, settings.currency, fast=IS_FAST)


async def setup(bot: CasinoBot) -> None:
    await bot.add_cog(OddsCog(bot))
