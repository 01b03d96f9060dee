"""`/casino rules`: shows or changes each house rule by itself."""

from collections.abc import Callable, Iterator
from typing import Any, Literal

from discord import app_commands

from blackjack.errors import RulesError
from blackjack.rules import PRESETS, RULES, Rule, Rules
from casino import Refusal, entry, settings
from casino.settings import OPTIONAL_MOVES
from cogs.confirm import ask
from cogs.rules import PRESET_TITLES, edge_warning, house_edge, title_of
from cogs.settings.screens import on_or_off
from cogs.shared.actions import Expiring
from cogs.shared.cog import CasinoCog, handles
from cogs.shared.commands import Option, choices, command, with_options
from cogs.shared.language import N_, _
from cogs.shared.refusals import explains
from cogs.shared.request import Request
from cogs.shared.screen import Screen, embed, private
from cogs.shared.text import labelled, lines, move_name
from db.casinos import Casino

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
    "charlie": N_("Cards for a Charlie"),
}
"""These labels fit on a phone's line. A rule without one is shown by its summary."""
_OFF = N_("off")
_CHARLIES = {0: _OFF, 5: "5", 6: "6", 7: "7"}


class SaveRules(Expiring, name="save-rules"):
    places: str
    """The rules must fit into a button's id, so each is one digit: its value's index."""

    @classmethod
    def of(cls, request: Request, rules: Rules) -> "SaveRules":
        places = (rule.values.index(getattr(rules, rule.name)) for rule in RULES)
        return cls(request.user_id, int(request.now), "".join(map(str, places)))

    @property
    def rules(self) -> Rules:
        try:
            pairs = zip(RULES, map(int, self.places), strict=True)
            values: dict[str, Any] = {rule.name: rule.values[place] for rule, place in pairs}
            return Rules(**values)
        except (ValueError, IndexError, RulesError):
            raise entry.UnknownControl from None


def _option_for(rule: Rule) -> Option:
    """Discord offers a `Literal`'s values as they are. Two rules need translated choices."""
    if rule.name in ("double_on", "charlie"):
        return Option(str, rule.summary)
    return Option(bool if rule.kind is bool else Literal[rule.values], rule.summary)


class HouseRulesCog(CasinoCog):
    @app_commands.choices(
        preset=choices(PRESET_TITLES), double_on=choices(_TOTALS), charlie=choices(_CHARLIES)
    )
    @command("casino rules", N_("Show or change the house rules"))
    @with_options(
        preset=Option(str, N_("Start from these rules")),
        **{rule.name: _option_for(rule) for rule in RULES},
    )
    async def change_rules(self, request: Request, changes: dict[str, Any]) -> Screen:
        if not changes:
            in_force = (await request.read(entry.server_casino, request.guild_id)).rules
            return _overview(in_force, await self.ev_of(request, in_force), changed=False)
        if "charlie" in changes:
            changes["charlie"] = int(changes["charlie"])
        preset = PRESETS.get(changes.pop("preset", ""))
        outcome = await save_or_ask(
            self, request, lambda rules: settings.with_changes(preset or rules, changes)
        )
        return outcome if isinstance(outcome, Screen) else await self._saved(request, outcome)

    @handles(SaveRules)
    async def save_rules(self, request: Request, save: SaveRules) -> Screen:
        casino = await request.confirm(settings.save_rules, request.guild_id, save.rules)
        return await self._saved(request, casino)

    async def _saved(self, request: Request, casino: Casino) -> Screen:
        return _overview(casino.rules, await self.ev_of(request, casino.rules), changed=True)


async def save_or_ask(
    cog: CasinoCog, request: Request, change: Callable[[Rules], Rules]
) -> Casino | Screen:
    """Saves the changed rules. If they add a Charlie or may favour the player, it asks first."""
    while True:  # again if another admin changed the rules while these were being solved
        in_force = (await request.read(entry.server_casino, request.guild_id)).rules
        proposed = change(in_force)
        ev = await cog.ev_of(request, proposed)
        if ev is None or ev > 0 or proposed.charlie not in (0, in_force.charlie):
            return _ask_to_save(SaveRules.of(request, proposed), ev)
        saved = await request.write(settings.replace_rules, request.guild_id, in_force, proposed)
        if saved:
            return saved


def _ask_to_save(save: SaveRules, ev: float | None) -> Screen:
    if ev is None:
        edge = _("I cannot work out the edge just now, so these rules may favour the player.")
    else:
        edge = edge_warning(ev) or house_edge(ev)
    return ask(_("Save these rules?"), lines(edge, "", *_listed(save.rules)), save)


def _listed(rules: Rules) -> Iterator[str]:
    for rule in RULES:
        yield labelled(_(_RULE_LABELS.get(rule.name, rule.summary)), _rule_value(rules, rule))


def _overview(in_force: Rules, ev: float | None, *, changed: bool) -> Screen:
    how = _("To change one, add it as an option to `/casino rules`.")
    footer = _("Saved. They apply from the next round.") if changed else None
    shown = embed(title_of(in_force), lines(edge_warning(ev), *_listed(in_force), "", how))
    return private(shown.set_footer(text=footer))


def _rule_value(in_force: Rules, rule: Rule) -> str:
    match getattr(in_force, rule.name):
        case bool(is_on):
            return on_or_off(is_on)
        case 0:
            return _(_OFF)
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
