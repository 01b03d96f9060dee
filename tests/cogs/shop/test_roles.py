"""Roles that are sold, held by rank or won, through the real bot."""

import discord
import pytest

from db.tx import DAY
from tests.support.club import buttons, text
from tests.support.deals import LOSES, WINS
from tests.support.rewards import ask_to_buy, buy, give_power_in_a_channel, holders


async def on_sale(club, **terms):
    role = club.role("VIP")
    await club.casino("reward add", role=role, price="200", **terms)
    return role


async def test_a_role_is_charged_once_can_be_extended_and_is_taken_back_when_its_days_end(club):
    role = await on_sale(club, days=1)
    for balance, days in (("$300", 1), ("$100", 2)):
        asked = await ask_to_buy(club, club.one, role)
        await club.burst(club.one, asked, buttons(asked)["Confirm"], 3)
        assert "The role is yours" in text(asked)
        assert await club.balance() == balance
        until = int(club.env.now().timestamp()) + days * DAY
        assert f"<@&{role.id}> · until <t:{until}:f>" in text(
            await club.press(club.one, asked, "Shop")
        )
    for expected in ({club.one.id}, set()):
        await club.skip(DAY + 1)
        await club.wait(6)
        assert holders(club, role) == expected


async def test_saving_a_reward_repeats_its_terms_and_those_that_it_replaces(club):
    role = await on_sale(club, days=7)
    saved = text(await club.casino("reward add", role=role, rank=3))
    assert "for the season's top 3\nThis replaces: $200 · for 7 days" in saved


@pytest.mark.parametrize("owned", [False, True], ids=["buying", "extending"])
async def test_a_withdrawn_or_repriced_role_is_not_sold(club, owned):
    role = await on_sale(club, days=1)
    if owned:
        await buy(club, club.one, role)
    balance = await club.balance()
    for name, terms in (
        ("add", {"price": "201", "days": 1}),
        ("add", {"price": "200", "days": 2}),
        ("add", {"rank": 1}),
        ("remove", {}),
    ):
        await club.casino("reward add", role=role, price="200", days=1)
        asked = await ask_to_buy(club, club.one, role)
        await club.casino(f"reward {name}", role=role, **terms)
        assert "no longer sold" in (await club.press(club.one, asked, "Confirm")).content
    assert await club.balance() == balance


@pytest.mark.parametrize(
    ("trouble", "cause"),
    [("refused", "2FA"), ("server", "Kick Members"), ("channel", "**Manage Messages** in <#")],
)
async def test_a_role_that_cannot_be_given_is_refunded(club, trouble, cause):
    role = await on_sale(club)
    asked = await ask_to_buy(club, club.one, role)
    if trouble == "server":
        with club.env.time_context():
            cached = club.bot.get_guild(club.guild.id).get_role(role.id)
            await cached.edit(permissions=discord.Permissions(kick_members=True))
    elif trouble == "channel":
        give_power_in_a_channel(club, role)
    else:
        club.env.inject_error("PUT", "/guilds/*", status=403, times=None)
    await club.env.settle()
    assert "given back" in text(await club.press(club.one, asked, "Confirm"))
    assert await club.balance() == "$500"
    assert holders(club, role) == set()
    assert cause in text(await club.casino("reward list"))


async def test_in_an_outage_a_role_is_tried_less_and_less_often_until_it_is_given(club):
    def tries():
        return sum(
            call.method == "PUT" and "/roles/" in call.path for call in club.env.http_requests
        )

    role = await on_sale(club)
    club.env.inject_error("PUT", "/guilds/*", status=500, times=None)
    assert "has not given the role yet" in text(await buy(club, club.one, role))
    assert "on its way" in text(await club.slash(club.one, "shop"))
    at_once = tries()
    await club.wait(45)
    assert tries() == at_once + 3
    club.env.backend.faults.clear()
    await club.skip(1)
    await club.wait(6)
    assert holders(club, role) == {club.one.id}
    assert await club.balance() == "$300"


async def test_a_role_that_may_have_been_given_is_not_refunded_when_the_bot_is_removed(club):
    role = await on_sale(club)
    club.env.inject_error("PUT", "/guilds/*", status=500, times=None)
    await buy(club, club.one, role)
    club.env.backend.add_member_role(
        club.guild.id, club.one.id, role.id
    )  # only the answer was lost
    club.env.backend.emit("GUILD_DELETE", {"id": str(club.guild.id)})
    await club.wait(20)
    assert club.rows("SELECT * FROM ledger WHERE kind = 'refund'") == []
    await club.skip(1)
    await club.wait(6)
    assert club.rows("SELECT state FROM grants") == [("given",)]


async def test_a_rank_role_follows_the_winners_and_only_the_bots_own_is_taken(club):
    role = club.role("Top")
    veteran = club.member("veteran", roles=[role])
    await club.play(LOSES, "Stay", who=club.three)
    await club.casino("reward add", role=role, rank=1)
    assert holders(club, role) == {veteran.id}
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
    assert holders(club, role) == {veteran.id}
    assert "🥇 one · +$10" in text(club.posted(-1))


async def test_a_rank_role_follows_a_hand_that_was_won_just_before_a_restart(club):
    role = club.role("Top")
    await club.casino("reward add", role=role, rank=1)
    await club.play(WINS, "Stay")
    assert holders(club, role) == set()
    await club.restart()
    await club.wait(5)
    assert holders(club, role) == {club.one.id}


async def test_any_interaction_brings_back_the_roles_that_a_member_lost_by_leaving(club):
    bought, top = await on_sale(club), club.role("Top")
    await buy(club, club.one, bought)
    await club.play(WINS, "Stay")
    await club.casino("reward add", role=top, rank=1)
    await club.skip(1)
    for role in (bought, top):
        club.env.backend.remove_member_role(club.guild.id, club.one.id, role.id)
    assert await club.balance() == "$400"
    assert holders(club, bought) == holders(club, top) == {club.one.id}
    requests = len(club.env.http_requests)
    assert list(buttons(await club.slash(club.one, "shop"))) == ["Play"]
    assert len(club.env.http_requests) == requests + 1


async def test_a_restore_takes_back_an_undone_purchase_and_crowns_no_banned_champion(club, command):
    vip, champion = await on_sale(club), club.role("Champion")
    await club.casino("tournament start", hands=1, hours=1, role=champion)
    await club.press(club.two, club.posted(0), "Enter")
    await club.rig(WINS, club.two)
    await club.press(club.two, await club.slash(club.two, "tournament", bet="all"), "Stay")
    await club.press(club.admin, await club.casino("tournament end"), "Confirm")
    assert holders(club, champion) == {club.two.id}
    command("blackjack-bot", "backup", "saved.db").check_returncode()
    await buy(club, club.one, vip)
    await club.casino("ban", member=club.two)
    await club.restart(meanwhile=lambda: command("blackjack-bot", "restore", "saved.db"))
    await club.wait(6)
    assert await club.balance() == "$500"
    assert holders(club, vip) == holders(club, champion) == set()


async def test_a_buyer_who_has_left_is_looked_up_once_and_gets_the_role_on_coming_back(club):
    def lookups():
        path = f"/members/{club.one.id}"
        return sum(call.path.endswith(path) for call in club.env.http_requests)

    role = await on_sale(club)
    await buy(club, club.one, role)
    members = club.env.backend.get_guild(club.guild.id).members
    club.env.backend.remove_member_role(club.guild.id, club.one.id, role.id)
    member = members.pop(club.one.id)
    club.change("UPDATE grants SET state = 'giving'")  # as after a restore
    before = lookups()
    for buyer in (club.two, club.three):
        await buy(club, buyer, role)
    await club.skip(1)
    assert lookups() == before + 1
    members[club.one.id] = member
    assert await club.balance() == "$300"
    assert club.one.id in holders(club, role)


async def test_a_refused_role_counts_towards_the_pause_of_retries(club):
    await club.play(WINS, "Stay")
    club.env.inject_error("PUT", "/guilds/*", status=403, times=1)
    await club.casino("reward add", role=club.role("Top"), rank=1)
    assert len(club.bot.services.refused_at) == 1
