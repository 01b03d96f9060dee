"""Reads a tournament's terms, pot and leaders. No sealed score leaves here but the reader's own."""

from dataclasses import dataclass, field, replace

from casino import Refusal, entry
from casino.tournament.running import SHARES, NoTournament
from db import announcements, bans, boards, casinos, entrants, tournaments
from db.announcements import Obstacle
from db.boards import Standing
from db.casinos import Settings
from db.entrants import Placing, Progress, Tally
from db.tournaments import Tournament, TournamentState
from db.tx import Tx

SHOWN = 10
PODIUM_PLACES = len(SHARES)
MOST_ON_A_PODIUM = 20
"""More tied names than this might not fit in a message."""


@dataclass(frozen=True, slots=True)
class OwnEntry:
    tally: Tally
    unplayed: int
    place: int | None
    """This is None for an entrant who has no place, and while scores are sealed."""
    is_banned: bool
    is_erased: bool


@dataclass(frozen=True, slots=True)
class Standings:
    tournament: Tournament
    settings: Settings
    entrants: int
    leaders: tuple[Placing, ...]
    progress: tuple[Progress, ...]
    """These have no place yet. While scores are sealed, they stand in for `leaders`."""
    on_podium: int

    @property
    def pot(self) -> int:
        return self.tournament.terms.pot(self.entrants)


@dataclass(frozen=True, slots=True)
class PersonalStandings:
    """The standings as one member sees them."""

    standings: Standings
    own: OwnEntry | None
    previous: Tournament | None
    current: Tournament | None
    """This is the server's unfinished tournament, which may be next week's."""
    is_last_finished: bool
    obstacles: dict[int, Obstacle] = field(default_factory=dict)


def of(tx: Tx, tournament_id: int) -> Standings:
    tournament = tournaments.find(tx, tournament_id)
    if tournament is None:
        raise NoTournament
    on_podium = entrants.count_placed(tx, tournament.id, PODIUM_PLACES)
    shown = max(SHOWN, min(on_podium, MOST_ON_A_PODIUM))
    leaders = [] if tournament.hides_scores else entrants.standings(tx, tournament, shown)
    room = 0 if tournament.has_results else shown - len(leaders)
    return Standings(
        tournament,
        casinos.load(tx, tournament.guild_id).settings,
        entrants.count(tx, tournament.id),
        leaders=tuple(leaders),
        progress=tuple(entrants.progress(tx, tournament, room)),
        on_podium=on_podium,
    )


def as_seen_by(tx: Tx, tournament_id: int, user_id: int) -> PersonalStandings:
    standings = of(tx, tournament_id)
    tournament = standings.tournament
    finished = tournaments.last_finished(tx, tournament.guild_id)
    is_decided = tournament.has_results and not tournament.cancelled
    return PersonalStandings(
        standings,
        _own_entry(tx, tournament, user_id),
        previous=None if is_decided else tournaments.last_with_places(tx, tournament.guild_id),
        current=tournaments.unfinished_in(tx, tournament.guild_id),
        is_last_finished=finished == tournament,
    )


def _own_entry(tx: Tx, tournament: Tournament, user_id: int) -> OwnEntry | None:
    entrant = entrants.find(tx, tournament.id, user_id)
    if entrant is None:
        return None
    return OwnEntry(
        entrants.tally(tx, tournament, entrant.id),
        unplayed=tournament.terms.hands - entrant.played,
        place=None if tournament.hides_scores else entrants.place_of(tx, tournament, entrant.id),
        is_banned=bans.find(tx, tournament.guild_id, user_id) is not None,
        is_erased=not entrant.bankroll_id,
    )


def latest(tx: Tx, guild_id: int, user_id: int, *, is_admin: bool) -> PersonalStandings | None:
    """Returns the open tournament or else the last one, and None if there has never been one."""
    entry.server_casino(tx, guild_id)
    tournament = tournaments.latest(tx, guild_id)
    if tournament and tournament.state is TournamentState.WAITING:
        tournament = tournaments.last_finished(tx, guild_id)
    if tournament is None:
        return None
    seen = as_seen_by(tx, tournament.id, user_id)
    return replace(seen, obstacles=announcements.obstacles(tx, guild_id)) if is_admin else seen


class NoResults(Refusal): ...


class NoResultsYet(Refusal): ...


class StillSealed(Refusal): ...


class NobodyPlaced(Refusal): ...


def to_download(tx: Tx, guild_id: int) -> Tournament:
    """Returns the last tournament that ended with places, or else the open one."""
    if decided := tournaments.last_with_places(tx, guild_id):
        last = tournaments.last_finished(tx, guild_id)
        if last and not last.cancelled and last.ends_at > decided.ends_at:
            raise NobodyPlaced
        return decided
    tournament = tournaments.unfinished_in(tx, guild_id)
    if not tournament or tournament.state is not TournamentState.OPEN:
        raise NoResults
    if tournament.hides_scores:  # even that someone has a place would tell of a score
        raise StillSealed
    if not entrants.standings(tx, tournament, limit=1):
        raise NoResultsYet
    return tournament


def in_full(tx: Tx, guild_id: int) -> list[Placing]:
    return entrants.standings(tx, to_download(tx, guild_id))


def season_podium(tx: Tx, guild_id: int, season: int) -> tuple[Settings, list[Standing]]:
    return casinos.load(tx, guild_id).settings, boards.down_to(tx, guild_id, season, PODIUM_PLACES)
