import re

import pytest

from tests.support.club import answer, buttons, controls, disabled, fields, text
from tests.support.deals import LOSES, NATURAL, WINS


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


@pytest.mark.parametrize("command", ["daily", "balance", "help"])
async def test_play_gives_whoever_presses_it_a_game_of_their_own(club, command):
    shown = await club.slash(club.one, command)
    player = club.one if shown.ephemeral else club.two
    lobby = await club.press(player, shown, "Play")
    assert lobby.id != shown.id
    assert lobby.embeds[0].author.name == player.name
    assert "Bet" in buttons(lobby)


async def test_deal_again_comes_with_half_and_double(club):
    game = await club.play(WINS, "Stay")
    assert [one["label"] for one in controls(game)][:3] == ["Deal again $100", "½ $50", "2× $200"]
    await club.rig(WINS)
    await club.press(club.one, game, "2×")
    assert fields(game)["Bet"] == "$200"
    assert "½" not in buttons(await club.play(WINS, "Stay", bet="1", who=club.two))


async def test_the_lobby_still_offers_the_restart_after_a_daily_bonus(club):
    await club.play(LOSES, "Stay", bet="all")
    daily = await club.slash(club.one, "daily")
    assert "Betting first gives the restart up." in text(daily)
    assert "Restart" in buttons(daily)
    lobby = await club.press(club.one, daily, "Play")
    await club.press(club.one, lobby, "Restart")
    assert fields(lobby)["Bankroll"] == "$600"
    assert "Restart" not in buttons(await club.slash(club.one, "blackjack"))


async def test_a_restart_during_a_break_offers_no_bets(club):
    game = await club.play(LOSES, "Stay", bet="all")
    await club.press(club.one, await club.slash(club.one, "break", hours=1), "Confirm")
    assert "on a break" in (await club.press(club.one, game, "Restart")).content
    assert "Bet" not in buttons(game)


@pytest.mark.parametrize("currency", ["$", "kr.", "🪙", "k", "<:chip:812345678901234567>"])
async def test_every_suggestion_is_taken_as_it_is_shown(club, currency):
    await club.casino("settings", currency=currency)
    for typed, cents in (("half", 25_000), ("10%", 5_000), ("max", 50_000), ("12.5", 1_250)):
        (choice,) = await club.one.autocomplete(club.channel, "blackjack", "bet", typed)
        await club.slash(club.one, "table", bet=choice["name"])
        assert club.value("SELECT bet FROM chairs") == cents
