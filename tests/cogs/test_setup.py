"""The ready set-ups, and the one offer of them."""

from db.tx import DAY
from tests.support.club import buttons, fields, notice, text
from tests.support.deals import PAIR, WINS
from tests.support.flows import commands_in


def said_of(setup, name):
    blocks = setup.embeds[0].description.split("\n\n")
    return next(block for block in blocks if block.startswith(f"**{name}**")).splitlines()


async def test_each_choice_says_what_it_would_change_and_one_tap_does_that(club):
    setup = await club.casino("setup")
    assert said_of(setup, "Classic") == ["**Classic** · ✅ as it is now"]
    assert said_of(setup, "Casino")[-1] == "A picture of the table"
    assert said_of(setup, "Community")[1:] == [
        "The same as Casino, and:",
        "Gifts of up to $500 a day",
        "A restart waits 24 hours",
        "A weekly tournament here, for $500",
    ]
    (refused,) = await club.burst(club.two, setup, buttons(setup)["Community"])
    assert "not your button" in text(refused)
    await club.burst(club.admin, setup, buttons(setup)["Community"], times=2)
    assert said_of(setup, "Community") == ["**Community** · ✅ as it is now"]
    assert club.rows("SELECT state, channel_id FROM tournaments") == [("open", club.channel.id)]
    assert "Enter" in buttons(club.posted(0))
    assert "Give" in buttons(await club.slash(club.one, "balance", member=club.two))
    game = await club.deal(PAIR)
    assert ("Split" in buttons(game), len(game.attachments)) == (True, 1)


async def test_classic_undoes_community_and_lets_this_weeks_tournament_end(club):
    setup = await club.casino("setup")
    await club.press(club.admin, setup, "Community")
    assert said_of(setup, "Classic")[-3:] == [
        "No more gifts",
        "Restarts without a wait",
        "No more weekly tournaments",
    ]
    await club.press(club.admin, setup, "Classic")
    assert said_of(setup, "Community")[-1] == "The tournament repeats every week"
    assert list(buttons(await club.deal(PAIR)))[:3] == ["Hit", "Stay", "Hint"]
    await club.skip(7 * DAY + 60)
    assert club.rows("SELECT state, cancelled FROM tournaments") == [("over", 0)]


async def test_communitys_tournament_comes_every_week(club):
    setup = await club.casino("setup")
    for choice in ("Community", "Casino", "Community"):
        await club.press(club.admin, setup, choice)
    await club.skip(7 * DAY + 60)
    assert club.rows("SELECT state FROM tournaments ORDER BY starts_at") == [("over",), ("open",)]
    assert "as it is now" in said_of(await club.casino("setup"), "Community")[0]


async def test_an_admins_own_tournament_and_limits_are_kept(club):
    await club.casino("tournament start", hands=20, hours=168, weekly=True)
    await club.casino("settings", gift_limit="50", restart_minutes=5)
    before, setup = club.rows("SELECT terms FROM tournaments"), await club.casino("setup")
    assert said_of(setup, "Community")[-1] == "No weekly tournament beside yours"
    await club.press(club.admin, setup, "Community")
    shown = fields(await club.casino("settings"))
    assert (shown["Gifts per day"], shown["Wait to restart"]) == ("$50", "5 minutes")
    await club.press(club.admin, setup, "Classic")
    assert club.rows("SELECT terms FROM tournaments") == before


async def test_the_first_admin_to_play_is_offered_it_privately_and_once(club):
    assert notice(await club.play(WINS, "Stay")) == ""
    first = await club.admin.slash(club.channel, "blackjack")
    (offer,) = first.followups
    assert (offer.ephemeral, commands_in(offer)) == (True, {"casino setup"})
    assert notice(await club.slash(club.admin, "table")) == ""
    await club.restart()
    assert notice(await club.slash(club.admin, "blackjack")) == ""


async def test_a_server_that_was_set_up_gets_no_offer_even_if_it_chose_classic(club):
    await club.press(club.admin, await club.casino("setup"), "Classic")
    assert notice(await club.slash(club.admin, "blackjack")) == ""


async def test_a_changed_setting_counts_as_set_up(club):
    await club.casino("settings", currency="€")
    assert notice(await club.slash(club.admin, "table")) == ""


async def test_each_choice_says_when_it_would_replace_house_rules(club):
    assert "house rules" not in text(await club.casino("setup"))
    await club.casino("rules", decks=2)
    setup = await club.casino("setup")
    for name in ("Classic", "Casino"):
        assert "Your house rules are replaced" in said_of(setup, name)
    assert said_of(setup, "Community")[1] == "The same as Casino, and:"
