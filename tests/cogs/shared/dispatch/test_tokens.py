"""The route by which a timeout edits a game's message."""

from tests.support.club import text

HITS_ONCE = "10 2 8 3 4"


def edited(club):
    return [call.path.split("/")[-1] for call in club.env.http_requests if call.method == "PATCH"]


async def test_a_clicks_token_edits_the_clicked_message_as_its_original(open_club):
    club = await open_club(turn_seconds=5)
    game = await club.play(HITS_ONCE, "Hit")
    await club.wait(7)
    assert "Time ran out" in text(game)
    assert edited(club) == ["@original"]


async def test_a_hint_is_not_mistaken_for_the_game(open_club):
    club = await open_club(turn_seconds=5)
    game = await club.play(HITS_ONCE, "Hit")
    hint = await club.press(club.one, game, "Hint")
    await club.wait(7)
    assert "Time ran out" in text(game)
    assert "Time ran out" not in text(hint)


async def test_a_commands_token_edits_the_message_that_it_sent(open_club):
    club = await open_club(turn_seconds=5)
    game = await club.deal(HITS_ONCE)
    await club.wait(7)
    assert "Time ran out" in text(game)
    assert edited(club) == [str(game.id)]
