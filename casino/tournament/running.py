"""Opens a tournament, ends it, pays its pot and schedules next week's."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from blackjack.money import MAX_AMOUNT, MAX_BET, MIN_BET
from casino import Refusal, entry
from casino.entry import Caller
from casino.play import moves
from casino.settings import read_within
from db import announcements, badges, casinos, entrants, ledger, roles, steps, tournaments
from db.announcements import News
from db.casinos import Casino, Settings
from db.entrants import Placing
from db.ledger import Kind
from db.tournaments import Terms, Tournament, TournamentState
from db.tx import DAY, Tx, label

MAX_HANDS, MAX_HOURS = 1000, 24 * 31
DEFAULT_CHIPS = "1000"
SHARES = (50, 30, 20)
"""The first places get these percentages of the pot."""
_WEEK = 7 * DAY
_HANDS_IN_A_STEP = 50


class Scheduled:
    """An event: the time at which a tournament next has to advance has changed."""


@dataclass(frozen=True, slots=True)
class Proposal:
    """The terms that an admin asked for, with amounts as they were typed."""

    hands: int
    hours: int
    chips: str = DEFAULT_CHIPS
    fee: str = "0"
    prize: str = "0"
    role_id: int | None = None
    weekly: bool = False
    sealed: bool | None = None
    """If this is not given, a tournament is sealed when it has a fee, a prize or a role."""
    from_setup: bool = False


@dataclass(frozen=True, slots=True)
class Started:
    tournament: Tournament
    settings: Settings


class TournamentRunning(Refusal): ...


def check(tx: Tx, guild_id: int, asked: Proposal) -> tuple[Casino, Terms]:
    """Refuses a tournament that could not start, and saves nothing."""
    casino = entry.server_casino(tx, guild_id)
    if tournaments.unfinished_in(tx, guild_id):
        raise TournamentRunning
    return casino, _read_terms(asked, casino.settings.currency)


def start(tx: Tx, caller: Caller, asked: Proposal) -> Started:
    casino, terms = check(tx, caller.guild_id, asked)
    where = caller.message
    waiting = _scheduled(tx, casino, terms, tx.now, where.channel_id, where.language)
    return Started(_open(tx, casino, waiting), casino.settings)


class TooLongForWeekly(Refusal): ...


def _read_terms(asked: Proposal, currency: str) -> Terms:
    if asked.weekly and asked.hours * 3600 > _WEEK:
        raise TooLongForWeekly
    # Each hand's share of the chips has to be a bet that the game allows.
    most_chips = min(MAX_AMOUNT, asked.hands * MAX_BET)
    terms = Terms(
        asked.hands,
        asked.hours,
        chips=read_within("chips", asked.chips, asked.hands * MIN_BET, most_chips, ""),
        fee=read_within("fee", asked.fee, 0, MAX_AMOUNT // 1000, currency),
        prize=read_within("prize", asked.prize, 0, MAX_AMOUNT, currency),
        role_id=asked.role_id,
        weekly=asked.weekly,
        must_play=True,
        must_play_half=True,
        from_setup=asked.from_setup,
    )
    return replace(terms, sealed=terms.has_stakes if asked.sealed is None else asked.sealed)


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
    """Opens a tournament, whose rules and limits then stay as they are until it ends."""
    terms = _brought_up_to_date(waiting.terms)
    min_bet = min(max(terms.chips // terms.hands, MIN_BET), MAX_BET)
    opened = replace(
        waiting,
        state=TournamentState.OPEN,
        terms=terms,
        rules=casino.rules,
        min_bet=min_bet,
        max_bet=max(casino.settings.max_bet, min_bet),
    )
    _announce(tx, opened, News.TOURNAMENT_OPENED)
    return tournaments.save(tx, opened)


def _brought_up_to_date(terms: Terms) -> Terms:
    """Gives the next week of an older weekly series today's rule and defaults."""
    if terms.must_play_half:
        return terms
    was_sealed_by_default = terms.must_play and terms.fee  # so if it is not, an admin chose that
    sealed = terms.sealed or (terms.has_stakes and not was_sealed_by_default)
    return replace(terms, must_play=True, must_play_half=True, sealed=sealed)


def _announce(tx: Tx, tournament: Tournament, news: News) -> None:
    where = (tournament.guild_id, tournament.channel_id, tournament.language)
    announcements.add(tx, *where, news, tournament.id)
    tx.announce(f"Tournament {label(tournament.id)}: {news}.")


class NoTournament(Refusal): ...


class NotBegun(Refusal): ...


def to_stop(tx: Tx, caller: Caller, *, cancel: bool) -> Tournament:
    """Returns the tournament that an admin may stop. Next week's can only be cancelled."""
    entry.server_casino(tx, caller.guild_id)
    tournament = tournaments.unfinished_in(tx, caller.guild_id)
    if tournament and tournament.state is TournamentState.WAITING:
        if not cancel:
            raise NotBegun
    elif not (tournament and tournament.is_open_at(tx.now)):
        raise NoTournament
    return tournament


class TournamentOver(Refusal): ...


def stop(tx: Tx, caller: Caller, tournament_id: int, *, cancel: bool) -> Tournament:
    """Ends or cancels a tournament now, and returns it as it was before."""
    tournament = tournaments.find(tx, tournament_id)
    if not tournament or tournament.guild_id != caller.guild_id:
        raise TournamentOver
    if tournament.state is TournamentState.WAITING:
        tournaments.remove(tx, tournament.id)
    elif tournament.is_open_at(tx.now):
        ends_at = max(tx.now, tournament.starts_at)
        tournaments.save(tx, replace(tournament, ends_at=ends_at, cancelled=cancel))
    else:
        raise TournamentOver
    tx.announce(Scheduled())
    return tournament


def set_weekly(tx: Tx, tournament: Tournament, *, weekly: bool) -> None:
    """Starts or stops the series, and lets a tournament that has begun run to its end."""
    if tournament.state is TournamentState.WAITING and not weekly:
        tournaments.remove(tx, tournament.id)
    else:
        tournaments.save(tx, replace(tournament, terms=replace(tournament.terms, weekly=weekly)))


def holding_fees(tx: Tx, guild_id: int) -> Tournament | None:
    """Returns the server's tournament, if it has begun and has fees that are not yet paid out."""
    tournament = tournaments.unfinished_in(tx, guild_id)
    if tournament and tournament.terms.fee and tournament.state is not TournamentState.WAITING:
        return tournament
    return None


def advance(tx: Tx, tournament_id: int, *, bot_is_in_server: bool = True) -> bool:
    """Takes one small step, so that other servers can play on. Returns False if none was due."""
    tournament = tournaments.find_due(tx, tournament_id)
    if not tournament or steps.any_for(tx, tournament.guild_id):
        return False
    if tournament.state is not TournamentState.WAITING:
        wind_up(tx, tournament)
    elif bot_is_in_server and tx.now < tournament.ends_at:
        _open(tx, casinos.load(tx, tournament.guild_id), tournament)
    else:  # the bot was away for this week's, so the series waits for the next
        starts_at, ends_at = tournament.starts_at + _WEEK, tournament.ends_at + _WEEK
        tournaments.save(tx, replace(tournament, starts_at=starts_at, ends_at=ends_at))
    return True


def wind_up(tx: Tx, tournament: Tournament) -> None:
    """Takes the next step of an ending: settling open hands, then placing, then paying."""
    if tournament.state is TournamentState.PAYING:
        _pay_some(tx, tournament)
    elif open_rounds := entrants.open_rounds(tx, tournament.id, _HANDS_IN_A_STEP):
        for round_id in open_rounds:
            moves.settle(tx, round_id)
    else:
        _decide(tx, tournament)


def _decide(tx: Tx, tournament: Tournament) -> None:
    standings = [] if tournament.cancelled else entrants.standings(tx, tournament)
    if standings:
        pot = tournament.terms.pot(entrants.count(tx, tournament.id))
        entrants.save_results(tx, share_out(pot, standings))
    else:
        entrants.owe_each(tx, tournament.id, tournament.terms.fee)
    entrants.forget_the_erased(tx, tournament.id)
    tournaments.save(tx, replace(tournament, state=TournamentState.PAYING))


def share_out(pot: int, standings: Sequence[Placing]) -> Iterator[Placing]:
    """Ties share the places that they cover. Odd cents go to the top, and to earlier entries."""
    shares = SHARES[: len(standings)]
    prizes = [pot * share // sum(shares) for share in shares]
    for place, group in groupby(standings, lambda placing: placing.place):
        tied = list(group)
        odd_cents = pot - sum(prizes) if place == 1 else 0
        each, spare = divmod(sum(prizes[place - 1 : place - 1 + len(tied)]) + odd_cents, len(tied))
        for number, placing in enumerate(tied):
            yield placing._replace(payout=each + 1 if number < spare else each)


def _pay_some(tx: Tx, tournament: Tournament) -> None:
    kind = Kind.PRIZE if entrants.count_placed(tx, tournament.id, last_place=1) else Kind.REFUND
    unpaid = entrants.take_unpaid(tx, tournament.id, steps.PLAYERS)
    for bankroll_id, cents in unpaid:
        ledger.post(tx, kind, bankroll_id, cents, event_id=tournament.id)
    if len(unpaid) < steps.PLAYERS:
        _finish(tx, tournament)


def _finish(tx: Tx, tournament: Tournament) -> None:
    tournaments.save(tx, replace(tournament, state=TournamentState.OVER))
    _announce(tx, tournament, News.FINAL_STANDINGS)
    _announce(tx, tournament, News.TOURNAMENT_ENDED)
    if tournament.cancelled:
        return
    terms, winners = tournament.terms, entrants.winning_bankrolls(tx, tournament)
    for winner in winners:
        badges.award(tx, winner, badges.Badge.CHAMPION)
    champions = {(winner, terms.role_id) for winner in winners} if terms.role_id else set()
    roles.replace_claims(tx, tournament.guild_id, roles.Source.WON, champions)
    if terms.weekly:
        casino, at = casinos.load(tx, tournament.guild_id), tournament.starts_at + _WEEK
        terms = replace(terms, ended_with_season=None)
        following = _scheduled(tx, casino, terms, at, tournament.channel_id, tournament.language)
        tournaments.save(tx, following)
