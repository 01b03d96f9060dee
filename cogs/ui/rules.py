"""The rules in plain words."""

from collections.abc import Iterator

from blackjack.rules import Rules, name_of, natural_odds
from cogs.ui.language import N_, _, ngettext, percent
from cogs.ui.screen import Screen, embed, private
from cogs.ui.text import Money, duration
from db.casinos import Settings

TITLES = {
    "classic": N_("Classic rules"),
    "casino": N_("Casino rules"),
    "vegas-strip": N_("Vegas Strip rules"),
    "downtown": N_("Downtown Vegas rules"),
    "atlantic-city": N_("Atlantic City rules"),
    "european": N_("European rules"),
    "house": N_("House rules"),
}


def title_of(rules: Rules) -> str:
    return _(TITLES[name_of(rules)])


def house_edge(ev: float) -> str:
    if ev <= 0:
        text = _("The house edge is **{edge}** of each bet, with perfect play.")
    else:
        text = _("The player has the edge: **{edge}** of each bet, with perfect play.")
    return text.format(edge=percent(abs(ev), 2))


def edge_warning(ev: float | None) -> str | None:
    if ev is None or ev <= 0:
        return None
    text = _("These rules favour the player, by {edge} of each bet with perfect play.")
    return "⚠️ " + text.format(edge=percent(ev, 2))


def explained(rules: Rules, settings: Settings, turn_seconds: float, ev: float | None) -> Screen:
    goal = _(
        "Get closer to 21 than the dealer without going over. J, Q and K count 10. "
        "An ace counts 11 unless that would bust the hand, then 1."
    )
    shown = embed(title_of(rules), goal)
    sections = {
        _("Your turn"): _turn(rules, turn_seconds),
        _("The dealer"): _dealer(rules),
        _("Payouts"): _payouts(rules, settings),
        _("Odds"): [house_edge(ev)] if ev is not None else [],
    }
    for name, lines in sections.items():
        if text := "\n".join(f"- {line}" for line in lines):
            shown.add_field(name=name, value=text, inline=False)
    return private(shown)


def _turn(rules: Rules, turn_seconds: float) -> Iterator[str]:
    yield _("**Hit** takes a card. **Stay** ends your turn, and so does reaching 21.")
    if rules.double:
        yield _("**Double** on your first two cards: twice the stake, and one more card.")
    if rules.double and rules.double_on != "any":
        yield _(
            "Only a hard total of {totals} may double.", totals=rules.double_on.replace("-", "–")
        )
    if rules.max_hands > 1:
        yield _(
            "**Split** two cards of equal value, into as many as {hands} hands. "
            "21 after a split is no natural: it pays 1:1.",
            hands=rules.max_hands,
        )
        yield (
            _("Split aces play like any hand.")
            if rules.hit_split_aces
            else _("Split aces get one card each.")
        )
    if rules.resplit_aces and rules.max_hands > 2:
        yield _("A split ace that draws an ace may be split again.")
    if rules.double and rules.max_hands > 1:
        may = rules.double_after_split
        yield _("A split hand may double.") if may else _("A split hand may not double.")
    if rules.surrender:
        yield _("**Surrender** as your first move to get half your bet back.")
    if rules.surrender and not rules.hole_card:
        yield _("You cannot surrender against an ace.")
    if rules.insurance:
        yield _("**Insure** under the dealer's ace for half your bet. It pays 2:1 on a natural.")
    yield _("A hand left for {time} is played as Stay.", time=duration(turn_seconds))


def _dealer(rules: Rules) -> Iterator[str]:
    yield ngettext(
        "Deals from {n} deck, shuffled before every hand.",
        "Deals from {n} decks, shuffled before every hand.",
        rules.decks,
    )
    if rules.hit_soft_17:
        yield _("Draws on 16 or less and on a soft 17, and otherwise stays.")
    else:
        yield _("Draws on 16 or less, and stays on every 17 or more.")
    if not rules.hole_card:
        yield _(
            "Takes a second card only after you have played. A natural then beats every hand but a "
            "natural, and takes doubled and split stakes too."
        )
    elif rules.peek:
        yield _("Checks for a natural under an ace or a ten. One ends the hand at once.")
    else:
        yield _("Does not peek. The dealer's natural counts as a plain 21, so your 21 ties it.")


def _payouts(rules: Rules, settings: Settings) -> Iterator[str]:
    money = Money(settings.currency)
    yield _("A win pays 1:1, a tie returns your bet, and a bust loses at once.")
    yield _(
        "A natural (21 on your first two cards) pays {odds}: {bet} comes back as {payout}. "
        "It ties a dealer's natural.",
        odds=rules.natural,
        bet=money(1000),
        payout=money(1000 + int(1000 * natural_odds(rules))),
    )
    yield _(
        "You start with {start} and can bet {least} to {most}.",
        start=money(settings.starting_bankroll),
        least=money(settings.min_bet),
        most=money(settings.max_bet),
    )
