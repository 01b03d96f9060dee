"""`/rules`: the rules in plain words."""

from collections.abc import Iterator

from discord import app_commands

from blackjack.money import DOLLAR
from blackjack.round import Move
from blackjack.rules import PRESETS as RULE_SETS
from blackjack.rules import Rules, name_of, natural_odds
from casino import Refusal, account
from casino.play.tables import TURN_SECONDS
from cogs.shared.buttons import play_button
from cogs.shared.cog import CasinoCog
from cogs.shared.commands import choices, command
from cogs.shared.language import N_, _, ngettext, percent
from cogs.shared.refusals import explains
from cogs.shared.request import Request
from cogs.shared.screen import Row, Screen, embed, private
from cogs.shared.text import Money, duration, lines, move_name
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

PRESET_TITLES = {name: TITLES[name] for name in RULE_SETS}


class RulesCog(CasinoCog):
    @app_commands.choices(preset=choices(PRESET_TITLES))
    @command(
        "rules",
        N_("Explain the rules in force"),
        private=True,
        preset=N_("Choose the rules for your personal bankroll"),
    )
    async def explain(self, request: Request, preset: str | None = None) -> Screen:
        if preset:
            await request.write(account.choose_preset, request.caller, preset)
        in_force, settings = await request.read(account.rules_for, request.caller)
        ev = await self.ev_of(request, in_force)
        turn_seconds = self.services.db.turn_seconds
        return explained(in_force, settings, turn_seconds, ev, (play_button(),))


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


def explained(
    rules: Rules, settings: Settings, turn_seconds: float, ev: float | None, *rows: Row
) -> Screen:
    """Each fact has a short line of its own, so that few of them wrap on a phone."""
    goal = lines(
        _("Get closer to 21 than the dealer."),
        _("Over 21, you bust and lose."),
        _("J, Q and K count 10."),
        _("An ace counts 11, or 1 if need be."),
    )
    shown, money = embed(title_of(rules), goal), Money(settings.currency)
    sections = (
        (_("Your turn"), _turn(turn_seconds)),
        (_("Payouts"), _payouts(rules, money)),
        (_("The dealer"), _dealer(rules)),
        (move_name(Move.DOUBLE), _double(rules)),
        (move_name(Move.SPLIT), _split(rules)),
        (move_name(Move.SURRENDER), _surrender(rules)),
        (move_name(Move.INSURE), _insurance(rules)),
        (_("Charlie"), _charlie(rules)),
        (_("Your bankroll"), _limits(settings, money)),
        (_("Odds"), [house_edge(ev)] if ev is not None else []),
    )
    for name, facts in sections:
        if text := lines(*facts):
            shown.add_field(name=name, value=text, inline=False)
    return private(shown, *rows)


def _turn(turn_seconds: float) -> Iterator[str]:
    yield _("**Hit** takes a card.")
    yield _("**Stay** ends your turn, as does 21.")
    yield _("After {time} idle, you stay.", time=duration(turn_seconds))
    yield _("At a table, you have {time}.", time=duration(TURN_SECONDS))


def _payouts(rules: Rules, money: Money) -> Iterator[str]:
    bet = 10 * DOLLAR
    payout = bet + int(bet * natural_odds(rules))
    yield _("A win pays 1:1.")
    yield _("A tie returns your bet.")
    yield _("A natural is 21 on your first 2 cards.")
    yield _(
        "It pays {odds}: {bet} comes back as {payout}.",
        odds=rules.natural,
        bet=money(bet),
        payout=money(payout),
    )
    yield _("It ties a dealer's natural.")


def _dealer(rules: Rules) -> Iterator[str]:
    yield ngettext(
        "Shuffles {n} deck for every hand.", "Shuffles {n} decks for every hand.", rules.decks
    )
    if rules.hit_soft_17:
        yield _("Draws on 16 or less, and on soft 17.")
        yield _("Soft means that an ace counts 11.")
    else:
        yield _("Draws on 16 or less, stays on 17.")
    if not rules.hole_card:
        yield _("Takes a second card after your turn.")
        yield _("A dealer's natural beats a plain 21.")
        yield _("It takes all that you have staked.")
    elif rules.peek:
        yield _("Peeks for a natural before your turn.")
        yield _("If there is one, the hand ends.")
    else:
        yield _("Does not peek for a natural.")
        yield _("Your 21 ties a dealer's natural.")


def _double(rules: Rules) -> Iterator[str]:
    if not rules.double:
        return
    yield _("Twice the bet, for one last card.")
    yield _("Only on your first two cards.")
    if rules.double_on != "any":
        yield _("Only on a hard total of {totals}.", totals=rules.double_on.replace("-", "–"))
    if rules.max_hands > 1:
        yield _("Also after a split.") if rules.double_after_split else _("Not after a split.")


def _split(rules: Rules) -> Iterator[str]:
    if rules.max_hands == 1:
        return
    yield _("Two cards of equal value become two hands, each with your bet.")
    yield ngettext("Up to {n} hand.", "Up to {n} hands.", rules.max_hands)
    if rules.hit_split_aces:
        yield _("Split aces play like any hand.")
    else:
        yield _("Split aces get one card each.")
    if rules.max_hands > 2:
        yield _("Aces may be split again.") if rules.resplit_aces else _("Aces split only once.")
    yield _("21 after a split pays 1:1.")


def _surrender(rules: Rules) -> Iterator[str]:
    if not rules.surrender:
        return
    yield _("Give up, and get half your bet back.")
    yield _("Only as your first move.")
    if not rules.hole_card:
        yield _("Not against an ace.")


def _insurance(rules: Rules) -> Iterator[str]:
    if not rules.insurance:
        return
    yield _("Offered if the dealer shows an ace.")
    yield _("Costs half your bet.")
    yield _("Pays 2:1 on a dealer's natural.")


def _charlie(rules: Rules) -> Iterator[str]:
    if not rules.charlie:
        return
    yield _("{cards} cards without a bust win 1:1.", cards=rules.charlie)
    if rules.max_hands > 1:
        yield _("Also after a split.")
    if not rules.hole_card:
        yield _("A dealer's natural still beats them.")
    elif not rules.peek:
        yield _("They beat even a dealer's natural.")


def _limits(settings: Settings, money: Money) -> Iterator[str]:
    yield _("You start with {amount}.", amount=money(settings.starting_bankroll))
    yield _("Smallest bet: {amount}", amount=money(settings.min_bet))
    yield _("Largest bet: {amount}", amount=money(settings.max_bet))


@explains
def _why_not(refusal: Refusal) -> str | None:
    match refusal:
        case account.AdminsSetRules():
            return _(
                "In a server its admins set the rules, with `/casino rules`. "
                "To pick them for your personal bankroll, use this command in a DM with me."
            )
    return None
