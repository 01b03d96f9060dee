"""A player's statistics."""

from collections.abc import Iterator

from casino.records import Stats
from cogs.ui import badges, coach
from cogs.ui.hand import play_button
from cogs.ui.language import _, ngettext, number, percent
from cogs.ui.screen import Attachment, Screen, embed, signed_by
from cogs.ui.text import Money, blocks, bold, dotted, labelled, lines, move_name
from db.habits import INSURANCE, Habit
from db.records import Record


def stats(player: Stats, avatar: str, chart: bytes | None) -> Screen:
    money, season = Money(player.casino.settings.currency), player.casino.season
    played = (_graded(player, money), _hands(player.record)) if player.record.hands else ()
    groups = (_bankroll(player, money), *played, badges.collection_lines(player.badges))
    title = _("Stats") if season == 1 else _("Stats for season {season}", season=season)
    shown = embed(title, blocks(*(lines(*group) for group in groups)))
    picture = Attachment("bankroll.png", chart, _chart_in_words(player, money)) if chart else None
    return Screen(signed_by(shown, player.name, avatar), ((play_button(),),), picture=picture)


def _bankroll(player: Stats, money: Money) -> Iterator[str]:
    yield labelled(_("Bankroll"), money(player.balance))
    yield labelled(_("Peak"), money(max(player.record.peak, player.balance)))
    if player.record.restarts:
        yield labelled(_("Restarts"), number(player.record.restarts))


def _hands(record: Record) -> Iterator[str]:
    naturals = ngettext("{n} natural", "{n} naturals", record.naturals)
    yield labelled(_("Hands"), dotted(number(record.hands), naturals))
    yield labelled(_("Won"), f"{number(record.wins)} ({percent(record.wins / record.hands)})")
    yield labelled(_("Tied"), number(record.ties))
    yield labelled(_("Lost"), number(record.hands - record.wins - record.ties))
    yield labelled(_("Streak"), _streak(record.streak))
    longest = (_streak(length) for length in (record.best_streak, record.worst_streak) if length)
    yield labelled(_("Longest streaks"), dotted(*longest) or _streak(0))


def _graded(player: Stats, money: Money) -> Iterator[str]:
    """Splits the net result only once every hand is graded, or mistakes would pass for luck."""
    yield labelled(_("Net result"), money.signed(player.record.net))
    if player.ungraded:
        yield ngettext(
            "{n} hand is still being graded. Luck and accuracy follow in a moment.",
            "{n} hands are still being graded. Luck and accuracy follow in a moment.",
            player.ungraded,
        )
        return
    yield labelled(_("House edge"), money.signed(player.edge))
    yield labelled(_("Mistakes"), money.signed(-player.record.mistakes))
    yield labelled(_("Luck"), money.signed(player.luck))
    yield _luck(player.luck_percentile)
    yield ""
    yield labelled(_("Accuracy"), _accuracy(player.record.correct, player.record.decisions))
    if player.habits:
        yield ""
        yield bold(_("Costliest habits"))
        yield from (_habit(habit, money) for habit in player.habits)


def _chart_in_words(player: Stats, money: Money) -> str:
    balances = player.balances
    return ngettext(
        "A chart of the bankroll over {n} hand: from {first} to {last}, with a high of {high}.",
        "A chart of the bankroll over {n} hands: from {first} to {last}, with a high of {high}.",
        player.charted_hands,
        first=money(balances[0]),
        last=money(balances[-1]),
        high=money(max(balances)),
    )


def share(fraction: float) -> str:
    """Writes a percentage that is never rounded up to 100%, which is for perfect play alone."""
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
        beaten, text = below, _("Luckier than {share} on the same bets.")
    else:
        beaten, text = 1 - below, _("Unluckier than {share} on the same bets.")
    if beaten > 0.975:
        verdict = _("That is very unusual.") if beaten > 0.995 else _("That is unusual.")
    else:
        verdict = _("That is ordinary.")
    shown = percent(min(beaten, 0.999), 1) if beaten > 0.99 else percent(beaten)
    return lines(text.format(share=shown), verdict)


def _habit(habit: Habit, money: Money) -> str:
    cost = ngettext("{cost} ({n} time)", "{cost} ({n} times)", habit.times, cost=money(habit.cost))
    if habit.hand == INSURANCE:
        return f"{move_name(habit.move)}: {cost}"
    hand, up = coach.row_name(habit.hand), coach.up_name(habit.up)
    text = _("{move} on {hand} against {up}: {cost}")
    return text.format(move=move_name(habit.move), hand=hand, up=up, cost=cost)
