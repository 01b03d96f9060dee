"""Other code pays into a bankroll and charges it, and hears of results."""

import asyncio
import json
from uuid import UUID

import pytest

from blackjack.bank import BankError, KeyReused, Overdraft, Unavailable, UnknownServer
from blackjack.money import MAX_AMOUNT
from bot.host import backups, restores
from casino import account, imports
from db.days import DAY
from tests.support.club import fields, text
from tests.support.deals import LOSES, NATURAL, PAIR, TWO_SEATS, WINS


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


async def test_a_key_may_be_a_uuid_and_the_reason_may_be_left_out(club):
    key = UUID(int=7)
    assert await bank_of(club).adjust(club.guild.id, club.one.id, 100, key=key) == 50_100
    assert await adjust(club, 100, key=str(key)) == 50_100
    assert paid(club) == [100]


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
        ("guild_id", (str(club.guild.id), club.guild, 1.0, [1]), "Discord id"),
    ):
        for value in values:
            with pytest.raises(BankError, match=cause):
                await bank_of(club).adjust(**good | {name: value})
    assert club.rows("SELECT * FROM bankrolls") == []


async def test_personal_bankrolls_and_other_servers_are_out_of_reach(club):
    with pytest.raises(UnknownServer, match="as in a DM"):
        await bank_of(club).balance(None, club.one.id)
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
    await club.restart(down_for=DAY)  # from the first payment on, a restart waits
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


async def test_a_retry_after_a_deletion_pays_nothing_and_brings_nobody_back(club):
    key = f"work:{club.one.id}"
    await adjust(club, 1250, key, reason="unmistakable")
    held = json.loads(club.download(await club.slash(club.one, "mydata export")))
    assert held["ledger"][-1]["reason"] == "unmistakable"
    assert [row["entry_id"] for row in held["payments"]] == [held["ledger"][-1]["id"]]
    await club.press(club.one, await club.slash(club.one, "mydata delete"), "Confirm")
    await club.slash(club.two, "daily")  # which takes the erased entry's id
    assert await adjust(club, 1250, key) == 50_000
    with pytest.raises(KeyReused):
        await adjust(club, 1, key)
    assert club.rows("SELECT user_id FROM bankrolls") == [(club.two.id,)]
    await club.restart()
    assert key.encode() not in club.config.db.read_bytes()


async def test_a_restore_takes_back_a_key_with_its_payment(club, tmp_path):
    await adjust(club, 1, "before")
    backups.back_up(club.config.db, backup := tmp_path / "backup.db")
    await adjust(club, 20, "after")
    await club.restart(meanwhile=lambda: restores.restore(club.config.db, backup))
    assert await balance(club) == 50_001
    assert [await adjust(club, 1, "before"), await adjust(club, 20, "after")] == [50_001, 50_021]
    assert paid(club) == [1, 20]


async def test_a_retry_carries_nothing_into_a_new_season(club):
    await adjust(club, 1250)
    await club.press(club.admin, await club.casino("season"), "Confirm")
    assert await adjust(club, 1250) == 51_250
    assert await balance(club) == 50_000


async def test_an_import_puts_off_a_new_payment_but_not_a_retry(club):
    await adjust(club, 1, "old")
    order = imports.Order(club.guild.id, [imports.Holding(club.one.id, 700, "")])
    await club.bot.services.db.write(lambda tx: imports.load(tx, order))
    assert await adjust(club, 1, "old") == 50_001
    for call in (balance(club), adjust(club, 20, "new")):
        with pytest.raises(Unavailable, match="An import"):
            await call
    await club.bot.services.roll_out(club.guild.id)
    assert await adjust(club, 20, "new") == 720


async def test_a_ban_or_a_break_stops_no_payment(club):
    await club.casino("ban", member=club.one)
    await club.bot.services.db.write(lambda tx: account.take_break(tx, club.one.id, 24))
    assert [await adjust(club, 5, "in"), await adjust(club, -2, "out")] == [50_005, 50_003]


async def test_a_payment_is_no_winnings(club):
    await club.play(WINS, "Stay")
    before = text(await club.slash(club.one, "leaderboard"))
    await adjust(club, 99_900)
    await adjust(club, 99_900, "other", who=club.two)
    assert text(await club.slash(club.one, "leaderboard")) == before
    assert "+$100" in before


async def test_a_crowd_of_payments_waits_its_turn_and_leaves_room_for_a_click(club):
    game, queued = await club.deal(WINS), []
    db = club.bot.services.db
    db.events.listen(str, lambda _: queued.append(db.waiting))
    paying = asyncio.gather(*(adjust(club, 1, key) for key in range(100)))
    await club.press(club.one, game, "Stay")
    await paying
    assert await balance(club) == 60_100
    assert max(queued) < 16


async def test_restarts_wait_once_another_bot_has_moved_money(club):
    await balance(club)
    assert fields(await club.casino("settings"))["Wait to restart"] == "none"
    await adjust(club, 1)
    assert fields(await club.casino("settings"))["Wait to restart"] == "24 hours"


async def test_the_audit_checks_each_payment_against_its_key(club):
    await adjust(club, 5)
    club.change("UPDATE payments SET cents = 6")
    assert club.problems() == [
        "Ledger entry 2 differs from the payment that another bot asked for."
    ]
    club.change("UPDATE payments SET cents = 5, entry_id = 1")
    assert len(club.problems()) == 2
    club.change("UPDATE payments SET entry_id = 2")


def listen(club):
    """Returns the results so far, each with the balance that another connection then saw."""
    heard = []

    async def on_blackjack_result(result):
        query = "SELECT balance FROM bankrolls WHERE user_id = ?"
        heard.append((result, club.value(query, result.user_id)))

    club.bot.add_listener(on_blackjack_result)
    return heard


async def test_a_listener_hears_of_each_result_after_its_commit(casino):
    heard = listen(casino)
    await casino.play(NATURAL)
    await casino.play(PAIR, "Split", "Stay", "Stay")
    await casino.deal(WINS)
    assert len(heard) == 2
    await casino.wait(casino.config.turn_seconds + 5)
    assert [(one.outcomes, one.stake, one.net, one.balance, seen) for one, seen in heard] == [
        (("natural",), 10_000, 15_000, 65_000, 65_000),
        (("lower", "lower"), 20_000, -20_000, 45_000, 45_000),
        (("higher",), 10_000, 10_000, 55_000, 55_000),
    ]
    assert {(one.guild_id, one.user_id) for one, _ in heard} == {(casino.guild.id, casino.one.id)}
    assert [(one.round_id,) for one, _ in heard] == casino.rows(
        "SELECT round_id FROM seats ORDER BY id"
    )


async def test_a_listener_hears_of_each_seat_at_a_table_and_of_no_tournament(club):
    heard = listen(club)
    await club.rig(TWO_SEATS, club.one, club.two)
    table = await club.slash(club.one, "table", bet="100")
    await club.type_bet(club.two, table, "50", "Other bet")
    for who, label in ((club.one, "Deal"), (club.one, "Stay"), (club.two, "Stay")):
        await club.press(who, table, label)
    await club.casino("tournament start", hands=2, hours=1)
    await club.press(club.three, club.posted(0), "Enter")
    await club.rig(WINS, club.three)
    await club.press(club.three, await club.slash(club.three, "tournament", bet="all"), "Stay")
    assert club.value("SELECT count(net) FROM seats") == 3
    assert [(one.user_id, one.net) for one, _ in heard] == [
        (club.one.id, 10_000),
        (club.two.id, -5_000),
    ]


async def test_a_listener_that_is_slow_or_raises_holds_up_no_game(club):
    errors, may_go_on = [], asyncio.Event()

    async def slow(result):
        await club.env.external_wait(may_go_on.wait(), reason="a slow listener")
        await adjust(club, result.stake // 100, f"cashback:{result.round_id}")

    async def broken(result):
        raise RuntimeError

    async def on_error(event, *arguments):
        errors.append(event)

    club.bot.event(on_error)
    for listener in (broken, slow):
        club.bot.add_listener(listener, "on_blackjack_result")
    assert "$600" in text(await club.play(WINS, "Stay"))
    assert errors == ["on_blackjack_result"]
    may_go_on.set()
    await club.env.settle()
    assert await club.balance() == "$601"
