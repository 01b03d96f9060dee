"""The strategy chart and simulations."""

from functools import partial

from discord import ButtonStyle

from blackjack.lab.coach import SolvedOdds
from blackjack.lab.wording import Captions
from cogs.dispatch import actions
from cogs.ui import commands
from cogs.ui.language import N_, _, ngettext, percent, pgettext, spoken
from cogs.ui.rules import house_edge, title_of
from cogs.ui.screen import Attachment, Button, Screen, embed
from cogs.ui.text import Money, dotted, labelled, lines, spaced
from cogs.workers.jobs import SimulationReport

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


def captions(currency: str) -> Captions:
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
        dealer=_("The dealer's card"),
    )


def strategy(caller: int, odds: SolvedOdds, kind: str, picture: bytes) -> Screen:
    rows = odds.chart.of_kind(kind)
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
        legend,
        house_edge(odds.ev),
    )
    alt = " ".join(
        f"{name}: {' '.join(map(_letters, row.values()))}." for name, row in rows.items()
    )
    tabs = tuple(
        Button(
            _(name),
            actions.TurnChart(caller, tab),
            ButtonStyle.primary if tab == kind else ButtonStyle.secondary,
        )
        for tab, (name, _meaning) in _KINDS.items()
        if odds.chart.of_kind(tab)
    )
    shown = embed(dotted(_("Basic strategy"), title_of(odds.rules)), text)
    alt = spaced(_("Moves against the dealer's 2 to 10, then ace."), alt)
    return Screen(shown, (tabs,), picture=Attachment(f"{kind}.png", picture, alt))


def _system(done: SimulationReport, money: Money) -> str | None:
    if not done.system:
        return None
    text = _("The largest bet is {limit}. No system changes the return on each bet.")
    return lines(_(commands.SYSTEMS[done.system.name]), text.format(limit=money(done.system.limit)))


def simulation(
    name: str,
    hands: int,
    done: SimulationReport,
    stakes: tuple[int, int],
    currency: str,
    *,
    fast: bool,
) -> Screen:
    rates = zip((_("Win"), _("Tie"), _("Lose")), done.rates, strict=True)
    result = percent(done.ev, 3, signed=True)
    if done.margin:
        result = _("{ev} ± {margin} (95% interval)", ev=result, margin=percent(done.margin, 3))
    start, bet = map(Money(currency), stakes)
    broke = ngettext(
        "From {start} at {bet} a hand, {share} go broke within {n} hand.",
        "From {start} at {bet} a hand, {share} go broke within {n} hands.",
        done.run_hands,
        start=start,
        bet=bet,
        share=percent(done.broke, 1),
    )
    text = lines(
        _(commands.STRATEGIES[name]),
        dotted(*(labelled(label, percent(rate, 2)) for label, rate in rates)),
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
