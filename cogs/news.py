"""Posts each tournament's standings and podium, and each season's podium. None of it pings."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import discord

from casino.tournament import standings
from casino.tournament.standings import Standings
from cogs.seasons import season_podium
from cogs.shared import posts
from cogs.shared.backlog import BacklogCog, NotYetError
from cogs.shared.dispatch.payloads import as_new, parts
from cogs.shared.language import publicly
from cogs.shared.loops import every
from cogs.shared.screen import Screen
from cogs.shared.services import Services
from cogs.tournament import screens
from db import announcements, tournaments
from db.announcements import Announcement, News, Obstacle, Queued
from db.tournaments import TournamentState
from db.tx import Tx

_UNKNOWN_CHANNEL, _UNKNOWN_MESSAGE = 10003, 10008
"""Only these refusals are for good. Permissions come back, and archived threads open again."""


class NewsCog(BacklogCog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._shown: dict[int, Standings] = {}
        """Holds what each open tournament's message shows, so that no edit repeats it."""
        self._sent: dict[int, int | None] = {}
        """Holds the message of each announcement that the database does not yet know is posted."""
        self.listen(Queued, self._review_soon)

    def _review_soon(self, queued: Queued) -> None:
        self.backlog.add(queued.guild_id, self._review, queued.guild_id)

    async def review_everything(self) -> None:
        for guild_id in await self.services.db.read(announcements.servers):
            self.backlog.add(guild_id, self._review, guild_id)
        self.with_new_scores.update(await self.services.db.read(tournaments.servers_with_open))

    async def _review(self, guild_id: int) -> None:
        waiting = await self.services.db.read(partial(announcements.waiting, guild_id=guild_id))
        for announcement_id in waiting:
            self.backlog.add(guild_id, self._announce, announcement_id)

    @every(seconds=30)
    async def keep_standings_current(self) -> None:
        await self.follow_new_scores(tournaments.servers_with_open, self._edit_open_standings)

    async def _edit_open_standings(self, guild_id: int) -> None:
        current = await self.services.db.read(partial(tournaments.unfinished_in, guild_id=guild_id))
        if current and current.state is TournamentState.OPEN:
            await self._edit_standings(current.id)

    async def _announce(self, announcement_id: int) -> None:
        db = self.services.db
        news = await db.read(partial(announcements.find, announcement_id=announcement_id))
        if news is None:
            return
        if news.kind == News.FINAL_STANDINGS:
            await self._edit_standings(news.subject)
        elif news.id not in self._sent:
            self._sent[news.id] = await self._post(news)
        await db.write(partial(_note_done, news=news, message_id=self._sent.get(news.id)))
        self._sent.pop(news.id, None)
        if news.kind == News.TOURNAMENT_OPENED and news.subject not in self._shown:
            self.with_new_scores.add(news.guild_id)

    async def _post(self, news: Announcement) -> int | None:
        """Returns the new message's id, or None if its channel has been deleted."""
        if not self.bot.get_guild(news.guild_id):  # Discord counts each refusal towards a ban
            self.services.db.events.tell(
                posts.Attempted(news.channel_id, news.kind, Obstacle.CHANNEL)
            )
            raise NotYetError
        screen, shown = await self._draw(news)
        channel = self.bot.get_partial_messageable(news.channel_id)
        obstacle: Obstacle | None = None
        try:
            await self.services.messages.pace.wait()
            # With the nonce, Discord answers a repeat after a crash with the first message.
            message = await channel.send(**as_new(parts(screen)), nonce=news.id)
        except discord.HTTPException as error:
            if error.code == _UNKNOWN_CHANNEL:
                return None
            if error.status < 500 and error.status != 429:
                obstacle = await self._note_obstacle(news)
            raise
        finally:
            self.services.db.events.tell(posts.Attempted(news.channel_id, news.kind, obstacle))
        is_as_drawn = screen.embed and screen.embed.description in _descriptions(message)
        if shown and is_as_drawn:
            self._note_shown(shown)
        return message.id

    async def _note_obstacle(self, news: Announcement) -> Obstacle:
        # The bot is told of every channel, but not of every thread.
        channel = self.bot.get_channel(news.channel_id)
        obstacle = posts.obstacle_in(channel) if channel else Obstacle.THREAD
        await self.services.db.write(lambda tx: announcements.note_obstacle(tx, news.id, obstacle))
        return obstacle

    async def _draw(self, news: Announcement) -> tuple[Screen, Standings | None]:
        """Returns the post, with its standings if they are the ones that are kept up to date."""
        scan = self.services.db.scan
        if news.kind == News.SEASON_ENDED:
            read = partial(standings.season_podium, guild_id=news.guild_id, season=news.subject)
            settings, top = await scan(read)
            with publicly(settings, news.language):
                return season_podium(news.subject, settings, top), None
        current = await scan(partial(standings.of, tournament_id=news.subject))
        if news.kind == News.TOURNAMENT_OPENED:
            return _in_its_language(screens.standings, current), current
        return _in_its_language(screens.podium, current), None

    async def _edit_standings(self, tournament_id: int) -> None:
        db = self.services.db
        current = await db.scan(partial(standings.of, tournament_id=tournament_id))
        channel_id, message_id = current.tournament.channel_id, current.tournament.message_id
        if message_id and self._shown.get(tournament_id) != _without_message(current):
            if not self.bot.get_guild(current.tournament.guild_id):
                raise NotYetError
            self._shown.pop(tournament_id, None)  # an edit that fails may still have been made
            message = self.bot.get_partial_messageable(channel_id).get_partial_message(message_id)
            try:
                await self.services.messages.pace.wait()
                await message.edit(**parts(_in_its_language(screens.standings, current)))
            except discord.NotFound as error:
                if error.code not in (_UNKNOWN_CHANNEL, _UNKNOWN_MESSAGE):
                    raise
                await db.write(lambda tx: tournaments.posted_as(tx, tournament_id, None))
            else:
                self._note_shown(current)

    def _note_shown(self, shown: Standings) -> None:
        if not shown.tournament.has_results:
            self._shown[shown.tournament.id] = _without_message(shown)


def _note_done(tx: Tx, news: Announcement, message_id: int | None) -> None:
    announcements.remove(tx, news.id)
    if news.kind == News.TOURNAMENT_OPENED:
        tournaments.posted_as(tx, news.subject, message_id)
        opened = tournaments.find(tx, news.subject)
        if opened and opened.has_results:  # the message may date from a try while it was open
            where = (news.guild_id, news.channel_id, news.language)
            announcements.add(tx, *where, News.FINAL_STANDINGS, news.subject)


def _descriptions(message: discord.Message) -> list[str | None]:
    return [embed.description for embed in message.embeds]


def _in_its_language(draw: Callable[[Standings], Screen], current: Standings) -> Screen:
    with publicly(current.settings, current.tournament.language):
        return draw(current)


def _without_message(current: Standings) -> Standings:
    return replace(current, tournament=replace(current.tournament, message_id=None))
