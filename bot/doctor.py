"""Checks a host's set-up against Discord and the disk, changes nothing, and says how to mend it."""

import time
from collections.abc import AsyncIterator, Iterator
from enum import StrEnum
from typing import NamedTuple

import discord

from bot import sync, trouble
from bot.client import BlackjackBot
from bot.config import Config, ConfigError, how_to_get_a_token
from bot.host import backups, containers
from cogs.shared.links import invite_link
from db import copies, files
from db.errors import DamagedError, StorageError
from db.tx import DAY


class Verdict(StrEnum):
    OK = "ok"
    NOTE = "note"
    PROBLEM = "PROBLEM"


class Finding(NamedTuple):
    verdict: Verdict
    topic: str
    text: str

    def __str__(self) -> str:
        return f"{self.verdict:<8}{self.topic}: {self.text}"


class _LoginOnlyBot(BlackjackBot):
    """Logs in and knows the commands, but neither syncs them nor opens the database."""

    async def setup_hook(self) -> None:
        await self.blackjack.add_features()


async def examine(config: Config) -> AsyncIterator[Finding]:
    async for finding in _discord(config):
        yield finding
    for finding in (_database(config), *_volume(config), _backups(config)):
        yield finding
    yield _verify_page(config)


def on_storage(config: Config, error: StorageError) -> Iterator[Finding]:
    """Yields what may help when the bot could not use its database, besides the error itself."""
    if advice := containers.cannot_write(config.db):
        yield Finding(Verdict.PROBLEM, "Volume", advice)
    if isinstance(error, DamagedError) and (mend := files.advice_to_restore(config.db)):
        yield Finding(Verdict.PROBLEM, "Backups", mend)


def _volume(config: Config) -> Iterator[Finding]:
    try:
        containers.check_volume(config)
    except StorageError as error:
        yield Finding(Verdict.PROBLEM, "Volume", str(error))
        return
    if advice := containers.cannot_write(config.db):
        yield Finding(Verdict.PROBLEM, "Volume", advice)
    elif warning := containers.would_lose(config.db):
        yield Finding(Verdict.NOTE, "Volume", warning)


def _verify_page(config: Config) -> Finding:
    topic = "Checking hands"
    if config.verify_url:
        return Finding(Verdict.OK, topic, f"Players are sent to {config.verify_url}.")
    if config.http_port:
        how = f"The bot serves it at /verify on port {config.http_port}: give that an https address"
    else:
        how = "Publish it, or set BLACKJACK_HTTP_PORT to serve it at /verify"
    return Finding(
        Verdict.NOTE,
        topic,
        f"Players get the page as a file, which an iPhone cannot run. {how}, then put the address "
        "in BLACKJACK_VERIFY_URL. See docs/fairness.md#publishing-the-page.",
    )


async def _discord(config: Config) -> AsyncIterator[Finding]:
    if not config.token:
        yield Finding(Verdict.PROBLEM, "Token", how_to_get_a_token())
        return
    topic = "Token"
    try:
        async with _LoginOnlyBot(config) as bot:
            with trouble.explained():
                await bot.login(config.token)
                assert bot.application
                yield Finding(Verdict.OK, topic, f"Discord knows the bot as {bot.user}.")
                for finding in on_portal(bot.application):
                    yield finding
                topic = "Servers"
                servers = [server async for server in bot.fetch_guilds(limit=sync.SERVERS_CHECKED)]
                yield _servers(bot, servers)
                topic = "Commands"
                yield await _commands(bot, servers)
    except ConfigError as error:
        yield Finding(Verdict.PROBLEM, topic, str(error))


def on_portal(app: discord.AppInfo) -> Iterator[Finding]:
    def check(is_fine: object, topic: str, fine: str, otherwise: Verdict, mend: str) -> Finding:
        return Finding(Verdict.OK, topic, fine) if is_fine else Finding(otherwise, topic, mend)

    yield check(
        app.guild_integration_config and app.user_integration_config,
        "Install settings",
        "Servers and users can install it.",
        Verdict.PROBLEM,
        "On the portal's Installation page, tick both User Install and Guild Install.",
    )
    link = app.guild_integration_config and app.guild_integration_config.oauth2_install_params
    yield check(
        not link or "bot" in link.scopes,
        "Scopes",
        "Installing it adds the bot to the server." if link else "The portal offers no link.",
        Verdict.PROBLEM,
        "The portal's install link adds no bot member, so old messages cannot be updated. On the "
        "Installation page, add the bot scope under Default Install Settings, Guild Install.",
    )
    yield check(
        not app.bot_require_code_grant,
        "Code grant",
        "None is required.",
        Verdict.PROBLEM,
        "Invite links will fail. On the Bot page, turn off Requires OAuth2 Code Grant.",
    )
    yield check(
        not app.bot_public,
        "Public Bot",
        "It is off, so only you can add the bot.",
        Verdict.NOTE,
        "It is on, so anyone can add the bot to their server. To keep it to your own, set Install "
        "Link to None on the Installation page, then turn off Public Bot on the Bot page.",
    )
    yield check(
        not app.interactions_endpoint_url,
        "Interactions endpoint",
        "None is set.",
        Verdict.PROBLEM,
        "Commands go to a web address instead of this bot. On the General Information page, "
        "empty Interactions Endpoint URL.",
    )


def _servers(bot: BlackjackBot, servers: list[discord.Guild]) -> Finding:
    if servers:
        count = f"{len(servers)}{' or more' if len(servers) == sync.SERVERS_CHECKED else ''}"
        return Finding(Verdict.OK, "Servers", f"The bot is in {count}.")
    return Finding(Verdict.NOTE, "Servers", f"It is in none. Invite it: {invite_link(bot)}")


async def _commands(bot: BlackjackBot, servers: list[discord.Guild]) -> Finding:
    home, restart = bot.config.guild_id, "Start or restart the bot, which syncs them."
    lists = await sync.lists_in(bot.tree, home, [server.id for server in servers])
    sync.require_ours(bot.tree, bot.config, lists)
    registered = lists.pop(home)
    if not sync.is_current(bot.tree, registered):
        fault = "Discord's differ from this version's." if registered else "Discord has none."
        return Finding(Verdict.PROBLEM, "Commands", f"{fault} {restart}")
    if lists.get(None):
        return Finding(Verdict.PROBLEM, "Commands", f"Server {home} lists each twice. {restart}")
    if other := next(filter(lists.get, lists), None):
        mend = f"Start once with BLACKJACK_GUILD_ID={other}, then again as before."
        return Finding(Verdict.PROBLEM, "Commands", f"{other} has old copies. {mend}")
    where = f"in server {home} alone" if home else "everywhere"
    return Finding(Verdict.OK, "Commands", f"All {len(registered)} are registered {where}.")


def _database(config: Config) -> Finding:
    try:
        files.check_usable(config.db)
        if files.version_of(config.db):
            files.require_sound(config.db, config.db)
    except StorageError as error:
        return Finding(Verdict.PROBLEM, "Database", str(error))
    if config.db.exists():
        return Finding(Verdict.OK, "Database", f"{config.db} is sound.")
    return Finding(Verdict.NOTE, "Database", f"The first start makes {config.db.resolve()}.")


def _backups(config: Config) -> Finding:
    if not config.backups_kept:
        return Finding(
            Verdict.NOTE, "Backups", "They are off. BLACKJACK_BACKUPS_KEPT=7 keeps a week."
        )
    if not (kept := copies.dailies(config.db)):
        return Finding(
            Verdict.NOTE, "Backups", "There is none yet. The bot makes one as it starts."
        )
    if (sound := files.newest_sound(kept)) != kept[-1]:
        mend = f"The newest sound one is {sound}." if sound else "No other is sound."
        return Finding(Verdict.PROBLEM, "Backups", f"{kept[-1]} is damaged or unreadable. {mend}")
    if backups.is_short_of_room(config.db):
        mend = "The disk is nearly full, so the bot keeps fewer. Free some room."
        return Finding(Verdict.NOTE, "Backups", f"There are {len(kept)}. {mend}")
    if kept[-1] < copies.daily(config.db, time.time() - DAY):
        mend = "If the bot has run since, search its log for 'backup failed'."
        return Finding(Verdict.NOTE, "Backups", f"The newest is {kept[-1]}. {mend}")
    return Finding(Verdict.OK, "Backups", f"The newest of {len(kept)}, {kept[-1]}, is sound.")
