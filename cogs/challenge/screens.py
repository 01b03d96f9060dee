"""The daily challenge: its questions, its result and its board."""

from collections.abc import Iterator
from datetime import date
from functools import partial

from discord import ButtonStyle

from casino import Refusal, challenge
from casino.challenge import Board, Progress
from cogs import badges
from cogs.challenge import actions
from cogs.coach import screens as coach
from cogs.leaderboard import place_line
from cogs.rules import title_of
from cogs.shared.buttons import play_button
from cogs.shared.cards import Faces
from cogs.shared.language import _, ngettext, number, spoken
from cogs.shared.refusals import explains
from cogs.shared.screen import (
    FELT,
    LOSS,
    WIN,
    Button,
    Screen,
    Visibility,
    embed,
    private,
    signed_by,
)
from cogs.shared.text import Money, blocks, bold, lines, plain, shortened, when, who
from db.casinos import PERSONAL
from db.challenges import Score

_RIGHT, _WRONG, _UNANSWERED = "✅", "❌", "⬜"
_NAME_SHOWN = 20


def attempt(progress: Progress, faces: Faces) -> Screen:
    """Shows how the last answer did, and then the next question or the result."""
    marks, money = progress.marks, Money(progress.casino.settings.currency)
    if progress.is_finished:
        below, rows = _result(progress), [_result_buttons(progress)]
    else:
        below, rows = _question(progress, faces), _answer_buttons(progress)
    if not marks:
        return private(embed(_("Daily challenge"), lines(*_welcome(progress), "", *below)), *rows)
    question, move = progress.challenge.questions[len(marks) - 1], progress.attempt.answers[-1]
    verdict = coach.marked_answer(question.spot, move, question.right_move, question.costs, money)
    shown = embed(_("Daily challenge"), lines(verdict, "", *below), WIN if marks[-1] else LOSS)
    return private(shown.set_footer(text=coach.costs_explained(money)), *rows)


def _welcome(progress: Progress) -> Iterator[str]:
    yield _("Five decisions, from easy to hard.")
    yield _("One attempt, and nothing at stake.")
    if progress.is_todays:
        yield _("It ends {when}.", when=when(progress.ends_at))


def _question(progress: Progress, faces: Faces) -> Iterator[str]:
    questions, answered = progress.challenge.questions, len(progress.marks)
    yield bold(_("Question {number} of {count}", number=answered + 1, count=len(questions)))
    yield _marks(progress)
    if not progress.is_todays:
        yield _("You can still finish yesterday's.")
    if progress.rules_have_changed:
        yield _("The rules have changed since these questions were set.")
        yield _("Rules that apply: {rules}", rules=title_of(progress.challenge.rules))
    yield coach.spot_lines(questions[answered].spot, faces)
    yield bold(_("What is your move?"))


def _answer_buttons(progress: Progress) -> list[tuple[Button, ...]]:
    attempt, answered = progress.attempt, len(progress.marks)
    answer_with = partial(actions.AnswerChallenge, attempt.user_id, attempt.day, answered)
    return coach.move_buttons(progress.challenge.questions[answered].spot, answer_with)


def _marks(progress: Progress) -> str:
    marks = "".join(_RIGHT if is_right else _WRONG for is_right in progress.marks)
    return marks.ljust(len(progress.challenge.questions), _UNANSWERED)


def _score(progress: Progress) -> Iterator[str]:
    marks = progress.marks
    yield plain(_in_words(progress.date))  # or "30. Dezember" would start a numbered list
    yield bold(_("{right} of {count} right", right=sum(marks), count=len(marks)))
    yield _marks(progress)
    yield ngettext("{n} day in a row", "{n} days in a row", progress.attempt.streak)


def _in_words(day: date) -> str:
    """Discord's own timestamps would show each reader the date in their zone, not the server's."""
    if spoken().is_english:
        return f"{day.day} {day:%B %Y}"
    from babel.dates import format_date

    return format_date(day, "long", spoken().code.replace("-", "_"))


def _result(progress: Progress) -> Iterator[str]:
    yield from _score(progress)
    yield from badges.announcement(progress.new_badges)
    if progress.is_todays:
        yield _("The next challenge comes {when}.", when=when(progress.ends_at))
    else:
        yield _("A new challenge is open.")


def _result_buttons(progress: Progress) -> tuple[Button, ...]:
    attempt = progress.attempt
    share = actions.ShareChallenge(attempt.user_id, attempt.day)
    onwards = play_button() if progress.is_todays else challenge_button()
    return (Button(_("Share"), share, ButtonStyle.primary), *_board_button(progress), onwards)


def _board_button(progress: Progress) -> Iterator[Button]:
    """Personal bankrolls are private, so they have no board."""
    if progress.casino.guild_id != PERSONAL:
        yield Button(_("Board"), actions.ShowChallengeBoard())


def shared(name: str, avatar: str, progress: Progress) -> Screen:
    """Shows the channel the date and the marks, and no card or move."""
    shown = signed_by(embed(_("Daily challenge"), lines(*_score(progress)), FELT), name, avatar)
    try_it = Button(_("Try it"), actions.OpenChallenge(), ButtonStyle.primary)
    return Screen(shown, ((try_it, *_board_button(progress)),), visibility=Visibility.NEW)


def board(user_id: int, scores: Board) -> Screen:
    text = blocks(
        _listed(_("Today"), scores.today, user_id), _listed(_("This week"), scores.week, user_id)
    )
    earlier = [Button(_("Last week"), actions.ShowLastWeeksBoard())] if scores.last_week else []
    return _board(text, challenge_button(), *earlier)


def last_week(user_id: int, scores: Board) -> Screen:
    return _board(_listed(_("Last week"), scores.last_week, user_id), challenge_button())


def _board(text: str, *buttons: Button) -> Screen:
    shown = embed(_("Challenge board"), text).set_footer(text=_("The week starts on Monday."))
    return Screen(shown, (buttons,), visibility=Visibility.ASIDE)


def _listed(heading: str, ranked: list[Score], reader: int) -> str:
    def line(score: Score) -> str:
        name = who(shortened(score.name, _NAME_SHOWN), score.user_id)
        name = bold(name) if score.user_id == reader else name
        right = _("{right} right", right=number(score.right))
        return place_line(score.place, name, right, has_won=score.right > 0)

    return lines(bold(heading), *(list(map(line, ranked)) or [_("Nobody has finished yet.")]))


def challenge_button() -> Button:
    """Returns a button that opens today's challenge, privately, for whoever presses it."""
    return Button(_("Challenge"), actions.OpenChallenge())


def already_answered() -> str:
    return _("You had already answered that one. Your first answer counts.")


@explains
def _why_not(refusal: Refusal) -> str | None:
    match refusal:
        case challenge.AlreadyAnswered():
            return already_answered()
        case challenge.ChallengeOver():
            return _("That challenge is over. Here is today's.")
        case challenge.JustShared():
            return _("You shared this result a moment ago.")
        case challenge.ChallengeClosed(until):
            return _(
                "Today's challenge is closed, because the bot was restored from a backup. "
                "The next one comes {when}.",
                when=when(until),
            )
        case challenge.AttemptErased(until):
            return _(
                "You had your attempt today, before you deleted your data. "
                "The next challenge comes {when}.",
                when=when(until),
            )
    return None
