import json

import pytest
from discord import ButtonStyle

from db import limits
from db.tx import DAY
from tests.support.club import buttons, controls, fields, text
from tests.support.deals import LOSES
from tests.support.gifts import ask, give, offer


@pytest.fixture
async def club(club):
    """Player one has $1,000 to spare, and the limit is $300."""
    await club.casino("settings", gift_limit="300")
    await club.casino("give", member=club.one, amount="1000")
    return club


def gifts(club):
    return [cents for (cents,) in club.rows("SELECT amount FROM ledger WHERE kind = 'gift'")]


async def delete(club, who):
    await club.press(who, await club.slash(who, "mydata delete"), "Confirm")


async def test_gifts_are_off_until_an_admin_sets_a_limit(open_club):
    club = await open_club()
    await club.casino("give", member=club.one, amount="1000")
    assert list(buttons(await club.slash(club.one, "balance", member=club.two))) == ["Play"]
    assert "Gifts are off" in text(await offer(club, club.one, club.two))


async def test_a_gift_goes_from_a_balance_to_both_sides_of_the_ledger(club):
    await club.slash(club.two, "daily")
    assert "Give" not in buttons(await club.slash(club.one, "balance"))
    shown = await club.slash(club.three, "balance", member=club.two)
    offered = await club.press(club.one, shown, "Give")
    assert offered.ephemeral
    assert [one["label"] for one in controls(offered)] == ["$10", "$50", "$300", "Other amount"]
    asked = await club.press(club.one, offered, "$50")
    assert "**two** gets **$50**.\nYou keep $1,450." in text(asked)
    assert gifts(club) == []
    done = await club.one.click(asked, label="Confirm")
    (news,) = done.followups
    assert (news.content, news.ephemeral) == ("🎁 **one** gave **$50** to **two**.", False)
    assert (fields(asked)["Bankroll"], controls(asked)) == ("$1,450", [])
    assert await club.balance(club.two) == "$650"
    ledger = text(await club.casino("ledger"))
    assert "**+$50** · gift · from one" in ledger
    assert "**-$50** · gift · to two" in ledger


async def test_double_taps_and_a_restart_give_once(club):
    asked = await ask(club, club.one, club.two, "50")
    confirm = buttons(asked)["Confirm"]
    await club.burst(club.one, asked, confirm, times=3)
    await club.restart()
    assert "already pressed Confirm" in text((await club.burst(club.one, asked, confirm))[0])
    assert gifts(club) == [-5000, 5000]


async def test_cancel_and_another_members_confirm_give_nothing(club):
    asked = await ask(club, club.one, club.two, "50")
    confirm = buttons(asked)["Confirm"]
    assert "not your button" in text((await club.burst(club.two, asked, confirm))[0])
    await club.press(club.one, asked, "Cancel")
    await club.burst(club.one, asked, confirm)
    assert gifts(club) == []


@pytest.mark.parametrize("amount", ["0", "-5", "0.99", "300.01", "1e99", "lots", "1.005"])
async def test_an_amount_outside_the_range_is_refused_with_the_range(club, amount):
    assert "from $1 to $300" in text(await give(club, club.one, club.two, amount))
    assert gifts(club) == []


async def test_only_what_is_above_the_starting_bankroll_can_be_given(club):
    assert "You have $500, and need at least $501" in text(await offer(club, club.two, club.one))
    await club.slash(club.two, "daily")
    await give(club, club.two, club.one, "all")
    assert await club.balance(club.two) == "$500"
    assert "yourself" in text(await offer(club, club.one, club.one))


async def test_confirm_checks_again_what_has_changed_since_the_question(club):
    first, second = [await ask(club, club.one, to, "200") for to in (club.two, club.three)]
    await club.press(club.one, first, "Confirm")
    assert "from $1 to $100" in text(await club.press(club.one, second, "Confirm"))
    third = await ask(club, club.one, club.three, "100")
    await club.press(club.admin, await club.casino("season"), "Confirm")
    assert "above the starting bankroll" in text(await club.press(club.one, third, "Confirm"))
    assert gifts(club) == [-20_000, 20_000]
    assert await club.balance(club.two) == "$500"


async def test_both_limits_outlast_a_deletion_and_end_with_the_day(club):
    await give(club, club.one, club.two, "300")
    for who in (club.one, club.two):
        await delete(club, who)
    for who in (club.one, club.three):
        await club.casino("give", member=who, amount="1000")
    assert "You have given all" in text(await offer(club, club.one, club.three))
    assert "They have received all" in text(await offer(club, club.three, club.two))
    await club.skip(DAY)
    await club.bot.services.db.write(limits.drop_lapsed_holds)
    assert club.rows("SELECT * FROM gift_totals") == []
    await give(club, club.one, club.two, "300")
    assert gifts(club) == [-30000, 30000]


async def test_a_ban_or_a_break_stops_both_sides_and_is_not_told_to_the_giver(club):
    await club.casino("ban", member=club.two, reason="secret")
    await club.press(club.three, await club.slash(club.three, "break", hours=1), "Confirm")
    for who, why in ((club.two, "banned you"), (club.three, "on a break")):
        await club.casino("give", member=who, amount="1000")
        assert why in text(await offer(club, who, club.one))
        assert text(await offer(club, club.one, who)) == "They cannot receive gifts at the moment."


async def test_a_gift_is_no_winnings(club):
    await club.play("10 10 10 8", "Stay", who=club.two)
    await give(club, club.one, club.two, "300")
    assert (await club.slash(club.one, "leaderboard")).embeds[0].description == "**1.** two · -$100"


async def test_a_gift_costs_a_player_who_is_out_no_restart(club):
    lost = await club.play("10 10 10 8", "Stay", bet="all", who=club.two)
    await give(club, club.one, club.two, "20")
    await club.skip(DAY)
    await club.press(club.two, lost, "Restart")
    assert await club.balance(club.two) == "$520"


async def test_an_export_has_the_own_side_and_a_deletion_leaves_the_other_nameless(club):
    await give(club, club.one, club.two, "50")
    exported = club.download(await club.slash(club.two, "mydata export"))
    held = json.loads(exported)
    assert [row["amount"] for row in held["ledger"] if row["kind"] == "gift"] == [5000]
    assert [row["received"] for row in held["gift_totals"]] == [5000]
    assert str(club.one.id).encode() not in exported
    await delete(club, club.one)
    assert "**+$50** · gift\n" in text(await club.casino("ledger", member=club.two))
    assert await club.balance(club.two) == "$550"


async def test_the_channel_is_told_the_name_of_a_receiver_who_has_never_played(club):
    asked = await ask(club, club.one, club.two, "50")
    (news,) = (await club.one.click(asked, label="Confirm")).followups
    assert (news.content, news.ephemeral) == ("🎁 **one** gave **$50** to **two**.", False)
    assert "Gift sent" in text(asked)


async def test_a_player_who_waits_is_not_urged_to_restart_and_a_gift_is_not_called_a_bonus(club):
    def restart_style(message):
        return next(one["style"] for one in controls(message) if one["label"] == "Restart")

    await club.play(LOSES, "Stay", bet="all", who=club.two)
    await give(club, club.one, club.two, "50")
    lobby = await club.slash(club.two, "blackjack")
    assert "What you have now comes on top." in text(lobby)
    assert restart_style(lobby) == ButtonStyle.secondary.value
    await club.skip(DAY)
    lobby = await club.slash(club.two, "blackjack")
    assert restart_style(lobby) == ButtonStyle.primary.value
    assert fields(await club.press(club.two, lobby, "Restart"))["Bankroll"] == "$550"
