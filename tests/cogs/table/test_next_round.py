"""From one round at a table to the next, and what its screens say."""

import math
import re

import pytest

from cogs.round import names
from cogs.shared.dispatch.messages import Pace
from cogs.shared.refusals import sentence_for
from tests.support.club import block, buttons, notice, text
from tests.support.examples import REFUSALS, example

# The up card, three first cards, the hidden card, three second cards: 20, 18 and 19 against 19.
THREE_SEATS = "10 10 10 10 9 10 8 9"


async def played(club, *players, cards=THREE_SEATS):
    await club.rig(cards, *players)
    for player in players:
        table = await club.slash(player, "table", bet="10")
    await club.press(players[0], table, "Deal")
    for player in players:
        await club.press(player, table, "Stay")
    return table


@pytest.fixture
async def table(club):
    return await played(club, club.one, club.two, club.three)


def last_round(club):
    query = """SELECT name, bet FROM seats JOIN bankrolls b ON b.id = bankroll_id
        JOIN names USING (guild_id, user_id)
        WHERE round_id = (SELECT round_id FROM tables) ORDER BY place"""
    return club.rows(query)


async def test_it_deals_once_all_have_bet_again_and_players_keep_their_seats(club, table):
    await club.press(club.three, table, "Same bet")
    await club.press(club.admin, table, "$10")
    await club.press(club.two, table, "$25")
    assert "Waiting for **one**\n" in text(table)
    assert club.value("SELECT deals FROM tables") == 1
    again = buttons(table)["Same bet"]
    await club.burst(club.one, table, again, 2)
    assert last_round(club) == [("one", 1000), ("two", 2500), ("three", 1000), ("admin", 1000)]
    assert club.rows("SELECT * FROM chairs WHERE has_bet") == []


async def test_leaving_is_a_goodbye_and_nobody_waits_for_whoever_left(club, table):
    await club.press(club.one, table, "Same bet")
    await club.press(club.three, table, "Same bet")
    await club.press(club.two, table, "Leave")
    assert notice(table) == "Thanks for playing. You leave the table with **$490**."
    assert last_round(club) == [("one", 1000), ("three", 1000)]


async def test_a_result_says_each_thing_once(club, table):
    await club.press(club.one, table, "Same bet")
    assert re.sub("`.*` · |<t:.*>", "", text(table)).replace("\xa0", " ").splitlines() == [
        "Round 1 · 1 player wins",
        "**Dealer** **19**",
        "",
        "🏆 **one** wins **$10** · has $510",
        "**20**",
        "**two** loses **$10** · has $490",
        "**18**",
        "**three** breaks even · has $500",
        "**19**",
        "",
        "Bets for round 2: **one** $10",
        "Waiting for **two**, **three**",
        "⏳ Dealing without them .",
        "1 deck",
    ]


@pytest.mark.parametrize("first", ["one", "admin"])
async def test_deal_leaves_out_nobody_who_is_seated_even_on_an_old_message(club, table, first):
    await club.press(who := getattr(club, first), table, "$10")
    assert "Deal" not in buttons(table)
    (refusal,) = await club.burst(who, table, buttons(table)["Leave"].replace("leave", "deal"))
    assert "Not everyone at the table has bet" in refusal.content
    assert club.value("SELECT deals FROM tables") == 1


async def test_whoever_the_wait_drops_is_named_until_the_next_deal(club, table):
    await club.deal("10 10 8 10", who=club.three)  # nobody waits for a player with a hand open
    await club.rig("10 10 8 10")
    await club.press(club.one, table, "Same bet")
    assert "Waiting for **two**\n" in text(table)
    await club.wait(31)
    assert "Left out, with no bet: **two**, **three**" in text(table)
    await club.press(club.one, table, "Stay")
    await club.press(club.one, table, "Same bet")
    assert table.embeds[0].title.startswith("Round 3")
    assert "Left out" not in text(table)


async def test_a_round_that_ends_at_the_deal_is_seen_to_be_new_before_it_takes_a_bet(open_club):
    club = await open_club(parts={"pace": Pace(math.inf)})
    table = await played(club, club.one, cards="10 10 8 10")
    await club.wait(3)
    await club.rig("9 A 7 K")
    await club.press(club.one, table, "Same bet")
    assert table.embeds[0].title == "Round 2"
    assert list(buttons(table)) == ["The dealer plays…", "Skip"]
    await club.wait(1)
    assert table.embeds[0].title == "Round 2 · 1 player wins"
    assert "Round 2 ended at the deal.\n**Bet to play round 3.**" in text(table)


async def test_a_solo_hand_says_so_too(club):
    assert "ended at the deal" in text(await club.deal("9 A 7 K"))
    assert "ended at the deal" not in text(await club.play("10 10 8 10", "Stay"))


async def in_play(club):
    await club.rig(THREE_SEATS, *(players := (club.one, club.two, club.three)))
    for player in players:
        table = await club.slash(player, "table", bet="10")
    return await club.press(club.one, table, "Deal")


async def test_nobody_waits_for_the_turn_of_a_player_who_has_left(club):
    table = await in_play(club)
    due = club.value("SELECT due FROM live")
    await club.press(club.two, table, "Leave")
    assert "The house stays for you" in notice(table)
    assert club.value("SELECT due FROM live") == due
    await club.press(club.one, table, "Leave")
    assert "**three** to play" in text(table)
    await club.press(club.three, table, "Leave")
    assert "Everyone has left" in text(table)
    assert notice(table).endswith("with **$500**.")
    assert (await club.balance(), await club.balance(club.two)) == ("$510", "$490")
    assert club.rows("SELECT * FROM live") == club.problems() == []


async def test_a_player_who_comes_back_before_their_turn_plays_it(club):
    table = await in_play(club)
    await club.press(club.two, table, "Leave")
    await club.type_bet(club.two, table, "5", "Bet on next round")
    await club.press(club.one, table, "Stay")
    assert "**two** to play" in text(table)


async def test_a_table_that_everyone_left_before_the_deal_closes(club):
    table = await club.slash(club.one, "table", bet="10")
    await club.press(club.one, table, "Leave")
    assert "Everyone has left" in text(table)
    assert club.rows("SELECT * FROM live") == []


@pytest.mark.parametrize("hidden", ["7", "10"])
@pytest.mark.parametrize(
    ("command", "said"), [("table", "insurance declined"), ("blackjack", "insurance was declined")]
)
async def test_insurance_that_times_out_is_said_to_be_declined(club, command, said, hidden):
    await club.casino("rules", preset="casino")
    await club.rig(f"A 10 {hidden} 6")
    game = await club.slash(club.one, command, bet="10")
    if command == "table":
        await club.press(club.one, game, "Deal")
    await club.wait(club.value("SELECT due FROM live") - club.env.now().timestamp() + 3)
    assert said in text(game)


async def test_the_rules_give_the_tables_clock(club):
    assert "At a table, you have 30 seconds." in text(await club.slash(club.one, "rules"))


async def test_a_player_has_one_name_all_over_the_screen(club):
    first, second, third = (club.member("Alex") for _ in range(3))
    await club.rig("10 10 10 9 10 8", first, second)
    for player in (first, second):
        table = await club.slash(player, "table", bet="10")
    assert "**Alex 1** can press Deal" in text(table)
    await club.press(first, table, "Deal")
    for player in (first, second):
        await club.press(player, table, "Stay")
    await club.press(first, table, "Leave")
    await club.press(third, table, "$25")
    assert "round 2: **Alex**\xa0$25\nWaiting for **Alex 2**" in text(table)


async def test_a_player_named_dealer_does_not_look_like_the_dealer(club):
    table = await played(club, club.member("Dealer"), cards="10 10 8 10")
    assert text(table).count("**Dealer**") == 1
    assert "**\\@Dealer** wins" in text(table)


async def test_the_table_closes_when_everyone_has_left(club, table):
    for player in (club.one, club.two, club.three):
        await club.press(player, table, "Leave")
    assert "Everyone has left" in text(table)
    assert "**one** wins **$10**" in text(table)
    assert club.rows("SELECT * FROM live") == []


async def test_nobody_waits_for_a_player_who_cannot_bet(club, table):
    await club.casino("take", member=club.two, amount="all")
    await club.press(club.one, table, "Same bet")
    await club.press(club.two, table, "Leave")
    assert "Thanks for playing" in notice(table)
    await club.press(club.three, table, "Same bet")
    assert last_round(club) == [("one", 1000), ("three", 1000)]


async def test_after_an_outage_leaving_does_not_deal_an_absent_players_bet(club, table):
    await club.press(club.one, table, "Same bet")
    await club.restart(down_for=600)
    await club.wait(3)
    for player in (club.two, club.three):
        await club.press(player, table, "Leave")
    assert club.value("SELECT count(*) FROM rounds") == 1


async def test_a_result_stays_up_for_a_moment_when_all_have_bet_ahead(club):
    await club.wait(2)  # past the start, which gives every table more time
    await club.rig("10 10 8 10")
    await club.press(club.one, table := await club.slash(club.one, "table", bet="10"), "Deal")
    await club.type_bet(club.one, table, "20", "Bet on next round")
    await club.press(club.one, table, "Stay")
    assert "Dealing <t:" in text(table)
    await club.wait(9)
    assert "**one** wins **$10**" in text(table)
    await club.wait(2)
    assert last_round(club) == [("one", 2000)]


async def test_only_the_player_whom_the_table_names_may_deal(club):
    table = await club.slash(club.one, "table")
    assert list(buttons(table)) == ["Join", "$10", "$25", "$100"]
    await club.press(club.two, table, "$25")
    assert "**two** can press Deal" in text(table)
    assert "Only the player whom" in (await club.press(club.one, table, "Deal")).content


async def test_a_result_has_each_hand_and_the_insurance_as_its_own_amount(club):
    await club.casino("rules", preset="casino")
    await club.rig("A 10 7 10 10 7")
    await club.press(club.one, table := await club.slash(club.one, "table", bet="40"), "Deal")
    for label in ("Insure", "Split", "Stay", "Stay"):
        await club.press(club.one, table, label)
    assert [re.sub("`.*` · ", "", line) for line in block(table, "one")] == [
        "**one** loses **$20** · has\xa0$480",
        "**20** · won $40",
        "**17** · lost $40",
        "└ Insurance · lost $20",
    ]


async def test_the_coach_speaks_only_in_a_private_review(club):
    table = await played(club, club.one, cards="10 2 10 3")
    assert "worth" not in text(table)
    review = await club.press(club.one, table, "Review")
    assert review.ephemeral
    assert "Hitting 5 against a 10 is worth" in text(review)
    assert "not in that round" in (await club.press(club.two, table, "Review")).content


async def test_a_banned_players_seat_stays_and_the_others_play_on(club):
    players = club.one, club.two, club.three
    await club.rig(THREE_SEATS, *players)
    for player in players:
        table = await club.slash(player, "table", bet="10")
    await club.press(club.one, table, "Deal")
    await club.casino("ban", member=club.two)
    assert "banned" in (await club.press(club.two, table, "Hit")).content
    await club.press(club.one, table, "Stay")
    assert "**three** to play" in text(table)
    await club.casino("ban", member=club.three)
    await club.wait(2)
    assert "└ stayed by the house" in block(table, "three")
    assert club.value("SELECT moves FROM rounds") == "stay stay stay"


async def test_a_moved_table_is_not_said_to_be_a_solo_game(club):
    old = await club.slash(club.one, "table")
    await club.slash(club.two, "table")
    assert re.fullmatch(r"This table has moved to \[another message\]\(.*\)\.", old.content)


async def test_no_title_has_a_name(club):
    table = await played(club, club.member("dark_lord"), cards="10 10 8 10")
    assert table.embeds[0].title == "Round 1 · 1 player wins"


def test_no_refusal_names_a_button_of_a_table_which_may_be_in_another_language():
    said = " ".join(sentence_for(example(kind)) for kind in REFUSALS)
    assert re.findall(r"\*\*(?:Join|Deal|Same bet|Leave|Review)\*\*", said) == []


@pytest.mark.parametrize(
    ("players", "in_picture"),
    [
        (["Christian", "Christina"], ["Christian", "Christina"]),
        (["Player number one", "Player number two"], ["Player…er one", "Player…er two"]),
        (["Mia 🌸", "山田", "𝓐𝓷𝓷"], ["Mia", "Seat 2", "Ann"]),
        (["Mia 🌸", "Mia 🌙", "Mia 1"], ["Mia 2", "Mia 3", "Mia 1"]),
        (["Dealer", "DEALER 🃏", "Dealer Dan"], ["@Dealer", "@DEALER", "Dealer Dan"]),
    ],
)
def test_names_in_a_picture_stay_distinct(players, in_picture):
    assert names.for_picture(players) == in_picture


async def test_the_caption_names_the_seats_that_the_picture_cannot(club):
    await club.casino("settings", cards="picture")
    players = [club.member(name) for name in ("Mia 🌸", "山田", "dark_lord_of_the_table")]
    table = await played(club, *players)
    assert re.findall("(?m)^.* is .*$", text(table)) == ["Seat 2 is **山田**"]
