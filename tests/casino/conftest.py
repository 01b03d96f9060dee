"""Use cases on a real SQLite file, with no Discord and no wording."""

from contextlib import closing
from itertools import count

import pytest

from blackjack import Move
from blackjack.rules import PRESETS, for_seats
from bot.host import audit
from casino import entry, settings
from casino.entry import Caller
from casino.play import moves, solo
from casino.scenes import WithNote
from db import bankrolls, files
from db.live import Message
from db.tx import DAY, Tx
from tests.support.seeds import PHRASE, other_seed, seed_dealing


class Floor:
    """One server. Calling it runs a use case in a transaction of its own."""

    guild = 9

    def __init__(self, sql, entropy):
        self.sql, self.entropy = sql, entropy
        self.now, self.tickets = 20_000 * DAY + 100.0, count(1)
        self.one, self.two, self.three = map(self.caller, (1, 2, 3))

    def __call__(self, use_case, *arguments, **options):
        with files.transaction(self.sql, writing=True):
            return use_case(Tx(self.sql, self.now, self.entropy), *arguments, **options)

    def caller(self, user, guild=guild, channel=5, message=50):
        return Caller(guild, user, f"p{user}", (channel,), Message(channel, message, "t", self.now))

    def rules(self, preset=None, **changes):
        rules = PRESETS[preset] if preset else self(entry.server_casino, self.guild).rules
        self(settings.save_rules, self.guild, settings.with_changes(rules, changes))

    def settings(self, **changes):
        return self(settings.change_settings, self.guild, changes).settings

    def rig(self, cards, *players):
        for place, player in enumerate(players):
            casino, bankroll = self(entry.enter, player)
            decks = for_seats(casino.rules, len(players)).decks
            seed = other_seed(place) if place else seed_dealing(cards, decks, len(players))
            self(bankrolls.change, bankroll.id, server_seed=seed, counter=0, phrase=PHRASE)

    def deal(self, cards, bet=10_000, who=None):
        self.rig(cards, who or self.one)
        scene = self(solo.deal, who or self.one, next(self.tickets), bet)
        return scene.scene if isinstance(scene, WithNote) else scene

    def move(self, game, move, who=None):
        return self(moves.move, who or self.one, game.id, game.step, Move(move))

    def play(self, cards, *moves, bet=10_000, who=None):
        game = self.deal(cards, bet, who)
        for move in moves:
            game = self.move(game, move, who)
        return game

    def bankroll(self, who=None):
        who = who or self.one
        return self(bankrolls.find, who.guild_id, who.user_id)

    def balance(self, who=None):
        return self.bankroll(who).balance

    def rows(self, query, *values):
        return list(map(tuple, self.sql.execute(query, values)))

    def ledger(self, who=None):
        query = "SELECT kind, amount FROM ledger WHERE bankroll_id = ? ORDER BY id"
        return self.rows(query, self.bankroll(who).id)


@pytest.fixture
def floor(tmp_path, entropy):
    files.migrate(path := tmp_path / "blackjack.db")
    with closing(files.connect(path)) as sql:
        sql.execute("PRAGMA synchronous = OFF")
        yield (floor := Floor(sql, entropy))
        assert floor(lambda tx: list(audit.problems(tx))) == []
