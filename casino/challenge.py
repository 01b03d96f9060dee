"""The daily challenge: the same five decisions for a whole server, and one attempt each."""

from dataclasses import dataclass, replace
from datetime import date
from random import Random

from blackjack.lab.coach import SolvedOdds
from blackjack.round import Move
from blackjack.rules import Rules
from casino import Refusal, entry, quiz
from casino.entry import Caller
from db import badges, challenges
from db.badges import Badge
from db.bankrolls import Bankroll
from db.casinos import Casino
from db.challenges import Attempt, Challenge, Score
from db.tx import Tx

BOARD_LINES = 10
_GRACE_SECONDS = 3600
"""An attempt that was begun before midnight can be finished for this long after it."""
_SHARE_AGAIN_SECONDS = 60
"""A second tap must not post twice, but a post that Discord lost can be tried again."""


@dataclass(frozen=True, slots=True)
class Progress:
    casino: Casino
    challenge: Challenge
    attempt: Attempt
    ends_at: float
    """The current day ends at this time, even if the attempt is an earlier day's."""
    is_todays: bool
    rules_have_changed: bool
    """This is true once the rules in force differ from those that the questions were set for."""
    new_badges: tuple[Badge, ...] = ()

    @property
    def date(self) -> date:
        return self.casino.settings.calendar.date_of(self.attempt.day)

    @property
    def marks(self) -> tuple[bool, ...]:
        """Returns whether each answer so far was right."""
        answered = zip(self.challenge.questions, self.attempt.answers, strict=False)
        return tuple(move is question.right_move for question, move in answered)

    @property
    def is_finished(self) -> bool:
        return len(self.attempt.answers) == len(self.challenge.questions)


@dataclass(frozen=True, slots=True)
class Board:
    today: list[Score]
    week: list[Score]
    last_week: list[Score]


def begin(tx: Tx, caller: Caller, odds: SolvedOdds | None) -> Progress | Rules:
    """Starts or resumes today's attempt, or resumes one that midnight has just interrupted.

    If today's questions have yet to be drawn and `odds` are not the ones for that, this returns
    the rules to solve.
    """
    casino, bankroll = _enter(tx, caller)
    today, rules = casino.today(tx.now), bankroll.rules_in(casino)
    attempt = challenges.attempt_of(tx, casino.guild_id, today, caller.user_id)
    attempt = attempt or _interrupted(tx, casino, caller)
    if attempt is None:
        preset = bankroll.preset or ""
        if not challenges.find(tx, casino.guild_id, today, preset):
            if not (odds and odds.rules == rules):
                return rules
            questions = quiz.draw(odds, Random(tx.entropy(16)))
            challenges.add(tx, casino.guild_id, today, preset, Challenge(rules, questions))
        attempt = Attempt(casino.guild_id, today, caller.user_id, preset)
        challenges.save_attempt(tx, attempt)
    return _progress(tx, casino, bankroll, attempt)


def _interrupted(tx: Tx, casino: Casino, caller: Caller) -> Attempt | None:
    """Returns yesterday's unfinished attempt, while there is still time to finish it."""
    yesterday = casino.today(tx.now) - 1
    if casino.today(tx.now - _GRACE_SECONDS) > yesterday or yesterday == _closed_day(tx, casino):
        return None
    attempt = challenges.attempt_of(tx, casino.guild_id, yesterday, caller.user_id)
    return attempt if attempt and attempt.score is None and not attempt.is_erased else None


class AlreadyAnswered(Refusal):
    progress: Progress


def answer(tx: Tx, caller: Caller, day: int, number: int, move: Move) -> Progress:
    """Records the answer to the question with this number, counted from 0."""
    casino, bankroll = _enter(tx, caller)
    attempt = _attempt_on(tx, casino, caller, day)
    progress = _progress(tx, casino, bankroll, attempt)
    if progress.is_finished:
        raise AlreadyAnswered(progress)
    if not (progress.is_todays or attempt == _interrupted(tx, casino, caller)):
        raise ChallengeOver
    if number != len(attempt.answers):
        raise AlreadyAnswered(progress)
    if move not in progress.challenge.questions[number].spot.moves:
        raise entry.UnknownControl
    progress = replace(progress, attempt=replace(attempt, answers=(*attempt.answers, move)))
    if progress.is_finished:
        progress = _finish(tx, bankroll, progress)
    challenges.save_attempt(tx, progress.attempt)
    return progress


def _finish(tx: Tx, bankroll: Bankroll, progress: Progress) -> Progress:
    if all(progress.marks):
        badges.award(tx, bankroll.id, Badge.PERFECT_CHALLENGE)
    streak = _streak_before(tx, progress.casino, progress.attempt) + 1
    scored = replace(progress.attempt, score=sum(progress.marks), streak=streak, finished_at=tx.now)
    return replace(progress, attempt=scored, new_badges=badges.take_new(tx, bankroll.id))


class JustShared(Refusal): ...


def share(tx: Tx, caller: Caller, day: int) -> Progress:
    casino, bankroll = _enter(tx, caller)
    attempt = _attempt_on(tx, casino, caller, day)
    progress = _progress(tx, casino, bankroll, attempt)
    if not progress.is_finished:
        raise entry.UnknownControl
    if attempt.shared_at and 0 <= tx.now - attempt.shared_at < _SHARE_AGAIN_SECONDS:
        raise JustShared
    challenges.save_attempt(tx, replace(attempt, shared_at=tx.now))
    return progress


def board(tx: Tx, caller: Caller) -> Board:
    casino = entry.server_casino(tx, caller.guild_id)
    today = casino.today(tx.now)
    monday = today - casino.settings.calendar.date_of(today).weekday()

    def between(first: int, last: int) -> list[Score]:
        return challenges.scores(
            tx, casino.guild_id, first, last, top=BOARD_LINES, user_id=caller.user_id
        )

    return Board(between(today, today), between(monday, today), between(monday - 7, monday - 1))


class ChallengeClosed(Refusal):
    until: float


def _enter(tx: Tx, caller: Caller) -> tuple[Casino, Bankroll]:
    """A player on a break may take part, since nothing is at stake."""
    casino, bankroll = entry.enter(tx, caller)
    entry.require_not_banned(tx, bankroll)
    if _closed_day(tx, casino) == casino.today(tx.now):
        raise ChallengeClosed(casino.next_midnight(tx.now))
    return casino, bankroll


def _closed_day(tx: Tx, casino: Casino) -> int | None:
    """Returns the day on which a restore lost track of who had played, if there is one."""
    lost_at = challenges.attempts_lost_at(tx)
    return casino.today(lost_at) if lost_at else None


class ChallengeOver(Refusal): ...


def _attempt_on(tx: Tx, casino: Casino, caller: Caller, day: int) -> Attempt:
    attempt = challenges.attempt_of(tx, casino.guild_id, day, caller.user_id)
    if attempt is None:
        raise ChallengeOver
    return attempt


class AttemptErased(Refusal):
    until: float


def _progress(tx: Tx, casino: Casino, bankroll: Bankroll, attempt: Attempt) -> Progress:
    ends_at = casino.next_midnight(tx.now)
    if attempt.is_erased:
        raise AttemptErased(ends_at)
    challenge = challenges.find(tx, casino.guild_id, attempt.day, attempt.preset)
    assert challenge, "an attempt is stored and dropped with its challenge"
    changed = challenge.rules != bankroll.rules_in(casino)
    is_todays = attempt.day == casino.today(tx.now)
    return Progress(casino, challenge, attempt, ends_at, is_todays, changed)


def _streak_before(tx: Tx, casino: Casino, attempt: Attempt) -> int:
    """A day on which the challenge was closed breaks nobody's streak."""
    yesterday = attempt.day - 1
    days = (yesterday, yesterday - 1) if yesterday == _closed_day(tx, casino) else (yesterday,)
    earlier = (challenges.attempt_of(tx, casino.guild_id, day, attempt.user_id) for day in days)
    return max((before.streak for before in earlier if before), default=0)
