"""Telling a player about a result that its own message could not show."""

from casino.play import rounds
from casino.scenes import Missed, Scene, WithNote
from db import bankrolls
from db.bankrolls import Bankroll
from db.tx import Tx


def with_missed_result(tx: Tx, bankroll: Bankroll, scene: Scene) -> Scene:
    """Adds a note, once, if the player's last round ended without their seeing it."""
    if not bankroll.unseen_round:
        return scene
    bankrolls.change(tx, bankroll.id, unseen_round=None)
    stored = rounds.load(tx, bankroll.unseen_round)
    place = stored.place_of(bankroll.user_id) or 0
    net, new_badges = stored.seen.seats[place].net, stored.row.seats[place].highlights.new_badges
    return WithNote(scene, Missed(net, stored.casino.settings.currency, new_badges))
