from tests.support.club import answer, controls, fields, text


async def test_the_leaderboard_ranks_by_net_winnings_and_shows_the_callers_place(club):
    await club.play("10 10 10 8", "Stay")
    await club.casino("give", member=club.one, amount="1m")
    for place in range(11):
        await club.deal("9 A 7 K", str(10 + place), club.member(f"winner{place}"))
    board = await club.slash(club.one, "leaderboard")
    assert "🥇 winner10 · +$30" in text(board)
    assert fields(board)["Your place"] == "**12.** one · -$100"
    copy = await club.press(club.two, board, "Next")
    assert copy.ephemeral
    assert "**11.** winner0" in text(copy)
    assert "🥇" in text(board)
    assert "🥇 one · $1,000,400" in text(await club.slash(club.one, "leaderboard", by="bankroll"))


async def test_rates_need_a_minimum_of_hands(club):
    await club.play("10 10 8 10", "Stay", who=club.two)
    for cards in ["10 10 8 10"] * 15 + ["10 2 10 3"] * 5:
        await club.play(cards, "Stay", bet="1")
    for by in ("win-rate", "accuracy"):
        board = await club.slash(club.two, "leaderboard", by=by)
        assert board.embeds[0].description == "🥇 one · 75.0%"


async def test_losing_least_wins_no_medal_and_no_place_on_the_podium(club):
    await club.play("10 10 10 8", "Stay", bet="10")
    board = await club.slash(club.one, "leaderboard")
    assert board.embeds[0].description == "**1.** one · -$10"
    for _ in range(2):  # nobody plays in the second season
        await club.press(club.admin, await club.casino("season"), "Confirm")
        assert "Nobody came out ahead" in text(club.posted(-1))


async def test_after_an_import_it_opens_on_the_board_that_has_people(club, blackjack_bot, tmp_path):
    assert "net winnings" in text(await club.slash(club.one, "leaderboard"))
    (tmp_path / "old.csv").write_text(f"user_id,balance\n{club.two.id},900")
    assert blackjack_bot("import", "old.csv", "--guild", club.guild.id).returncode == 0
    board = await club.slash(club.one, "leaderboard")
    assert "Leaderboard by bankroll\n🥇 two · $900" in text(board)
    menu = controls(board)[0]
    assert [option["value"] for option in menu["options"]] == ["net", "win-rate", "accuracy"]
    copy = answer(await club.two.select(board, ["net"], custom_id=menu["custom_id"]))
    assert copy.ephemeral
    assert "by bankroll" in text(board)
    await club.one.select(board, ["net"], custom_id=menu["custom_id"])
    assert "Leaderboard by net winnings\nNobody is on it yet." in text(board)
