import re

import pytest

from tests.support.club import buttons, controls, fields, text
from tests.support.deals import WINS


def uploads(club):
    return [
        call for call in club.env.http_requests if call.method == "POST" and "emojis" in call.path
    ]


async def test_no_line_of_a_hand_or_a_full_table_is_too_long_for_a_phone(club):
    def long_lines(message):
        shown = re.sub(r"<t:\d+:R>|[`*\ufe0e]", "", message.embeds[0].description)
        lists = "Bets for round", "Waiting for player"  # these may wrap between two names
        return [one for one in shown.splitlines() if len(one) > 40 and not one.startswith(lists)]

    await club.casino("rules", preset="casino")
    game = await club.deal("A 10 7 6")
    for label in ("Insure", "Stay"):
        assert long_lines(game) == []
        await club.press(club.one, game, label)
    assert game.embeds[0].author.icon_url
    players = [club.member(f"player{number}") for number in range(7)]
    await club.rig(lambda dealt: dealt.up_card.rank == "A" and dealt.dealer.total == 18, *players)
    for player in players:
        table = await club.slash(player, "table", bet="5")
    await club.press(players[0], table, "Deal")
    for label in ("Insure", "Stay", "Same bet"):
        for player in players:
            assert long_lines(table) == []
            if label in buttons(table):
                await club.press(player, table, label)


async def test_emojis_are_uploaded_once_resumed_and_text_stands_in_meanwhile(club):
    assert not [call for call in club.env.http_requests if "emojis" in call.path]
    club.env.backend.create_application_emoji("bj_As")
    club.env.inject_error("POST", "/applications/*", status=429, code=0)
    await club.casino("settings", cards="emoji")
    game = await club.deal(WINS)
    assert "<:" not in text(game)
    await club.restart()
    await club.wait(5)
    await club.press(club.one, game, "Stay")
    assert len(re.findall(r"<:bj_\w+:\d+>", text(game))) == 4
    await club.restart()
    assert "<:bj_back:" in text(await club.deal(WINS))
    assert (len(club.env.backend.application_emojis), len(uploads(club))) == (53, 53)


async def test_a_picture_leads_and_is_not_repeated(club):
    await club.casino("settings", cards="picture")
    game = await club.play(WINS, "Stay")
    picture, caption = game.embeds
    assert (bool(picture.image.url), picture.description, caption.title) == (
        True,
        None,
        "You win $100",
    )
    assert not re.search("[♠♥♦♣]", text(game))
    assert len(re.findall("[♠♥♦♣]", game.attachments[0].description)) == 4


@pytest.mark.parametrize(
    ("currency", "shown"),
    [
        ("chips", "600 chips"),
        ("Münzen", "600 Münzen"),
        ("kr.", "600 kr."),
        ("gold coins", "600 gold coins"),
        ("R$", "R$600"),
        ("🪙", "600 🪙"),
        ("<:chip:812345678901234567>", "600 <:chip:812345678901234567>"),
    ],
)
async def test_a_currency_is_on_its_own_side_of_the_number(club, currency, shown):
    await club.casino("settings", currency=currency)
    game = await club.play(WINS, "Stay", bet=shown.replace("600", "100"))
    assert fields(game)["Bankroll"] == shown
    assert not any("<:" in one["label"] for one in controls(game))
