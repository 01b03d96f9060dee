"""`/casino import` and `/casino export`, through the real bot."""

import asyncio
import sqlite3
from contextlib import closing

import discord
import pytest

from casino import imports
from casino.imports import uploads
from db import files
from db.errors import BusyError
from db.ledger import Admin
from tests.support.club import answer, buttons, controls, text
from tests.support.deals import WINS


def saved(content):
    return "balances", content.encode()


async def test_an_import_is_shown_then_applied_once_and_exported(club):
    await club.deal(WINS)
    file = saved(f"user_id;balance\n{club.one.id};12,50\n{club.two.id};1")
    asked = await club.casino("import", file=file, add=True)
    assert "+$13.50" in text(asked)
    assert "$500 → **$512.50**" in text(asked)
    assert "Open hands" in text(asked)
    assert "already imported" not in text(asked)
    assert await club.balance() == "$400"
    confirm = buttons(asked)["Confirm"]
    await club.press(club.admin, asked, "Confirm")
    (second,) = await club.burst(club.admin, asked, confirm)
    assert "already" in second.content
    assert await club.balance() == "$612.50"
    assert await club.balance(club.two) == "$501"
    admins = club.rows("SELECT DISTINCT admin_id FROM ledger WHERE kind = 'import'")
    assert [admin for (admin,) in admins] == [club.admin.id]

    again = await club.casino("import", file=file, add=True)
    assert "already imported" in text(again)
    await club.press(club.admin, again, "Cancel")
    exported = club.download(await club.casino("export")).decode()
    assert exported.startswith("user_id,balance,name\n")
    assert f"{club.one.id},612.50,one\n" in exported
    assert "No balance would change" in text(await club.casino("import", file=saved(exported)))


async def test_a_bad_or_large_file_is_refused_and_options_settle_an_unclear_one(club):
    unclear = saved(f"user_id,coins,credits\n{club.one.id},-5,7")
    assert "with `key`" in (await club.casino("import", file=unclear, key="gold")).content
    refusal = (await club.casino("import", file=unclear, key="coins")).content
    assert "Row 2" in refusal
    assert "`clamp`" in refusal
    assert "**$0**" in text(await club.casino("import", file=unclear, key="coins", clamp=True))
    assert "up to 2 MiB" in (await club.casino("import", file=saved("x" * 2**21 + "x"))).content
    assert club.rows("SELECT * FROM ledger WHERE kind = 'import'") == []


async def pick(club, message, *labels):
    values = [each["value"] for each in controls(message)[0]["options"] if each["label"] in labels]
    return answer(await club.admin.select(message, values))


async def test_an_unclear_column_is_asked_for_and_named_in_the_preview(club):
    file = saved(f"user_id,name,level,gold,vault\n{club.two.id},Garbled,7,20,5")
    asked = await club.casino("import", file=file)
    choices = [(each["label"], each["description"]) for each in controls(asked)[0]["options"]]
    assert choices == [("level", "7"), ("gold", "20"), ("vault", "5")]
    assert "Which column" in text(await pick(club, asked))
    preview = await pick(club, asked, "gold", "vault")
    assert "gold + vault" in text(preview)
    assert "two\n$500 → **$25**" in text(preview)
    assert "Imported 1 balance" in text(await club.press(club.admin, preview, "Confirm"))
    assert club.rows("SELECT * FROM names WHERE name = 'Garbled'") == []
    assert await club.balance(club.two) == "$25"


async def test_a_second_pick_cannot_change_what_confirm_imports(club):
    asked = await club.casino("import", file=saved(f"id,gold,xp\n{club.one.id},5,6"))
    menu = {"custom_id": controls(asked)[0]["custom_id"], "component_type": 3}
    preview = await pick(club, asked, "gold")
    (late,) = await club.together(club.send(club.admin, 3, {**menu, "values": ["1"]}, asked))
    assert "already picked" in late.content
    await club.press(club.admin, preview, "Confirm")
    assert await club.balance() == "$5"


async def test_picking_a_column_after_a_restart_asks_for_the_file_again(club):
    asked = await club.casino("import", file=saved(f"id,gold,xp\n{club.one.id},5,6"))
    await club.restart()
    assert "Send it again" in (await pick(club, asked, "gold")).content


async def test_an_export_that_is_too_large_to_upload_says_so(club, monkeypatch):
    await club.deal(WINS)
    assert "reads it back" in (await club.casino("export")).content
    monkeypatch.setattr(uploads, "MAX_UPLOAD_BALANCES", 0)
    assert "the host can import it" in (await club.casino("export")).content


async def test_confirming_after_a_restart_asks_for_the_file_again(club):
    asked = await club.casino("import", file=saved(f"id,balance\n{club.one.id},5"))
    await club.restart()
    assert "Send it again" in (await club.press(club.admin, asked, "Confirm")).content
    assert await club.balance() == "$500"


async def test_a_file_is_added_once_despite_a_double_tap_and_a_second_preview(club):
    file = saved(f"user_id,balance\n{club.one.id},100")
    first, second = [await club.casino("import", file=file, add=True) for _ in range(2)]
    answers = await club.burst(club.admin, first, buttons(first)["Confirm"], 2)
    assert any("already" in text(answer) for answer in answers)
    assert "not added again" in (await club.press(club.admin, second, "Confirm")).content
    assert await club.balance() == "$600"


async def test_the_preview_warns_of_row_numbers_and_of_results_that_would_be_undone(club):
    await club.deal(WINS)
    asked = text(await club.casino("import", file=saved(f"id,balance\n{club.one.id},500\n2,500")))
    assert "Ids such as 2 are too short" in asked
    assert "replaces their results" in asked
    assert "No balance would change" not in asked


async def test_previews_in_other_servers_leave_this_one_to_be_confirmed(club):
    file = saved(f"user_id,balance\n{club.one.id},7")
    asked = await club.casino("import", file=file)
    for number in range(5):
        guild = club.env.create_guild()
        admins = guild.create_role("Admins", permissions=discord.Permissions(manage_guild=True))
        admin = guild.add_member(club.env.create_user(f"admin{number}"), roles=[admins])
        theirs = await admin.slash(guild.create_text_channel("casino"), "casino import", file=file)
        assert "Confirm" in buttons(answer(theirs))
    assert "Imported 1 balance" in text(await club.press(club.admin, asked, "Confirm"))
    assert await club.balance() == "$7"


async def test_a_lock_between_an_imports_steps_closes_the_server_only_while_it_lasts(club):
    db = club.bot.services.db
    with files.opened(club.config.db, writing=True) as tx:
        order = uploads.read(uploads.Upload(club.guild.id, b"id,balance\n5,7", False, False, ""))
        imports.load(tx, order, Admin(1, "admin"))
    with closing(sqlite3.connect(club.config.db)) as other:
        other.execute("BEGIN IMMEDIATE")
        rolling = asyncio.create_task(club.bot.services.roll_out(club.guild.id))
        await asyncio.sleep(0)
        with pytest.raises(BusyError):  # it is behind the first step, so that has failed too
            await db.write(lambda tx: None)
    assert await rolling
    assert await club.balance() == "$500"
