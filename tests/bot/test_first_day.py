"""What a new host meets: syncing, refusals on the way to Discord, and the doctor."""

import json
import re
import ssl
import subprocess

import pytest
from aiohttp import web

from tests.support.programs import BotProcess, until
from tests.support.standin import GUILD


async def start_once(discord, folder, **settings):
    async with BotProcess(discord, folder, **settings) as bot:
        await until(lambda: "Backed up" in bot.log or any(folder.glob("backups/*.db")))
    return {guild for guild, commands in discord.commands.items() if commands}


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


@pytest.mark.parametrize(("status", "advice"), [(429, "Wait an hour"), (403, "Cloudflare")])
async def test_a_page_from_cloudflare_is_put_into_words(discord, run_bot, status, advice):
    page = "<!doctype html>\n<title>Access denied</title>"
    discord.front = lambda request: web.Response(text=page, content_type="text/html", status=status)
    (message,) = (await run_bot()).stderr.splitlines()
    assert advice in message and "<" not in message and "Install" not in message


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


async def test_an_untrusted_certificate_is_named(run_bot, need, tmp_path):
    making = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout key -out cert"
    subprocess.run([need("openssl"), *making.split()], cwd=tmp_path, check=True)
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(tmp_path / "cert", tmp_path / "key")
    runner = web.AppRunner(web.Application())
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0, ssl_context=context).start()
    done = await run_bot(STAND_IN_PORT=runner.addresses[0][1], STAND_IN_SCHEME="https")
    await runner.cleanup()
    assert "Install Certificates.command" in done.stderr


async def test_the_doctor_finds_each_fault_and_changes_nothing(discord, run_bot, tmp_path):
    async def problems(**settings):
        done = await run_bot("doctor", **settings)
        found = [line[8:] for line in done.stdout.splitlines() if line.startswith("PROBLEM")]
        assert done.returncode == bool(found)
        assert done.stderr == ""
        return dict(line.split(": ", 1) for line in found)

    assert "Discord has none" in (await problems())["Commands"]
    assert discord.syncs == 0
    assert list(tmp_path.iterdir()) == []
    said = (await run_bot("doctor", BLACKJACK_HTTP_PORT=8021)).stdout
    assert re.search("/verify on port 8021.*BLACKJACK_VERIFY_URL", said)
    await start_once(discord, tmp_path)
    assert await problems() == {}
    assert "Reset Token" in (await problems(DISCORD_TOKEN="wrong"))["Token"]
    assert "not in server 5" in (await problems(BLACKJACK_GUILD_ID=5))["Commands"]
    link = {"scopes": ["applications.commands"], "permissions": "0"}
    discord.application = {
        "interactions_endpoint_url": "https://example.com",
        "integration_types_config": {"0": {"oauth2_install_params": link}},
    }
    discord.commands[GUILD] = discord.commands[None]
    for file in (tmp_path / "blackjack.db", *tmp_path.glob("backups/*.db")):
        file.write_text("damaged" * 999)
    for side in tmp_path.glob("blackjack.db-*"):
        side.unlink()
    topics = "Install settings, Scopes, Interactions endpoint, Commands, Database, Backups"
    assert ", ".join(await problems()) == topics


@pytest.mark.parametrize("name", ["blackjack", "blackjack-bot"])
def test_the_version(command, name):
    assert command(name, "--version").stdout.startswith("discord-blackjack 1.")
