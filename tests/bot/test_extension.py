"""Blackjack inside a plain bot, which has commands, buttons and defaults of its own."""

import asyncio
import gc
import signal
import subprocess
import sys
import threading
from functools import partial

import aiohttp
import discord
import psutil
import pytest
from discord import app_commands
from discord.ext import commands

from bot.config import Config, ConfigError
from bot.extension import BlackjackExtension
from db import files
from tests.support.club import Club, buttons, fields, text
from tests.support.deals import WINS
from tests.support.programs import PROJECT, BotProcess, clean_environment
from tests.support.standin import StandIn

NAME = "discord_blackjack"


class Hosted(Club):
    """Its bot is a plain one, whose `setup_hook` runs `set_up` and then syncs."""

    def __init__(self, config, set_up, parts, **options):
        super().__init__(config, **parts)
        self.set_up, self.options = set_up, options

    def _new_bot(self):
        async def setup_hook():
            await self.set_up(self)
            await bot.tree.sync()

        intents = self.options.pop("intents", discord.Intents.default())
        self.bots.append(
            bot := commands.Bot(commands.when_mentioned, intents=intents, **self.options)
        )
        bot.setup_hook = setup_hook
        return bot

    async def load(self):
        """Does as `load_extension` does, with odds that are already solved."""
        await BlackjackExtension(self.bot, self.config, **self.parts).load()

    async def later(self, work):
        """Has the bot do the work, since simcord follows only the tasks that a bot starts."""
        done = []

        async def do(interaction):
            self.bot.remove_listener(do, "on_interaction")
            done.append(asyncio.ensure_future(work))

        self.bot.add_listener(do, "on_interaction")
        self.send_form(self.admin, None, "theirs", "")
        await self.env.settle()
        await done[0]

    def synced(self, guild_id=None):
        return {name: one for (name, _), one in self.env.backend.commands[guild_id].items()}


@pytest.fixture
async def host(tmp_path, solved, entropy, errors_logged, monkeypatch):
    monkeypatch.setenv("BLACKJACK_HOME", str(tmp_path))
    monkeypatch.setenv("BLACKJACK_DB", "blackjack.db")
    monkeypatch.setenv("BLACKJACK_BACKUPS_KEPT", "0")
    config = Config(tmp_path / "blackjack.db", backups_kept=0, clicks_per_minute=0)
    opened = []

    async def open_one(set_up=Hosted.load, **options):
        opened.append(Hosted(config, set_up, {"solved": solved, "entropy": entropy}, **options))
        await opened[-1].open(shards=None)
        return opened[-1]

    yield open_one
    for club in opened:
        await club.close()


async def nothing(club):
    pass


def their(name):
    async def answer(interaction):
        await interaction.response.send_message(f"Their {name}")

    return app_commands.Command(name=name, description="Theirs", callback=answer)


def with_their(*names, first=True, **where):
    async def set_up(club):
        if not first:
            await club.load()
        for name in names:
            club.bot.tree.add_command(their(name), **where)
        if first:
            await club.load()

    return set_up


@pytest.mark.parametrize("first", [True, False], ids=["theirs first", "ours first"])
async def test_their_commands_win_and_screens_name_ours_as_they_are(host, first):
    taken = ("balance", "help", "daily", "break", "mydata", "casino", "bj-daily", "tisch")
    club = await host(with_their(*taken, first=first))
    for name in taken:
        assert (await club.slash(club.one, name)).content == f"Their {name}"
    assert fields(await club.slash(club.one, "bj-balance"))["Bankroll"] == "$500"
    assert "Confirm" in buttons(await club.slash(club.one, "bj-mydata delete"))
    synced, shown = club.synced(), text(await club.slash(club.one, "bj-help"))
    for name in (
        "bj2-daily",
        "bj-break",
        "bj-mydata export",
        "bj-casino setup",
        "bj-table",
        "rules",
    ):
        assert f"</{name}:{synced[name.split()[0]]['id']}>" in shown
    setup = await club.slash(club.admin, "bj-casino setup")
    assert "</bj-casino ban:" in text(await club.press(club.admin, setup, "More options"))
    assert "What /bj2-daily gives" in str(synced["bj-casino"])
    assert int(synced["bj-casino"]["default_member_permissions"]) == 1 << 5
    club.locale = "de"
    shown = text(await club.slash(club.one, "bj-help"))
    assert "</bj-balance:" in shown and "`/regeln`" in shown


async def test_a_cog_of_theirs_may_come_later_with_any_name(host):
    class HelpCog(commands.Cog):
        @app_commands.command()
        async def help(self, interaction):
            await interaction.response.send_message("Their help")

    club = await host()
    assert "</help:" not in text(await club.slash(club.one, "help"))
    await club.later(club.bot.add_cog(HelpCog()))
    await club.later(club.bot.tree.sync())
    assert (await club.slash(club.one, "help")).content == "Their help"
    (reply,) = await club.burst(club.one, await club.deal(WINS), "bj21.nonsense")
    assert "`/bj-help` lists" in reply.content


@pytest.mark.parametrize("first", [True, False], ids=["theirs first", "ours first"])
async def test_their_command_in_one_server_wins_too(host, first):
    club = await host(nothing)
    tree, server = club.bot.tree, discord.Object(club.guild.id)
    await club.later(with_their("balance", first=first, guild=server)(club))
    tree.copy_global_to(guild=server)
    await club.later(tree.sync(guild=server))
    assert (await club.slash(club.one, "balance")).content == "Their balance"
    mention = f"</bj-balance:{club.synced(server.id)['bj-balance']['id']}>"
    assert mention in text(await club.slash(club.one, "help"))
    await club.later(club.bot.remove_cog("BlackjackExtension"))
    assert [command.name for command in tree.get_commands(guild=server)] == ["balance"]


async def test_a_role_that_may_use_our_casino_is_not_sold_though_another_program_synced(host):
    club = await host(with_their("casino"))
    await club.later(club.bot.remove_cog("BlackjackExtension"))
    await club.later(club.load())
    roles = {name: club.role(name) for name in ("casino", "bj-casino")}
    for name, role in roles.items():
        club.guild.set_command_permissions(int(club.synced()[name]["id"]), {role: True})
    said = {
        name: text(await club.slash(club.admin, "bj-casino reward add", role=role, price="5"))
        for name, role in roles.items()
    }
    assert "may use `/bj-casino`" in said["bj-casino"]
    assert "may use" not in said["casino"]


async def test_their_translator_and_defaults_stay_theirs_and_nothing_pings(host):
    class Shouting(app_commands.Translator):
        async def translate(self, string, locale, context):
            return "LAUT" if context.location.name == "command_description" else None

    async def set_up(club):
        await club.bot.tree.set_translator(Shouting())
        await with_their("work")(club)

    club = await host(
        set_up,
        allowed_mentions=discord.AllowedMentions.all(),
        allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=False),
    )
    synced = club.synced()
    assert synced["work"]["description_localizations"]["de"] == "LAUT"
    assert "LAUT" not in str(synced["table"])
    assert synced["table"]["name_localizations"]["de"] == "tisch"
    assert [synced[name]["contexts"] for name in ("work", "blackjack")] == [[0], [0, 1, 2]]
    game = await club.deal(WINS)
    await club.burst(club.one, game, buttons(game)["Stay"], times=2)
    await club.deal(WINS)
    await club.wait(301)
    bodies = [
        call.json.get("data", call.json)
        for call in club.env.http_requests
        if call.method in ("POST", "PATCH")
    ]
    assert len(bodies) >= 5
    assert all(body["allowed_mentions"] == {"parse": []} for body in bodies)


async def test_their_translated_names_win_too_also_after_a_load_with_no_sync(host):
    class German(app_commands.Translator):
        async def translate(self, string, locale, context):
            asked = string.message, locale.value, context.location.name
            return "regeln" if asked == ("guide", "de", "command_name") else None

    async def set_up(club):
        await with_their("guide", first=False)(club)
        await club.bot.tree.set_translator(German())

    club = await host(set_up)
    german = [
        (command.get("name_localizations") or {}).get("de", name)
        for name, command in club.synced().items()
    ]
    assert german.count("regeln") == german.count("bj-rules") == 1
    await club.later(club.bot.remove_cog("BlackjackExtension"))
    await club.later(club.load())
    assert "Classic" in text(await club.slash(club.one, "bj-rules"))
    club.locale = "de"
    assert "</bj-rules:" in text(await club.slash(club.one, "help"))


async def test_their_buttons_and_forms_reach_them_whatever_their_ids(host):
    club = await host()

    async def answer(interaction):
        if "custom_id" in interaction.data:
            await asyncio.sleep(0.05)  # any answer of ours would come first
            await interaction.response.send_message("Theirs")

    game = await club.deal(WINS)
    club.bot.add_listener(answer, "on_interaction")
    for control in ("cancel", "play", "shop:1", "move:up", f"cancel:{club.one.id}"):
        assert (await club.burst(club.one, game, control))[0].content == "Theirs"
    (reply,) = await club.together(club.send_form(club.one, game, "bet-typed:1:1", "5"))
    assert reply.content == "Theirs"


async def test_a_network_error_puts_no_token_into_their_log(host, caplog, errors_logged):
    club = await host()
    dispatcher = club.bot.get_cog("BlackjackExtension").services.dispatcher

    async def time_out(request, action):
        raise aiohttp.ServerTimeoutError("Connection timeout to host /interactions/1/s3cret")

    game = await club.deal(WINS)
    dispatcher.handlers.update(dict.fromkeys(dispatcher.handlers, time_out))
    await club.burst(club.one, game, buttons(game)["Stay"])
    assert "s3cret" not in caplog.text
    assert "ServerTimeoutError" in errors_logged()[0]


async def test_buttons_from_when_the_application_ran_alone_go_on_working(club):
    game = await club.deal(WINS)
    released = buttons(game)["Stay"].removeprefix("bj21.")
    hosted = Hosted(club.config, Hosted.load, club.parts)
    club._new_bot, hosted.bots = hosted._new_bot, club.bots
    club.env.requested_shard_count = None
    for _ in range(2):
        await club.restart(down_for=5)
        newer = await club.slash(club.two, "balance")
        click = club.send_click(club.two, newer, "play")
        await club.env.settle()
        assert not click.acknowledged
    theirs = club.send_click(club.one, game, "role-menu:5")
    await club.env.settle()
    assert not theirs.acknowledged
    await club.burst(club.one, game, released)
    assert fields(game)["Bankroll"] == "$600"


async def test_loaded_when_ready_it_times_out_hands_and_knows_of_hidden_channels(host):
    club = await host(nothing)
    everyone = club.guild.default_role
    unseen = {everyone: discord.PermissionOverwrite(view_channel=False)}
    club.guild.create_text_channel("___hidden___", overwrites=unseen)
    await club.env.settle()
    await club.later(club.load())
    await club.later(club.bot.tree.sync())
    asked = await club.casino("reward add", role=club.role("VIP"), price="5")
    assert "1 hidden channel" in text(asked)
    game = await club.deal(WINS)
    club.bot.dispatch("disconnect")
    await club.wait(301)
    assert "Stay" in buttons(game)
    club.env.backend.emit("RESUMED", {})
    await club.wait(305)
    assert "Time ran out" in text(game)


def traces(bot):
    gc.collect()
    return {
        "cogs": set(bot.cogs),
        "commands": bot.tree.get_commands(),
        "listeners": [one for listeners in bot.extra_events.values() for one in listeners],
        "attributes": set(vars(bot.tree)),
        "parsers": dict(bot._connection.parsers),
        "tasks": asyncio.all_tasks(),
        "threads": {one for one in threading.enumerate() if not one.name.startswith("asyncio")},
        "processes": psutil.Process().children(),
    }


async def test_unloading_leaves_nothing_and_loading_again_carries_on_a_hand(host):
    club = await host(nothing)
    before = traces(club.bot)
    await club.later(club.bot.load_extension(NAME))
    await club.later(club.bot.tree.sync())
    await club.casino("settings", cards="picture")
    game = await club.deal(WINS)
    assert game.attachments
    await club.later(club.bot.unload_extension(NAME))
    after = traces(club.bot)
    assert after.pop("threads") <= before.pop("threads")
    assert after == before
    with files.exclusively(club.config.db):
        with pytest.raises(commands.ExtensionFailed, match="already running"):
            await club.later(club.bot.load_extension(NAME))
        assert not club.bot.cogs
    await club.later(club.bot.load_extension(NAME))
    assert "Deal again" in buttons(await club.press(club.one, game, "Stay"))


async def test_what_they_wrap_while_it_is_loaded_stays_wrapped_and_works(host):
    club = await host()
    tree, parsers = club.bot.tree, club.bot._connection.parsers
    tree.add_command = add = partial(tree.add_command)
    parsers["CHANNEL_CREATE"] = parse = partial(parsers["CHANNEL_CREATE"])
    await club.later(club.bot.remove_cog("BlackjackExtension"))
    assert (tree.add_command, parsers["CHANNEL_CREATE"]) == (add, parse)
    tree.add_command(their("balance"))
    assert [command.name for command in tree.get_commands()] == ["balance"]


async def test_a_tree_with_no_room_is_left_as_it_was(host):
    club = await host(nothing)
    for number in range(90):
        club.bot.tree.add_command(their(f"command-{number}"))
    with pytest.raises(commands.ExtensionFailed, match="maximum number"):
        await club.later(club.bot.load_extension(NAME))
    assert (len(club.bot.tree.get_commands()), club.bot.cogs) == (90, {})


async def test_a_bot_that_would_know_no_servers_is_told_why_it_cannot_load(host):
    with pytest.raises(ConfigError, match="guilds intent"):
        await host(intents=discord.Intents.none())


async def test_it_restores_and_keeps_the_env_file_private_as_it_does_alone(host, tmp_path):
    club = await host()
    await club.casino("give", member=club.one, amount="7")
    files.copy(club.config.db, tmp_path / "restore-me.db")
    await club.casino("give", member=club.one, amount="100")
    (env := tmp_path / ".env").write_text("DISCORD_TOKEN='not ours to judge'")
    env.chmod(0o644)
    await club.later(club.bot.remove_cog("BlackjackExtension"))
    await club.later(club.bot.load_extension(NAME))
    assert await club.balance() == "$507"
    assert sys.platform == "win32" or env.stat().st_mode & 0o777 == 0o600


def test_a_blackjack_py_of_their_own_is_named_as_the_cause(tmp_path):
    (tmp_path / "blackjack.py").write_text("print('Their game was started')")
    script = "import asyncio, discord_blackjack; asyncio.run(discord_blackjack.setup(None))"
    done = subprocess.run(
        [sys.executable, "-c", script],
        cwd=tmp_path,
        env=clean_environment(PYTHONPATH=PROJECT),
        capture_output=True,
        text=True,
    )
    assert "blackjack.py hides" in done.stderr
    assert done.stdout == ""


NEVER_CLOSED = """
import asyncio, os, discord
from discord.ext import commands

async def main():
    bot = commands.Bot(commands.when_mentioned, intents=discord.Intents.default())
    await bot.load_extension("discord_blackjack")
    await bot.login(os.environ["DISCORD_TOKEN"])
    await bot.tree.sync()
    await bot.connect()

asyncio.run(main())
"""


@pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX signals")
async def test_a_bot_that_loads_it_before_login_and_never_closes_plays_and_ends(tmp_path):
    async with StandIn() as stand_in:
        stand_in.application = {"integration_types_config": {"0": {}}}
        async with BotProcess(stand_in, tmp_path, (sys.executable, "-c", NEVER_CLOSED)) as bot:
            assert "Dealer" in (await stand_in.command(1, "blackjack", bet="5")).fields
            assert {str(one["integration_types"]) for one in stand_in.commands[None]} == {"[0]"}
            assert bot.errors == []
            assert await bot.stop(signal.SIGINT) == -signal.SIGINT


@pytest.mark.parametrize("first", [True, False], ids=["theirs first", "ours first"])
@pytest.mark.parametrize(("theirs", "ours"), [(["Give"], {"bj-Give"}), (list("ABCDE"), set())])
async def test_their_context_menus_win_a_name_and_the_last_place(host, first, theirs, ours):
    async def answer(interaction, member: discord.Member):
        await interaction.response.send_message("Theirs")

    async def set_up(club):
        if not first:
            await club.load()
        for name in theirs:
            club.bot.tree.add_command(app_commands.ContextMenu(name=name, callback=answer))
        if first:
            await club.load()

    def menus():
        return {one.name for one in club.bot.tree.get_commands(type=discord.AppCommandType.user)}

    club = await host(set_up)
    assert menus() == {*theirs, *ours}
    assert (
        text((await club.one.context_menu(club.channel, theirs[0], club.two)).response) == "Theirs"
    )
    for name in ours:
        assert "Gifts are off" in text(
            (await club.one.context_menu(club.channel, name, club.two)).response
        )
    await club.later(club.bot.remove_cog("BlackjackExtension"))
    assert menus() == set(theirs)
