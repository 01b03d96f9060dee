import re

from tests.support.club import text


async def test_history_pages_and_opens_a_hand_move_by_move(club):
    await club.play("3 10 10 2 10", "Stay", bet="10")
    for _ in range(10):
        await club.deal("9 A 7 K", "2")
    page = await club.slash(club.one, "history")
    assert text(page).count("You: blackjack · Dealer: 16") == 10
    await club.press(club.one, page, "Older")
    (option,) = page.components[0]["components"][0]["options"]
    await club.one.select(page, [option["value"]])
    assert re.search(
        r"\*\*1\.\*\* .+ against `3.`\n\*\*Stay\*\*\nHit is worth \$0.49 more", text(page)
    )
    await club.press(club.one, page, "Back")
    assert "You: 12" in text(page)
