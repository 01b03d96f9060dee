"""What the demo's channels open on: how to play, and one hand in each of the three looks."""

from dataclasses import replace

import simcord

from blackjack import Deck, Round, Rules
from blackjack.money import DOLLAR
from blackjack.view import view
from bot.client import BlackjackBot
from casino.scenes import Game, Player
from casino.settings import EmojisWanted
from cogs import scenes
from cogs.shared.dispatch.delivery import deliver
from cogs.shared.dispatch.payloads import as_new
from db.casinos import LOOKS, Settings

_INTRODUCTION = (
    "**To play, type `/blackjack`**, pick the command and press the send arrow.\n\n"
    "- **Viewing as**, at the top, switches player.\n"
    "- Player One is the admin, and can try `/casino setup`.\n"
    "- Player Three plays in Spanish.\n"
    "- [#lounge](<{url}>) shows the three looks.\n\n"
    "This page only imitates Discord. If a tap does nothing, press **Refresh**. "
    "A long message may hide its buttons until you scroll down."
)


async def introduce(bot: BlackjackBot, environment: simcord.Env, channel_id: int, url: str) -> None:
    with environment.time_context():
        await bot.get_partial_messageable(channel_id).send(_INTRODUCTION.format(url=url))


async def show_looks(bot: BlackjackBot, environment: simcord.Env, channel_id: int) -> None:
    channel, services = bot.get_partial_messageable(channel_id), bot.services
    with environment.time_context():
        services.db.events.tell(EmojisWanted())
        await services.finish_background(seconds=60)
        seen = view(Round.deal(Rules(), Deck.stacked("Q♣ A♠ 9♦ K♥"), 10 * DOLLAR))
        for look in LOOKS:
            settings = Settings(cards=look)
            player = Player(0, "Player One", settings.bets(515 * DOLLAR), False, False, 0, 0)
            screen = scenes.draw(
                Game(0, 0, seen, (player,), ((),), settings), lambda _: None, services.emojis
            )
            sample = replace(screen, text=f"Cards as **{look}**", rows=())
            await deliver(sample, lambda parts: channel.send(**as_new(parts)))
