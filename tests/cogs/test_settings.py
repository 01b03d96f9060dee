"""`/casino settings`, `rules`, `channels` and `setup`."""

import pytest

from blackjack.rules import RULES
from tests.support.club import buttons, controls, fields, text
from tests.support.deals import LOSES, NATURAL, PAIR, WINS
from tests.support.flows import commands_in


async def test_a_change_reaches_the_next_round_but_not_an_open_one(club):
    game = await club.deal("10 2 10 3 2")
    await club.casino("rules", preset="casino")
    game = await club.slash(club.one, "blackjack")
    assert "Double" not in buttons(game)
    await club.press(club.one, game, "Stay")
    assert "Double" in buttons(await club.deal("10 2 10 3"))


async def test_rules_are_shown_changed_and_refused(club):
    peek = "Dealer peeks for a natural"
    assert fields(await club.casino("rules"))[peek] == "off"
    assert fields(await club.casino("rules", double=True, decks=2))[peek] == "on"
    assert "these are on: Double." in (await club.casino("rules", peek=False)).content
    assert fields(await club.casino("rules"))["Decks"] == "2"
    changed = await club.casino("rules", preset="casino", surrender=False)
    assert fields(changed)["Surrender"] == "off"


async def test_the_admins_command_is_for_manage_server_in_servers(club):
    tree = club.bot.tree
    declared = tree.get_command("casino").to_dict(tree)
    assert declared["default_member_permissions"] == 32
    assert declared["contexts"] == [0]
    assert declared["integration_types"] == [0]
    for name in ("table", "leaderboard"):
        other = tree.get_command(name).to_dict(tree)
        assert other["contexts"] == [0]
        assert other["integration_types"] == [0]
    rules = next(option for option in declared["options"] if option["name"] == "rules")
    assert [option["name"] for option in rules["options"]] == [
        "preset",
        *(rule.name for rule in RULES),
    ]


async def test_settings_are_shown_and_take_effect(club):
    assert fields(await club.casino("settings"))["Starting bankroll"] == "$500"
    await club.casino("settings", starting_bankroll="1k", min_bet="5", max_bet="50", currency="🪙")
    assert await club.balance() == "1,000 🪙"
    assert "from 5 🪙 to 50 🪙" in (await club.slash(club.one, "blackjack", bet="all")).content
    assert fields(await club.deal(WINS, "🪙 20"))["Bet"] == "20 🪙"
    assert fields(await club.deal(WINS, "max", club.two))["Bet"] == "50 🪙"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"min_bet": "501"}, "new player could not bet"),
        ({"starting_bankroll": "0.50"}, "new player could not bet"),
        ({"min_bet": "10", "max_bet": "5"}, "nobody could bet"),
        ({"max_bet": "2b"}, "from $1 to $1,000,000,000"),
        ({"daily_bonus": "-1"}, "out of range"),
        ({"daily_bonus": "lots"}, "`daily_bonus`: That is not an amount"),
        ({"currency": "<@1>"}, "A currency is"),
        ({"currency": "5"}, "A currency is"),
        ({"channels": "#nowhere"}, "no channel **nowhere**"),
    ],
)
async def test_settings_that_cannot_work_are_refused(club, options, cause):
    assert cause in (await club.casino("settings", **options)).content
    assert club.rows("SELECT * FROM casinos") == []


async def test_games_start_only_in_allowed_channels_but_can_be_finished(club):
    game = await club.deal(WINS)
    other = club.guild.create_text_channel("games")
    await club.casino("settings", channels=other.mention)
    await club.press(club.one, game, "Stay")
    assert other.mention in (await club.press(club.one, game, "Deal again")).content
    assert other.mention in (await club.slash(club.one, "table")).content
    assert "Bet" in buttons((await club.one.slash(other, "blackjack")).response)
    await club.casino("settings", channels="all")
    assert "Bet" in buttons(await club.slash(club.one, "blackjack"))


async def test_channels_are_picked_or_named_whether_or_not_the_bot_can_see_them(club):
    unseen, lounge = 812345678901234567, club.guild.create_voice_channel("Card Room")
    shown = await club.casino("settings", channels=f"<#{unseen}>, card room #casino")
    assert f"<#{unseen}>, <#{lounge.id}>, {club.channel.mention}" in text(shown)
    (picker,) = controls(shown)
    assert picker["type"] == 8
    assert len(picker["default_values"]) == 3
    for values, expected in (([str(lounge.id)], f"<#{lounge.id}>"), ([], "all")):
        data = {"custom_id": picker["custom_id"], "component_type": 8, "values": values}
        await club.together(club.send(club.admin, 3, data, shown))
        assert fields(shown)["Channels"] == expected


async def test_the_daily_limit_of_hands(club):
    await club.casino("settings", daily_hands=2)
    await club.deal(NATURAL)
    await club.deal(NATURAL)
    assert "today's limit" in (await club.deal(NATURAL)).content
    await club.skip(86_400)
    assert "Blackjack!" in text(await club.deal(NATURAL))


async def test_the_wait_before_a_restart(club):
    await club.casino("settings", restart_minutes=10)
    game = await club.play(LOSES, "Stay", bet="all")
    assert "You can restart <t:" in (await club.press(club.one, game, "Restart")).content
    await club.skip(600)
    assert fields(await club.press(club.one, game, "Restart"))["Bankroll"] == "$500"


async def test_setup_says_what_the_rules_are_and_leads_on(club):
    setup = await club.press(club.admin, await club.casino("setup"), "More options")
    presets = {option["value"]: option["description"] for option in controls(setup)[0]["options"]}
    assert presets["classic"] == "1 deck · Hit and Stay only"
    assert presets["european"] == "6 decks · no hidden card · Double, Split, Insure"
    assert len(set(presets.values())) == len(presets)
    further = {"settings", "rules", "tournament start", "reward add", "ban"}
    further |= {"import", "ledger", "season"}
    assert commands_in(setup) == {f"casino {name}" for name in further}


async def test_setup_changes_rules_look_and_channels_from_menus(club):
    setup = await club.press(club.admin, await club.casino("setup"), "More options")

    async def pick(place, *values, who=club.admin):
        menu = controls(setup)[place]
        data = {"custom_id": menu["custom_id"], "component_type": menu["type"], "values": values}
        return (await club.together(club.send(who, 3, data, setup)))[0]

    assert (setup.ephemeral, fields(setup)["Buttons"]) == (True, "Hit · Stay")
    await pick(1, "split")
    assert fields(setup)["Buttons"] == "Hit · Stay · Split"
    for answer, has_double in (("Cancel", False), ("Confirm", True)):
        asked = await pick(1, "double", "split")
        assert (asked.ephemeral, "favour the player, by 0.04%" in text(asked)) == (True, True)
        await club.press(club.admin, asked, answer)
        assert ("double" in club.value("SELECT rules FROM casinos")) == has_double
    await pick(1)
    assert club.value("SELECT rules FROM casinos") == "{}"
    await pick(0, "casino")
    await pick(2, "picture")
    await pick(4, str(club.channel.id))
    assert "not your button" in (await pick(2, "text", who=club.two)).content
    assert setup.attachments and str(club.channel.id) in club.value("SELECT settings FROM casinos")
    assert "Split" in buttons(await club.deal(PAIR))


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("coin/coins", ["1 coin", "1.50 coins", "2 coins", "21 coins"]),
        (" gold coin ,  gold coins", ["1 gold coin", "1.50 gold coins", "11 gold coins"]),
        ("фишка/фишки/фишек", ["21 фишка", "1.50 фишки", "3 фишки", "12 фишек", "5 фишек"]),
    ],
)
async def test_a_currency_has_a_singular_and_a_plural_and_both_can_be_typed(club, typed, shown):
    await club.casino("settings", currency=typed)
    for amount in shown:
        await club.casino("reset", member=club.one, amount=amount)
        assert await club.balance() == amount


async def test_the_singular_holds_in_another_language(club):
    await club.casino("settings", currency="Taler/Talers", language="de")
    assert "1 Taler " in text(await club.slash(club.one, "blackjack"))


async def test_a_currency_with_a_missing_or_odd_form_is_refused(club):
    for typed in ("coin/", "/", "$/coins", "a1/b", "one/two/three/four", "coin/**coins**"):
        assert "coin/coins" in (await club.casino("settings", currency=typed)).content
    assert "coin/coins" in text(await club.casino("settings", currency="coins"))


async def test_buttons_offer_whole_bets_where_they_can(club):
    def offered(message):
        return [one["label"] for one in controls(message) if "$" in one["label"]]

    game = await club.play(LOSES, "Stay", bet="12.55")
    assert offered(game) == ["Deal again $12.55", "½ $6", "2× $25"]
    await club.casino("settings", min_bet="30.25", max_bet="99.50")
    assert offered(await club.slash(club.one, "blackjack")) == ["$31", "$50"]
    await club.casino("settings", max_bet="30.75")
    assert offered(await club.slash(club.one, "blackjack")) == ["$30.25", "$30.75"]


async def test_the_picture_and_the_further_steps_take_turns_so_that_a_phone_holds_the_menus(club):
    setup = await club.casino("setup")
    await club.press(club.admin, setup, "Casino")
    await club.press(club.admin, setup, "More options")
    assert (len(setup.attachments), "More to set up" in text(setup)) == (0, True)
    await club.admin.select(setup, ["european"], custom_id=controls(setup)[0]["custom_id"])
    assert (len(setup.attachments), "More to set up" in text(setup)) == (1, False)
