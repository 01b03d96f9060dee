"""Reading a tournament: its terms, its pot and who leads."""

from dataclasses import dataclass

from casino import entry, refusals
from db import boards, casinos, entrants, tournaments
from db.boards import Ranking, Standing
from db.casinos import Settings
from db.entrants import Placing
from db.tournaments import Tournament
from db.tx import Tx

SHOWN = 10


@dataclass(frozen=True, slots=True)
class Standings:
    tournament: Tournament
    settings: Settings
    entrants: int
    leaders: tuple[Placing, ...]
    has_entered: bool | None = None
    """None where it is shown to everyone."""
    own: tuple[int, int] | None = None
    """Their place and score."""

    @property
    def pot(self) -> int:
        return self.tournament.terms.pot(self.entrants)


def of(tx: Tx, tournament_id: int, user_id: int | None = None) -> Standings:
    one = tournaments.find(tx, tournament_id)
    if one is None:
        raise refusals.NoTournament
    mine = entrants.find(tx, one.id, user_id) if user_id else None
    return Standings(
        one,
        casinos.load(tx, one.guild_id).settings,
        entrants.count(tx, one.id),
        tuple(entrants.standings(tx, one, SHOWN)),
        bool(mine) if user_id else None,
        entrants.place_of(tx, one, mine.id) if mine else None,
    )


def latest(tx: Tx, guild_id: int, user_id: int) -> Standings:
    entry.server_casino(tx, guild_id)
    one = tournaments.latest(tx, guild_id)
    return of(tx, one.id if one else 0, user_id)


def require_entrants(tx: Tx, guild_id: int) -> Tournament:
    if one := tournaments.last_played(tx, guild_id):
        return one
    raise refusals.NoTournament


def in_full(tx: Tx, guild_id: int) -> list[Placing]:
    """Of the last tournament that anyone entered."""
    return entrants.standings(tx, require_entrants(tx, guild_id))


def season_podium(tx: Tx, guild_id: int, season: int) -> tuple[Settings, list[Standing]]:
    return casinos.load(tx, guild_id).settings, boards.standings(
        tx, guild_id, season, Ranking.NET, 3, 0
    )
