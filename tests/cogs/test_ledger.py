"""An admin's changes to a bankroll, and the ledger that lists them."""

import csv
import io
import re

from tests.support.club import fields, text
from tests.support.deals import WINS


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


async def test_a_ledger_entry_has_a_few_short_lines(club):
    await club.casino("give", member=club.one, amount="50", reason="quiz night")
    newest = (await club.casino("ledger")).embeds[0].description.split("\n\n")[0]
    assert re.sub(r"<t:\d+:R>", "now", newest).splitlines() == [
        "**one** · now",
        "**+$50** · given · by admin",
        "Bankroll $550",
        "> quiz night",
    ]


async def test_the_ledger_keeps_a_former_admins_changes(club):
    for member in (club.admin, club.one):
        await club.casino("give", member=member, amount="7", reason="why")
    assert "by admin" in text(await club.casino("ledger"))
    await club.press(club.admin, await club.slash(club.admin, "mydata delete"), "Confirm")
    page = await club.casino("ledger", admins=True)
    assert re.sub(r" · <t:\d+:R>", "", page.embeds[0].description).split("\n\n") == [
        "**one**\n**+$7** · given · by a former admin\nBankroll $507\n> why",
        "**Themselves**\n**+$7** · given · by a former admin",
    ]
    csv = club.download(await club.press(club.admin, page, "Download CSV")).decode()
    assert (csv.count("a former admin"), str(club.admin.id) in csv) == (2, False)
    assert "start" in text(await club.press(club.admin, page, "All entries"))
