"""Questions with Confirm and Cancel."""

import pytest

from tests.support.club import buttons, text

QUESTIONS = [("break", {"hours": 1}), ("mydata delete", {}), ("casino season", {})]


async def test_cancelling_changes_nothing(club):
    for name, options in (("casino season", {}), ("break", {"hours": 1}), ("mydata delete", {})):
        await club.press(club.admin, await club.slash(club.admin, name, **options), "Cancel")
    assert club.rows("SELECT * FROM casinos") == club.rows("SELECT * FROM breaks") == []


@pytest.mark.parametrize(("name", "options"), QUESTIONS)
@pytest.mark.parametrize("order", [("Confirm", "Cancel"), ("Cancel", "Confirm")])
async def test_the_first_of_confirm_and_cancel_counts(club, name, options, order):
    await club.slash(club.admin, "daily")
    asked = await club.slash(club.admin, name, **options)
    ids = buttons(asked)
    assert "not your button" in (await club.burst(club.two, asked, ids["Confirm"]))[0].content
    _, second = await club.together(
        *(club.send_click(club.admin, asked, ids[one]) for one in order)
    )
    assert f"already pressed {order[0]}" in second.content
    untouched = club.rows("SELECT balance FROM bankrolls") == [(60_000,)]
    untouched &= not club.rows("SELECT * FROM breaks")
    assert untouched == (order[0] == "Cancel") == ("Nothing was changed" in text(asked))
