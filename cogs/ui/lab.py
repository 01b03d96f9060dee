"""The strategy chart and simulations."""

from functools import partial

from blackjack.lab.captions import Captions
from blackjack.money import money
from blackjack.rules import Rules
from cogs.ui.language import _, ngettext, percent
from cogs.ui.rules import house_edge, title_of
from cogs.ui.screen import Attachment, Screen, embed
from cogs.ui.text import Money, dotted, spaced
from cogs.workers.jobs import Simulation


def captions(currency: str) -> Captions:
    """Plots are drawn in another process, which is sent their words."""
    return Captions(
        money=partial(money, symbol=currency),
        bankroll=_("Bankroll"),
        recent_hands=_("Most recent hands"),
        hands_played=_("Hands played"),
        runs_title=_("{name}: {broke} of {runs} runs go broke"),
        band=_("{share} of runs"),
        median=_("Median"),
        dealer=_("Dealer"),
        rows={"hard": _("hard {hand}"), "soft": _("soft {hand}"), "pair": _("pair {hand}")},
        cells={
            "H": _("hit"),
            "S": _("stay"),
            "Dh": _("double, else hit"),
            "Ds": _("double, else stay"),
            "P": _("split"),
            "Rh": _("surrender, else hit"),
            "Rs": _("surrender, else stay"),
            "Rp": _("surrender, else split"),
        },
    )


def chart_title(rules: Rules) -> str:
    return dotted(_("Basic strategy"), title_of(rules))


def strategy(chart: bytes, ev: float) -> Screen:
    how = _("Find your hand's row and the dealer's column.")
    alt = _(
        "A chart of the best move for each hand against each of the dealer's cards. "
        "The Hint button and /practice give the same advice as text."
    )
    shown = embed(_("Basic strategy"), f"{how}\n{house_edge(ev)}")
    return Screen(shown, picture=Attachment("strategy.png", chart, alt))


def simulation(
    name: str, hands: int, done: Simulation, stakes: tuple[int, int], currency: str, *, fast: bool
) -> Screen:
    shown = embed(ngettext("{n} hand of {name}", "{n} hands of {name}", hands, name=name))
    for label, rate in zip((_("Win"), _("Push"), _("Lose")), done.rates, strict=True):
        shown.add_field(name=label, value=percent(rate, 2))
    result = _(
        "{ev} ± {margin} (95% interval)\nExact: {exact}",
        ev=percent(done.ev, 3, signed=True),
        margin=percent(done.margin, 3),
        exact=percent(done.exact_ev, 3, signed=True),
    )
    shown.add_field(name=_("Return per hand"), value=result, inline=False)
    start, bet = map(Money(currency), stakes)
    broke = ngettext(
        "From {start} at {bet} a hand, {share} go broke within {n} hand.",
        "From {start} at {bet} a hand, {share} go broke within {n} hands.",
        done.run_hands,
        start=start,
        bet=bet,
        share=percent(done.broke, 1),
    )
    shown.add_field(name=_("Bankroll"), value=broke, inline=False)
    if not fast:
        shown.set_footer(text=_("This was the slow path: the host has not installed numba."))
    alt = spaced(_("A plot of how bankrolls spread out as hands are played."), broke)
    return Screen(shown, picture=Attachment("bankrolls.png", done.plot, alt))
