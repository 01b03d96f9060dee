"""Which screen shows which scene of the game."""

from collections.abc import Callable
from dataclasses import replace

from blackjack.lab.coach import Odds
from blackjack.rules import Rules
from casino.scenes import Farewell, Game, Instead, Lobby, Moved, Scene, Signpost, Table
from cogs.ui import errors, hand, table
from cogs.ui.cards import TILES, Emojis, Faces
from cogs.ui.language import _
from cogs.ui.screen import Screen
from cogs.ui.text import link
from db.casinos import Settings
from db.live import Message

_LONGEST_DESCRIPTION = 4096


def draw(scene: Scene, odds_of: Callable[[Rules], Odds | None], emojis: Emojis) -> Screen:
    """Where the odds are at hand, a result gets the coach's note."""

    def odds(game: Game | None) -> Odds | None:
        return odds_of(game.seen.rules) if game and game.seen.is_over else None

    match scene:
        case Lobby():
            return hand.lobby(scene)
        case Farewell():
            return hand.farewell(scene)
        case Game():
            return with_faces(
                lambda faces: hand.solo(scene, odds(scene), faces), scene.settings, emojis
            )
        case Table():
            known = odds(scene.game)
            return with_faces(
                lambda faces: table.table(scene, known, faces), scene.settings, emojis
            )
        case Signpost():
            return signpost(scene.to)
        case Moved():
            return replace(draw(scene.scene, odds_of, emojis), moved_from=scene.old)
        case Instead():
            return replace(draw(scene.scene, odds_of, emojis), notice=errors.refused(scene.why))


def with_faces(make: Callable[[Faces], Screen], settings: Settings, emojis: Emojis) -> Screen:
    """Emojis where the server wants them, all are there, and they fit."""
    if settings.cards == "emoji" and emojis:
        screen = make(Faces(emojis))
        if screen.embed and len(screen.embed.description or "") <= _LONGEST_DESCRIPTION:
            return screen
    return make(TILES)


def signpost(to: Message) -> Screen:
    text = _("This game has moved to [another message]({link}). `/blackjack` also shows it.")
    return Screen(text=text.format(link=f"<{link(to)}>"))
