"""The daily challenge: the same five decisions for a whole server, and one attempt each."""

from dataclasses import dataclass, replace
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
_SHARE_AGAIN_SECONDS = 60
"""A second tap must not post twice, but a post that Discord lost can be tried again."""


@dataclass(frozen=True, slots=True)
class Progress:
    casino: Casino
    challenge: Challenge
    attempt: Attempt
    ends_at: float
    rules_have_changed: bool
    """This is true once the rules in force differ from those that the questions were set for."""
    new_badges: tuple[Badge, ...] = ()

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


def begin(tx: Tx, caller: Caller, odds: SolvedOdds | None) -> Progress | Rules:
    """Starts or resumes today's attempt.

    If today's questions have yet to be drawn and `odds` are not the ones for that, this returns
    the rules to solve.
    """
    casino, bankroll = _enter(tx, caller)
    today, rules = casino.today(tx.now), bankroll.rules_in(casino)
    attempt = challenges.attempt_of(tx, casino.guild_id, today, caller.user_id)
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


class AlreadyAnswered(Refusal): ...


def answer(tx: Tx, caller: Caller, day: int, number: int, move: Move) -> Progress:
    """Records the answer to the question with this number, counted from 0."""
    casino, bankroll = _enter(tx, caller)
    progress = _progress(tx, casino, bankroll, _todays_attempt(tx, casino, caller, day))
    attempt = progress.attempt
    if progress.is_finished or number != len(attempt.answers):
        raise AlreadyAnswered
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
    attempt = _todays_attempt(tx, casino, caller, day)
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
    monday = today - casino.settings.calendar.date(tx.now).weekday()

    def since(day: int) -> list[Score]:
        return challenges.scores(
            tx, casino.guild_id, day, today, top=BOARD_LINES, user_id=caller.user_id
        )

    return Board(since(today), since(monday))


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


def _todays_attempt(tx: Tx, casino: Casino, caller: Caller, day: int) -> Attempt:
    attempt = challenges.attempt_of(tx, casino.guild_id, day, caller.user_id)
    if attempt is None or day != casino.today(tx.now):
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
    return Progress(casino, challenge, attempt, ends_at, changed)


def _streak_before(tx: Tx, casino: Casino, attempt: Attempt) -> int:
    """A day on which the challenge was closed breaks nobody's streak."""
    yesterday = attempt.day - 1
    days = (yesterday, yesterday - 1) if yesterday == _closed_day(tx, casino) else (yesterday,)
    earlier = (challenges.attempt_of(tx, casino.guild_id, day, attempt.user_id) for day in days)
    return max((before.streak for before in earlier if before), default=0)
