"""`/stats`: a player's record, and how much of it was luck."""

from collections.abc import Iterator
from contextlib import suppress

from blackjack.lab.charts import long_row
from blackjack.rules import Rules
from casino import Refusal, records
from casino.records import Stats
from cogs import badges
from cogs.coach.screens import row_name, up_name
from cogs.shared.buttons import play_button
from cogs.shared.cog import CasinoCog
from cogs.shared.commands import command
from cogs.shared.language import N_, _, ngettext, number, percent, publicly
from cogs.shared.refusals import explains
from cogs.shared.request import Member, Request, avatar_of
from cogs.shared.screen import Attachment, Screen, embed, signed_by
from cogs.shared.text import Money, blocks, bold, dotted, labelled, lines, move_name, plain, share
from cogs.shared.workers import jobs
from cogs.shared.workers.child import WorkerError
from cogs.strategy import plot_captions
from db.errors import BusyError
from db.habits import INSURANCE, Habit
from db.records import Record

_VERDICTS = (
    (0.995, N_("That is very unusual.")),
    (0.95, N_("That is unusual.")),
    (0.85, N_("That happens now and then.")),
    (0, N_("That is ordinary.")),
)
"""Luck gets the first verdict whose share of players it beats, in either direction."""


class StatsCog(CasinoCog):
    @command(
        "stats", N_("Show a player's record, and what was luck"), member=N_("Whose, if not yours")
    )
    async def show_stats(self, request: Request, member: Member | None = None) -> Screen:
        member = request.about(member)
        player = await request.scan(records.stats, request.guild_id, member.id, member.display_name)
        request.defer()
        with publicly(player.casino.settings):
            chart = await self._chart(request, player) if player.balances else None
            return _screen(player, avatar_of(member), chart)

    async def _chart(self, request: Request, player: records.Stats) -> bytes | None:
        with suppress(BusyError, WorkerError):  # the figures are worth showing without it
            captions = plot_captions(player.casino.settings.currency)
            return await self.services.workers.pictures.run(
                request.who, jobs.bankroll_chart, player.balances, captions
            )
        return None


def _screen(player: Stats, avatar: str, chart: bytes | None) -> Screen:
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
        yield from (_habit(habit, player.casino.rules, money) for habit in player.habits)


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
    places = 1 if beaten > 0.99 else 0
    shown = round(min(beaten, 0.999), places + 2)
    verdict = next(words for least, words in _VERDICTS if shown >= least)
    return lines(text.format(share=percent(shown, places)), _(verdict))


def _habit(habit: Habit, rules: Rules, money: Money) -> str:
    cost = ngettext("{cost} ({n} time)", "{cost} ({n} times)", habit.times, cost=money(habit.cost))
    if habit.hand == INSURANCE:
        return f"{move_name(habit.move)}: {cost}"
    # Near a Charlie, the same move on the same total may be right with fewer cards.
    last = habit.example[0] if habit.example else None
    is_long = last and rules.charlie and len(last.cards) >= rules.charlie - 2
    hand, up = row_name(long_row(last) if last and is_long else habit.hand), up_name(habit.up)
    text = _("{move} on {hand} against {up}: {cost}")
    return text.format(move=move_name(habit.move), hand=hand, up=up, cost=cost)


@explains
def _why_not(refusal: Refusal) -> str | None:
    match refusal:
        case records.NoHands(name, 1):
            return _("**{name}** has no hands on record yet.", name=plain(name))
        case records.NoHands(name, season):
            text = _(
                "**{name}** has no hands in season {season} yet. `/history` keeps earlier ones."
            )
            return text.format(name=plain(name), season=season)
    return None
