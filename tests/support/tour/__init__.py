"""A walk past every screen, as the admin sees them."""

from tests.support.tour import admin, events, fairness, hosting, play, players
from tests.support.tour.guide import Guide

PARTS = {
    "play": play.screens,
    "hosting": hosting.screens,
    "fairness": fairness.screens,
    "players": players.screens,
    "events": events.screens,
    "admin": admin.screens,
    "game-over": play.game_over,
    "endings": events.endings,
}


async def every_screen(club, locale="en-US", pictures=True):
    """Gives each screen's name and message, while the message shows it."""
    club.locale, guide = locale, Guide(club, pictures)
    for part in PARTS.values():
        async for screen in part(guide):
            yield screen
