"""What the bot posts by itself: each tournament's standings, and podiums. None of it pings."""

import logging
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from casino.events import standings
from casino.events.standings import Standings
from cogs.dispatch.cog import CasinoBot
from cogs.dispatch.delivery import UNDELIVERED, cause, is_gone
from cogs.dispatch.loops import LoopingCog, OneAtATime, every
from cogs.dispatch.payloads import as_new, parts
from cogs.ui import leaderboard, tournament
from cogs.ui.language import publicly
from cogs.ui.screen import Screen
from db import announcements, tournaments
from db.announcements import Announcement, News
from db.tournaments import TournamentState
from db.tx import Tx

log = logging.getLogger(__name__)


class NewsCog(LoopingCog):
    def __init__(self, bot: CasinoBot) -> None:
        super().__init__(bot)
        self._shown: dict[int, Standings] = {}
        self._catch_up = OneAtATime(self.services, self._post_and_edit)
        self._may_edit = False
        self.listen(announcements.Queued, self._catch_up.soon)

    @every(seconds=30)
    async def tick(self) -> None:
        self._may_edit = True
        self._catch_up.soon()

    async def _post_and_edit(self) -> None:
        db = self.services.db
        for news in await db.read(announcements.waiting):
            await self._post(news)
        if self._may_edit:
            self._may_edit = False
            for one in await db.read(tournaments.unfinished):
                if one.state is TournamentState.OPEN and one.message_id:
                    await self._edit(await db.scan(partial(standings.of, tournament_id=one.id)))

    async def _post(self, news: Announcement) -> None:
        screen, message_id = await self._screen_of(news), None
        if screen is None:
            return
        channel = self.bot.get_partial_messageable(news.channel_id)
        try:
            await self.services.messages.pace.wait()
            # With the nonce, Discord drops a repeat that a crash here would cause.
            message_id = (await channel.send(**as_new(parts(screen)), nonce=news.id)).id
        except UNDELIVERED as error:
            log.warning("Could not post in channel %s (%s).", news.channel_id, cause(error))
            if not is_gone(error) and getattr(error, "status", 0) != 400:
                return

        def posted(tx: Tx) -> None:
            announcements.remove(tx, news.id)
            if news.kind == News.TOURNAMENT_OPENED:
                tournaments.posted_as(tx, news.subject, message_id)

        await self.services.db.write(posted)

    async def _screen_of(self, news: Announcement) -> Screen | None:
        """None while a tournament's standings still show it as open."""
        scan = self.services.db.scan
        if news.kind == News.SEASON_ENDED:
            read = partial(standings.season_podium, guild_id=news.guild_id, season=news.subject)
            settings, top = await scan(read)
            with publicly(settings, news.language):
                return leaderboard.season_podium(news.subject, settings, top)
        found = await scan(partial(standings.of, tournament_id=news.subject))
        if news.kind == News.TOURNAMENT_OPENED:
            self._shown[news.subject] = _as_shown(found)
            return _drawn(tournament.standings, found)
        if not await self._edit(found):
            return None
        self._shown.pop(news.subject, None)
        return _drawn(tournament.podium, found)

    async def _edit(self, found: Standings) -> bool:
        """False if it is worth another try."""
        one = found.tournament
        if not one.message_id or self._shown.get(one.id) == _as_shown(found):
            return True
        message = self.bot.get_partial_messageable(one.channel_id).get_partial_message(
            one.message_id
        )
        try:
            await self.services.messages.pace.wait()
            await message.edit(**parts(_drawn(tournament.standings, found)))
            self._shown[one.id] = _as_shown(found)
        except UNDELIVERED as error:
            log.info("Could not update a tournament's standings (%s).", cause(error))
            if not is_gone(error):
                return False
            await self.services.db.write(
                partial(tournaments.posted_as, tournament_id=one.id, message_id=None)
            )
        return True


def _drawn(draw: Callable[[Standings], Screen], found: Standings) -> Screen:
    with publicly(found.settings, found.tournament.language):
        return draw(found)


def _as_shown(found: Standings) -> Standings:
    return replace(found, tournament=replace(found.tournament, message_id=None))


async def setup(bot: CasinoBot) -> None:
    await bot.add_cog(NewsCog(bot))
