"""`/strategy`: the chart of best moves, and the house edge."""

from collections.abc import Mapping
from contextlib import nullcontext
from functools import partial

from discord import ButtonStyle

from blackjack.lab.charts import Chart
from blackjack.lab.coach import SolvedOdds
from blackjack.lab.wording import Captions
from blackjack.rules import Rules
from casino import account
from cogs.rules import house_edge, title_of
from cogs.shared.actions import Action
from cogs.shared.cog import CasinoCog, handles
from cogs.shared.commands import command
from cogs.shared.language import N_, _, pgettext, publicly, spoken
from cogs.shared.request import Request
from cogs.shared.screen import Attachment, Button, Screen, embed, own_copy
from cogs.shared.services import Services
from cogs.shared.text import Money, dotted, lines, spaced
from cogs.shared.workers import jobs

_CHARTS_KEPT = 48

_KINDS = {
    "hard": (N_("Hard"), N_("A **hard** hand has no ace that counts 11.")),
    "soft": (
        N_("Soft"),
        N_("A **soft** hand has an ace that counts 11, so one card cannot bust it."),
    ),
    "pair": (N_("Pairs"), N_("A **pair** is two cards of equal value, which you may split.")),
}
_CELLS = {
    "H": N_("hit"),
    "S": N_("stay"),
    "Dh": N_("double, else hit"),
    "Ds": N_("double, else stay"),
    "P": N_("split"),
    "Rh": N_("surrender, else hit"),
    "Rs": N_("surrender, else stay"),
    "Rp": N_("surrender, else split"),
}


class TurnChart(Action, name="chart"):
    caller: int
    kind: str


class StrategyCog(CasinoCog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._charts: dict[tuple[Rules, str, str], bytes] = {}

    @command("strategy", N_("Show the strategy chart and the house edge"))
    async def strategy(self, request: Request) -> Screen:
        return await self.turn_chart(request, TurnChart(request.user_id, "hard"))

    @handles(TurnChart)
    async def turn_chart(self, request: Request, to: TurnChart) -> Screen:
        rules, settings = await request.read(account.rules_for, request.caller)
        is_theirs = to.caller == request.user_id
        with publicly(settings) if is_theirs else nullcontext():
            return own_copy(await self._chart(request, rules, to.kind), is_theirs=is_theirs)

    async def _chart(self, request: Request, rules: Rules, kind: str) -> Screen:
        odds, words = await self.odds(request, rules), plot_captions("")
        kind = kind if odds.chart.of_kind(kind) else "hard"  # the rules may have lost splits
        if not (picture := self._charts.get(key := (rules, kind, spoken().code))):
            request.defer()
            picture = self._charts[key] = await self.services.workers.pictures.run(
                request.who, jobs.strategy_tables, _tables(odds.chart, kind), words
            )
            if len(self._charts) > _CHARTS_KEPT:
                del self._charts[next(iter(self._charts))]
        return _screen(request.user_id, odds, kind, picture)


def _tables(chart: Chart, kind: str) -> dict[str, dict[str, Mapping[int, str]]]:
    """Returns the rows by total, and then those for hands near a Charlie, under their headings."""
    return {_("The dealer's card"): chart.of_kind(kind)} | {
        _("If you hold {cards} cards", cards=cards): rows
        for cards in chart.lengths
        if (rows := chart.of_kind(f"{cards}-card {kind}"))
    }


def _read_out(rows: Mapping[str, Mapping[int, str]]) -> str:
    return " ".join(
        f"{name}: {' '.join(map(_letters, row.values()))}." for name, row in rows.items()
    )


def _screen(caller: int, odds: SolvedOdds, kind: str, picture: bytes) -> Screen:
    (_heading, rows), *by_cards = _tables(odds.chart, kind).items()
    used = {cell for row in rows.values() for cell in row.values()}
    legend = dotted(
        *(
            "\xa0".join((f"`{_letters(cell)}`", _(meaning)))
            for cell, meaning in _CELLS.items()
            if cell in used
        )
    )
    may_be_a_pair = kind != "pair" and odds.chart.of_kind("pair")
    text = lines(
        _(_KINDS[kind][1]),
        _("Find your total's row and the dealer's column."),
        _("If you hold a pair, look at **Pairs** first.") if may_be_a_pair else None,
        _("A row for your number of cards comes first.") if by_cards else None,
        legend,
        house_edge(odds.ev),
    )
    alt = spaced(_read_out(rows), *(f"{heading}. {_read_out(more)}" for heading, more in by_cards))
    tabs = tuple(
        Button(
            _(name),
            TurnChart(caller, tab),
            ButtonStyle.primary if tab == kind else ButtonStyle.secondary,
        )
        for tab, (name, _meaning) in _KINDS.items()
        if odds.chart.of_kind(tab)
    )
    shown = embed(dotted(_("Basic strategy"), title_of(odds.rules)), text)
    alt = spaced(_("Moves against the dealer's 2 to 10, then ace."), alt)
    return Screen(shown, (tabs,), picture=Attachment(f"{kind}.png", picture, alt))


def _letters(cell: str) -> str:
    # Translators: never give a move the English letter of another move.
    letters = {
        "H": pgettext("a chart's letter for Hit", "H"),
        "S": pgettext("a chart's letter for Stay", "S"),
        "D": pgettext("a chart's letter for Double", "D"),
        "P": pgettext("a chart's letter for Split", "P"),
        "R": pgettext("a chart's letter for Surrender", "R"),
    }
    return letters[cell[0]] + "".join(letters[then.upper()].lower() for then in cell[1:])


def plot_captions(currency: str) -> Captions:
    """Plots are drawn in another process, which is sent their words."""
    return Captions(
        money=partial(spoken().money, Money(currency).drawable.currency),
        number=spoken().number,
        percent=spoken().percent,
        cells={cell: _letters(cell) for cell in _CELLS},
        bankroll=_("Bankroll"),
        recent_hands=_("Most recent hands"),
        hands_played=_("Hands played"),
        runs_title=_("{broke} of {runs} runs go broke"),
        band=_("{share} of runs"),
        median=_("Median"),
    )
