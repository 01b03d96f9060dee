"""With the host's clock a year out, from the start or all at once, the bot keeps Discord's time."""

import pytest
from discord.utils import utcnow

from db.tx import DAY
from tests.support.club import buttons, text

YEAR = 365 * DAY


class HostClock:
    ahead = 0

    def __call__(self):
        return utcnow().timestamp() + self.ahead


@pytest.fixture
def host():
    return HostClock()


@pytest.fixture
async def club(open_club, host):
    return await open_club(parts={"clock": host})


@pytest.fixture(params=["ahead while running", "ahead at the start", "behind at the start"])
def upset(request, club, host):
    async def set_the_clock():
        host.ahead = YEAR if "ahead" in request.param else -YEAR
        await (club.wait(6) if "running" in request.param else club.restart())

    return set_the_clock


async def test_a_break_ends_neither_early_nor_late(club, upset):
    await club.press(club.one, await club.slash(club.one, "break", hours=48), "Confirm")
    await upset()
    assert "on a break" in (await club.slash(club.one, "blackjack", bet="10")).content
    await club.skip(2 * DAY - 60)
    assert "on a break" in (await club.slash(club.one, "blackjack", bet="10")).content
    await club.skip(60)
    assert "Bet" in buttons(await club.slash(club.one, "blackjack"))
    assert club.value("SELECT count(*) FROM breaks") == 0


async def test_the_bonus_is_paid_once_a_day_and_its_streak_goes_on(club, upset):
    await club.slash(club.one, "daily")
    await upset()
    await club.slash(club.one, "daily")
    assert await club.balance() == "$600"
    await club.skip(DAY)
    await club.slash(club.one, "daily")
    assert club.value("SELECT bonus_streak FROM bankrolls") == 2


async def test_a_challenge_and_its_streak_are_kept(club, upset):
    await club.press(club.one, await club.slash(club.one, "practice"), "Challenge")
    club.change("UPDATE attempts SET streak = 9")
    before = club.rows("SELECT day, streak FROM attempts")
    await upset()
    await club.restart()  # which tidies up
    await club.press(club.one, await club.slash(club.one, "practice"), "Challenge")
    assert club.rows("SELECT day, streak FROM attempts") == before


async def test_a_question_that_was_just_asked_has_not_expired(club, upset):
    asked = await club.slash(club.one, "break", hours=1)
    await upset()
    assert "expired" not in text(await club.press(club.one, asked, "Confirm"))
    assert club.value("SELECT until FROM breaks") == club.env.now().timestamp() + 3600


async def test_the_ledger_is_dated_by_discord(club, upset):
    await upset()
    await club.slash(club.one, "daily")
    assert club.value("SELECT max(at) FROM ledger") == pytest.approx(
        club.env.now().timestamp(), abs=1
    )
