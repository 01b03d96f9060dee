"""The daily challenge: its questions, its result and its board."""

from collections.abc import Iterator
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
from cogs.shared.language import _, ngettext, number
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
from cogs.shared.text import Money, blocks, bold, lines, shortened, when, who
from db.casinos import PERSONAL
from db.challenges import Score

_RIGHT, _WRONG, _UNANSWERED = "🟩", "🟥", "⬜"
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
    yield _("It ends {when}.", when=when(progress.ends_at))


def _question(progress: Progress, faces: Faces) -> Iterator[str]:
    questions, answered = progress.challenge.questions, len(progress.marks)
    yield bold(_("Question {number} of {count}", number=answered + 1, count=len(questions)))
    yield _squares(progress)
    if progress.rules_have_changed:
        yield _("The rules have changed since these questions were set.")
        yield _("Rules that apply: {rules}", rules=title_of(progress.challenge.rules))
    yield coach.spot_lines(questions[answered].spot, faces)


def _answer_buttons(progress: Progress) -> list[tuple[Button, ...]]:
    attempt, answered = progress.attempt, len(progress.marks)
    answer_with = partial(actions.AnswerChallenge, attempt.user_id, attempt.day, answered)
    return coach.move_buttons(progress.challenge.questions[answered].spot, answer_with)


def _squares(progress: Progress) -> str:
    squares = "".join(_RIGHT if is_right else _WRONG for is_right in progress.marks)
    return squares.ljust(len(progress.challenge.questions), _UNANSWERED)


def _score(progress: Progress) -> Iterator[str]:
    marks = progress.marks
    yield bold(_("{right} of {count} right", right=sum(marks), count=len(marks)))
    yield _squares(progress)
    yield ngettext("{n} day in a row", "{n} days in a row", progress.attempt.streak)


def _result(progress: Progress) -> Iterator[str]:
    yield from _score(progress)
    yield from badges.announcement(progress.new_badges)
    yield _("The next challenge comes {when}.", when=when(progress.ends_at))


def _result_buttons(progress: Progress) -> tuple[Button, ...]:
    attempt = progress.attempt
    share = actions.ShareChallenge(attempt.user_id, attempt.day)
    return (Button(_("Share"), share, ButtonStyle.primary), *_board_button(progress), play_button())


def _board_button(progress: Progress) -> Iterator[Button]:
    """Personal bankrolls are private, so they have no board."""
    if progress.casino.guild_id != PERSONAL:
        yield Button(_("Board"), actions.ShowChallengeBoard())


def shared(name: str, avatar: str, progress: Progress) -> Screen:
    """Shows the channel the squares, and no card or move."""
    shown = signed_by(embed(_("Daily challenge"), lines(*_score(progress)), FELT), name, avatar)
    try_it = Button(_("Try it"), actions.OpenChallenge(), ButtonStyle.primary)
    return Screen(shown, ((try_it, *_board_button(progress)),), visibility=Visibility.NEW)


def board(user_id: int, scores: Board) -> Screen:
    def line(score: Score) -> str:
        name = who(shortened(score.name, _NAME_SHOWN), score.user_id)
        right = _("{right} right", right=number(score.right))
        return place_line(score.place, bold(name) if score.user_id == user_id else name, right)

    def listed(heading: str, ranked: list[Score]) -> str:
        return lines(bold(heading), *(list(map(line, ranked)) or [_("Nobody has finished yet.")]))

    text = blocks(listed(_("Today"), scores.today), listed(_("This week"), scores.week))
    shown = embed(_("Challenge board"), text).set_footer(text=_("The week starts on Monday."))
    return Screen(shown, ((challenge_button(),),), visibility=Visibility.ASIDE)


def challenge_button() -> Button:
    """Returns a button that opens today's challenge, privately, for whoever presses it."""
    return Button(_("Challenge"), actions.OpenChallenge())


@explains
def _why_not(refusal: Refusal) -> str | None:
    match refusal:
        case challenge.AlreadyAnswered():
            return _("You had already answered that one. Your first answer counts.")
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
