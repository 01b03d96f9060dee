"""`/casino rules`: shows or changes each house rule by itself."""

from typing import Any, Literal

from discord import app_commands

from blackjack.rules import RULES, Rule, Rules
from casino import Refusal, entry, settings
from casino.settings import OPTIONAL_MOVES
from cogs.rules import PRESET_TITLES, edge_warning, title_of
from cogs.settings.screens import on_or_off
from cogs.shared.cog import CasinoCog
from cogs.shared.commands import Option, choices, command, with_options
from cogs.shared.language import N_, _
from cogs.shared.refusals import explains
from cogs.shared.request import Request
from cogs.shared.screen import Screen, embed, private
from cogs.shared.text import labelled, lines, move_name

_ANY_TOTAL = N_("any two cards")
_TOTALS = {"any": _ANY_TOTAL, "9-11": "9–11", "10-11": "10–11"}
_RULE_LABELS = {
    "decks": N_("Decks"),
    "hit_soft_17": N_("Dealer draws on soft 17"),
    "natural": N_("A natural pays"),
    "peek": N_("Dealer peeks for a natural"),
    "double": N_("Double"),
    "double_after_split": N_("Double after a split"),
    "max_hands": N_("Most hands by splitting"),
    "surrender": N_("Surrender"),
    "insurance": N_("Insurance"),
    "double_on": N_("May double"),
    "resplit_aces": N_("Split aces again"),
    "hit_split_aces": N_("Hit split aces"),
    "hole_card": N_("Dealer has a hidden card"),
}
"""These labels fit on a phone's line. A rule without one is shown by its summary."""


def _option_for(rule: Rule) -> Option:
    """Discord lists a `Literal`'s values. The totals to double on get names of their own below."""
    if rule.name == "double_on":
        return Option(str, rule.summary)
    return Option(bool if rule.kind is bool else Literal[rule.values], rule.summary)


class HouseRulesCog(CasinoCog):
    @app_commands.choices(preset=choices(PRESET_TITLES), double_on=choices(_TOTALS))
    @command("casino rules", N_("Show or change the house rules"))
    @with_options(
        preset=Option(str, N_("Start from these rules")),
        **{rule.name: _option_for(rule) for rule in RULES},
    )
    async def change_rules(self, request: Request, changes: dict[str, Any]) -> Screen:
        changed, preset = bool(changes), changes.pop("preset", None)
        if changed:
            casino = await request.write(settings.change_rules, request.guild_id, preset, changes)
        else:
            casino = await request.read(entry.server_casino, request.guild_id)
        ev = await self.ev_of(request, casino.rules)
        return _overview(casino.rules, ev, changed=changed)


def _overview(in_force: Rules, ev: float | None, *, changed: bool) -> Screen:
    listed = (
        labelled(_(_RULE_LABELS.get(rule.name, rule.summary)), _rule_value(in_force, rule))
        for rule in RULES
    )
    how = _("To change one, add it as an option to `/casino rules`.")
    footer = _("Saved. They apply from the next round.") if changed else None
    shown = embed(title_of(in_force), lines(edge_warning(ev), *listed, "", how))
    return private(shown.set_footer(text=footer))


def _rule_value(in_force: Rules, rule: Rule) -> str:
    match getattr(in_force, rule.name):
        case bool(is_on):
            return on_or_off(is_on)
        case "any":
            return _(_ANY_TOTAL)
        case value:
            return str(value)


@explains
def _why_not(refusal: Refusal) -> str | None:
    match refusal:
        case settings.NothingToPeekAt():
            return _("The peek cannot be on: without a hole card, there is nothing to peek at.")
        case settings.PeekNeeded(by):
            return _(
                "The peek cannot be off: double, split, surrender and insurance need it, "
                "and these are on: {rules}.",
                rules=", ".join(move_name(OPTIONAL_MOVES[rule]) for rule in by),
            )
    return None
