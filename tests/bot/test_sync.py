import json
import re

import pytest
from aiohttp import web

from tests.support.hosts import start_once
from tests.support.programs import BotProcess, until
from tests.support.standin import GUILD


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
