"""Measures what each way of playing or cheating wins: python -m benchmarks.tournaments [N] [SEED]

One, two or three players pay a fee for five hands, through the real use cases and shuffles. The
house adds a fee for each of them, so a fair share is 2 fees, and 1 is only the fee back. The last
to enter tries a way. The others play every hand. All make the same moves and size their bets in the
same way, from what `/tournament` shows them.
"""

import random
import statistics
import sys
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from blackjack import Move
from casino.entry import Caller
from casino.play import clocks, moves
from casino.tournament import playing, running, standings
from db import bankrolls, entrants, files, tournaments
from db.live import Message
from db.tx import DAY, Tx

HANDS, FEE = 5, 1000


@dataclass(frozen=True)
class Way:
    name: str
    hands: tuple[str, ...] = ("play",) * HANDS
    """What becomes of each hand that is dealt: "play", "time out" or "leave open"."""
    all_in: bool = False
    sealed: bool = True
    second_account: tuple[str, ...] | None = None
    """These are the hands of another account of the same player, which is one of the field."""


HONEST = Way("Plays all five")
NOT_PLAYING = (
    Way("Plays no hand", ()),
    Way("Plays one hand, and leaves", ("play",)),
    Way("Goes all in once, and leaves", ("play",), all_in=True),
    Way("Lets every hand time out, and hopes for naturals", ("time out",) * HANDS),
    Way("Plays two, and leaves the third for the end to play", ("play", "play", "leave open")),
)
WAYS = (
    HONEST,
    *NOT_PLAYING,
    Way("Plays only the three that a place takes", ("play",) * 3),
    Way("Plays three, and lets two time out", ("play",) * 3 + ("time out",) * 2),
    Way("Plays all five, not sealed", sealed=False),
    Way("Has a second account that sits out", second_account=()),
    Way("Has a second account that plays", second_account=HONEST.hands),
)
_tickets = count(1)


def choose_bet(seen, user_id, chips):
    """Bets the gap to the best score in sight, or else to the score of breaking even."""
    tournament, played = seen.standings.tournament, HANDS - seen.own.unplayed
    rivals = [leader.score for leader in seen.standings.leaders if leader.user_id != user_id]
    after_this_hand = chips - (HANDS - played - 1) * tournament.min_bet
    gap = max(rivals, default=tournament.terms.chips) + 1 - after_this_hand
    return min(max(gap, tournament.min_bet), chips)


def play(tx, caller, tournament, hands, *, all_in=False):
    chips = playing.enter(tx, caller, tournament.id, 0).player.balance
    for fate in hands:
        if chips < tournament.min_bet:
            return
        seen = standings.as_seen_by(tx, tournament.id, caller.user_id)
        bet = chips if all_in else choose_bet(seen, caller.user_id, chips)
        game = playing.deal(tx, caller, tournament.id, next(_tickets), bet)
        if fate == "leave open":
            return
        while not game.seen.is_over:
            game = make_a_move(tx, caller, game) if fate == "play" else time_out(tx, game)
        chips = game.players[0].balance


def make_a_move(tx, caller, game):
    stays_on = 12 if 2 <= game.seen.dealer.cards[0].value <= 6 else 17
    move = Move.HIT if game.seen.hand_in_play.total < stays_on else Move.STAY
    return moves.move(tx, caller, game.id, game.step, move)


def time_out(tx, game):
    return clocks.time_out(replace(tx, now=tx.now + tx.turn_seconds), game.id).scene


def hold_one(tx, guild_id, way, field):
    """Holds a tournament in a server of its own.

    Returns what the last player got back for each fee paid, and whether they have a place.
    """
    message = Message(1, None, "", 0)
    callers = [Caller(guild_id, user, "p", (1,), message) for user in range(1, field + 1)]
    fee, prize = str(FEE // 100), str(field * FEE // 100)
    terms = running.Proposal(HANDS, hours=24, fee=fee, prize=prize, sealed=way.sealed)
    started = running.start(tx, callers[0], terms)
    own_hands = [way.hands] if way.second_account is None else [way.second_account, way.hands]
    rivals, accounts = callers[: -len(own_hands)], callers[-len(own_hands) :]
    for rival in rivals:
        play(tx, rival, started.tournament, HONEST.hands)
    for account, hands in zip(accounts, own_hands, strict=True):
        play(tx, account, started.tournament, hands, all_in=way.all_in)
    while tournaments.unfinished_in(tx, guild_id):
        running.advance(replace(tx, now=tx.now + DAY), started.tournament.id)
    balance = statistics.mean(bankrolls.find(tx, guild_id, own.user_id).balance for own in accounts)
    placed = entrants.standings(tx, tournaments.find(tx, started.tournament.id))
    has_place = any(placing.user_id == callers[-1].user_id for placing in placed)
    return 1 + (balance - started.settings.starting_bankroll) / FEE, has_place


class Measured(NamedTuple):
    fees: float
    error: float
    """This is the standard error of `fees`."""
    placed: float

    def __str__(self):
        return f"{self.fees:.2f} ± {self.error:.2f}, {self.placed:.1%}"


def simulate(way, field, times, seed):
    with TemporaryDirectory() as folder:
        files.migrate(path := Path(folder, "tournaments.db"))
        with closing(files.connect(path)) as sql, files.transaction(sql, writing=True):
            tx = Tx(sql, 1.8e9, random.Random(seed).randbytes)
            held = [
                hold_one(replace(tx, now=tx.now + guild_id, events=[]), guild_id, way, field)
                for guild_id in range(1, times + 1)
            ]
    fees, placed = zip(*held, strict=True)
    error = statistics.stdev(fees) / times**0.5
    return Measured(statistics.mean(fees), error, sum(placed) / times)


def main(times=500, seed=1):
    print("| Fees back, and how often placed | Alone | Field of two | Field of three |")
    for way in WAYS:
        smallest = 1 if way.second_account is None else 2
        cells = [simulate(way, n, times, seed) if n >= smallest else "" for n in (1, 2, 3)]
        print("|", " | ".join(map(str, (way.name, *cells))), "|", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
