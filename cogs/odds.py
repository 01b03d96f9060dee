"""The odds lab in Discord: the strategy chart and simulations."""

import secrets
from importlib.util import find_spec

from discord import Interaction, app_commands

from blackjack.errors import AmountError
from blackjack.money import read_count
from blackjack.rules import Rules
from casino import refusals
from casino.players import account
from cogs.dispatch import actions
from cogs.dispatch.cog import CasinoBot, CasinoCog, choices, command, handles, long_job_cooldown
from cogs.dispatch.request import Request
from cogs.ui import commands, lab
from cogs.ui.screen import Screen, own_copy
from cogs.workers import jobs

IS_FAST = bool(find_spec("numba"))
MAX_HANDS = 100_000_000 if IS_FAST else 100_000
COOLDOWN_SECONDS = 30
_CHARTS_KEPT = 48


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
        self._charts: dict[tuple[Rules, str, str], bytes] = {}

    @command(commands.STRATEGY)
    async def strategy(self, request: Request) -> Screen:
        return await self.turn_chart(request, actions.TurnChart(request.user_id, "hard"))

    @handles(actions.TurnChart)
    async def turn_chart(self, request: Request, to: actions.TurnChart) -> Screen:
        rules, _ = await request.read(account.rules_for, request.caller)
        odds, words = await self.odds(request, rules), lab.captions("")
        kind = to.kind if odds.chart.of_kind(to.kind) else "hard"  # the rules may have lost splits
        if not (picture := self._charts.get(key := (rules, kind, words.dealer))):
            request.defer()
            picture = self._charts[key] = await self.services.workers.pictures.run(
                request.who, jobs.strategy_table, odds.chart.of_kind(kind), words
            )
            if len(self._charts) > _CHARTS_KEPT:
                del self._charts[next(iter(self._charts))]
        screen = lab.strategy(request.user_id, odds, kind, picture)
        return own_copy(screen, is_theirs=to.caller == request.user_id)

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
