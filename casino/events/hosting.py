"""A tournament's life: it opens, ends, pays its pot, and perhaps makes way for next week's."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from blackjack.money import MAX_AMOUNT
from casino import entry, refusals
from casino.admin.settings import read_within
from casino.entry import Caller
from casino.events import rewards
from casino.play import turns
from db import announcements, entrants, ledger, roles, steps, tournaments
from db.announcements import News
from db.casinos import Casino, Settings
from db.entrants import Placing
from db.ledger import Kind
from db.tournaments import Terms, Tournament, TournamentState
from db.tx import DAY, Tx, label

MAX_HANDS, MAX_HOURS = 1000, 24 * 31
DEFAULT_CHIPS = "1000"
SHARES = (50, 30, 20)
_WEEK = 7 * DAY
_HANDS_IN_A_STEP = 50


class Scheduled:
    """An event: the time at which a tournament next has to advance has changed."""


@dataclass(frozen=True, slots=True)
class Proposal:
    """Amounts come as they were typed."""

    hands: int
    hours: int
    chips: str = DEFAULT_CHIPS
    fee: str = "0"
    prize: str = "0"
    role_id: int | None = None
    weekly: bool = False


@dataclass(frozen=True, slots=True)
class Started:
    tournament: Tournament
    settings: Settings
    warn_of_restarts: bool


def start(tx: Tx, caller: Caller, asked: Proposal) -> Started:
    casino = entry.server_casino(tx, caller.guild_id)
    if (
        latest := tournaments.latest(tx, casino.guild_id)
    ) and latest.state is not TournamentState.OVER:
        raise refusals.TournamentRunning
    if asked.weekly and asked.hours * 3600 > _WEEK:
        raise refusals.TooLongForWeekly
    settings, where = casino.settings, caller.message
    chips = read_within("chips", asked.chips, settings.min_bet, MAX_AMOUNT, "")
    fee = read_within("fee", asked.fee, 0, MAX_AMOUNT // 1000, settings.currency)
    prize = read_within("prize", asked.prize, 0, MAX_AMOUNT, settings.currency)
    warn = bool(fee) and rewards.is_first_charge(tx, casino)
    terms = Terms(asked.hands, asked.hours, chips, fee, prize, asked.role_id, asked.weekly)
    waiting = _scheduled(tx, casino, terms, tx.now, where.channel_id, where.language)
    return Started(_open(tx, casino, waiting), settings, warn)


def _scheduled(
    tx: Tx, casino: Casino, terms: Terms, at: float, channel_id: int, language: str
) -> Tournament:
    tx.announce(Scheduled())
    return Tournament(
        id=tx.new_id(),
        guild_id=casino.guild_id,
        state=TournamentState.WAITING,
        cancelled=False,
        starts_at=at,
        ends_at=at + 3600 * terms.hours,
        terms=terms,
        rules=casino.rules,
        min_bet=casino.settings.min_bet,
        max_bet=casino.settings.max_bet,
        channel_id=channel_id,
        language=language,
    )


def _open(tx: Tx, casino: Casino, waiting: Tournament) -> Tournament:
    """The rules and the limits are fixed now."""
    least, most = min(casino.settings.min_bet, waiting.terms.chips), casino.settings.max_bet
    opened = replace(
        waiting, state=TournamentState.OPEN, rules=casino.rules, min_bet=least, max_bet=most
    )
    _announce(tx, opened, News.TOURNAMENT_OPENED)
    return tournaments.save(tx, opened)


def _announce(tx: Tx, one: Tournament, news: News) -> None:
    announcements.add(tx, one.guild_id, one.channel_id, one.language, news, one.id)
    tx.announce(f"Tournament {label(one.id)}: {news}.")


def to_stop(tx: Tx, guild_id: int, *, cancel: bool) -> Tournament:
    """Next week's can be cancelled, but not ended."""
    entry.server_casino(tx, guild_id)
    one = tournaments.latest(tx, guild_id)
    if one and (one.is_open_at(tx.now) or (cancel and one.state is TournamentState.WAITING)):
        return one
    raise (
        refusals.NotBegun if one and one.state is TournamentState.WAITING else refusals.NoTournament
    )


def stop(tx: Tx, guild_id: int, tournament_id: int, *, cancel: bool) -> None:
    one = tournaments.latest(tx, guild_id)
    if not one or one.id != tournament_id or one.has_results or one.ends_at <= tx.now:
        raise refusals.TournamentOver
    state = TournamentState.OVER if one.state is TournamentState.WAITING else one.state
    tournaments.save(tx, replace(one, state=state, ends_at=tx.now, cancelled=cancel))
    tx.announce(Scheduled())


def due_at(one: Tournament) -> float:
    return {TournamentState.WAITING: one.starts_at, TournamentState.OPEN: one.ends_at}.get(
        one.state, 0
    )


def advance(tx: Tx, tournament_id: int) -> bool:
    """One small step, so that other servers play on. True if it took one."""
    one = tournaments.find(tx, tournament_id)
    if (
        not one
        or one.state is TournamentState.OVER
        or due_at(one) > tx.now
        or steps.any_for(tx, one.guild_id)
    ):
        return False
    if (
        one.state is TournamentState.WAITING and one.ends_at <= tx.now
    ):  # the bot was down all through it
        tournaments.save(
            tx, replace(one, starts_at=one.starts_at + _WEEK, ends_at=one.ends_at + _WEEK)
        )
    elif one.state is TournamentState.WAITING:
        _open(tx, entry.casino_of(tx, one.guild_id), one)
    elif one.state is TournamentState.PAYING:
        _pay_some(tx, one)
    elif open_rounds := entrants.open_rounds(tx, one.id, _HANDS_IN_A_STEP):
        for round_id in open_rounds:
            turns.settle(tx, round_id)
    else:
        _decide(tx, one)
    return True


def _decide(tx: Tx, one: Tournament) -> None:
    if one.cancelled:
        entrants.owe_each(tx, one.id, one.terms.fee)
    else:
        pot = one.terms.pot(entrants.count(tx, one.id))
        entrants.save_results(tx, share_out(pot, entrants.standings(tx, one)))
    entrants.forget_the_erased(tx, one.id)
    tournaments.save(tx, replace(one, state=TournamentState.PAYING))


def share_out(pot: int, standings: Sequence[Placing]) -> Iterator[Placing]:
    """Ties share the places that they cover. Odd cents go to the top, and to earlier entries."""
    shares = SHARES[: len(standings)]
    prizes = [pot * share // sum(shares) for share in shares]
    for place, group in groupby(standings, lambda one: one.place):
        tied = list(group)
        odd_cents = pot - sum(prizes) if place == 1 else 0
        each, spare = divmod(sum(prizes[place - 1 : place - 1 + len(tied)]) + odd_cents, len(tied))
        yield from (one._replace(payout=each + (n < spare)) for n, one in enumerate(tied))


def _pay_some(tx: Tx, one: Tournament) -> None:
    unpaid = entrants.take_unpaid(tx, one.id, steps.PLAYERS)
    for bankroll_id, cents in unpaid:
        kind = Kind.REFUND if one.cancelled else Kind.PRIZE
        ledger.post(tx, kind, bankroll_id, cents, event_id=one.id)
    if len(unpaid) == steps.PLAYERS:
        return
    tournaments.save(tx, replace(one, state=TournamentState.OVER))
    _announce(tx, one, News.TOURNAMENT_ENDED)
    if one.cancelled:
        return
    role_id = one.terms.role_id
    won = {(winner, role_id) for winner in entrants.winners(tx, one)} if role_id else set()
    roles.replace_claims(tx, one.guild_id, roles.Source.WON, won)
    if one.terms.weekly:
        casino, at = entry.casino_of(tx, one.guild_id), one.starts_at + _WEEK
        tournaments.save(tx, _scheduled(tx, casino, one.terms, at, one.channel_id, one.language))
