"""Tournaments, roles and bans, through the real bot."""

import csv
import io

import discord
import pytest

from tests.support.club import buttons, fields, text

WINS, LOSES = "10 10 8 10", "10 10 10 8"


def holders(club, role):
    members = club.env.backend.get_guild(club.guild.id).members
    return {user for user, member in members.items() if role.id in member.role_ids}


async def ask_to_buy(club, who, role):
    shop = await club.slash(who, "shop")
    result = await who.select(shop, [str(role.id)])
    return result.response


async def test_a_tournament_is_played_to_its_podium(club):
    champion = club.role("Champion")
    started = await club.casino("tournament start", hands=2, hours=1, fee="10", role=champion)
    assert "Free restarts mint chips" in text(started)
    assert "24 hours" in (await club.press(club.admin, started, "Make restarts wait")).content
    board = club.posted(0)
    lobby = await club.press(club.one, board, "Enter")
    await club.burst(club.two, board, buttons(board)["Enter"], 3)
    assert (lobby.id != board.id, fields(lobby)["Chips"]) == (True, "1,000 · 2 hands left")
    await club.rig(WINS)
    await club.type_bet(club.one, lobby, "half")
    assert list(buttons(lobby)) == ["Hit", "Stay"]
    await club.press(club.one, lobby, "Stay")
    await club.rig(LOSES, club.two)
    left_open = await club.slash(club.two, "tournament", bet="7")
    await club.wait(95)
    assert "🥇 one · 1,499 · 1/2 played" in text(board)
    assert len([call for call in club.env.http_requests if call.method == "PATCH"]) == 1
    await club.restart(down_for=3600)
    await club.wait(10)
    assert "🥇 one · 1,499 · **+$12.50**\n🥈 two · 992 · **+$7.50**" in text(club.posted(-1))
    assert (buttons(board), list(buttons(left_open))) == ({}, ["Standings"])
    assert (await club.balance(), holders(club, champion)) == ("$502.50", {club.one.id})
    assert "no hands" in (await club.slash(club.one, "stats")).content
    file = club.download(await club.casino("tournament results")).decode("utf-8-sig")
    assert [row["prize"] for row in csv.DictReader(io.StringIO(file))] == ["12.50", "7.50"]
    await club.casino("tournament start", hands=1, hours=1)
    await club.press(club.admin, await club.casino("tournament end"), "Confirm")
    assert ("Nobody took part" in text(club.posted(-1)), holders(club, champion)) == (True, set())
    posts = [call.json for call in club.env.http_requests if call.path.endswith("/messages")]
    assert [post["allowed_mentions"] for post in posts] == [{"parse": []}] * 4


async def test_a_role_is_charged_once_and_taken_back_when_its_days_end(club):
    role = club.role("VIP")
    await club.casino("reward add", role=role, price="200", days=1)
    asked = await ask_to_buy(club, club.one, role)
    await club.burst(club.one, asked, buttons(asked)["Confirm"], 3)
    assert ("The role is yours" in text(asked), await club.balance()) == (True, "$300")
    assert "already have" in (await ask_to_buy(club, club.one, role)).content
    await club.restart(down_for=86_401)
    await club.wait(5)
    assert holders(club, role) == set()


@pytest.mark.parametrize("trouble", ["refused", "made powerful", "outage"])
async def test_a_role_that_cannot_be_given_is_refunded_or_tried_again(club, trouble):
    role = club.role("VIP")
    await club.casino("reward add", role=role, price="200")
    asked = await ask_to_buy(club, club.one, role)
    if trouble == "made powerful":
        with club.env.time_context():
            await (
                club.bot.get_guild(club.guild.id)
                .get_role(role.id)
                .edit(permissions=discord.Permissions(kick_members=True))
            )
        await club.env.settle()
    else:
        club.env.inject_error(
            "PUT", "/guilds/*", status=403 if trouble == "refused" else 500, code=0
        )
    await club.press(club.one, asked, "Confirm")
    if trouble == "outage":
        assert "has not given the role yet" in text(asked)
        await club.restart(down_for=60)
        await club.wait(5)
        assert (await club.balance(), holders(club, role)) == ("$300", {club.one.id})
    else:
        assert ("given back" in text(asked), await club.balance(), holders(club, role)) == (
            True,
            "$500",
            set(),
        )
        assert ("2FA" if trouble == "refused" else "moderation") in text(
            await club.casino("reward list")
        )


async def test_a_role_is_never_a_way_to_power(club):
    guild, higher = club.guild, club.guild.create_role("Higher", position=50)
    junior = club.member(
        "junior",
        roles=[
            club.guild.create_role("Junior", permissions=discord.Permissions(manage_guild=True))
        ],
    )
    for who, role, cause in (
        (club.admin, guild.default_role, "Everyone already"),
        (club.admin, club.role("App", managed=True), "manages that role"),
        (
            club.admin,
            club.role("Mod", permissions=discord.Permissions(mute_members=True)),
            "moderation",
        ),
        (club.admin, higher, "could not give that role yourself"),
        (junior, club.role("Plain"), "could not give that role yourself"),
    ):
        assert cause in (await club.slash(who, "casino reward add", role=role, price="1")).content
        assert (
            cause
            in (
                await club.slash(who, "casino tournament start", hands=1, hours=1, role=role)
            ).content
        )
    assert club.rows("SELECT * FROM rewards") == club.rows("SELECT * FROM tournaments") == []


async def test_a_rank_role_follows_the_board_and_only_the_bots_own_is_taken(club):
    role = club.role("Top")
    veteran = club.member("veteran", roles=[role])
    await club.casino("reward add", role=role, rank=1)
    for player, bet, expected in (
        (veteran, "5", set()),
        (club.one, "10", {club.one.id}),
        (club.two, "20", {club.two.id}),
    ):
        await club.play(WINS, "Stay", bet=bet, who=player)
        await club.wait(62)
        assert holders(club, role) == expected | {veteran.id}
    await club.casino("ban", member=club.two, reason="*cheating*")
    await club.wait(62)
    assert holders(club, role) == {club.one.id, veteran.id}
    await club.press(club.admin, await club.casino("season"), "Confirm")
    await club.wait(62)
    assert (holders(club, role), "🥇 one · +$10" in text(club.posted(-1))) == ({veteran.id}, True)


async def test_a_ban_outlives_deletion_and_keeps_the_bankroll(club):
    await club.deal(WINS)
    await club.casino("ban", member=club.one, reason="*why*")
    for name in ("blackjack", "table", "daily"):
        assert r"Their reason: \*why\*" in (await club.slash(club.one, name)).content
    assert (
        "Nobody is on it" in text(await club.slash(club.one, "leaderboard")),
        await club.balance(),
    ) == (True, "$600")
    await club.press(club.one, await club.slash(club.one, "mydata delete"), "Confirm")
    assert "banned" in (await club.slash(club.one, "blackjack")).content
    await club.casino("unban", member=club.one)
    assert "Bet" in buttons(await club.slash(club.one, "blackjack"))


async def test_a_restore_takes_back_a_role_whose_purchase_it_undoes(club, command):
    role = club.role("VIP")
    await club.casino("reward add", role=role, price="200")
    command("blackjack-bot", "backup", "saved.db").check_returncode()
    await club.press(club.one, await ask_to_buy(club, club.one, role), "Confirm")
    await club.restart(meanwhile=lambda: command("blackjack-bot", "restore", "saved.db"))
    await club.wait(5)
    assert (await club.balance(), holders(club, role)) == ("$500", set())


async def test_a_ban_costs_no_other_seat_its_turn(club):
    await club.rig("10 10 10 9 10 8", club.one, club.two)
    await club.slash(club.one, "table", bet="1")
    table = await club.slash(club.two, "table", bet="400")
    await club.press(club.one, table, "Deal")
    await club.casino("ban", member=club.one)
    await club.wait(32)
    assert "**two** to play" in text(table)


async def test_a_paid_role_that_was_lost_is_given_again_for_nothing(club):
    role = club.role("VIP")
    await club.casino("reward add", role=role, price="200")
    for _ in range(2):
        await club.press(club.one, await ask_to_buy(club, club.one, role), "Confirm")
        assert (await club.balance(), holders(club, role)) == ("$300", {club.one.id})
        club.env.backend.remove_member_role(club.guild.id, club.one.id, role.id)
