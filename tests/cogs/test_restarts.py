"""Restarts wait where chips buy something, and no way around that mints more."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from db import casinos, files
from db.tx import DAY
from tests.support.club import buttons, fields, text
from tests.support.deals import LOSES, WINS
from tests.support.flows import confirm_as_admin
from tests.support.gifts import give


async def wait(club):
    return fields(await club.casino("settings"))["Wait to restart"]


async def test_restarts_wait_for_as_long_as_chips_buy_something(club):
    vip = club.role("VIP")
    await club.casino("reward add", role=vip, rank=1)
    assert await wait(club) == "none"
    await club.casino("reward add", role=vip, price="8000")
    assert await wait(club) == "24 hours"
    await club.casino("reward remove", role=vip)
    assert await wait(club) == "none"
    await club.casino("tournament start", hands=5, hours=1, fee="10")
    assert await wait(club) == "24 hours"
    await confirm_as_admin(club, "tournament cancel")
    assert await wait(club) == "none"
    await club.casino("settings", gift_limit="100")
    assert await wait(club) == "24 hours"


async def test_an_admins_choice_holds_even_if_it_is_0_until_they_take_it_back(club):
    await club.casino("settings", restart_minutes=0)
    await club.casino("reward add", role=club.role("VIP"), price="8000")
    lost = await club.play(LOSES, "Stay", bet="all")
    assert list(buttons(lost)) == ["Restart", "Leave"]
    assert fields(await club.press(club.one, lost, "Restart"))["Bankroll"] == "$500"
    await club.casino("settings", restart_minutes=-1)
    assert await wait(club) == "24 hours"


async def test_a_player_who_is_out_is_told_when_and_offered_the_bonus_and_practice(club):
    await club.casino("reward add", role=club.role("VIP"), price="8000")
    lost = await club.play(LOSES, "Stay", bet="all")
    ready_at = int(club.value("SELECT max(at) FROM ledger")) + DAY
    assert f"You can restart with $500 <t:{ready_at}:R>." in text(lost)
    assert f"<t:{ready_at}:R>" in text(await club.press(club.one, lost, "Restart"))
    assert list(buttons(await club.slash(club.one, "blackjack"))) == list(buttons(lost))
    drill = await club.press(club.one, lost, "Practice")
    bonus = await club.press(club.one, lost, "Daily bonus")
    assert (drill.ephemeral, "Hit" in buttons(drill)) == (True, True)
    assert (fields(bonus)["Bankroll"], "Game over" in text(lost)) == ("$100", True)
    await club.skip(DAY)
    lobby = await club.slash(club.one, "blackjack")
    assert "You can restart with $500." in text(lobby)
    assert fields(await club.press(club.one, lobby, "Restart"))["Bankroll"] == "$600"


async def test_the_button_of_the_old_warning_still_sets_a_wait(club):
    shown = await club.casino("settings")
    old = f"restart-wait:{club.admin.id}:{int(club.env.now().timestamp())}:1440"
    await club.burst(club.admin, shown, f"bj21.{old}")
    assert await wait(club) == "24 hours"


@pytest.mark.parametrize(
    ("stored", "price", "minutes"),
    [(0, 500, 1440), (None, 500, 1440), (30, 500, 30), (0, None, 0), (30, None, 30)],
)
def test_an_upgrade_keeps_a_wait_and_reads_0_as_the_default(tmp_path, stored, price, minutes):
    path = Path(shutil.copy(Path(__file__).parents[1] / "fixtures/format-10.db", tmp_path))
    with closing(sqlite3.connect(path)) as sql, sql:
        if stored is not None:
            settings = json.dumps({"channels": [], "restart_minutes": stored})
            sql.execute("INSERT INTO casinos VALUES (77, '{}', ?, 1)", (settings,))
        sql.execute("INSERT INTO rewards VALUES (77, 5, ?, NULL, NULL)", (price,))
    files.migrate(path)
    with files.opened(path) as tx:
        assert casinos.load(tx, 77).settings.restart_seconds == 60 * minutes


@pytest.fixture
async def community(club):
    await club.press(club.admin, await club.casino("setup"), "Community")
    await club.casino("settings", cards="text")
    await club.casino("rules", preset="classic")  # for the rigged cards
    return club


async def delete(club, who):
    await club.press(who, await club.slash(who, "mydata delete"), "Confirm")


async def test_under_community_a_deletion_is_no_restart_and_no_second_bonus(community):
    club = community
    await club.slash(club.one, "daily")
    await club.play(LOSES, "Stay", bet="all")
    for _ in range(2):
        await delete(club, club.one)
        await club.slash(club.one, "daily")
        await club.press(club.one, await club.slash(club.one, "blackjack"), "Restart")
        assert await club.balance() == "$0"
    await club.skip(DAY)
    await delete(club, club.one)
    await club.play(LOSES, "Stay", bet="all")
    await delete(club, club.one)
    assert await club.balance() == "$0"


async def test_under_community_any_number_of_new_accounts_add_one_limit_a_day(community):
    club = community
    for number in range(4):
        other = club.member(f"other{number}")
        assert "above the starting bankroll" in text(await give(club, other, club.one, "all"))
        await club.slash(other, "daily")
        if number % 2:
            await club.play(WINS, "Stay", bet="all", who=other)
        await give(club, other, club.one, "all")
        await delete(club, other)
    assert await club.balance() == "$1,000"


async def test_under_community_a_day_gains_a_restart_a_bonus_and_one_limit(community):
    club, friend = community, community.two
    await club.casino("give", member=friend, amount="1m")
    await club.play(LOSES, "Stay", bet="all")
    await club.skip(DAY)
    for _ in range(2):
        await club.slash(club.one, "daily")
        await give(club, friend, club.one, "all")
        lobby = await club.slash(club.one, "blackjack")
        await club.press(club.one, lobby, "Restart")
        if await club.balance() != "$0":
            assert await club.balance() == "$1,100"
            await club.play(LOSES, "Stay", bet="all")
        await delete(club, club.one)
    assert await club.balance() == "$0"
