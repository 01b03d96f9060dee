"""A walk past every screen, as the admin sees them."""

from tests.support.tour import (
    account,
    challenge,
    charlie,
    community,
    fairness,
    imports,
    ledger,
    mydata,
    play,
    practice,
    seasons,
    settings,
    shop,
    simulate,
    stats,
    strategy,
    tournament,
)
from tests.support.tour.guide import Guide

PARTS = (
    community.first_game,
    play.screens,
    imports.screens,
    strategy.screens,
    simulate.screens,
    fairness.screens,
    stats.screens,
    practice.screens,
    account.screens,
    challenge.screens,
    shop.screens,
    tournament.screens,
    settings.screens,
    account.gifts,
    ledger.screens,
    charlie.screens,
    play.game_over,
    seasons.screens,
    community.screens,
    mydata.screens,
    account.take_a_break,
)
"""In this order, since each part finds the server as the last one left it."""


async def every_screen(club, locale="en-US", pictures=True):
    """Gives each screen's name and message, while the message shows it."""
    club.locale, guide = locale, Guide(club, pictures)
    for part in PARTS:
        async for screen in part(guide):
            yield screen
