"""Whose commands a start may replace."""

from copy import deepcopy

import pytest

from bot.config import ConfigError

FIRST_RELEASE = [
    *("blackjack", "table", "balance", "daily", "stats", "leaderboard", "history", "rules"),
    *("fairness", "strategy", "simulate", "coach", "practice", "mydata", "break", "help", "casino"),
]
RELEASED = [FIRST_RELEASE, [*FIRST_RELEASE, "shop", "tournament"]]


def register(club, names, guild_id=None, kind=1):
    commands = [{"name": name, "description": "Old", "type": kind} for name in names]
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
