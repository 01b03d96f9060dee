"""The rules, the settings and the help, in plain words."""

from collections.abc import Iterator

from discord import Embed

from blackjack.rules import RULES, Rules, name_of, natural_odds, spell_value
from cogs.ui.screen import card
from cogs.ui.text import count
from db.casinos import Settings


def house_edge(ev: float) -> str:
    side = "The house edge is" if ev <= 0 else "There is no house edge: the player's edge is"
    return f"{side} **{abs(ev):.2%}** of each bet, with perfect play."


def explained(rules: Rules, settings: Settings, turn_seconds: float, ev: float | None) -> Embed:
    goal = (
        "Get closer to 21 than the dealer without going over. J, Q and K count 10. "
        "An ace counts 11 unless that would bust the hand, then 1."
    )
    embed = card(f"{name_of(rules).capitalize()} rules", goal)
    sections = {
        "Your turn": _turn(rules, turn_seconds),
        "The dealer": _dealer(rules),
        "Payouts": _payouts(rules, settings),
        "Odds": [house_edge(ev)] if ev is not None else [],
    }
    for name, lines in sections.items():
        if text := "\n".join(f"- {line}" for line in lines):
            embed.add_field(name=name, value=text, inline=False)
    return embed


def _turn(rules: Rules, turn_seconds: float) -> Iterator[str]:
    yield "**Hit** takes a card. **Stay** ends your turn, and so does reaching 21."
    if rules.double:
        later = ", also after a split" if rules.double_after_split else ", but not after a split"
        later *= rules.max_hands > 1
        yield f"**Double** on your first two cards{later}: twice the stake, and one more card."
    if rules.max_hands > 1:
        yield (
            f"**Split** two cards of equal value, into as many as {rules.max_hands} hands. "
            "Split aces get one card each."
        )
    if rules.surrender:
        yield "**Surrender** as your first move to get half your bet back."
    if rules.insurance:
        yield "**Insure** under the dealer's ace for half your bet. It pays 2:1 on a natural."
    minutes, seconds = divmod(int(turn_seconds), 60)
    wait = count(int(turn_seconds), "second") if seconds else count(minutes, "minute")
    yield f"A hand left for {wait} is played as Stay."


def _dealer(rules: Rules) -> Iterator[str]:
    yield f"Deals from {count(rules.decks, 'deck')}, shuffled before every hand."
    if rules.hit_soft_17:
        yield "Draws on 16 or less and on a soft 17, and otherwise stays."
    else:
        yield "Draws on 16 or less, and stays on every 17 or more."
    if rules.peek:
        yield "Checks for a natural under an ace or a ten. One ends the hand at once."
    else:
        yield "Does not peek. The dealer's natural counts as a plain 21, so your 21 ties it."


def _payouts(rules: Rules, settings: Settings) -> Iterator[str]:
    money = settings.money
    yield "A win pays 1:1, a tie returns your bet, and a bust loses at once."
    yield (
        f"A natural (21 on your first two cards) pays {rules.natural}: {money(1000)} comes back "
        f"as {money(1000 + int(1000 * natural_odds(rules)))}. It ties a dealer's natural."
    )
    yield (
        f"You start with {money(settings.starting_bankroll)} and can bet "
        f"{money(settings.min_bet)} to {money(settings.max_bet)}."
    )


def listed(rules: Rules, *, changed: bool) -> Embed:
    lines = [f"`{rule.name}` **{spell_value(getattr(rules, rule.name))}**" for rule in RULES]
    embed = card(f"{name_of(rules).capitalize()} rules", "\n".join(lines))
    return embed.set_footer(text="Saved. They apply from the next round." if changed else None)


def settings_listed(settings: Settings, *, changed: bool) -> Embed:
    money = settings.money
    values = {
        "starting_bankroll": money(settings.starting_bankroll),
        "min_bet": money(settings.min_bet),
        "max_bet": money(settings.max_bet),
        "daily_bonus": money(settings.daily_bonus) if settings.daily_bonus else "none",
        "restart_minutes": f"{settings.restart_minutes:,}" if settings.restart_minutes else "none",
        "daily_hands": f"{settings.daily_hands:,}" if settings.daily_hands else "no limit",
        "channels": ", ".join(f"<#{channel}>" for channel in settings.channels) or "all",
        "hints": spell_value(settings.hints),
        "currency": settings.currency,
        "cards": settings.cards,
    }
    lines = (f"`{name}` **{value}**" for name, value in values.items())
    return card("Casino settings", "\n".join(lines)).set_footer(text="Saved." if changed else None)


_HELP = {
    "Play": (
        "`/table` plays one dealer with friends",
        "`/balance` and `/daily` show and top up your bankroll",
        "`/rules` explains the game",
    ),
    "Get better": (
        "`/strategy` shows the best move for every hand",
        "`/practice` drills decisions, with nothing at stake",
        "`/simulate` tries a strategy on millions of hands",
        "`/coach` turns the note after a mistake on or off",
    ),
    "Your record": (
        "`/stats`, `/history` and `/leaderboard` tell luck from skill",
        "`/fairness` lets you check every shuffle",
    ),
    "Controls": (
        "`/break` keeps you from playing for a while",
        "`/mydata` exports or deletes what is held about you",
        "`/casino` is for admins",
    ),
}


def help_card() -> Embed:
    embed = card("Blackjack", "Type `/blackjack`, place a bet, then press **Hit** or **Stay**.")
    for name, lines in _HELP.items():
        embed.add_field(name=name, value="\n".join(lines), inline=False)
    return embed.set_footer(text="Chips are play money. They cannot be bought, sold or redeemed.")
