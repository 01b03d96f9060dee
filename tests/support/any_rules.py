from hypothesis import strategies as st

from blackjack import Rules
from blackjack.rules import RULES


def _with_peek_where_needed(peek, **others):
    return Rules(peek=(peek and others["hole_card"]) or None, **others)


_full = st.builds(
    _with_peek_where_needed, **{rule.name: st.sampled_from(rule.values) for rule in RULES}
)
any_rules = _full | st.builds(Rules, decks=st.integers(1, 8), hit_soft_17=st.booleans())
