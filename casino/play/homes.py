"""An open game lives on one message. It follows its players down the channel, and never up."""

from dataclasses import replace

from casino import refusals
from casino.scenes import Game, Moved, Scene, Signpost, Table
from db import casinos, live
from db.casinos import Settings
from db.live import Message
from db.tx import Tx


def show_on(tx: Tx, live_id: int, home: Message, scene: Game | Table, message: Message) -> Scene:
    # A table does not leave the others' channel.
    elsewhere = isinstance(scene, Table) and home.token_at and home.channel_id != message.channel_id
    if elsewhere and not message.message_id:
        raise refusals.TableElsewhere(home.channel_id)
    if elsewhere or message.is_older_than(home):
        live.mark_stale(tx, live_id)
        return Signpost(home, scene.settings)
    if isinstance(scene, Game) and scene.seen.is_over:
        live.end(tx, live_id)  # its result is about to be shown, so nothing may redraw it later
    else:
        language = home.language if isinstance(scene, Table) else message.language
        live.move_to(tx, live_id, replace(message, language=language))
    return scene if home.message_id in (None, message.message_id) else Moved(scene, home)


def home_of(tx: Tx, live_id: int) -> Message:
    found = live.find(tx, live_id)
    assert found
    return found.message


def shown_with(tx: Tx, guild_id: int, table_id: int | None) -> tuple[Settings, str | None]:
    """What decides how a player sees amounts: the settings, and a table's language."""
    table = live.find(tx, table_id) if table_id else None
    return casinos.load(tx, guild_id).settings, table.message.language if table else None
