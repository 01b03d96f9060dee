import csv
import io
import json
import re

import pytest

from tests.support.club import buttons, controls, fields, text

WINS, LOSES, NATURAL = "10 10 8 10", "10 10 10 8", "9 A 7 K"


async def confirm(club, who, name, **options):
    asked = await club.slash(who, name, **options)
    return await club.press(who, asked, "Confirm") if "Confirm" in buttons(asked) else asked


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


async def test_give_and_take_leave_an_open_hand_alone(club):
    game = await club.deal(WINS)
    await club.casino("give", member=club.one, amount="1.5k", reason="prize")
    assert "only $1,900" in (await club.casino("take", member=club.one, amount="2000")).content
    await club.casino("take", member=club.one, amount="all")
    assert "out of range" in (await club.casino("give", member=club.one, amount="-5")).content
    await club.press(club.one, game, "Stay")
    assert fields(game)["Bankroll"] == "$200"
    entries = club.rows("SELECT kind, amount, admin_id, reason FROM ledger WHERE admin_id")
    assert entries == [
        ("give", 150_000, club.admin.id, "prize"),
        ("take", -190_000, club.admin.id, None),
    ]


async def test_reset_settles_an_open_hand_first(club):
    game = await club.deal(WINS, "all")
    await club.casino("reset", member=club.one)
    await club.wait(2)
    assert "The house settled this hand" in text(game)
    assert await club.balance() == "$500"
    assert club.rows("SELECT kind, amount FROM ledger")[-2:] == [
        ("payout", 100_000),
        ("reset", -50_000),
    ]
    await club.casino("reset", member=club.one, amount="0")
    assert await club.balance() == "$0"


async def test_the_ledger_pages_and_downloads_with_text_kept_as_text(club):
    sly = club.member("sly", nick="=1+1" + "*" * 28)
    for _ in range(11):
        await club.casino("give", member=sly, amount="9b", reason="@SUM(A1);=2" + "_" * 189)
    await club.slash(club.two, "daily")
    page = await club.casino("ledger", member=sly)
    assert text(page).count(" given ") == 8
    assert "daily" not in text(page)
    await club.press(club.admin, page, "Older")
    assert "**+$500** · starting bankroll" in text(page)
    data = club.download(await club.press(club.admin, page, "Download CSV"))
    newest, *older = csv.DictReader(io.StringIO(data.decode("utf-8-sig")))
    assert len(older) == 11
    assert newest["amount"] == "9000000000.00"
    assert newest["admin_id"] == str(club.admin.id)
    assert newest["name"][:5] == "'=1+1"
    assert newest["reason"][:13] == "'@SUM(A1);'=2"
    assert "daily" in text(await club.casino("ledger"))
    await club.skip(1000)
    assert "expired" in (await club.press(club.admin, page, "Newer")).content


async def test_a_season_ends_once_and_stays_viewable(club):
    await club.play(WINS, "Stay")
    await club.deal(WINS, "all", club.two)
    asked = await club.casino("season")
    assert "not your" in (await club.burst(club.one, asked, buttons(asked)["Confirm"]))[0].content
    await club.burst(club.admin, asked, buttons(asked)["Confirm"], 3)
    assert "Season 2 has begun" in text(asked)
    assert await club.balance() == "$500"
    assert await club.balance(club.two) == "$500"
    assert "Nobody" in text(await club.slash(club.one, "leaderboard"))
    past = await club.slash(club.one, "leaderboard", season=1, by="bankroll")
    assert past.embeds[0].description == "🥇 two · $1,000\n🥈 one · $600"
    assert "no season 3" in (await club.slash(club.one, "leaderboard", season=3)).content


async def test_cancelling_changes_nothing(club):
    for name, options in (("casino season", {}), ("break", {"hours": 1}), ("mydata delete", {})):
        await club.press(club.admin, await club.slash(club.admin, name, **options), "Cancel")
    assert club.rows("SELECT * FROM casinos") == club.rows("SELECT * FROM breaks") == []


async def test_the_daily_bonus_comes_once_a_day(club):
    replies = await club.together(*(club.send_command(club.one, "daily") for _ in range(10)))
    assert [reply.ephemeral for reply in replies].count(False) == 1
    await club.skip(86_390)
    assert (await club.slash(club.one, "daily")).ephemeral
    await club.skip(20)
    assert fields(await club.slash(club.one, "daily"))["Bankroll"] == "$710"


async def test_a_break_holds_everywhere_until_it_ends(club):
    game = await club.deal(WINS)
    table = await club.slash(club.two, "table")
    await confirm(club, club.one, "break", hours=2)
    await confirm(club, club.one, "break", hours=1)
    await club.press(club.one, game, "Stay")
    assert "You win" in text(game)
    assert "on a break" in (await club.type_bet(club.one, table, "5", "Join")).content
    await club.casino("reset", member=club.one)
    await confirm(club, club.admin, "casino season")
    await confirm(club, club.one, "mydata delete")
    await club.skip(7000)
    for refusal in (
        await club.press(club.one, game, "Deal again"),
        await club.slash(club.one, "blackjack", bet="5"),
        await club.slash(club.one, "table", bet="5"),
        (await club.one.user.slash("blackjack", bet="5")).response,
    ):
        assert "on a break" in refusal.content
    await club.skip(300)
    assert "Your hand" in fields(await club.deal(WINS))


async def test_export_holds_the_players_data_and_nobody_elses(club):
    await club.play(WINS, "Stay")
    await club.play(WINS, "Stay", who=club.two)
    message = await club.slash(club.one, "mydata export")
    held = json.loads(club.download(message))
    assert message.ephemeral
    assert [bankroll["balance"] for bankroll in held["bankrolls"]] == [60_000]
    assert [hand["seat"]["payout"] for hand in held["hands"]] == [20_000]
    assert [entry["kind"] for entry in held["ledger"]] == ["start", "stake", "payout"]
    assert str(club.two.id) not in json.dumps(held)
    assert "use that command again" in (await club.slash(club.one, "mydata export")).content


async def test_deleting_erases_the_player_and_is_refused_during_a_round(club):
    marked = club.member("unmistakable", roles=[club.guild.roles["Admins"]])
    await club.slash(marked, "fairness", phrase="my own phrase")
    await club.slash(marked, "casino give", member=club.one, amount="1")
    asked = await club.slash(marked, "mydata delete")
    game = await club.deal(LOSES, who=marked)
    assert "hand open" in (await club.press(marked, asked, "Confirm")).content
    assert "hand open" in (await club.slash(marked, "mydata delete")).content
    stay = buttons(game)["Stay"]
    await club.press(marked, game, "Stay")
    await club.press(marked, asked, "Confirm")
    assert "no longer on record" in (await club.burst(marked, game, stay))[0].content
    tables = [name for (name,) in club.rows("SELECT name FROM sqlite_schema WHERE type = 'table'")]
    left = [name for name in tables if str(marked.id) in str(club.rows(f"SELECT * FROM {name}"))]
    assert left == ["holds"]
    assert club.value("SELECT count(*) FROM rounds") == 0
    assert await club.balance() == "$501"
    await club.restart()
    assert b"unmistakable" not in club.config.db.read_bytes()


async def test_deleting_is_no_way_out_of_a_bad_run(club):
    await club.casino("settings", restart_minutes=60, daily_hands=2)
    await club.slash(club.one, "daily")
    await club.play(LOSES, "Stay", bet="590")
    for _ in range(2):
        await confirm(club, club.one, "mydata delete")
        assert await club.balance() == "$10"
        assert "had your bonus" in (await club.slash(club.one, "daily")).content
        await club.slash(club.one, "blackjack")
    await club.deal(NATURAL, "10")
    assert "today's limit" in (await club.deal(NATURAL, "10")).content
    assert "Nobody" in text(await club.slash(club.one, "leaderboard"))
    await confirm(club, club.admin, "casino season")
    await club.skip(86_400)
    await club.deal(NATURAL)
    assert "🥇 one" in text(await club.slash(club.one, "leaderboard"))
    assert club.rows("SELECT * FROM holds") == []


async def test_a_ledger_entry_has_a_few_short_lines(club):
    await club.casino("give", member=club.one, amount="50", reason="quiz night")
    newest = (await club.casino("ledger")).embeds[0].description.split("\n\n")[0]
    assert re.sub(r"<t:\d+:R>", "now", newest).splitlines() == [
        "**one** · now",
        "**+$50** · given · by admin",
        "Bankroll $550",
        "> quiz night",
    ]


@pytest.mark.parametrize("command", ["daily", "balance", "help"])
async def test_play_gives_whoever_presses_it_a_game_of_their_own(club, command):
    shown = await club.slash(club.one, command)
    player = club.one if shown.ephemeral else club.two
    lobby = await club.press(player, shown, "Play")
    assert lobby.id != shown.id
    assert lobby.embeds[0].author.name == player.name
    assert "Bet" in buttons(lobby)


def commands_in(message):
    return set(re.findall(r"</([\w ]+):\d+>", text(message)))


async def test_help_lists_a_command_only_where_it_leads_somewhere(club):
    def missing(message):
        listed = {name.split()[0] for name in commands_in(message)}
        return {command.name for command in club.bot.tree.get_commands()} - listed - {"help"}

    assert missing(await club.slash(club.one, "help")) == {"shop", "tournament"}
    await club.casino("tournament start", hands=5, hours=1)
    assert missing(await club.slash(club.one, "help")) == {"shop"}
    await club.casino("reward add", role=club.role("VIP"), price="5")
    assert missing(await club.slash(club.one, "help")) == set()
    in_a_dm = (await club.one.user.slash("help")).response
    assert missing(in_a_dm) == {"shop", "tournament", "table", "leaderboard", "casino"}


async def test_help_names_commands_as_the_readers_menu_does(club):
    club.locale = "de"
    shown = await club.slash(club.one, "help")
    assert "`/tisch`" in text(shown)
    assert "/table" not in text(shown)
    assert "blackjack" in commands_in(shown)


async def test_help_gives_the_real_limit_of_simulate(open_club):
    club = await open_club(simulate_hands=2500)
    assert "up to 2,500 hands" in text(await club.slash(club.one, "help"))
    await club.restart(simulate_hands=0)
    assert "simulate" not in text(await club.slash(club.one, "help"))


async def test_setup_says_what_the_rules_are_and_leads_on(club):
    setup = await club.casino("setup")
    presets = {option["value"]: option["description"] for option in controls(setup)[0]["options"]}
    assert presets["classic"] == "1 deck · Hit and Stay only"
    assert presets["european"] == "6 decks · no hidden card · Double, Split, Insure"
    assert len(set(presets.values())) == len(presets)
    further = {"settings", "rules", "tournament start", "reward add", "ban"}
    assert commands_in(setup) == {f"casino {name}" for name in further}


async def test_the_bonus_keeps_the_servers_currency_out_of_its_title(club):
    await club.casino("settings", currency="🪙")
    bonus = await club.slash(club.one, "daily")
    assert bonus.embeds[0].title == "Daily bonus"
    assert fields(bonus)["Bonus"] == "+100 🪙"
