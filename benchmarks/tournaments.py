"""Measures what a fee returns to each way of playing: python -m benchmarks.tournaments [N] [SEED]

Three players pay a fee for five hands, through the real use cases and shuffles. All make the same
moves and size their bets in the same way, from what `/tournament` shows them. A way of playing
gains nothing if it returns no more than 1.
"""

import random
import statistics
import sys
from contextlib import closing
from dataclasses import replace
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from blackjack import Move
from casino.entry import Caller
from casino.play import moves
from casino.tournament import playing, running, standings
from db import bankrolls, files, tournaments
from db.live import Message
from db.tx import Tx

HANDS, FEE, LAST = 5, 1000, 3
CASES = {
    "sits out": {"sealed": True, "last_plays": 0},
    "plays one hand": {"sealed": True, "last_plays": 1},
    "enters last, sealed": {"sealed": True, "last_plays": HANDS},
    "enters last, not sealed": {"sealed": False, "last_plays": HANDS},
}
_tickets = count(1)


def choose_bet(seen, user_id, chips):
    """Bets the gap to the best score in sight, or else to the score of breaking even."""
    tournament, played = seen.standings.tournament, seen.own.played
    rivals = [leader.score for leader in seen.standings.leaders if leader.user_id != user_id]
    after_this_hand = chips - (HANDS - played - 1) * tournament.min_bet
    gap = max(rivals, default=tournament.terms.chips) + 1 - after_this_hand
    return min(max(gap, tournament.min_bet), chips)


def play(tx, caller, tournament, hands):
    chips = playing.enter(tx, caller, tournament.id, 0).player.balance
    for _ in range(hands):
        if chips < tournament.min_bet:
            return
        bet = choose_bet(
            standings.as_seen_by(tx, tournament.id, caller.user_id), caller.user_id, chips
        )
        game = playing.deal(tx, caller, tournament.id, next(_tickets), bet)
        while not game.seen.is_over:
            stays_on = 12 if 2 <= game.seen.dealer.cards[0].value <= 6 else 17
            move = Move.HIT if game.seen.hand_in_play.total < stays_on else Move.STAY
            game = moves.move(tx, caller, game.id, game.step, move)
        chips = game.players[0].balance


def last_players_return(tx, guild_id, *, sealed, last_plays):
    """Plays a tournament in a server of its own, and returns the last entrant's prize in fees."""
    callers = [Caller(guild_id, user, "p", (1,), Message(1, None, "", 0)) for user in (1, 2, LAST)]
    terms = running.Proposal(HANDS, hours=1, fee=str(FEE // 100), sealed=sealed)
    started = running.start(tx, callers[0], terms)
    for caller in callers:
        play(tx, caller, started.tournament, last_plays if caller.user_id == LAST else HANDS)
    while tournaments.unfinished_in(tx, guild_id):
        running.advance(replace(tx, now=tx.now + 3600), started.tournament.id)
    net = bankrolls.find(tx, guild_id, LAST).balance - started.settings.starting_bankroll
    return 1 + net / FEE


def simulate(case, times, seed):
    """Returns the mean return and its standard error."""
    with TemporaryDirectory() as folder:
        files.migrate(path := Path(folder, "tournaments.db"))
        with closing(files.connect(path)) as sql, files.transaction(sql, writing=True):
            tx = Tx(sql, 1.8e9, random.Random(seed).randbytes)
            returns = [
                last_players_return(
                    replace(tx, now=tx.now + guild_id, events=[]), guild_id, **CASES[case]
                )
                for guild_id in range(1, times + 1)
            ]
    return statistics.mean(returns), statistics.stdev(returns) / times**0.5


def main(times=1000, seed=1):
    for case in CASES:
        mean, error = simulate(case, times, seed)
        print(f"The player who {case} gets back {mean:.2f} ± {error:.2f} fees.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
