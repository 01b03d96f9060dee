import re

from tests.support.hosts import start_once
from tests.support.standin import GUILD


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
