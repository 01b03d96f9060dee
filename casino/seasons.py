"""Ends a season, and starts every player again."""

from dataclasses import dataclass, replace

from casino import Refusal, entry
from casino.entry import Caller
from casino.play import moves
from casino.tournament import running
from db import (
    announcements,
    bankrolls,
    casinos,
    habits,
    ledger,
    limits,
    records,
    roles,
    steps,
    tournaments,
)
from db.announcements import News
from db.casinos import Casino
from db.tournaments import Tournament, TournamentState
from db.tx import Tx

STEP = "season"


@dataclass(frozen=True, slots=True)
class Ending:
    casino: Casino
    tournament: Tournament | None
    """This one ends with the season, or its fees would carry money into the next."""
    later_prize: int
    """A free tournament goes on, and will pay this much into the next season."""


def preview(tx: Tx, guild_id: int) -> Ending:
    casino, current = entry.server_casino(tx, guild_id), tournaments.unfinished_in(tx, guild_id)
    goes_on = current and not current.terms.fee and current.state is TournamentState.OPEN
    prize = current.terms.prize if current and goes_on else 0
    return Ending(casino, running.holding_fees(tx, guild_id), prize)


class SeasonIsOver(Refusal):
    season: int


class TournamentBegunSince(Refusal): ...


def end_season(tx: Tx, caller: Caller, season: int, tournament_id: int | None = None) -> Casino:
    """Begins a rollout. The button names the season and any tournament that it ends."""
    guild_id, admin = caller.guild_id, ledger.Admin(caller.user_id, caller.name)
    ended = entry.server_casino(tx, guild_id)
    if ended.season != season:
        raise SeasonIsOver(season)
    moves.settle_open(tx, guild_id)
    tournament = running.holding_fees(tx, guild_id)
    if tournament and tournament.is_open_at(tx.now):
        if tournament.id != tournament_id:
            raise TournamentBegunSince
        terms = replace(tournament.terms, ended_with_season=season)
        tournaments.save(tx, replace(tournament, terms=terms))
        running.stop(tx, caller, tournament.id, cancel=False)
    roles.make_all_final(tx, guild_id)  # a later refund would carry money over too
    works = (
        {"admin": admin, "users": users} for users in steps.split(bankrolls.users_of(tx, guild_id))
    )
    steps.add(tx, guild_id, STEP, works)
    where = caller.message
    announcements.add(tx, guild_id, where.channel_id, where.language, News.SEASON_ENDED, season)
    roles.replace_claims(tx, guild_id, roles.Source.RANK, set())
    limits.drop_held_balances(tx, guild_id)
    tx.announce(f"Season {season} ended in server {guild_id}.")
    return casinos.save(tx, replace(ended, season=season + 1))


def restart_players(
    tx: Tx, casino: Casino, admin: tuple[int, str] | None, users: list[int]
) -> None:
    by = ledger.Admin(*admin) if admin else None  # they may have been erased since
    for bankroll in filter(None, (bankrolls.find(tx, casino.guild_id, user) for user in users)):
        key = entry.record_key(casino, bankroll.id)
        records.finish(tx, key._replace(season=casino.season - 1), bankroll.balance)
        records.start(tx, key, casino.settings.starting_bankroll)
        habits.clear_costs(tx, bankroll.id)
        if change := casino.settings.starting_bankroll - bankroll.balance:
            ledger.post(tx, ledger.Kind.SEASON, bankroll.id, change, admin=by)
