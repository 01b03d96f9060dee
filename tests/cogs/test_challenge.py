"""The daily challenge, played through the real bot by the published chart."""

import json
import re
import time
from datetime import timedelta
from random import Random
from zoneinfo import ZoneInfo

import pytest

from blackjack import Card, Hand, Move
from blackjack.lab.coach import Spot
from bot.host import backups, restores
from casino import quiz
from tests.support.club import answer, buttons, controls, fields, notice, text

ZONE = "America/Los_Angeles"


def spot_on(message):
    seen = fields(message)
    hand, up = (seen[label].split(" · ")[0] for label in ("Your hand", "Dealer"))
    return Spot(Hand.parse(hand), Card.parse(up), tuple(map(Move, buttons(message))))


class Regular:
    """A player who knows the chart, and reads nothing but the screen."""

    def __init__(self, club, who, odds):
        self.club, self.who, self.odds, self.asked = club, who, odds, []

    async def open(self, command="practice"):
        return await self.press(await self.club.slash(self.who, command), "Challenge")

    async def press(self, message, label):
        return await self.club.press(self.who, message, label)

    async def answer(self, message, marks):
        """Answers one question for each mark: rightly for +, wrongly for -."""
        for mark in marks:
            self.asked.append(spot := spot_on(message))
            right = self.odds.by_the_chart(spot)
            wrong = next(move for move in spot.moves if move is not right)
            await self.press(message, (right if mark == "+" else wrong).label)
        return message

    async def play(self, marks, command="practice"):
        return await self.answer(await self.open(command), marks)


@pytest.fixture
def ann(club, solved):
    return Regular(club, club.one, solved[0])


@pytest.fixture
def bob(club, solved):
    return Regular(club, club.two, solved[0])


def local_time(club):
    return club.env.now().astimezone(ZoneInfo(ZONE))


async def skip_to(club, when):
    await club.skip(when.timestamp() - club.env.now().timestamp())


async def board_of(player, result):
    today, week = (await player.press(result, "Board")).embeds[0].description.split("\n\n")
    return today.splitlines()[1:], week.splitlines()[1:]


async def test_a_regulars_week(club, ann, bob):
    """Ann's hours straddle midnight UTC, and Bob misses Thursday."""
    await club.casino("settings", time_zone="los angeles")
    today = local_time(club).replace(hour=0, minute=0, second=0)
    monday = today + timedelta(days=7 - today.weekday())
    week = [
        (15.5, "+++-+", "+++++", 1),
        (16.5, "+++++", "++---", 2),
        (0.1, "-++++", "+++-+", 3),
        (23.9, "+++++", None, None),
        (8, "++++-", "+++++", 1),
        (20, "+++++", "-----", 2),
        (23, "++-++", "++-++", 3),
    ]
    for day, (hour, anns, bobs, bobs_streak) in enumerate(week):
        await skip_to(club, monday + timedelta(days=day, hours=hour))
        result = await ann.play(anns, "daily")
        assert anns.replace("+", "✅").replace("-", "❌") in text(result)
        assert re.search(rf"\n{day + 1} days? in a row", text(result))
        if bobs:
            invited = await bob.press(await ann.press(result, "Share"), "Try it")
            assert f"\n{bobs_streak} day" in text(await bob.answer(invited, bobs))
            assert bob.asked[-5:] == ann.asked[-5:]
    assert len({tuple(ann.asked[first : first + 5]) for first in range(0, 35, 5)}) == 7
    assert await board_of(ann, result) == (
        ["🥇 **one** · 4 right", "🥇 two · 4 right"],
        ["🥇 **one** · 31 right", "🥈 two · 20 right"],
    )
    assert await club.balance(club.two) == "$500"
    assert await club.balance(club.one) == "$1,410"  # seven bonuses in a row, and nothing else

    await skip_to(club, monday + timedelta(days=8, hours=1))
    result = await bob.play("+++--")
    assert (await board_of(bob, result))[1] == ["🥇 **two** · 3 right"]
    await skip_to(club, monday + timedelta(days=13, hours=23))
    last_week = await bob.press(await bob.press(result, "Board"), "Last week")
    assert "🥇 one · 31 right\n🥈 **two** · 20 right" in text(last_week)
    await skip_to(club, monday + timedelta(days=14, hours=1))
    assert club.value("SELECT count(*) FROM challenges") == 7  # the first Monday's has gone


@pytest.mark.parametrize("preset", [0, 1], ids=["classic", "casino"])
def test_questions_get_harder_vary_and_agree_with_the_chart(solved, preset):
    odds = solved[preset]
    for seed in range(25):
        questions = quiz.draw(odds, Random(seed))
        margins = list(map(quiz.margin, questions))
        assert len({(question.spot.row, question.spot.up.value) for question in questions}) == 5
        assert margins == sorted(margins, reverse=True)
        assert len({question.right_move for question in questions}) > 1
        for question in questions:
            assert question.right_move is odds.by_the_chart(question.spot)
            assert odds.exception(question.spot) is None


async def test_each_answer_shows_the_right_move_and_the_others_cost(ann):
    message = await ann.open()
    assert message.ephemeral
    assert "What is your move?" in text(message)
    for mark, cost_line in (("+", "{} would cost ${:.2f}"), ("-", "Your {} would cost ${:.2f}")):
        await ann.answer(message, mark)
        (right, best), (other, worse) = ann.odds.values(ann.asked[-1]).items()
        assert f"move was **{right.label}**" in text(message)
        assert cost_line.format(other.label, 100 * (best - worse)).removesuffix(".00") in text(
            message
        )


async def test_nothing_gives_an_answer_away(club, ann):
    message = await ann.open()
    choices = controls(message)
    assert len({choice["custom_id"].rpartition(":")[0] for choice in choices}) == 1
    assert len({choice["style"] for choice in choices}) == 1
    (skipped,) = await club.burst(club.one, message, buttons(message)["Hit"].replace(":0:", ":4:"))
    assert "Question 1 of 5" in text(skipped)
    shared = await ann.press(await ann.answer(message, "+-+-+"), "Share")
    assert not shared.ephemeral
    today = club.env.now()
    assert text(shared).splitlines() == [
        *("one", "Daily challenge", f"{today.day} {today:%B %Y}"),
        *("**3 of 5 right**", "✅❌✅❌✅", "1 day in a row"),
    ]


async def test_a_german_date_is_not_taken_for_a_numbered_list(club, ann):
    result = await ann.play("+++++")
    club.locale = "de"
    assert f"\n{club.env.now().day}\\. " in text(await ann.press(result, "Share"))


async def test_the_one_attempt_survives_second_taps_other_messages_and_a_restart(club, ann):
    first, second = await ann.open(), await ann.open()
    await ann.answer(first, "-")
    await ann.answer(second, "+")
    assert "first answer counts" in notice(second)
    assert text(second) == text(first)
    assert "not your" in (await club.burst(club.two, first, buttons(first)["Hit"]))[0].content
    club.parts["solved"] = ()
    await club.restart()
    result = await ann.answer(
        await ann.press(await club.slash(club.one, "daily"), "Challenge"), "++++"
    )
    assert "❌✅✅✅✅" in text(result)
    posts = await club.burst(club.one, result, buttons(result)["Share"], times=2)
    assert [post.ephemeral for post in posts] == [False, True]


async def two_minutes_to_midnight(club):
    await skip_to(club, evening := (club.env.now() + timedelta(days=1)).replace(hour=23, minute=58))
    return f"{evening.day} {evening:%B %Y}"


async def test_an_attempt_can_be_finished_and_shared_after_midnight(club, ann, bob):
    date = await two_minutes_to_midnight(club)
    anns, _ = await ann.play("++"), await bob.play("+")
    await club.skip(180)
    last_tap = buttons(await ann.answer(anns, "++"))["Hit"]
    await ann.answer(anns, "+")
    await club.burst(club.one, anns, last_tap)
    assert "first answer counts" in notice(anns)
    assert f"{date}\n**5 of 5 right**" in text(await ann.press(anns, "Share"))
    todays = await ann.answer(await ann.press(anns, "Challenge"), "+++++")
    assert "2 days in a row" in text(todays)
    assert date not in text(todays)
    resumed = await bob.open()
    assert "Question 2 of 5" in text(resumed)
    assert "yesterday's" in text(resumed)


async def test_yesterdays_buttons_lead_to_todays_challenge_after_an_hour(club, ann, bob):
    date = await two_minutes_to_midnight(club)
    unfinished, finished = await ann.play("++"), await bob.play("-----")
    assert (await board_of(bob, finished))[0] == ["**1.** **two** · 0 right"]
    await club.skip(3800)
    await ann.press(unfinished, "Hit")
    assert "That challenge is over" in notice(unfinished)
    assert "\n1 day in a row" in text(await ann.answer(unfinished, "+++++"))
    assert date in text(await bob.press(finished, "Share"))


async def test_new_rules_and_a_new_zone_give_no_new_questions(club, ann, bob):
    await ann.play("+++++")
    await club.casino("rules", preset="casino")
    for zone in ("Pacific/Kiritimati", "UTC-12"):
        await club.casino("settings", time_zone=zone)
        assert "5 of 5 right" in text(await ann.open())
    message = await bob.open()
    assert "Rules that apply: Classic rules" in text(message)
    assert "5 of 5 right" in text(await bob.answer(message, "+++++"))


async def test_a_perfect_challenge_earns_its_badge_once(club, ann, bob):
    assert "Full marks" not in text(await bob.play("++++-"))
    assert "New badge: **Full marks**" in text(await ann.play("+++++"))
    await club.skip(86_400)
    assert "badge" not in text(await ann.play("+++++"))


async def test_it_works_with_the_bonus_off(club, ann):
    await club.casino("settings", daily_bonus="0")
    assert "5 of 5 right" in text(await ann.play("+++++", "daily"))
    assert club.rows("SELECT kind FROM ledger") == [("start",)]


async def test_in_a_dm_it_follows_the_players_own_rules_and_has_no_board(club, solved):
    user = club.one.user

    async def press(message, label):
        return answer(await user.click(message, custom_id=buttons(message)[label]))

    await user.slash("rules", preset="casino")
    message = await press((await user.slash("daily")).response, "Challenge")
    for _ in range(5):
        assert "Double" in buttons(message)
        await press(message, solved[1].by_the_chart(spot_on(message)).label)
    assert list(buttons(message)) == ["Share", "Play"]
    await user.slash("rules", preset="classic")
    again = await press((await user.slash("practice")).response, "Challenge")
    assert "5 of 5 right" in text(again)


async def test_a_banned_player_can_neither_play_nor_be_on_the_board(club, ann, bob):
    result, unfinished = await ann.play("+++++"), await bob.play("+")
    for member in (club.one, club.two):
        await club.casino("ban", member=member)
    for refused in (
        await ann.open(),
        await ann.press(result, "Share"),
        await bob.press(unfinished, "Hit"),
    ):
        assert "banned" in refused.content
    assert await board_of(ann, result) == (["Nobody has finished yet."],) * 2


async def test_mydata_covers_attempts_and_deleting_gives_no_second_one(club, ann):
    await ann.play("+++++")
    await club.skip(86_400)
    message = await ann.play("-+")
    held = json.loads(club.download(await club.slash(club.one, "mydata export")))
    assert [attempt["score"] for attempt in held["attempts"]] == [5, None]
    for _ in range(2):
        await ann.press(await club.slash(club.one, "mydata delete"), "Confirm")
        assert "had your attempt" in (await ann.open()).content
    assert "had your attempt" in (await ann.press(message, "Hit")).content
    assert club.rows("SELECT answers, score, streak FROM attempts") == [(None, None, 0)]
    await club.skip(86_400)
    assert club.rows("SELECT * FROM attempts") == []


async def test_a_restore_gives_no_second_attempt(club, ann, bob, tmp_path):
    backups.back_up(club.config.db, backup := tmp_path / "backup.db")
    await ann.play("-++++")
    await club.restart(meanwhile=lambda: restores.restore(club.config.db, backup))
    assert "❌✅✅✅✅" in text(await ann.open())
    await bob.play("+++++")
    assert bob.asked == ann.asked


async def test_a_restore_that_lost_the_attempts_closes_the_day_but_breaks_no_streak(
    club, ann, tmp_path, monkeypatch
):
    await ann.play("+++++")
    await club.skip(86_400)
    backups.back_up(club.config.db, backup := tmp_path / "backup.db")

    def restore_over_a_damaged_file():
        club.config.db.write_bytes(b"damaged")
        with monkeypatch.context() as clock:
            clock.setattr(time, "time", club.env.now().timestamp)
            restores.restore(club.config.db, backup)

    await club.restart(meanwhile=restore_over_a_damaged_file)
    assert "restored from a backup" in (await ann.open()).content
    await club.skip(86_400)
    assert "2 days in a row" in text(await ann.play("+++++"))


async def test_time_zones_are_suggested_and_shown(club):
    suggested = await club.admin.autocomplete(club.channel, "casino settings", "time_zone", "berl")
    assert [choice["value"] for choice in suggested] == ["Europe/Berlin"]
    assert fields(await club.casino("settings"))["Time zone"] == "UTC"
    assert fields(await club.casino("settings", time_zone="utc-8"))["Time zone"] == "UTC-8"
    assert "no time zone **Mars**" in (await club.casino("settings", time_zone="Mars")).content


async def test_a_zone_is_read_in_the_admins_language_and_shows_its_time(club):
    saved = fields(await club.casino("settings", time_zone="UTC+5:30"))
    assert saved["Time zone"] == "UTC+5:30"
    assert saved["Local time"] == f"{club.env.now() + timedelta(hours=5.5):%H:%M}"
    assert "Chicago\nNew York" in (await club.casino("settings", time_zone="USA")).content
    club.locale = "ru"
    assert "Asia/Kolkata" in text(await club.casino("settings", time_zone="индия"))
