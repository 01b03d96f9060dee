"""Keeps a member out of a server's games, prizes and boards. Their bankroll is kept."""

from dataclasses import dataclass

from casino import Refusal, entry
from casino.play import moves, rounds
from db import bankrolls, bans, entrants, live, roles, tables, tournaments
from db.bans import Ban
from db.boards import ScoresChanged
from db.casinos import Settings
from db.tx import Tx

PAGE = 10


@dataclass(frozen=True, slots=True)
class Banned:
    settings: Settings
    forfeited_fee: int
    """This is what the member paid to enter the open tournament."""


@dataclass(frozen=True, slots=True)
class BanList:
    page: int
    bans: tuple[Ban, ...]
    more: bool


def ban(tx: Tx, guild_id: int, user_id: int, reason: str | None) -> Banned:
    casino = entry.server_casino(tx, guild_id)
    impose(tx, guild_id, user_id, reason)
    return Banned(casino.settings, _fee_at_stake(tx, guild_id, user_id))


def impose(tx: Tx, guild_id: int, user_id: int, reason: str | None) -> None:
    """Saves a ban, and takes from the member what a banned one may not keep."""
    bans.add(tx, guild_id, user_id, reason)
    tx.announce(ScoresChanged(guild_id))
    if bankroll := bankrolls.find(tx, guild_id, user_id):
        roles.drop_earned_claims(tx, guild_id, bankroll.id)
        if table_id := tables.waited_at(tx, bankroll.id):
            tables.stand_up(tx, table_id, bankroll.id)
            live.mark_stale(tx, table_id)
        if bankroll.open_round and rounds.load(tx, bankroll.open_round).row.table_id:
            moves.stay_for_banned(tx, bankroll.open_round)  # the other seats keep their turns
        elif bankroll.open_round:
            moves.settle(tx, bankroll.open_round)


def _fee_at_stake(tx: Tx, guild_id: int, user_id: int) -> int:
    tournament = tournaments.unfinished_in(tx, guild_id)
    if tournament and not tournament.has_results and entrants.find(tx, tournament.id, user_id):
        return tournament.terms.fee
    return 0


class NotBanned(Refusal): ...


def unban(tx: Tx, guild_id: int, user_id: int) -> None:
    if not bans.remove(tx, guild_id, user_id):
        raise NotBanned
    tx.announce(ScoresChanged(guild_id))


def listed(tx: Tx, guild_id: int, page: int) -> BanList:
    entry.server_casino(tx, guild_id)
    newest_first = bans.in_server(tx, guild_id, PAGE + 1, page * PAGE)
    return BanList(page, tuple(newest_first[:PAGE]), more=len(newest_first) > PAGE)
