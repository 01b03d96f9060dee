"""The odds lab in Discord: the strategy chart and simulations."""

import secrets
from importlib.util import find_spec

from discord import Interaction, app_commands

from blackjack.lab.chart import BUILT_IN
from blackjack.money import read_count
from blackjack.rules import Rules
from casino.players import account as players
from cogs.dispatch.cog import Feature, answers
from cogs.dispatch.reply import Reply
from cogs.dispatch.services import House
from cogs.ui.rules import house_edge
from cogs.ui.screen import Attachment, Screen, card
from cogs.ui.text import count, when
from cogs.workers import jobs
from cogs.workers.worker import SOLVED_KEPT
from db.casinos import Settings
from db.errors import RefusedError

MAX_HANDS = 100_000_000
MAX_HANDS_WITHOUT_NUMBA = 100_000
COOLDOWN_SECONDS = 30

_STRATEGIES = [app_commands.Choice(name=name, value=name) for name in BUILT_IN]


class Odds(Feature):
    def __init__(self, house: House) -> None:
        super().__init__(house)
        self._charts: dict[Rules, bytes] = {}
        self._cooling: dict[int, float] = {}

    @app_commands.command(description="Show the strategy chart and the house edge")
    @answers()
    async def strategy(self, interaction: Interaction) -> Screen:
        rules, _ = await self.read(players.rules_for, self.visit(interaction))
        if not (chart := self._charts.get(rules)):
            Reply.to(interaction).defer()
            chart = self._charts[rules] = await self.house.lab.pictures.run(
                jobs.strategy_chart, rules
            )
            if len(self._charts) > SOLVED_KEPT:
                del self._charts[next(iter(self._charts))]
        edge = house_edge((await self.house.lab.odds(rules)).ev)
        embed = card("Basic strategy", f"Find your hand's row and the dealer's column.\n{edge}")
        alt = (
            "A chart of the best move for each hand against each of the dealer's cards. "
            "The Hint button and /practice give the same advice as text."
        )
        return Screen(embed, picture=Attachment("strategy.png", chart, alt))

    @app_commands.command(description="Try a strategy on many hands")
    @app_commands.describe(strategy="How to play", hands=f"Such as 5000 or 1m, up to {MAX_HANDS:,}")
    @app_commands.choices(strategy=_STRATEGIES)
    @answers()
    async def simulate(self, interaction: Interaction, strategy: str, hands: str) -> Screen:
        fast = bool(find_spec("numba"))
        wanted = read_count(hands, "hands", MAX_HANDS if fast else MAX_HANDS_WITHOUT_NUMBA)
        rules, settings = await self.read(players.rules_for, self.visit(interaction))
        self.house.lab.long_jobs.require_room()
        self._start_cooldown(interaction.user.id)
        Reply.to(interaction).defer()
        start = settings.starting_bankroll
        stakes = start, min(max(start // 50, settings.min_bet), settings.max_bet)
        done = await self.house.lab.long_jobs.run(
            jobs.simulate, rules, strategy, wanted, stakes, settings.currency, secrets.randbits(64)
        )
        screen = _simulation(f"{count(wanted, 'hand')} of {strategy}", done, stakes, settings)
        if screen.embed and not fast:
            screen.embed.set_footer(
                text="This was the slow path: the host has not installed numba."
            )
        return screen

    def _start_cooldown(self, user_id: int) -> None:
        now = self.house.db.clock()
        self._cooling = {user: until for user, until in self._cooling.items() if until > now}
        if user_id in self._cooling:
            raise RefusedError(f"You can simulate again {when(self._cooling[user_id])}.")
        self._cooling[user_id] = now + COOLDOWN_SECONDS


def _simulation(
    title: str, done: jobs.Simulation, stakes: tuple[int, int], settings: Settings
) -> Screen:
    embed = card(title)
    for name, rate in zip(("Win", "Push", "Lose"), done.rates, strict=True):
        embed.add_field(name=name, value=f"{rate:.2%}")
    result = f"{done.ev:+.3%} ± {done.margin:.3%} (95% interval)\nExact: {done.exact_ev:+.3%}"
    embed.add_field(name="Return per hand", value=result, inline=False)
    start, bet = map(settings.money, stakes)
    hands = count(done.run_hands, "hand")
    broke = f"From {start} at {bet} a hand, {done.broke:.1%} go broke within {hands}."
    embed.add_field(name="Bankroll", value=broke, inline=False)
    alt = f"A plot of how bankrolls spread out as hands are played. {broke}"
    return Screen(embed, picture=Attachment("bankrolls.png", done.plot, alt))
