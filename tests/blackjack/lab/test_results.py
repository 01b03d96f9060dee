from dataclasses import replace

from blackjack import Rules
from blackjack.lab import advise, chart, odds
from blackjack.lab.wording import game_in_words
from tests.support.any_rules import each_rule
from tests.support.references import CASINO


def test_every_rule_changes_how_the_game_is_named():
    def words(rules):
        return game_in_words(rules).partition(":")[2]

    for base, changed in ((CASINO, each_rule(CASINO)), (Rules(), {"peek": Rules(peek=True)})):
        assert [name for name, rules in changed.items() if words(rules) == words(base)] == []
    assert "no double, no split" in game_in_words(replace(Rules(), decks=6))


def test_results_show_as_tables():
    unnamed = replace(odds(), game=""), replace(advise("16", "10"), game=""), chart()
    for result in unnamed:
        assert result._repr_html_().count("<tr>") == len(str(result).splitlines()) > 1
    assert "no double" in str(odds())
    assert "no double" in odds()._repr_html_()
