import asyncio
import json
import random

import pytest

from blackjack.receipt import verify
from casino.play import clocks
from tests.support.club import block, buttons, fields, notice, text
from tests.support.deals import TWO_SEATS, WINS


async def gather(club, cards=TWO_SEATS):
    await club.rig(cards, club.one, club.two)
    table = await club.slash(club.one, "table", bet="100")
    await club.type_bet(club.two, table, "50", "Other bet")
    return table


async def dealt(club, cards=TWO_SEATS):
    table = await gather(club, cards)
    await club.press(club.one, table, "Deal")
    return table


async def test_two_friends_play_one_dealer_in_seat_order(club):
    table = await gather(club)
    assert "**two** bets $50" in text(table)
    assert await club.balance() == "$500"
    assert "Only the player whom" in (await club.press(club.two, table, "Deal")).content
    await club.press(club.one, table, "Deal")
    assert "**one** to play\n**20** against" in text(table)
    assert "not your turn" in (await club.press(club.two, table, "Stay")).content
    assert "not your hand" in (await club.press(club.three, table, "Hint")).content
    await club.press(club.one, table, "Stay")
    assert (await club.balance(), "▒▒" in fields(table)["Dealer"]) == ("$400", True)
    await club.press(club.two, table, "Stay")
    assert block(table, "one")[0] == "🏆 **one** wins **$100** · has\xa0$600"
    assert block(table, "two")[0] == "**two** loses **$50** · has\xa0$450"
    assert (await club.balance(), await club.balance(club.two)) == ("$600", "$450")


async def test_a_natural_is_neither_shown_as_won_nor_paid_before_the_end(club):
    table = await dealt(club, "10 A 10 9 10 8")
    assert "**two** to play" in text(table)
    assert "wins" not in text(table)
    assert await club.balance() == "$400"
    await club.press(club.two, table, "Stay")
    assert await club.balance() == "$650"


async def test_the_countdown_deals_turns_time_out_and_an_idle_table_closes(club):
    table = await gather(club)
    await club.wait(29)
    assert "Deal" in buttons(table)
    await club.wait(2)
    assert "**one** to play" in text(table)
    await club.wait(30)
    assert "**two** to play" in text(table)
    await club.wait(31)
    assert block(table, "one")[2:] == ["└ out of time"]
    again = buttons(table)["Same bet"]
    await club.wait(122)
    assert "Nobody bet, so the table closed." in text(table)
    assert list(buttons(table)) == ["New table", "Review"]
    assert "Join" in buttons(await club.press(club.three, table, "New table"))
    assert "has closed" in (await club.burst(club.one, table, again))[0].content
    assert club.value("SELECT count(*) FROM rounds") == 1


async def test_the_next_round_takes_one_click_each_and_only_those_who_click(club):
    table = await dealt(club)
    await club.press(club.one, table, "Stay")
    await club.press(club.two, table, "Stay")
    again = buttons(table)["Same bet"]
    assert "not in the last round" in (await club.press(club.three, table, "Same bet")).content
    await club.burst(club.two, table, again, 3)
    await club.wait(31)
    assert club.rows("SELECT bet FROM seats") == [(10_000,), (5_000,), (5_000,)]
    await club.wait(31)
    await club.burst(club.two, table, again)  # from the round before
    assert club.rows("SELECT * FROM chairs WHERE has_bet") == []


async def test_leaving_costs_nothing_and_passes_the_deal_on(club):
    table = await gather(club)
    assert "no seat" in (await club.press(club.three, table, "Leave")).content
    await club.press(club.one, table, "Leave")
    await club.press(club.two, table, "Deal")
    assert club.rows("SELECT bet FROM seats") == [(5_000,)]
    assert await club.balance() == "$500"


async def test_someone_who_can_no_longer_play_is_left_out_and_told(club):
    table = await gather(club)
    await club.type_bet(club.three, table, "10", "Other bet")
    await club.casino("take", member=club.two, amount="490")
    await club.deal("10 10 8 10", who=club.three)
    await club.press(club.one, table, "Deal")
    assert "Left out, unable to cover the bet: **two**" in text(table)
    assert "Left out, with another hand open: **three**" in text(table)
    assert await club.balance(club.two) == "$10"


async def test_one_open_round_per_player(club):
    await club.deal("10 10 8 10", who=club.three)
    table = await gather(club)
    assert "hand open" in (await club.type_bet(club.three, table, "5", "Other bet")).content
    other = (await club.admin.slash(club.guild.create_text_channel("other"), "table")).response
    assert "another table" in (await club.type_bet(club.two, other, "5", "Join")).content
    await club.press(club.one, table, "Deal")
    assert "**one** to play" in text(await club.slash(club.two, "blackjack", bet="5"))


async def test_racing_joins_never_overfill_it(club):
    table = await club.slash(club.one, "table")
    submit = buttons(table)["Join"].replace("join", "bet")
    players = [club.member(f"player{number}") for number in range(12)]
    replies = await club.together(*(club.send_form(who, table, submit, "5") for who in players * 2))
    assert "7 of 7 seats" in text(table)
    assert sum("table is full" in reply.content for reply in replies) == 10


async def test_a_full_table_with_splits_gets_enough_decks(club):
    await club.casino("rules", max_hands=4)
    table = await club.slash(club.one, "table", bet="5")
    for number in range(6):
        await club.type_bet(club.member(f"player{number}"), table, "5", "Other bet")
    await club.press(club.one, table, "Deal")
    assert table.embeds[0].footer.text.endswith("3 decks")


async def test_a_restart_at_any_point_resumes_it(club):
    table = await gather(club)
    for who, label in (
        (club.one, "Deal"),
        (club.one, "Stay"),
        (club.two, "Stay"),
        (club.two, "Same bet"),
    ):
        await club.restart(down_for=600)
        await club.wait(3)
        await club.press(who, table, label)
    assert block(table, "one")[0].endswith("$600")
    assert "Bets for round 2: **two**\xa0$50" in text(table)


@pytest.mark.parametrize("command", ["blackjack", "table"])
async def test_a_deleted_message_is_brought_back_and_the_round_settles(club, command):
    table = await dealt(club)
    club.env.backend.delete_message(table.channel_id, table.id)
    await club.wait(31)
    back = await club.slash(club.two, command)
    assert "**two** to play" in text(back)
    await club.wait(31)
    assert "**two** loses **$50**" in text(back)


async def test_a_player_cannot_take_the_table_away_from_the_others(club):
    table = await dealt(club)
    elsewhere = await club.one.slash(club.guild.create_text_channel("quiet"), "blackjack")
    assert club.channel.mention in elsewhere.response.content
    moved = await club.slash(club.one, "blackjack")
    assert "has moved" in table.content
    await club.press(club.one, moved, "Stay")
    assert "**two** to play" in text(moved)


async def test_a_redraw_that_shares_a_commit_with_a_click_does_not_undo_it(club):
    table = await dealt(club)
    await club.restart()  # which leaves the table to be redrawn
    db, stay = club.bot.services.db, buttons(table)["Stay"]

    async def race():
        timing_out = asyncio.create_task(
            club.bot.get_cog("BlackjackTimeouts")._time_out(club.value("SELECT id FROM live"))
        )
        click = club.send_click(club.one, table, stay)
        await timing_out
        return click

    await db.write(lambda tx: clocks.start_afresh(tx, [None]))
    with club.env.time_context():
        await club.together(await race())
    assert "**two** to play" in text(table)


@pytest.mark.parametrize(("status", "code"), [(401, 50027), (403, 50013)])
async def test_a_dead_token_is_tried_once(club, status, code):
    table = await dealt(club)
    club.env.inject_error("PATCH", "/webhooks/*", status=status, code=code, times=None)
    await club.wait(200)
    assert len([call for call in club.env.http_requests if "/webhooks/" in call.path]) == 1
    assert "Table closed" in text(table)


async def test_a_channel_that_refuses_edits_is_not_tried_again(club):
    await dealt(club)
    club.env.inject_error("PATCH", "*", status=403, code=50001, times=None)
    await club.wait(200)
    assert len([call for call in club.env.http_requests if call.method == "PATCH"]) == 2
    assert await club.balance() == "$600"


async def test_a_receipt_carries_other_seats_keys_but_no_seeds_and_outlives_their_deletion(club):
    table = await dealt(club)
    stay = buttons(table)["Stay"]
    await club.press(club.one, table, "Stay")
    await club.press(club.two, table, "Stay")
    for who in (club.one, club.two):
        await club.slash(who, "fairness", phrase="next")
    theirs = club.value("SELECT seed FROM revealed_seeds WHERE id = 1")
    await club.press(club.one, await club.slash(club.one, "mydata delete"), "Confirm")
    await club.wait(2)
    assert "A former player" in text(table)
    (message,) = await club.burst(club.two, table, f"receipt:{club.two.id}:{stay.split(':')[1]}")
    receipt = json.loads(club.download(message))
    verdict = verify(receipt)
    assert (verdict.differences, len(receipt["seats"]), receipt["seat"]) == ((), 2, 1)
    assert "other seats" in verdict.unchecked[0]
    assert theirs.hex() not in json.dumps(receipt)
    assert "-$50" in text(await club.slash(club.two, "history"))


async def test_a_reset_settles_the_whole_table(club):
    table = await dealt(club, "6 2 10 10 3 8 10")
    await club.casino("reset", member=club.two)
    await club.wait(2)
    assert "└ stayed by the house" in block(table, "one")
    assert club.value("SELECT sum(mistakes) FROM records") == 0
    assert "Same bet" in buttons(table)
    assert (await club.balance(), await club.balance(club.two)) == ("$600", "$500")


async def test_pictures_are_added_replaced_and_dropped_if_attaching_fails(club):
    assert not (await club.deal("10 10 8 10", who=club.three)).attachments
    await club.casino("settings", cards="picture")
    table = await dealt(club)
    assert club.download(table).startswith(b"\xff\xd8")
    assert "face-down card" in table.attachments[0].description
    await club.press(club.one, table, "Stay")
    assert len(table.attachments) == 1
    club.env.inject_error("POST", "/interactions/*", status=413, code=40005)
    await club.press(club.two, table, "Stay")
    assert "wins **$100**" in text(table)
    assert table.attachments == []
    assert table.embeds[0].image.url is None


@pytest.mark.parametrize("seed", [1, 2])
async def test_random_joins_leaves_timeouts_clicks_and_restarts_leave_a_clean_audit(
    open_club, seed
):
    chance = random.Random(seed)
    club = await open_club(parts={"entropy": chance.randbytes})
    await club.casino("rules", preset="casino")
    players = [club.one, club.two, club.three, club.admin]
    table, seen = await club.slash(club.one, "table", bet="5"), []
    for _ in range(250):
        who, roll = chance.choice(players), chance.random()
        if not any("table-join" in one for one in buttons(table).values()):  # closed, or moved
            table = await club.slash(who, "table", bet="5")
        elif roll < 0.02:
            await club.restart(down_for=chance.choice([0, 100]))
        elif roll < 0.08:
            await club.wait(chance.choice([10, 31]))
        else:
            seen += buttons(table).values()
            control = chance.choice(seen if roll < 0.2 else list(buttons(table).values()))
            if "table-join" in control:
                await club.together(
                    club.send_form(who, table, control.replace("join", "bet"), "3%")
                )
            else:
                await club.together(
                    *(club.send_click(one, table, control) for one in chance.choices(players, k=3))
                )
    await club.wait(400)
    assert club.value("SELECT count(*) FROM rounds") >= 5
    assert (
        club.rows("SELECT * FROM rounds WHERE result IS NULL")
        == club.rows("SELECT * FROM live")
        == []
    )
    assert club.problems() == []


async def test_a_table_that_was_not_dealt_before_a_long_outage_closes(club):
    table = await club.slash(club.one, "table", bet="5")
    await club.restart(down_for=8 * 3600)
    await club.wait(35)
    assert "No bet was taken" in text(table)
    assert club.value("SELECT count(*) FROM rounds") == 0


async def test_after_a_shorter_outage_it_waits_for_a_click(club):
    table = await club.slash(club.one, "table", bet="5")
    await club.restart(down_for=300)
    await club.wait(100)
    assert "**one** can press Deal now" in text(table)
    await club.wait(30)
    assert "No bet was taken" in text(table)


async def test_friends_join_the_channels_table_even_during_a_round(club):
    await club.rig(WINS)
    await club.press(club.one, await club.slash(club.one, "table", bet="100"), "Deal")
    table = await club.slash(club.two, "table", bet="20")
    await club.type_bet(club.three, table, "30", "Bet on next round")
    assert "for the next one" in notice(table)
    assert "Bankroll $400" in text(table) and "Time is up <t:" in text(table)
    await club.press(club.one, table, "Stay")
    assert "has\xa0$600" in text(table) and "Waiting for **one**" in text(table)
    await club.press(club.one, table, "Leave")
    await club.press(club.two, table, "Deal")
    assert club.rows("SELECT bet FROM seats") == [(10_000,), (2_000,), (3_000,)]
    assert club.value("SELECT count(*) FROM tables") == 1
