"""Uploads the cards' faces as application emojis, once some server wants them."""

import asyncio
import logging
from functools import partial

from blackjack.cards import FULL_DECK, SUITS, Card
from casino.settings import EmojisWanted
from cogs.shared.cog import CasinoCog
from cogs.shared.dispatch.delivery import UNDELIVERED, cause
from cogs.shared.loops import every
from cogs.shared.services import Services
from db import casinos

log = logging.getLogger(__name__)


class EmojisCog(CasinoCog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._uploading = asyncio.Lock()
        self.listen(EmojisWanted, lambda _: self.services.in_background(self._upload()))

    @every(minutes=10)
    async def resume(self) -> None:
        if not self.services.emojis:
            wanted = partial(casinos.any_with_cards, look="emoji")
            if await self.services.db.scan(wanted):
                await self._upload()

    async def _upload(self) -> None:
        """Uploads the emojis that Discord lacks. discord.py itself waits out a rate limit."""
        async with self._uploading:
            if self.services.emojis:
                return
            cards = {name_of(card): card for card in (*FULL_DECK, None)}
            try:
                known = {face.name: str(face) for face in await self.bot.fetch_application_emojis()}
                for name in [name for name in cards if name not in known]:
                    if self.services.closing:
                        return
                    known[name] = await self._upload_one(name, cards[name])
            except UNDELIVERED as error:
                log.warning(
                    "Could not upload the cards' emojis (%s). It goes on later.", cause(error)
                )
                return
            self.services.emojis = {card: known[name] for name, card in cards.items()}

    async def _upload_one(self, name: str, card: Card | None) -> str:
        from cogs.round.picture.art import emoji

        image = await asyncio.to_thread(emoji, card)
        await self.services.messages.pace.wait()
        return str(await self.bot.create_application_emoji(name=name, image=image))


def name_of(card: Card | None) -> str:
    """Returns a card's emoji's name. Old messages refer to these, so new art needs new names."""
    return f"bj_{card.rank}{'shdc'[SUITS.index(card.suit)]}" if card else "bj_back"
