"""Which screen shows which scene of the game."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from blackjack.lab.coach import SolvedOdds
from blackjack.rules import Rules
from casino.scenes import Farewell, Game, Instead, Lobby, Moved, Scene, Signpost, Table
from cogs.ui import errors, hand, table
from cogs.ui.cards import TILES, Emojis, Faces
from cogs.ui.language import _, publicly, speaking, spoken
from cogs.ui.screen import LONGEST_DESCRIPTION, Screen
from cogs.ui.text import link
from db.casinos import Settings
from db.live import Message


def draw(scene: Scene, odds_of: Callable[[Rules], SolvedOdds | None], emojis: Emojis) -> Screen:
    """Where the odds are at hand, a result gets the coach's note."""

    def odds(game: Game | None) -> SolvedOdds | None:
        return odds_of(game.seen.rules) if game and game.seen.is_over else None

    match scene:
        case Lobby():
            with publicly(scene.settings):
                return hand.lobby(scene)
        case Farewell():
            with publicly(scene.settings):
                return hand.farewell(scene)
        case Game():
            with publicly(scene.settings):
                return with_faces(partial(hand.solo, scene, odds(scene)), scene.settings, emojis)
        case Table():
            with publicly(scene.settings, scene.language):
                return with_faces(
                    partial(table.table, scene, odds(scene.game)), scene.settings, emojis
                )
        case Signpost():
            with publicly(scene.settings, scene.to.language):
                return signpost(replace(scene.to, language=spoken().code))
        case Moved():
            return replace(draw(scene.scene, odds_of, emojis), moved_from=scene.old)
        case Instead():
            return replace(draw(scene.scene, odds_of, emojis), notice=errors.refused(scene.why))


def with_faces(make: Callable[[Faces], Screen], settings: Settings, emojis: Emojis) -> Screen:
    """Emojis where the server wants them, all are there, and they fit."""
    if settings.cards == "emoji" and emojis:
        screen = make(Faces(emojis))
        if screen.embed and len(screen.embed.description or "") <= LONGEST_DESCRIPTION:
            return screen
    return make(TILES)


def signpost(to: Message) -> Screen:
    with speaking(to.language):
        text = _("This game has moved to [another message]({link}). `/blackjack` also shows it.")
        return Screen(text=text.format(link=f"<{link(to)}>"))
