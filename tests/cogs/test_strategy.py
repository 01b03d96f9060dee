from tests.support.club import buttons, text


async def test_the_strategy_chart_is_a_picture_with_the_house_edge(club):
    message = await club.slash(club.one, "strategy")
    assert "**1.55%**" in text(message)
    assert club.download(message).startswith(b"\x89PNG")
    assert message.embeds[0].image.url
    assert message.attachments[0].description


async def test_the_strategy_is_one_table_at_a_time(club):
    chart = await club.slash(club.one, "strategy")
    assert list(buttons(chart)) == ["Hard", "Soft"]
    await club.casino("rules", preset="casino")
    await club.press(club.one, chart, "Soft")
    assert ("an ace that counts 11" in text(chart), chart.attachments[0].filename) == (
        True,
        "soft.png",
    )
    copy = await club.press(club.two, chart, "Pairs")
    assert (copy.ephemeral, "8,8: P P P" in copy.attachments[0].description) == (True, True)
