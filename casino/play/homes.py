"""Keeps each open game on one message, its home.

A game moves to a newer message when a player asks for it there. Every older copy then becomes a
signpost, which links to the home.
"""

from dataclasses import replace

from casino import Refusal
from casino.scenes import Game, Moved, Scene, Signpost, Table
from db import casinos, live
from db.casinos import Settings
from db.live import Live, Message
from db.tx import Tx


class TableElsewhere(Refusal):
    channel_id: int


def show_on(tx: Tx, ongoing: Live, scene: Game | Table, message: Message) -> Scene:
    """Returns what this message is to show, and saves the game's clock and home in one write."""
    home, is_table = ongoing.message, isinstance(scene, Table)
    # A table does not leave the other players' channel.
    elsewhere = is_table and home.token_at and home.channel_id != message.channel_id
    if elsewhere and not message.message_id:
        raise TableElsewhere(home.channel_id)
    if elsewhere or message.is_older_than(home):
        live.save(tx, ongoing)
        live.mark_stale(tx, ongoing.id)
        return Signpost(home, scene.settings, is_table)
    if isinstance(scene, Table):
        live.save(tx, ongoing._replace(message=replace(message, language=home.language)))
    elif scene.seen.is_over:
        live.end(tx, ongoing.id)  # its result is about to be shown, so nothing may redraw it later
    else:
        live.save(tx, ongoing._replace(message=message))
    return scene if home.message_id in (None, message.message_id) else Moved(scene, home)


def shown_with(tx: Tx, guild_id: int, table_id: int | None) -> tuple[Settings, str | None]:
    """Returns what decides how a player sees amounts: the settings, and a table's language."""
    table = live.find(tx, table_id) if table_id else None
    return casinos.load(tx, guild_id).settings, table.message.language if table else None
