"""Which screen shows which scene of the game."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from blackjack.lab.coach import SolvedOdds
from blackjack.rules import Rules
from casino import refusals
from casino.refusals import Refusal
from casino.scenes import (
    Farewell,
    Game,
    Instead,
    LeftTable,
    Lobby,
    Moved,
    Scene,
    Signpost,
    Table,
    WithNote,
)
from cogs.ui import errors, hand, table
from cogs.ui.cards import TILES, Emojis, Faces
from cogs.ui.language import _, publicly, speaking, spoken
from cogs.ui.screen import LONGEST_DESCRIPTION, Screen, aside
from cogs.ui.text import blocks, link
from db.casinos import Settings
from db.live import Message

_LEAD_TO_A_GAME = (refusals.OutOfMoney, refusals.HandOpen, refusals.NoSuchRound, refusals.NoHands)


def draw(scene: Scene, odds_of: Callable[[Rules], SolvedOdds | None], emojis: Emojis) -> Screen:
    """Draws a scene. A solo result gets the coach's note if its odds are already solved."""
    match scene:
        case Game():
            odds = odds_of(scene.seen.rules) if scene.seen.is_over else None
            with publicly(scene.settings):
                return with_faces(partial(hand.solo, scene, odds), scene.settings, emojis)
        case Lobby():
            with publicly(scene.settings):
                return hand.lobby(scene)
        case Farewell():
            with publicly(scene.settings):
                return hand.farewell(scene)
        case Table():
            with publicly(scene.settings, scene.language):
                return with_faces(partial(table.table, scene), scene.settings, emojis)
        case Signpost():
            with publicly(scene.settings, scene.to.language):
                return signpost(replace(scene.to, language=spoken().code), is_table=scene.is_table)
        case Moved():
            return replace(draw(scene.scene, odds_of, emojis), moved_from=scene.old)
        case Instead():
            return _with_notice(draw(scene.scene, odds_of, emojis), errors.sentence_for(scene.why))
        case WithNote():
            note = scene.note
            text = table.goodbye(note) if isinstance(note, LeftTable) else hand.missed(note)
            return _with_notice(draw(scene.scene, odds_of, emojis), text)


def refused(refusal: Refusal) -> Screen:
    """Says privately why not, with Play where the sentence sends the player to `/blackjack`."""
    rows = ((hand.play_button(),),) if isinstance(refusal, _LEAD_TO_A_GAME) else ()
    return replace(aside(errors.sentence_for(refusal)), rows=rows)


def _with_notice(screen: Screen, notice: str) -> Screen:
    return replace(screen, notice=blocks(screen.notice, notice))


def with_faces(make: Callable[[Faces], Screen], settings: Settings, emojis: Emojis) -> Screen:
    """Draws with emojis if the server wants them, all are uploaded and they fit. Else as text."""
    if settings.cards == "emoji" and emojis:
        screen = make(Faces(emojis))
        if screen.embed and len(screen.embed.description or "") <= LONGEST_DESCRIPTION:
            return screen
    return make(TILES)


def signpost(to: Message, *, is_table: bool) -> Screen:
    with speaking(to.language):
        if is_table:
            text = _("This table has moved to [another message]({link}).")
        else:
            text = _(
                "This game has moved to [another message]({link}). `/blackjack` also shows it."
            )
        return Screen(text=text.format(link=f"<{link(to)}>"))
