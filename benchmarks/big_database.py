"""Builds a database of 100,000 players in one server and 2,000,000 hands.

A thousand players really play 19 hands each, and are then copied a hundred times, which gives
a database that passes the audit in minutes, not hours. One more really plays 100,000 hands.
"""

import random
import sys
from dataclasses import replace
from pathlib import Path

from blackjack import Move, Rules
from blackjack.lab.exact.basic import solved_odds
from casino import grading
from casino import ledger as admin
from casino.entry import Caller
from casino.play import moves, solo
from db import files
from db.ledger import Admin
from db.live import Message
from tests.support.standin import GUILD

PLAYERS, COPIES, HANDS_EACH = 1000, 100, 19
ODDS = solved_odds(Rules())
REGULAR, REGULARS_HANDS = 10**9, 100_000


def play(tx, user, hands):
    visit = Caller(GUILD, user, f"player{user}", (), Message(1, None, "", 0))
    admin.give(tx, admin.Order(GUILD, Admin(1, "admin"), user, visit.name, "100k", None))
    for ticket in range(hands):
        tx = replace(tx, now=tx.now + 1, events=[])
        game = solo.deal(tx, visit, ticket, 100)
        while not game.seen.is_over:
            move = Move.HIT if game.seen.hand_in_play.total < 17 else Move.STAY
            game = moves.move(tx, visit, game.id, game.step, move)
    while grading.grade_some(tx, ODDS):
        pass


def copy_everyone(tx):
    last = {
        name: tx.value(f"SELECT max(id) FROM {name}")
        for name in ("bankrolls", "names", "ledger", "seats", "rounds")
    }
    for copy in range(1, COPIES):
        bankroll, round_id = f"+ {copy * PLAYERS}", f"+ {copy << 41}"
        shifts = {
            "bankrolls": {"id": bankroll, "user_id": bankroll, "balance": "* 0"},
            "names": {"id": "+ NULL", "user_id": bankroll},
            "rounds": {"id": round_id},
            "ledger": {"id": "+ NULL", "bankroll_id": bankroll, "round_id": round_id},
            "seats": {"id": "+ NULL", "bankroll_id": bankroll, "round_id": round_id},
            "records": {"bankroll_id": bankroll},
            "habits": {"bankroll_id": bankroll},
        }
        for table, shift in shifts.items():
            names = [column["name"] for column in tx.rows(f"PRAGMA table_info({table})")]
            columns = ", ".join(f"{name} {shift.get(name, '')}" for name in names)
            first = f"id <= {last[table]}" if table in last else f"bankroll_id <= {PLAYERS}"
            tx.run(f"INSERT INTO {table} SELECT {columns} FROM {table} WHERE {first}")


def build(path):
    with files.opened(path, writing=True) as tx:
        tx.run("PRAGMA cache_size = -1000000")
        tx = replace(tx, entropy=random.Random(1).randbytes, now=tx.now - 10**6)
        for user in range(1, PLAYERS + 1):
            play(tx, user, HANDS_EACH)
        copy_everyone(tx)
        play(replace(tx, now=tx.now + 2 * 10**5), REGULAR, REGULARS_HANDS)


if __name__ == "__main__":
    build(Path(sys.argv[1]))
