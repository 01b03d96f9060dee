"""Which screen shows which scene of the game."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from blackjack.lab.coach import SolvedOdds
from blackjack.rules import Rules
from casino import scenes
from cogs.shared.cards import Emojis, with_faces
from cogs.shared.language import publicly, spoken
from cogs.shared.refusals import sentence_for
from cogs.shared.screen import Screen, signpost_to
from cogs.shared.text import blocks
from cogs.solo import hand, lobby
from cogs.table.screens import goodbye, table


def draw(
    scene: scenes.Scene, odds_of: Callable[[Rules], SolvedOdds | None], emojis: Emojis
) -> Screen:
    """Draws a scene. A solo result gets the coach's note if its odds are already solved."""
    match scene:
        case scenes.Game():
            odds = odds_of(scene.seen.rules) if scene.seen.is_over else None
            with publicly(scene.settings):
                return with_faces(partial(hand.screen, scene, odds), scene.settings, emojis)
        case scenes.Lobby():
            with publicly(scene.settings):
                return lobby.invitation(scene)
        case scenes.Farewell():
            with publicly(scene.settings):
                return lobby.farewell(scene)
        case scenes.Table():
            with publicly(scene.settings, scene.language):
                return with_faces(partial(table, scene), scene.settings, emojis)
        case scenes.Signpost():
            with publicly(scene.settings, scene.to.language):
                return signpost_to(
                    replace(scene.to, language=spoken().code), is_table=scene.is_table
                )
        case scenes.Moved():
            return replace(draw(scene.scene, odds_of, emojis), moved_from=scene.old)
        case scenes.Instead():
            return _with_notice(draw(scene.scene, odds_of, emojis), sentence_for(scene.why))
        case scenes.WithNote():
            note = scene.note
            text = goodbye(note) if isinstance(note, scenes.LeftTable) else lobby.missed(note)
            return _with_notice(draw(scene.scene, odds_of, emojis), text)


def _with_notice(screen: Screen, notice: str) -> Screen:
    return replace(screen, notice=blocks(screen.notice, notice))
