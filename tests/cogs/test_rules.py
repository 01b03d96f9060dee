"""/rules and docs/rules.md must tell of every rule, including one that is added later."""

from pathlib import Path

import pytest

from blackjack.rules import PRESETS, RULES
from cogs.rules import explained
from db.casinos import Settings
from tests.support.any_rules import each_rule
from tests.support.club import text


def explanation(rules):
    """Leaves out the title, which changes with any rule."""
    shown = explained(rules, Settings(), 300, None).embed
    return shown.description, [(field.name, field.value) for field in shown.fields]


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.name)
def test_each_value_of_a_rule_reads_differently(rule):
    def tells_values_apart(base):
        variants = each_rule(base).items()
        changed = [rules for name, rules in variants if name.startswith(f"{rule.name}=")]
        texts = {str(explanation(rules)) for rules in (base, *changed)}
        return len(texts) == len(rule.values)

    assert any(map(tells_values_apart, PRESETS.values())), "explain it in cogs/rules.py"


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.name)
def test_the_manual_lists_each_rule(rule):
    manual = (Path(__file__).parents[2] / "docs/rules.md").read_text("utf-8")
    assert f"| `{rule.name}` | `--{rule.label}` |" in manual, "add it to docs/rules.md"


async def test_rules_are_explained_with_the_house_edge(club):
    classic = text(await club.slash(club.one, "rules"))
    assert "Double" not in classic
    assert "**1.55%**" in classic
    assert "$10 comes back as $25" in classic
    await club.casino("rules", preset="casino")
    casino = text(await club.slash(club.one, "rules"))
    for word in ("Double", "Split", "Surrender", "Insure", "6 decks", "**0.33%**"):
        assert word in casino
