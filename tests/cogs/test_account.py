"""`/balance`, `/daily` and `/break`."""

from tests.support.club import buttons, fields, notice, text
from tests.support.deals import LOSES, WINS
from tests.support.flows import confirm


async def test_bankrolls_are_per_server_with_one_personal_one(club):
    await club.play(WINS, "Stay")
    user = club.one.user
    elsewhere = club.env.create_guild("Elsewhere")
    there = await elsewhere.add_member(user).slash(elsewhere.create_text_channel("c"), "balance")
    assert fields(there.response)["Bankroll"] == "$500"
    await user.slash("daily")
    user_installed = {"authorizing_integration_owners": {"1": str(user.id)}}
    both = {"authorizing_integration_owners": {"0": str(club.guild.id), "1": str(user.id)}}
    await club.play(WINS, "Stay")
    replies = await club.together(
        *(club.send_command(club.one, "balance", how) for how in (user_installed, both))
    )
    assert [fields(reply)["Bankroll"] for reply in replies] == ["$600", "$700"]


async def test_balance_of_another_member(club):
    await club.deal(WINS, who=club.two)
    seen = fields(await club.slash(club.one, "balance", member=club.two))
    assert seen == {"Bankroll": "$400", "On the table": "$100"}
    await club.slash(club.one, "balance", member=club.three)
    assert club.value("SELECT count(*) FROM bankrolls") == 1


async def test_the_daily_bonus_comes_once_a_day(club):
    replies = await club.together(*(club.send_command(club.one, "daily") for _ in range(10)))
    assert [reply.ephemeral for reply in replies].count(False) == 1
    await club.skip(86_390)
    assert (await club.slash(club.one, "daily")).ephemeral
    await club.skip(20)
    assert fields(await club.slash(club.one, "daily"))["Bankroll"] == "$710"


async def test_a_break_holds_everywhere_until_it_ends(club):
    game = await club.deal(WINS)
    table = await club.slash(club.two, "table")
    await confirm(club, club.one, "break", hours=2)
    await confirm(club, club.one, "break", hours=1)
    await club.press(club.one, game, "Stay")
    assert "You win" in text(game)
    assert "on a break" in (await club.type_bet(club.one, table, "5", "Join")).content
    await club.casino("reset", member=club.one)
    await confirm(club, club.admin, "casino season")
    await confirm(club, club.one, "mydata delete")
    await club.skip(7000)
    for refusal in (
        await club.press(club.one, game, "Deal again"),
        await club.slash(club.one, "blackjack", bet="5"),
        await club.slash(club.one, "table", bet="5"),
        (await club.one.user.slash("blackjack", bet="5")).response,
    ):
        assert "on a break" in refusal.content
    await club.skip(300)
    assert "Your hand" in fields(await club.deal(WINS))


async def test_the_bonus_keeps_the_servers_currency_out_of_its_title(club):
    await club.casino("settings", currency="🪙")
    bonus = await club.slash(club.one, "daily")
    assert bonus.embeds[0].title == "Daily bonus"
    assert fields(bonus)["Bonus"] == "+100 🪙"


async def test_a_bonus_does_not_cost_the_promised_restart(club):
    game = await club.play(LOSES, "Stay", bet="all")
    restart = buttons(game)["Restart"]
    await club.slash(club.one, "daily")
    for said in ("", "You can cover a bet, so there was no restart."):
        await club.burst(club.one, game, restart)
        assert (fields(game)["Bankroll"], notice(game)) == ("$600", said)


async def test_money_on_the_table_is_not_forgotten(club):
    await club.casino("rules", preset="casino")
    await club.play("10 8 10 8 10 3", "Split")
    taken = await club.casino("take", member=club.one, amount="all")
    assert "now has $0" in taken.content and "$200 is on the table" in taken.content
    assert "one · $200" in text(await club.slash(club.one, "leaderboard", by="bankroll"))
