"""A server with the real bot in it, on simcord and a real SQLite file."""

import math
import re
import sqlite3
from contextlib import closing
from dataclasses import replace
from email.utils import format_datetime
from functools import partial

import discord
import simcord
from simcord.backend import serializers
from simcord.http import client as simcords_client
from simcord.interactions import base_payload
from simcord.results import InteractionResult, ResponseMessage

from blackjack.rules import for_seats
from bot.client import BlackjackBot
from bot.demo.previews import complete_interactions
from bot.host import audit
from casino import entry
from casino.play import rounds
from cogs.shared.dispatch.messages import Pace
from db import casinos, files
from tests.support.seeds import PHRASE, other_seed, seed_dealing, seed_where
from tests.support.strictness import refused_requests
from tests.support.told import first_words, labelled

NOTICES = {}


class _DatedResponse(simcords_client._FakeResponse):
    """Gives simcord's refusals the Date header that Discord's have."""

    def __init__(self, status):
        super().__init__(status)
        self.headers["Date"] = format_datetime(discord.utils.utcnow())


simcords_client._FakeResponse = _DatedResponse


class _Env(simcord.Env):
    """Looks often for the end of a loop's tick, since simcord would sleep 50 ms through each.

    `advance_time` takes no `idle`, so this overrides a private method of the pinned simcord.
    """

    async def _settle_internal(self, *, idle=0.05, **options):
        await super()._settle_internal(idle=0.003 if self._advancing else idle, **options)


class Club:
    def __init__(self, config, **parts):
        self.config, self.parts, self.bots = config, parts, []

    async def open(self, shards=1):
        self.env = _Env(self._new_bot(), shard_count=shards, settle_timeout=90)
        await self.env.start()
        self.give_locales()
        self.guild = self.env.create_guild()
        self.channel = self.guild.create_text_channel("casino")
        self.admins = self.guild.create_role(
            "Admins",
            permissions=discord.Permissions(manage_guild=True, manage_roles=True),
            position=5,
        )
        self.admin = self.member("admin", roles=[self.admins])
        self.one, self.two, self.three = map(self.member, ("one", "two", "three"))
        await self.env.settle()

    def give_locales(self):
        """simcord's own are all en-US. `locales` has other ones by user id."""
        self.locale, self.locales = "en-US", {}

        complete_interactions(self.env, lambda user: self.locales.get(user, self.locale))

    async def close(self):
        for bot in self.bots:  # simcord closes none, and their threads would hang the run
            await bot.close()
        await self.env.shutdown()

    def _new_bot(self):
        """It is unpaced, since the stand-in has the rate limit, and shows each result at once."""
        parts = {"pace": Pace(math.inf, frames_below=0)} | self.parts
        self.bots.append(BlackjackBot(self.config, **parts))
        return self.bot

    @property
    def bot(self):
        return self.bots[-1]

    def member(self, name, **options):
        return self.guild.add_member(self.env.create_user(name), **options)

    def role(self, name, **options):
        """Below the admins' own."""
        return self.guild.create_role(name, **options)

    def posted(self, place):
        """One of the messages that the bot posted without being asked."""
        stored = self.env.backend.messages[self.channel.id].values()
        return ResponseMessage(
            self.env, [one for one in stored if not one.interaction_metadata][place]
        )

    async def restart(self, down_for=0, meanwhile=None, **settings):
        self.config = replace(self.config, **settings)
        await self.bot.close()
        self.env.backend.advance_clock(down_for)
        if meanwhile:
            meanwhile()
        await self.env.restart_bot(self._new_bot())

    async def wait(self, seconds):
        await self.env.advance_time(seconds)

    async def skip(self, seconds):
        """Move the clock on at once, where the ticks in between do not matter."""
        await self.restart(down_for=seconds)

    async def slash(self, who, name, /, **options):
        result = await who.slash(self.channel, name, **options)
        assert result.acknowledged
        return answer(result)

    async def casino(self, name, /, **options):
        return await self.slash(self.admin, f"casino {name}", **options)

    async def press(self, who, message, label):
        result = await who.click(message, custom_id=buttons(message)[label])
        assert result.acknowledged
        return answer(result)

    async def type_bet(self, who, message, text, label="Bet"):
        result = await who.submit_modal(await who.click(message, label=label), {"bet": text})
        assert result.acknowledged
        return answer(result)

    async def rig(self, cards, *players):
        """Give these players seeds under which their next round deals `cards`.

        `cards` may instead be a test that the round as dealt has to pass.
        """
        players = players or (self.one,)

        def stack(tx):
            casino = casinos.load(tx, self.guild.id)
            rules = for_seats(casino.rules, len(players))
            if callable(cards):
                first = seed_where(cards, rules, len(players))
            else:
                first = seed_dealing(cards, rules.decks, len(players))
            seeds = [first, *map(other_seed, range(1, 7))]
            for player, seed in zip(players, seeds, strict=False):
                bankroll = entry.bankroll_of(tx, casino, player.id, player.name)
                tx.run(
                    "UPDATE bankrolls SET server_seed = ?, counter = 0, phrase = ? WHERE id = ?",
                    *(seed, PHRASE, bankroll.id),
                )

        with files.opened(self.config.db, writing=True) as tx:
            entropy = self.parts.get("entropy", tx.entropy)
            stack(replace(tx, now=self.env.now().timestamp(), entropy=entropy))

    async def deal(self, cards, bet="100", who=None):
        await self.rig(cards, who or self.one)
        return await self.slash(who or self.one, "blackjack", bet=bet)

    async def play(self, cards, *labels, bet="100", who=None):
        message = await self.deal(cards, bet, who)
        for label in labels:
            await self.press(who or self.one, message, label)
        return message

    def send(self, who, kind, data, message=None, **extra):
        """Emit an interaction without waiting, which simcord's own actors cannot do."""
        backend = self.env.backend
        record, payload = base_payload(
            backend,
            type=kind,
            channel_id=self.channel.id,
            guild_id=self.guild.id,
            user_id=who.id,
            data=data,
        )
        if message:
            stored = backend.get_message(message.channel_id, message.id)
            payload["message"] = dict(serializers.message_payload(backend, stored))
            record.source_message_id = message.id
        self.resend = partial(backend.emit, "INTERACTION_CREATE", payload | extra)
        self.resend()
        return InteractionResult(self.env, record)

    def send_click(self, who, message, custom_id):
        return self.send(who, 3, {"custom_id": custom_id, "component_type": 2}, message)

    def send_form(self, who, message, custom_id, text):
        field = {"type": 18, "component": {"type": 4, "custom_id": "bet", "value": text}}
        return self.send(who, 5, {"custom_id": custom_id, "components": [field]}, message)

    def send_command(self, who, name, extra=None, **options):
        given = [{"name": key, "type": 3, "value": value} for key, value in options.items()]
        return self.send(
            who, 2, {"id": "1", "name": name, "type": 1, "options": given}, **extra or {}
        )

    async def together(self, *results):
        await self.env.settle()
        assert all(result.acknowledged for result in results)
        return [answer(result) for result in results]

    async def burst(self, who, message, custom_id, times=1):
        return await self.together(
            *(self.send_click(who, message, custom_id) for _ in range(times))
        )

    def seen_in(self, move_id):
        with files.opened(self.config.db) as tx:
            return rounds.load(tx, int(move_id.split(":")[1])).seen

    def rows(self, query, *values):
        with closing(sqlite3.connect(self.config.db)) as sql:
            return sql.execute(query, values).fetchall()

    def change(self, query, *values):
        with closing(sqlite3.connect(self.config.db, timeout=30)) as sql, sql:
            sql.execute(query, values)

    def value(self, query, *values):
        return self.rows(query, *values)[0][0]

    async def balance(self, who=None):
        return fields(await self.slash(who or self.one, "balance"))["Bankroll"]

    def download(self, message, place=0):
        return self.env.backend.cdn.get(message.attachments[place].url)

    def problems(self):
        with files.opened(self.config.db) as tx:
            return [*audit.problems(tx), *refused_requests(self.env)]


def answer(result) -> ResponseMessage:
    """The screen. A notice that came with it is its `notice`."""
    if result.followups and (result.deferred or not result.response):
        return result.followups[0]
    if result.response:
        NOTICES[result.response.id] = "".join(one.content for one in result.followups)
    return result.response


def notice(message):
    """What the last answer on this message told its user privately."""
    return NOTICES[message.id]


def fields(message):
    """Each label's value, without its markup."""
    found = {field.name: field.value for embed in message.embeds for field in embed.fields}
    return found | labelled("\n".join(embed.description or "" for embed in message.embeds))


def text(message):
    """Everything that a reader sees."""
    parts = [message.content]
    for embed in message.embeds:
        parts += [embed.author.name, embed.title, embed.description, embed.footer.text]
        parts += [f"{field.name}: {field.value}" for field in embed.fields]
    return "\n".join(filter(None, parts)).replace("\ufe0e", "")


def block(table, name):
    """The lines about one player's hands."""
    seat = rf"(?m)^.*\*\*{name}\*\* (?:bets|wins|loses|breaks).*(?:\n(?:▶\ufe0e )?[`└].*)*"
    return re.search(seat, table.embeds[-1].description)[0].splitlines()


def controls(message):
    return [control for row in message.components for control in row["components"]]


def buttons(message):
    """Ids by their label's first words."""
    return {
        first_words(one["label"]): one["custom_id"] for one in controls(message) if "label" in one
    }


def disabled(message):
    return [one["label"] for one in controls(message) if one.get("disabled")]
