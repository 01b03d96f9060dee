"""Whose commands a start may replace."""

import json
import re
from copy import deepcopy

import pytest
from aiohttp import web

from bot.config import ConfigError
from tests.support.hosts import start_once
from tests.support.programs import BotProcess, until
from tests.support.standin import GUILD

FIRST_RELEASE = [
    *("blackjack", "table", "balance", "daily", "stats", "leaderboard", "history", "rules"),
    *("fairness", "strategy", "simulate", "coach", "practice", "mydata", "break", "help", "casino"),
]
RELEASED = [FIRST_RELEASE, [*FIRST_RELEASE, "shop", "tournament"]]


async def test_commands_follow_what_discord_has(discord, tmp_path):
    assert await start_once(discord, tmp_path) == {None}
    assert await start_once(discord, tmp_path, BLACKJACK_GUILD_ID=GUILD) == {GUILD}
    discord.commands.clear()
    async with BotProcess(discord, tmp_path, BLACKJACK_GUILD_ID=GUILD):
        assert discord.commands.pop(GUILD)  # lost again, to a kick, while it runs
        assert (await discord.command(1, "balance")).embed
        await discord.gateway.dispatch(GUILD, "GUILD_CREATE", {"id": str(GUILD), "name": "server"})
        await until(lambda: discord.commands.get(GUILD))
    assert await start_once(discord, tmp_path) == {None}


@pytest.mark.parametrize(
    ("code", "said", "advice"),
    [
        (40333, "internal network error", "Cloudflare"),
        (50035, "Invalid integration_types", "tick User Install"),
        (30032, "Maximum number of application commands reached", "code 30032"),
    ],
)
async def test_a_refused_sync_gets_advice_that_fits(discord, run_bot, code, said, advice):
    refusal = json.dumps({"message": said, "code": code}).encode()
    discord.front = lambda request: (
        web.Response(body=refusal, status=403, headers={"Content-Type": "application/json"})
        if request.method == "PUT"
        else None
    )
    discord.application = {"bot_require_code_grant": True}
    cause, finding = (await run_bot()).stderr.splitlines()
    assert advice in cause
    assert ("User Install" in cause) == (code == 50035)
    assert finding.startswith("PROBLEM Code grant")


async def test_an_entry_point_command_survives_syncing(discord, tmp_path):
    launch = {"name": "launch", "description": "", "type": 4, "handler": 2}
    discord.commands[None] = [launch | {"id": "9", "application_id": "42"}]
    for _ in range(2):
        await start_once(discord, tmp_path)
    assert discord.syncs == 1
    assert len(discord.commands[None]) > 10
    await start_once(discord, tmp_path, BLACKJACK_GUILD_ID=GUILD)
    (kept,) = discord.commands[None]
    assert kept.items() >= launch.items()


async def test_another_bots_token_stops_the_start_and_the_doctor_says_why(discord, run_bot):
    theirs = [{"name": "help", "description": "Music", "type": 1, "id": "9", "application_id": "4"}]
    discord.commands[None] = theirs
    started, examined = await run_bot(), await run_bot("doctor")
    assert started.returncode and examined.returncode
    for said in (started.stderr, examined.stdout):
        assert re.search(r"commands: /help\..* BLACKJACK_REPLACE_COMMANDS=42", said)
    assert (discord.commands, discord.gateway.identified) == ({None: theirs}, 0)


async def test_commands_are_synced_only_when_they_change(club):
    def syncs():
        return [call.path for call in club.env.http_requests if call.method == "PUT"]

    await club.restart()
    assert len(syncs()) == 1
    await club.restart(guild_id=club.guild.id)
    await club.restart()
    assert ["guilds" in path for path in syncs()] == [False, True, False]


def register(club, names, guild_id=None, kind=1):
    kinds = {name: 2 if name == "Give" else kind for name in names}
    commands = [{"name": name, "description": "Old", "type": kinds[name]} for name in names]
    club.env.backend.register_commands(guild_id, commands)


def registered(club, guild_id=None):
    return {name for name, _ in club.env.backend.commands.get(guild_id, {})}


async def start_with_a_new_database(club, **settings):
    await club.restart(db=club.config.db.with_name("new.db"), **settings)


async def refused_start(club, **settings):
    """Returns what the host is told."""
    before = deepcopy(club.env.backend.commands)
    with pytest.raises(ConfigError) as refusal:
        await start_with_a_new_database(club, **settings)
    assert club.env.backend.commands == before
    return str(refusal.value)


@pytest.mark.parametrize("names", [["play", "skip"], ["balance", "blackjack", "daily", "help"]])
async def test_another_bots_commands_are_named_and_left_alone(club, names):
    register(club, names)
    said = await refused_start(club)
    assert ", ".join(f"/{name}" for name in names) in said
    assert f"BLACKJACK_REPLACE_COMMANDS={club.env.backend.application_id}" in said


async def test_syncing_to_one_server_does_not_withdraw_them(club):
    register(club, ["play"])
    assert "/play" in await refused_start(club, guild_id=club.guild.id)


async def test_a_bot_whose_commands_are_all_in_a_server_is_noticed(club):
    register(club, [])
    register(club, ["play"], club.guild.id)
    assert "/play" in await refused_start(club)


async def test_a_context_menu_is_a_command_too(club):
    register(club, ["Translate"], kind=3)
    assert "commands: Translate." in await refused_start(club)


async def test_a_command_that_was_added_beside_ours_is_not_deleted_by_a_restart(club):
    register(club, [*registered(club), "play"])
    with pytest.raises(ConfigError, match=r"commands: /play\."):
        await club.restart()
    assert "play" in registered(club)


async def test_the_setting_replaces_them(club):
    ours = registered(club)
    register(club, ["play"])
    register(club, ["skip"], club.guild.id)
    await start_with_a_new_database(club, replace_commands=club.env.backend.application_id)
    assert (registered(club), registered(club, club.guild.id)) == (ours, set())


async def test_a_setting_that_was_left_from_another_application_does_not(club):
    register(club, ["play"])
    assert "/play" in await refused_start(club, replace_commands=7)


@pytest.mark.parametrize("is_new", [False, True], ids=["old database", "new database"])
@pytest.mark.parametrize("names", RELEASED)
async def test_every_releases_commands_are_brought_up_to_date(club, names, is_new):
    ours = registered(club)
    register(club, names)
    club.change("UPDATE notes SET value = json_remove(value, '$.names') WHERE name LIKE 'comm%'")
    await (start_with_a_new_database(club) if is_new else club.restart())
    assert registered(club) == ours


async def test_a_host_too_small_for_simulate_can_upgrade_from_a_release_that_had_it(club):
    register(club, RELEASED[-1])
    club.change("UPDATE notes SET value = json_remove(value, '$.names') WHERE name LIKE 'comm%'")
    await club.restart(simulate_hands=0)
    assert "simulate" not in registered(club)


async def test_a_command_that_this_bot_synced_and_no_longer_has_is_removed(club):
    register(club, [*registered(club), "wallet"])
    had_it = "json_insert(value, '$.names[#]', '/wallet')"
    club.change(f"UPDATE notes SET value = {had_it} WHERE name LIKE 'commands%'")
    await club.restart()
    assert "wallet" not in registered(club)


async def test_a_new_database_removes_the_copies_that_an_old_one_left_in_a_server(club):
    await club.restart(guild_id=club.guild.id)
    await start_with_a_new_database(club, guild_id=None)
    assert registered(club) and not registered(club, club.guild.id)
