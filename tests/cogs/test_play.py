import re

import pytest

from blackjack import Hand
from cogs.shared.screen import LOSS, TIE, WIN
from tests.support.cases import CASES
from tests.support.club import answer, buttons, disabled, fields, text

WINS, LOSES, NATURAL = "10 10 8 10", "10 10 10 8", "9 A 7 K"


def shown(value):
    return Hand.parse(" ".join(re.findall(r"\w+[♠♥♦♣]", value)))


@pytest.mark.parametrize("case", CASES, ids=str)
async def test_cases_that_other_bots_got_wrong(club, case):
    await club.casino("rules", preset=case.rules)
    labels = [move.replace("-", " ").capitalize() for move in case.moves.split()]
    game = await club.play(case.cards, *labels, bet=str(case.bet))
    seen = fields(game)
    hand = seen.get("Your hand") or seen["Hand 2"]
    assert shown(hand).total == case.total
    if case.bankroll is None:
        assert f"**{case.total}**" in hand
        assert (seen["Bankroll"], list(buttons(game))) == ("$400", ["Hit", "Stay", "Hint"])
    else:
        assert seen["Bankroll"] == case.bankroll == await club.balance()
        dealt = Hand.parse(f"{case.dealer} {case.following}").cards[: case.dealer_cards]
        assert [card.value for card in shown(seen["Dealer"]).cards] == [c.value for c in dealt]


async def test_a_game_is_one_message_from_the_question_to_leaving(club):
    await club.rig(WINS)
    game = await club.slash(club.one, "blackjack")
    assert fields(game) == {"Bankroll": "$500"}
    assert list(buttons(game)) == ["Bet", "$10", "$25", "$100", "Leave"]
    await club.type_bet(club.one, game, " 12,50 $")
    assert list(fields(game)) == ["Dealer", "Your hand", "Bet", "Bankroll"]
    assert (fields(game)["Bet"], fields(game)["Bankroll"]) == ("$12.50", "$487.50")
    assert re.fullmatch(r"\w+. ▒▒ · \*\*10\*\*", fields(game)["Dealer"])
    assert game.embeds[0].author.name == "one"
    await club.press(club.one, game, "Stay")
    assert "You win $12.50\nYour 20 beats the dealer's 18." in text(game)
    assert list(buttons(game)) == ["Deal again", "½", "2×", "Bet", "Leave"]
    await club.rig(LOSES)
    await club.press(club.one, game, "Deal again")
    assert fields(game)["Bet"] == "$12.50"
    await club.press(club.one, game, "Stay")
    await club.press(club.one, game, "Leave")
    assert "You leave with **$500**" in text(game)
    assert not buttons(game)
    assert len(club.channel.history()) == 1


@pytest.mark.parametrize(
    ("cards", "colour", "words"),
    [(WINS, WIN, "You win $100"), (LOSES, LOSS, "You lose $100"), ("10 10 10 10", TIE, "tie")],
)
async def test_the_result_has_words_and_colour(club, cards, colour, words):
    game = await club.play(cards, "Stay")
    assert game.embeds[0].colour.value == colour
    assert words in game.embeds[0].title


async def test_soft_totals_are_marked(club):
    assert fields(await club.deal("10 A 10 6"))["Your hand"].endswith("**soft 17**")


async def test_the_next_bet_is_taken_at_once_after_a_natural(club):
    await club.deal(NATURAL, "5")
    assert fields(await club.deal(WINS, "7.50"))["Bankroll"] == "$500"


@pytest.mark.parametrize("options", [{}, {"bet": "50"}, {"bet": "nonsense"}])
async def test_an_open_hand_is_shown_again(club, options):
    first = fields(await club.deal(WINS))
    again = await club.slash(club.one, "blackjack", **options)
    assert fields(again) == first
    await club.press(club.one, again, "Stay")
    assert fields(again)["Bankroll"] == "$600"


@pytest.mark.parametrize(
    ("bet", "cause"),
    [
        ("lots", "not an amount"),
        ("1.000", "ambiguous"),
        ("501", "more than you have"),
        ("0", "below"),
        ("9" * 900, "too long"),
    ],
)
async def test_a_bad_bet_is_refused_privately_and_costs_nothing(club, bet, cause):
    reply = await club.slash(club.one, "blackjack", bet=bet)
    assert reply.ephemeral
    assert cause in reply.content
    assert "from $1 to $500" in reply.content
    assert await club.balance() == "$500"


async def test_a_bad_bet_in_the_form_leaves_the_message_as_it_was(club):
    lobby = await club.slash(club.one, "blackjack")
    before = text(lobby), buttons(lobby)
    assert (await club.type_bet(club.one, lobby, "-5")).ephemeral
    assert (text(lobby), buttons(lobby)) == before


async def test_bets_autocomplete(club):
    async def offered(typed):
        choices = await club.one.autocomplete(club.channel, "blackjack", "bet", typed)
        return {choice["value"]: choice["name"] for choice in choices}

    assert (await offered(""))["half"] == "$250 (half)"
    assert await offered("10%") == {"10%": "$50 (10%)"}
    assert await offered("9999") == {}


async def test_game_over_and_restart(club):
    game = await club.play(LOSES, "Stay", bet="499.50")
    assert "Game over" in text(game)
    assert list(buttons(await club.slash(club.one, "blackjack", bet="1"))) == ["Restart", "Leave"]
    restart = buttons(game)["Restart"]
    await club.burst(club.one, game, restart, 5)
    assert fields(game)["Bankroll"] == "$500"
    await club.play(LOSES, "Stay", bet="all")
    await club.burst(club.one, game, restart)  # from the last time they were out
    assert ("Game over" in text(game), await club.balance()) == (True, "$0")


async def test_deal_again_is_disabled_when_it_cannot_be_covered(club):
    assert disabled(await club.play(LOSES, "Stay", bet="300")) == ["Deal again · needs $300"]


async def test_an_old_leave_button_links_to_the_open_hand(club):
    lobby = await club.slash(club.one, "blackjack")
    game = await club.deal(WINS)
    assert f"/{game.id}>" in (await club.press(club.one, lobby, "Leave")).content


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


async def test_a_hand_is_played_in_a_dm_under_a_personal_preset(club):
    user = club.one.user
    assert "Casino rules" in text(answer(await user.slash("rules", preset="casino")))
    game = (await user.slash("blackjack", bet="10")).response
    while label := next(
        (label for label in ("No insurance", "Stay") if label in buttons(game)), None
    ):
        await user.click(game, label=label)
    assert "Deal again" in buttons(game)
    assert club.rows("SELECT guild_id, json_extract(rules, '$.decks') FROM rounds") == [(0, 6)]
    assert "`/casino rules`" in (await club.slash(club.one, "rules", preset="casino")).content


async def test_balance_of_another_member(club):
    await club.deal(WINS, who=club.two)
    seen = fields(await club.slash(club.one, "balance", member=club.two))
    assert seen == {"Bankroll": "$400", "On the table": "$100"}
    await club.slash(club.one, "balance", member=club.three)
    assert club.value("SELECT count(*) FROM bankrolls") == 1


async def test_help_names_every_command(club):
    shown_help = text(await club.slash(club.one, "help"))
    names = {command.name for command in club.bot.tree.get_commands()}
    names -= {"help", "shop", "tournament"}  # the last two are listed once they are set up
    assert set(re.findall(r"</(\w+)[ \w]*:\d+>", shown_help)) == names


async def test_nothing_pings_and_no_intent_is_privileged(club):
    loud = club.member("loud", nick="@everyone <@1> **x**")
    await club.play(WINS, "Stay", who=loud)
    board = text(await club.slash(loud, "leaderboard"))
    assert r"\@everyone \<\@1\> \*\*x\*\*" in board
    sent = [call.json["data"] for call in club.env.http_requests if call.path.endswith("/callback")]
    assert sent
    assert all(body["allowed_mentions"] == {"parse": []} for body in sent)
    intents = club.bot.intents
    assert not (intents.members or intents.presences or intents.message_content)


async def test_two_shards(open_club):
    club = await open_club(shards=2)
    for shard in (0, 1):
        guild = club.env.create_guild(shard_id=shard)
        member = guild.add_member(club.env.create_user(f"on-{shard}"))
        reply = await member.slash(guild.create_text_channel("c"), "daily")
        assert fields(reply.response)["Bankroll"] == "$600"
