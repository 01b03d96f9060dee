"""Other code pays into a bankroll and charges it, and hears of results."""

import asyncio

import pytest

from blackjack.bank import BankError, KeyReused, Overdraft, Unavailable, UnknownServer
from blackjack.money import MAX_AMOUNT
from tests.support.club import text
from tests.support.deals import LOSES, WINS


def bank_of(club):
    return club.bot.get_cog("BlackjackBank")


def adjust(club, cents, key="k", reason="work", who=None):
    return bank_of(club).adjust(club.guild.id, (who or club.one).id, cents, key=key, reason=reason)


def balance(club):
    return bank_of(club).balance(club.guild.id, club.one.id)


def paid(club):
    return [cents for (cents,) in club.rows("SELECT amount FROM ledger WHERE kind = 'payment'")]


async def test_a_key_pays_once_and_gives_its_first_answer_again(club):
    assert await balance(club) == 50_000
    assert club.rows("SELECT * FROM bankrolls") == []
    assert await asyncio.gather(*(adjust(club, 1250) for _ in range(20))) == [51_250] * 20
    assert await adjust(club, -250, key=7) == 51_000
    await club.restart()
    assert await adjust(club, 1250, reason="a retry") == 51_250
    assert await adjust(club, -250, key="7") == 51_000
    with pytest.raises(KeyReused, match="another amount"):
        await adjust(club, 1251)
    with pytest.raises(KeyReused, match="another user"):
        await adjust(club, 1250, who=club.two)
    assert paid(club) == [1250, -250]
    assert await club.balance() == "$510"


async def test_each_server_has_its_own_keys(club):
    other = club.env.create_guild()
    await club.env.settle()
    await adjust(club, 100)
    assert await bank_of(club).adjust(other.id, club.one.id, 5, key="k", reason=None) == 50_005


async def test_a_charge_reaches_no_stake_and_a_refused_key_stays_free(club):
    game = await club.deal(WINS)
    assert await balance(club) == 40_000
    with pytest.raises(Overdraft, match=r"has 400\.00") as refused:
        await adjust(club, -40_001)
    assert refused.value.balance == 40_000
    assert await adjust(club, -40_000) == 0
    await club.press(club.one, game, "Stay")
    assert await club.balance() == "$200"


async def test_bad_arguments_are_named_and_change_nothing(club):
    good = {"guild_id": club.guild.id, "user_id": club.one.id, "cents": 1, "key": "k", "reason": ""}
    for name, values, cause in (
        ("cents", (1.0, 0.5, "1", True, float("inf"), None), "whole number of cents"),
        ("cents", (MAX_AMOUNT, -MAX_AMOUNT - 1, 10**30), "may pass"),
        ("key", ("", "k" * 256, None, b"k"), "key must be"),
        ("reason", ("r" * 201, 5, "\ud83d"), "reason must be"),
        ("user_id", (0, -1, 2**63, str(club.one.id), club.one), "Discord id"),
        ("guild_id", (str(club.guild.id),), "Discord id"),
    ):
        for value in values:
            with pytest.raises(BankError, match=cause):
                await bank_of(club).adjust(**good | {name: value})
    assert club.rows("SELECT * FROM bankrolls") == []


async def test_personal_bankrolls_and_other_servers_are_out_of_reach(club):
    for guild_id in (0, None, -1, club.guild.id + 1):
        with pytest.raises(UnknownServer):
            await bank_of(club).balance(guild_id, club.one.id)
        with pytest.raises(UnknownServer):
            await bank_of(club).adjust(guild_id, club.one.id, 1, key="k", reason=None)


async def test_a_bankroll_that_won_past_the_ceiling_can_still_be_charged(club):
    await adjust(club, MAX_AMOUNT - 50_000)
    await club.play(WINS, "Stay")
    with pytest.raises(BankError, match="may pass"):
        await adjust(club, 1, key="more")
    assert await adjust(club, -1, key="less") == MAX_AMOUNT + 9_999


async def test_a_wage_costs_nobody_the_restart_that_they_are_owed(club):
    game = await club.play(LOSES, "Stay", bet="all")
    await adjust(club, 2500)
    await club.press(club.one, game, "Restart")
    assert await club.balance() == "$525"


async def test_a_cog_that_was_unloaded_says_so(club):
    old = bank_of(club)
    await club.restart()
    with pytest.raises(Unavailable):
        await old.adjust(club.guild.id, club.one.id, 1, key="k", reason=None)


async def test_the_ledger_shows_a_payment_with_its_reason_as_text(club):
    await adjust(club, 1250, reason="**wage** @everyone")
    page = text(await club.casino("ledger"))
    assert "**+$12.50** · another bot" in page
    assert r"\*\*wage\*\*" in page
    assert "another bot" not in text(await club.casino("ledger", admins=True))
