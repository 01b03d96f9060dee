"""What `/mydata` sends, what it erases, and what it keeps for the admins."""

import json
from pathlib import Path

from bot.host import backups, restores, transfers
from casino import mydata
from casino.imports import Holding, Order
from db import deletions, files
from tests.support.club import buttons, text
from tests.support.deals import LOSES, NATURAL, WINS
from tests.support.flows import confirm

NAME = "zaphod_beeblebrox"


def is_on_disk(club, name):
    """Reads the WAL first, since a checkpoint moves its pages into the file."""
    files_read = (Path(f"{club.config.db}{suffix}") for suffix in ("-wal", ""))
    return any(name.encode() in file.read_bytes() for file in files_read)


async def delete(club, who):
    await club.press(who, await club.slash(who, "mydata delete"), "Confirm")


async def test_a_deleted_name_leaves_the_file_and_its_wal_at_once(club):
    player = club.member(NAME, roles=[club.admins])
    await club.play(WINS, "Stay", who=player)
    await club.restart()
    await club.slash(player, "casino give", member=club.one, amount="5")
    assert is_on_disk(club, NAME)
    await delete(club, player)
    assert not is_on_disk(club, NAME)


async def test_a_name_that_a_long_read_held_back_leaves_within_a_minute(club):
    await club.play(WINS, "Stay", who=(player := club.member(NAME)))
    with files.opened(club.config.db) as reading:
        reading.rows("SELECT * FROM bankrolls")
        await delete(club, player)
    assert is_on_disk(club, NAME)
    await club.wait(61)
    assert not is_on_disk(club, NAME)


async def test_a_name_that_the_last_run_left_in_the_wal_leaves_at_the_start(club):
    await club.play(WINS, "Stay", who=(player := club.member(NAME)))
    with files.connected(club.config.db, writing=True) as left_open:
        left_open.execute("SELECT * FROM bankrolls").fetchall()  # so the stop keeps the WAL
        await club.bot.services.db.write(lambda tx: mydata.erase(tx, player.id))
        assert is_on_disk(club, NAME)
        await club.restart()
        assert not is_on_disk(club, NAME)


async def test_an_export_has_an_admins_reason_but_not_who_they_are(club):
    admin = club.member(NAME, roles=[club.admins])
    await club.slash(admin, "casino give", member=club.one, amount="5", reason="a prize")
    exported = club.download(await club.slash(club.one, "mydata export")).decode()
    assert json.loads(exported)["ledger"][-1]["reason"] == "a prize"
    assert NAME not in exported
    assert str(admin.id) not in exported
    for name in ("give", "take", "reset"):
        reason = club.bot.tree.get_command("casino").get_command(name).get_parameter("reason")
        assert "player can read" in reason.description


async def test_imports_and_seasons_are_admins_changes_and_outlive_their_player(club):
    async def changes():
        page = await club.casino("ledger", admins=True)
        return [block.splitlines()[1] for block in page.embeds[0].description.split("\n\n")]

    asked = await club.casino("import", file=("in.csv", f"id,balance\n{club.one.id},507".encode()))
    await club.press(club.admin, asked, "Confirm")
    by_the_host = Order(club.guild.id, [Holding(club.one.id, 50_900, "")])
    transfers.load(club.config.db, by_the_host, may_repeat=False)
    await club.press(club.admin, await club.casino("season"), "Confirm")
    before = await changes()
    assert [change.split(" · ")[1:] for change in before] == [
        ["new season", "by admin"],
        ["import"],
        ["import", "by admin"],
    ]
    await delete(club, club.one)
    assert [change.split(" · ")[:2] for change in await changes()] == [
        change.split(" · ")[:2] for change in before
    ]
    assert text(await club.casino("ledger", admins=True)).count("A former player") == 3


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


async def test_a_deletion_outlives_a_database_that_is_lost_before_the_next_backup(club, tmp_path):
    path = club.config.db
    await club.play(WINS, "Stay", who=(player := club.member(NAME)))
    await club.play(WINS, "Stay")
    backups.back_up(path, saved := tmp_path / "saved.db")
    await delete(club, player)
    await club.restart(meanwhile=lambda: (path.unlink(), restores.restore(path, saved)))
    assert club.rows("SELECT user_id FROM bankrolls") == [(club.one.id,)]
    assert not is_on_disk(club, NAME)


async def test_a_deletion_goes_through_where_its_spare_copy_has_to_wait(club):
    (spare := deletions.spare_copy(club.config.db)).mkdir(parents=True)
    await club.play(WINS, "Stay", who=(player := club.member(NAME)))
    await delete(club, player)
    assert not is_on_disk(club, NAME)
    spare.rmdir()
    await club.wait(61)
    with files.as_it_is(spare) as tx:
        assert len(deletions.every(tx)) == 1
