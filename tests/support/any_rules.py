"""House rules drawn from every field of `Rules`, so that a new rule is tested with no edit here."""

from hypothesis import strategies as st

from blackjack import Rules
from blackjack.errors import RulesError
from blackjack.rules import RULES


def _if_allowed(choices):
    """Returns the rules, or None where they contradict each other. The peek is on where needed."""
    try:
        return Rules(**{**choices, "peek": choices.get("peek") or None})
    except RulesError:
        return None


def random_rules(rng):
    """Draws every rule at random with a `random.Random`."""
    while True:
        if rules := _if_allowed({rule.name: rng.choice(rule.values) for rule in RULES}):
            return rules


def each_rule(base):
    """Returns `base` with one rule changed, for every value of every rule, keyed like "decks=6".

    Use the keys as a test's ids, so that a rule which some code forgot fails by name.
    """
    usual = {rule.name: getattr(base, rule.name) for rule in RULES} | {"peek": None}
    changed = {
        f"{rule.name}={value}": _if_allowed({**usual, rule.name: value})
        for rule in RULES
        for value in rule.values
        if value != getattr(base, rule.name)
    }
    return {name: rules for name, rules in changed.items() if rules and rules != base}


_values = {rule.name: st.sampled_from(rule.values) for rule in RULES}
# The second kind leaves most rules classic, which a draw of all of them seldom does.
_choices = st.fixed_dictionaries(_values) | st.fixed_dictionaries({}, optional=_values)
any_rules = _choices.map(_if_allowed).filter(bool)
