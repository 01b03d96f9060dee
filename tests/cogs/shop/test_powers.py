"""A role that is sold or won carries no power, through the real bot."""

import discord
import pytest
from simcord.backend import serializers

from cogs.shop.offers import RoleOffersCog
from tests.support.club import buttons, text
from tests.support.deals import WINS
from tests.support.programs import BotProcess
from tests.support.rewards import ask_to_buy, buy, give_power_in_a_channel, hide, holders
from tests.support.standin import ADMIN, ROLES, StandIn

OFFERS = {"reward add": {"price": "200"}, "tournament start": {"hands": 1, "hours": 1}}
either_offer = pytest.mark.parametrize("how", OFFERS)


async def offer(club, how, who=None, **options):
    return await club.slash(who or club.admin, f"casino {how}", **OFFERS[how] | options)


def offers(club):
    return len(club.rows("SELECT 1 FROM rewards UNION ALL SELECT 1 FROM tournaments"))


def named(club, name):
    roles = club.env.backend.get_guild(club.guild.id).roles.values()
    return [role for role in roles if role.name == name]


def allow(club, role, name="casino", *, allowed=True):
    club.guild.set_command_permissions(
        int(club.env.backend.commands[None][name, 1]["id"]), {role: allowed}
    )


async def test_a_role_is_never_a_way_to_power(club):
    manager = club.guild.create_role("Junior", permissions=discord.Permissions(manage_guild=True))
    junior, helper = club.member("junior", roles=[manager]), club.role("Helper")
    staff = give_power_in_a_channel(club, helper)
    moderator = club.role("Mod", permissions=discord.Permissions(mute_members=True))
    for who, role, cause in (
        (club.admin, club.guild.default_role, "Everyone already"),
        (club.admin, club.role("App", managed=True), "manages that role"),
        (club.admin, moderator, "**Mute Members**"),
        (club.admin, helper, f"**Manage Messages** in <#{staff.id}>"),
        (club.admin, club.guild.create_role("Higher", position=50), "could not give that role"),
        (junior, club.role("Plain"), "could not give that role"),
    ):
        sold = await club.slash(who, "casino reward add", role=role, price="1")
        won = await club.slash(who, "casino tournament start", hands=1, hours=1, role=role)
        assert cause in sold.content
        assert cause in won.content
    assert club.rows("SELECT * FROM rewards") == club.rows("SELECT * FROM tournaments") == []


@either_offer
async def test_a_role_that_may_use_casino_is_refused(club, how):
    role = club.role("Dealer")
    allow(club, role)
    assert "may use `/casino`" in text(await offer(club, how, role=role))
    club.env.inject_error("GET", "/applications/*", status=500)
    assert "did not say" in text(await offer(club, how, role=role))
    assert offers(club) == 0
    allow(club, role, allowed=False)
    allow(club, role, "shop")
    await offer(club, how, role=role)
    assert offers(club) == 1


async def test_a_role_that_comes_to_use_casino_is_neither_given_nor_extended(club):
    role = club.role("VIP")
    await offer(club, "reward add", role=role, days=1)
    await buy(club, club.one, role)
    allow(club, role)
    assert "cannot be sold" in text(await buy(club, club.one, role))
    assert "may use `/casino`" in text(await club.casino("reward list"))
    assert "given back" in text(await buy(club, club.two, role))
    assert (await club.balance(), await club.balance(club.two)) == ("$300", "$500")
    assert holders(club, role) == {club.one.id}


async def test_a_rank_role_is_held_back_for_as_long_as_it_may_use_casino(club):
    role = club.role("Top")
    await club.casino("reward add", role=role, rank=1)
    allow(club, role)
    await club.play(WINS, "Stay")
    await club.wait(62)
    assert holders(club, role) == set()
    allow(club, role, allowed=False)
    ids = {"id": "1", "application_id": "1", "guild_id": str(club.guild.id)}
    club.env.backend.emit("APPLICATION_COMMAND_PERMISSIONS_UPDATE", ids | {"permissions": []})
    await club.env.settle()
    assert holders(club, role) == {club.one.id}


async def test_a_role_is_not_given_while_discord_will_not_say_what_it_may_do(club):
    role = club.role("VIP")
    await offer(club, "reward add", role=role)
    asked = await ask_to_buy(club, club.one, role)
    club.env.inject_error("GET", "/applications/*", status=500, times=None)
    assert "not given the role yet" in text(await club.press(club.one, asked, "Confirm"))
    assert holders(club, role) == set()


@either_offer
async def test_a_new_role_has_no_permissions_and_needs_no_confirm(club, how):
    hide(club)
    saved = await offer(club, how, new_role="High Roller")
    (role,) = named(club, "High Roller")
    assert f"<@&{role.id}>" in text(saved)
    assert (role.permissions, role.mentionable, offers(club)) == (0, False, 1)
    (made,) = (call for call in club.env.http_requests if call.path.endswith("/roles"))
    assert made.json["permissions"] == "0"
    if how == "reward add":
        await buy(club, club.one, role)
    else:
        await club.press(club.one, club.posted(0), "Enter")
        await club.rig(WINS)
        await club.press(club.one, await club.slash(club.one, "tournament", bet="all"), "Stay")
        await club.press(club.admin, await club.casino("tournament end"), "Confirm")
    assert holders(club, role) == {club.one.id}


async def test_a_new_role_is_given_before_the_gateway_has_told_of_it(club):
    await club.play(WINS, "Stay")
    club.bot._connection.parsers["GUILD_ROLE_CREATE"] = lambda data: None
    await club.casino("reward add", new_role="Top", rank=1)
    assert holders(club, *named(club, "Top")) == {club.one.id}


@either_offer
async def test_a_refused_command_leaves_no_role_behind(club, how):
    manager = club.guild.create_role("Junior", permissions=discord.Permissions(manage_guild=True))
    junior, taken = club.member("junior", roles=[manager]), club.role("Taken")
    bad_amount = {"price" if how == "reward add" else "fee": "lots"}
    for options, cause in (
        ({"new_role": "VIP", "who": junior}, "takes Manage Roles"),
        ({"new_role": "VIP", "role": taken}, "either `new_role`"),
        ({"new_role": "  "}, "either `new_role`"),
        ({"new_role": "taken"}, f"<@&{taken.id}> exists already"),
        ({"new_role": "VIP"} | bad_amount, "not an amount"),
    ):
        assert cause in text(await offer(club, how, **options))
    for status, code, cause in ((400, 30005, "as many roles"), (403, 0, "2FA"), (500, 0, "again")):
        club.env.inject_error("POST", "/guilds/*", status=status, code=code)
        assert cause in text(await offer(club, how, new_role="VIP"))
    assert (named(club, "VIP"), offers(club)) == ([], 0)


async def test_the_role_of_a_tournament_that_another_beat_to_the_start_is_deleted(club):
    def start(name):
        terms = {"hands": 1, "hours": 1, "new_role": name}
        given = [
            {"name": key, "type": 3 if key == "new_role" else 4, "value": value}
            for key, value in terms.items()
        ]
        for kind, part in ((1, "start"), (2, "tournament")):
            given = [{"name": part, "type": kind, "options": given}]
        return club.send(club.admin, 2, {"id": "1", "name": "casino", "type": 1, "options": given})

    await club.together(start("First"), start("Second"))
    assert len(named(club, "First") + named(club, "Second")) == offers(club) == 1


@either_offer
async def test_with_a_hidden_channel_an_existing_role_is_offered_only_after_confirm(club, how):
    role = club.role("VIP")
    hide(club)
    cancelled, forgotten = [await offer(club, how, role=role) for _ in range(2)]
    assert "1 hidden channel." in text(cancelled)
    confirm = buttons(cancelled)["Confirm"]
    await club.press(club.admin, cancelled, "Cancel")
    assert "already pressed Cancel" in text(*await club.burst(club.admin, cancelled, confirm))
    await club.restart()
    assert "expired" in text(await club.press(club.admin, forgotten, "Confirm"))
    hide(club)
    asked = await offer(club, how, role=role)
    allow(club, role)
    assert "may use `/casino`" in text(await club.press(club.admin, asked, "Confirm"))
    allow(club, role, allowed=False)
    await club.burst(club.one, asked, buttons(asked)["Confirm"])
    assert offers(club) == 0
    answers = await club.burst(club.admin, asked, buttons(asked)["Confirm"], 2)
    assert any("already" in text(answer) for answer in answers)
    assert f"<@&{role.id}>" in text(asked)
    assert "Confirm" not in buttons(asked)
    assert offers(club) == 1


async def test_a_hidden_channel_is_known_by_its_flag_and_not_by_its_name(club):
    async def is_asked():
        return "Confirm" in buttons(await offer(club, "reward add", role=role))

    role, backend = club.role("VIP"), club.env.backend
    channel = club.guild.create_text_channel("___hidden___")
    assert not await is_asked()
    hide(club, channel)
    assert await is_asked()
    hide(club, channel, flags=0)
    assert not await is_asked()
    server = serializers.guild_create_payload(backend, backend.get_guild(club.guild.id))
    server["channels"][0]["flags"] = 1 << 17
    backend.emit("GUILD_CREATE", server)
    with club.env.time_context():
        await club.bot.remove_cog("BlackjackRoleOffers")
        await club.bot.add_cog(RoleOffersCog(club.bot.services))
    assert await is_asked()


async def test_the_flag_is_read_from_a_real_gateway_connection(tmp_path):
    hidden = {"id": "77", "type": 0, "name": "any", "position": 0, "flags": 1 << 17}
    async with StandIn(with_server=True) as stand_in:
        stand_in.gateway.servers[0]["channels"] = [hidden]
        async with BotProcess(stand_in, tmp_path) as bot:
            asked = await stand_in.command(ADMIN, "casino reward add", role=ROLES[0], price="5")
            saved = await stand_in.click(ADMIN, asked, asked.buttons["Confirm"])
            assert saved.embed["title"] == "Reward saved"
            assert bot.errors == []
