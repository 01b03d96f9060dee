"""`/simulate`: tries a strategy on many hands."""

from importlib.util import find_spec

from discord import app_commands

from blackjack.errors import AmountError
from blackjack.lab.estimates import Estimate
from blackjack.lab.simulation.betting import System
from blackjack.money import read_count
from casino import Refusal, account
from cogs.shared import typed
from cogs.shared.cog import CasinoCog
from cogs.shared.commands import choices, command
from cogs.shared.dispatch.limiter import Cooldown
from cogs.shared.language import N_, _, ngettext, number, percent, publicly
from cogs.shared.refusals import amount_fault, explains
from cogs.shared.request import Request
from cogs.shared.screen import Attachment, Screen, embed
from cogs.shared.services import Services
from cogs.shared.text import Money, labelled, lines, spaced
from cogs.shared.workers import jobs
from cogs.shared.workers.jobs import SimulationReport
from cogs.strategy import plot_captions

COOLDOWN_SECONDS = 30

_STRATEGIES = {
    "simple": N_("Simple: hits below 17, like the dealer"),
    "beta": N_("Beta: hits up to 14, and on until it reaches a high dealer's card plus 10"),
    "dhand": N_("Dhand: hits below 11, and above 11 against a 7 or higher"),
    "basic": N_("Basic: follows the strategy chart"),
    "optimal": N_("Optimal: makes the best move for the exact cards"),
}
_SYSTEMS = {
    "martingale": N_("Martingale: doubles the bet after each loss"),
    "paroli": N_("Paroli: doubles the bet after a win, until the third"),
}


class BadHandCount(Refusal):
    error: AmountError
    most: int


def _hands(text: str, most: int) -> int:
    try:
        return read_count(typed.own_amount(text), "hands", most)
    except AmountError as error:
        raise BadHandCount(error, most) from None


class SimulateCog(CasinoCog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._cooldown = Cooldown(COOLDOWN_SECONDS)

    async def cog_load(self) -> None:
        if self.services.simulate_hands:  # or else the host has turned the command off
            await super().cog_load()

    @app_commands.choices(strategy=choices(_STRATEGIES), system=choices(_SYSTEMS))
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
        self._cooldown.start(request.user_id, request.now)
        request.defer()
        start, seed = settings.starting_bankroll, int.from_bytes(self.services.db.entropy(8))
        stakes = start, min(max(start // 50, settings.min_bet), settings.max_bet)
        betting = System(system, settings.max_bet) if system else None
        with publicly(settings):
            asked = jobs.SimulationOrder(rules, strategy, wanted, stakes, seed, betting)
            captions, use_numba = plot_captions(settings.currency), jobs.needs_numba(most)
            done = await worker.run(request.who, jobs.simulate, asked, captions, use_numba)
            has_numba = bool(find_spec("numba"))
            return _screen(strategy, wanted, done, stakes, settings.currency, fast=has_numba)


def _screen(
    name: str,
    hands: int,
    done: SimulationReport,
    stakes: tuple[int, int],
    currency: str,
    *,
    fast: bool,
) -> Screen:
    rates = zip((_("Win"), _("Tie"), _("Lose")), done.rates, strict=True)
    ev, margin = done.ev.in_percent(percent)
    ev = f"+{ev}" if done.ev.value > 0 else ev
    result = _("{ev} ± {margin} (95% interval)", ev=ev, margin=margin)
    start, bet = map(Money(currency), stakes)
    broke = ngettext(
        "From {start} at {bet} a hand, {share} go broke within {n} hand.",
        "From {start} at {bet} a hand, {share} go broke within {n} hands.",
        done.run_hands,
        start=start,
        bet=bet,
        share=_with_its_error(done.broke),
    )
    text = lines(
        _(_STRATEGIES[name]),
        *(labelled(label, _with_its_error(rate)) for label, rate in rates),
        labelled(_("Return per hand"), result),
        labelled(_("Exact return"), percent(done.exact_ev, 3, signed=True)),
        _system(done, Money(currency)),
        broke,
    )
    shown = embed(ngettext("{n} simulated hand", "{n} simulated hands", hands), text)
    if not fast:
        shown.set_footer(text=_("This was the slow path: the host has not installed numba."))
    alt = spaced(_("A plot of how bankrolls spread out as hands are played."), broke)
    return Screen(shown, picture=Attachment("bankrolls.png", done.plot, alt))


def _with_its_error(share: Estimate) -> str:
    return "\N{NO-BREAK SPACE}±\N{NO-BREAK SPACE}".join(share.in_percent(percent))


def _system(done: SimulationReport, money: Money) -> str | None:
    if not done.system:
        return None
    text = _("The largest bet is {limit}. No system changes the return on each bet.")
    return lines(_(_SYSTEMS[done.system.name]), text.format(limit=money(done.system.limit)))


@explains
def _why_not(refusal: Refusal) -> str | None:
    match refusal:
        case BadHandCount(error, most):
            advice = _("Give a whole number of hands from 1 to {most}.", most=number(most))
            return f"{amount_fault(error)} {advice}"
    return None
