"""The odds lab in Discord: the strategy chart and simulations."""

from contextlib import nullcontext
from importlib.util import find_spec
from typing import Any

from discord import Interaction, app_commands

from blackjack.errors import AmountError
from blackjack.lab.simulation.betting import System
from blackjack.money import read_count
from blackjack.rules import Rules
from casino import account, refusals
from cogs.dispatch import actions
from cogs.dispatch.cog import CasinoBot, CasinoCog, handles
from cogs.dispatch.commands import choices, command, long_job_cooldown
from cogs.dispatch.request import Request
from cogs.ui import commands, lab, typed
from cogs.ui.language import N_, publicly, speaking, spoken
from cogs.ui.screen import Screen, own_copy
from cogs.workers import jobs

COOLDOWN_SECONDS = 30
_CHARTS_KEPT = 48


def _hands(text: str, most: int) -> int:
    try:
        return read_count(typed.own_amount(text), "hands", most)
    except AmountError as error:
        raise refusals.BadHandCount(error, most) from None


def _is_typed_right(interaction: Interaction[Any]) -> bool:
    try:
        with speaking(interaction.locale.value):
            most = interaction.client.services.simulate_hands
            return bool(_hands(interaction.namespace.hands, most))
    except refusals.Refusal:
        return False


class StrategyCog(CasinoCog):
    def __init__(self, bot: CasinoBot) -> None:
        super().__init__(bot)
        self._charts: dict[tuple[Rules, str, str], bytes] = {}

    @command("strategy", N_("Show the strategy chart and the house edge"))
    async def strategy(self, request: Request) -> Screen:
        return await self.turn_chart(request, actions.TurnChart(request.user_id, "hard"))

    @handles(actions.TurnChart)
    async def turn_chart(self, request: Request, to: actions.TurnChart) -> Screen:
        rules, settings = await request.read(account.rules_for, request.caller)
        is_theirs = to.caller == request.user_id
        with publicly(settings) if is_theirs else nullcontext():
            return own_copy(await self._chart(request, rules, to.kind), is_theirs=is_theirs)

    async def _chart(self, request: Request, rules: Rules, kind: str) -> Screen:
        odds, words = await self.odds(request, rules), lab.captions("")
        kind = kind if odds.chart.of_kind(kind) else "hard"  # the rules may have lost splits
        if not (picture := self._charts.get(key := (rules, kind, spoken().code))):
            request.defer()
            picture = self._charts[key] = await self.services.workers.pictures.run(
                request.who, jobs.strategy_table, odds.chart.of_kind(kind), words
            )
            if len(self._charts) > _CHARTS_KEPT:
                del self._charts[next(iter(self._charts))]
        return lab.strategy(request.user_id, odds, kind, picture)


class SimulateCog(CasinoCog):
    @long_job_cooldown(COOLDOWN_SECONDS, _is_typed_right)
    @app_commands.choices(strategy=choices(commands.STRATEGIES), system=choices(commands.SYSTEMS))
    @command(
        "simulate",
        N_("Try a strategy on many hands"),
        strategy=N_("How to play"),
        hands=N_("How many hands to play"),
        system=N_("How to bet (default: the same every hand)"),
    )
    async def simulate(
        self, request: Request, strategy: str, hands: str, system: str | None = None
    ) -> Screen:
        most, worker = self.services.simulate_hands, self.services.workers.long_jobs
        wanted = _hands(hands, most)
        rules, settings = await request.read(account.rules_for, request.caller)
        worker.shares.require_room(request.who)
        request.defer()
        start, seed = settings.starting_bankroll, int.from_bytes(self.services.db.entropy(8))
        stakes = start, min(max(start // 50, settings.min_bet), settings.max_bet)
        betting = System(system, settings.max_bet) if system else None
        with publicly(settings):
            asked = jobs.SimulationOrder(rules, strategy, wanted, stakes, seed, betting)
            captions, use_numba = lab.captions(settings.currency), jobs.needs_numba(most)
            done = await worker.run(request.who, jobs.simulate, asked, captions, use_numba)
            has_numba = bool(find_spec("numba"))
            return lab.simulation(strategy, wanted, done, stakes, settings.currency, fast=has_numba)


async def setup(bot: CasinoBot) -> None:
    await bot.add_cog(StrategyCog(bot))
    await bot.add_cog(SimulateCog(bot))
    if not bot.services.simulate_hands:
        bot.tree.remove_command("simulate")
