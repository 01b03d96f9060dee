"""A player's statistics."""

from casino.players.records import Stats
from cogs.ui import coach
from cogs.ui.language import _, ngettext, number, percent
from cogs.ui.screen import Attachment, Screen, embed
from cogs.ui.text import Money, move_name, one_line
from db.habits import INSURANCE, Habit


def stats(found: Stats, chart: bytes | None) -> Screen:
    record, money, season = found.record, Money(found.casino.settings.currency), found.casino.season
    shown = embed(_("Stats") if season == 1 else _("Stats for season {season}", season=season))
    shown.set_author(name=one_line(found.name))
    naturals = ngettext("{n} natural", "{n} naturals", record.naturals)
    results = _(
        "{wins} won ({share})\n{ties} tied\n{losses} lost",
        wins=number(record.wins),
        share=percent(record.wins / record.hands),
        ties=number(record.ties),
        losses=number(record.hands - record.wins - record.ties),
    )
    streaks = _(
        "Now: {now}\nBest: {best}\nWorst: {worst}",
        now=_streak(record.streak),
        best=_streak(record.best_streak),
        worst=_streak(record.worst_streak),
    )
    peak = _("Peak: {amount}", amount=money(max(record.peak, found.balance)))
    for title, value in {
        _("Hands"): f"{number(record.hands)}\n{naturals}",
        _("Results"): results,
        _("Streaks"): streaks,
        _("Bankroll"): f"{money(found.balance)}\n{peak}",
        _("Restarts"): number(record.restarts),
        _("Accuracy"): _accuracy(record.correct, record.decisions),
    }.items():
        shown.add_field(name=title, value=value)
    shown.add_field(name=_("Net result"), value=_net(found, money), inline=False)
    if found.habits:
        habits = "\n".join(_habit(habit, money) for habit in found.habits)
        shown.add_field(name=_("Costliest habits"), value=habits, inline=False)
    if waiting := record.hands - record.graded:
        shown.set_footer(
            text=ngettext(
                "{n} hand is still being graded.", "{n} hands are still being graded.", waiting
            )
        )
    picture = (
        Attachment("bankroll.png", chart, _described(found.balances, money)) if chart else None
    )
    return Screen(shown, picture=picture)


def _described(balances: tuple[int, ...], money: Money) -> str:
    return ngettext(
        "A chart of the bankroll over {n} hand: from {first} to {last}, with a high of {high}.",
        "A chart of the bankroll over {n} hands: from {first} to {last}, with a high of {high}.",
        len(balances) - 1,
        first=money(balances[0]),
        last=money(balances[-1]),
        high=money(max(balances)),
    )


def share(fraction: float) -> str:
    """Only perfect play shows as 100%."""
    return percent(1) if fraction == 1 else percent(min(fraction, 0.999), 1)


def _accuracy(correct: int, decisions: int) -> str:
    if not decisions:
        return _("Nothing to grade yet")
    counted = ngettext(
        "{right} of {n} decision", "{right} of {n} decisions", decisions, right=number(correct)
    )
    return f"{share(correct / decisions)}\n{counted}"


def _streak(length: int) -> str:
    if length > 0:
        return ngettext("{n} won", "{n} won", length)
    return ngettext("{n} lost", "{n} lost", -length) if length else _("none")


def _net(found: Stats, money: Money) -> str:
    parts = _(
        "**{net}**, made of:\nHouse edge: {edge}\nMistakes: {mistakes}\nLuck: {luck}",
        net=money.signed(found.record.net),
        edge=money.signed(found.edge),
        mistakes=money.signed(-found.record.mistakes),
        luck=money.signed(found.luck),
    )
    return f"{parts}\n{_luck(found.luck_percentile)}"


def _luck(below: float) -> str:
    if below >= 0.5:
        beaten, text = below, _("Luckier than {share} of players on the same bets.")
    else:
        beaten, text = 1 - below, _("Unluckier than {share} of players on the same bets.")
    if beaten > 0.975:
        verdict = _("That is very unusual.") if beaten > 0.995 else _("That is unusual.")
    else:
        verdict = _("That is ordinary.")
    shown = percent(min(beaten, 0.999), 1) if beaten > 0.99 else percent(beaten)
    return f"{text.format(share=shown)} {verdict}"


def _habit(habit: Habit, money: Money) -> str:
    cost = ngettext("{cost} ({n} time)", "{cost} ({n} times)", habit.times, cost=money(habit.cost))
    if habit.hand == INSURANCE:
        return f"{move_name(habit.move)}: {cost}"
    hand, up = coach.row_name(habit.hand), coach.up_name(habit.up)
    text = _("{move} on {hand} against {up}: {cost}")
    return text.format(move=move_name(habit.move), hand=hand, up=up, cost=cost)
