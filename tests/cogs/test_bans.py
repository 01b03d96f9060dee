from tests.support.club import buttons, text
from tests.support.deals import WINS


async def test_admins_can_list_bans_and_hear_of_a_forfeited_fee(club):
    assert "Nobody is banned" in text(await club.casino("bans"))
    await club.casino("tournament start", hands=4, hours=1, fee="10")
    await club.press(club.one, club.posted(0), "Enter")
    assert "forfeit the $10" in text(await club.casino("ban", member=club.one, reason="*why*"))
    assert "forfeit" not in text(await club.casino("ban", member=club.two))
    assert f"**<@{club.two.id}>**\n\n**one**\n\\*why\\*" in text(await club.casino("bans"))
    for number in range(9):
        await club.casino("ban", member=club.member(f"guest{number}"))
    assert "**one**" in text(await club.press(club.admin, await club.casino("bans"), "Older"))


async def test_a_ban_outlives_deletion_and_keeps_the_bankroll(club):
    await club.deal(WINS)
    await club.casino("ban", member=club.one, reason="*why*")
    for name in ("blackjack", "table", "daily"):
        assert r"Their reason: \*why\*" in (await club.slash(club.one, name)).content
    assert "Nobody is on it" in text(await club.slash(club.one, "leaderboard"))
    assert await club.balance() == "$600"
    await club.press(club.one, await club.slash(club.one, "mydata delete"), "Confirm")
    assert "banned" in (await club.slash(club.one, "blackjack")).content
    await club.casino("unban", member=club.one)
    assert "Bet" in buttons(await club.slash(club.one, "blackjack"))


async def test_a_ban_costs_no_other_seat_its_turn(club):
    await club.rig("10 10 10 9 10 8", club.one, club.two)
    await club.slash(club.one, "table", bet="1")
    table = await club.slash(club.two, "table", bet="400")
    await club.press(club.one, table, "Deal")
    await club.casino("ban", member=club.one)
    await club.wait(2)
    assert "**two** to play" in text(table)


async def test_banning_again_keeps_the_reason(club):
    await club.casino("ban", member=club.one, reason="spam")
    await club.casino("ban", member=club.one)
    assert "spam" in text(await club.casino("bans"))
