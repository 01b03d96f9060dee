"""A player's statistics."""

from collections.abc import Iterator

from casino.players.records import Stats
from cogs.ui import coach
from cogs.ui.language import _, ngettext, number, percent
from cogs.ui.screen import Attachment, Screen, embed, signed_by
from cogs.ui.text import Money, bold, dotted, labelled, lines, move_name
from db.habits import INSURANCE, Habit


def stats(found: Stats, avatar: str, chart: bytes | None) -> Screen:
    record, money, season = found.record, Money(found.casino.settings.currency), found.casino.season
    results = _(
        "{wins} won ({share}) · {ties} tied · {losses} lost",
        wins=number(record.wins),
        share=percent(record.wins / record.hands),
        ties=number(record.ties),
        losses=number(record.hands - record.wins - record.ties),
    )
    streaks = _(
        "{now} · best {best} · worst {worst}",
        now=_streak(record.streak),
        best=number(record.best_streak),
        worst=number(-record.worst_streak),
    )
    peak = _("peak {amount}", amount=money(max(record.peak, found.balance)))
    naturals = ngettext("{n} natural", "{n} naturals", record.naturals)
    text = lines(
        labelled(_("Bankroll"), dotted(money(found.balance), peak)),
        labelled(_("Hands"), dotted(number(record.hands), naturals)),
        labelled(_("Results"), results),
        labelled(_("Streak"), streaks),
        labelled(_("Restarts"), number(record.restarts)),
        "",
        labelled(_("Net result"), money.signed(record.net)),
        *_graded(found, money),
    )
    shown = embed(
        _("Stats") if season == 1 else _("Stats for season {season}", season=season), text
    )
    picture = (
        Attachment("bankroll.png", chart, _described(found.balances, money)) if chart else None
    )
    return Screen(signed_by(shown, found.name, avatar), picture=picture)


def _graded(found: Stats, money: Money) -> Iterator[str]:
    """Until every hand is graded, its edge and mistakes would pass for luck."""
    if found.ungraded:
        yield ngettext(
            "{n} hand is still being graded. Luck and accuracy follow in a moment.",
            "{n} hands are still being graded. Luck and accuracy follow in a moment.",
            found.ungraded,
        )
        return
    yield labelled(_("House edge"), money.signed(found.edge))
    yield labelled(_("Mistakes"), money.signed(-found.record.mistakes))
    yield labelled(_("Luck"), money.signed(found.luck))
    yield _luck(found.luck_percentile)
    yield ""
    yield labelled(_("Accuracy"), _accuracy(found.record.correct, found.record.decisions))
    if found.habits:
        yield bold(_("Costliest habits"))
        yield from (_habit(habit, money) for habit in found.habits)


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
    return dotted(share(correct / decisions), counted)


def _streak(length: int) -> str:
    if length > 0:
        return ngettext("{n} won", "{n} won", length)
    return ngettext("{n} lost", "{n} lost", -length) if length else _("none")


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
