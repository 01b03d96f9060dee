"""Which screen shows which scene of the game."""

from collections.abc import Callable

from blackjack.lab.coach import Odds
from blackjack.rules import Rules
from casino.scenes import Farewell, Game, Lobby, Scene, Table
from cogs.ui import hand, table
from cogs.ui.screen import Screen


def draw(scene: Scene, odds_of: Callable[[Rules], Odds | None]) -> Screen:
    """Where the odds are at hand, a result gets the coach's note."""

    def odds(game: Game | None) -> Odds | None:
        return odds_of(game.seen.rules) if game and game.seen.is_over else None

    match scene:
        case Lobby():
            return hand.lobby(scene)
        case Farewell():
            return hand.farewell(scene)
        case Game():
            return hand.solo(scene, odds(scene))
        case Table():
            return table.table(scene, odds(scene.game))
