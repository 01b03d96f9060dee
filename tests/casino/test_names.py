"""An erased name leaves no copy anywhere in the file, not even in its unused space."""

import random
import re
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from casino import entry
from db import bankrolls, erasure, files, ledger

FIXTURES = Path(__file__).parents[1] / "fixtures"
USERS = range(1000, 2000)


def users_named_in(path):
    return {int(user) for user in re.findall(rb"(?:name|face)-(\d{4})", path.read_bytes())}


def test_no_erased_name_or_avatar_stays_however_the_rows_around_it_change(floor, tmp_path):
    chance = random.Random(0)

    def come_under_a_new_name(tx, user):
        name, face = (f"{kind}-{user}" + "x" * chance.randrange(60) for kind in ("name", "face"))
        _, bankroll = entry.enter(tx, replace(floor.caller(user), name=name, avatar=face))
        assert (bankroll.name, bankroll.avatar) == (name, face)
        ledger.post(tx, ledger.Kind.GIVE, bankroll.id, 1, admin=ledger.Admin(user, name))

    def churn(tx, users):
        for user in users:
            come_under_a_new_name(tx, user)
        for user in chance.sample(users, len(users) // 3):
            erasure.begin(tx, user)

    staying = list(USERS)
    for _ in range(4):
        floor(churn, chance.sample(staying, len(staying)))
        floor.rows("PRAGMA wal_checkpoint(TRUNCATE)")
        staying = floor(bankrolls.users_of, floor.guild)
        assert users_named_in(tmp_path / "blackjack.db") == set(staying)


@pytest.mark.parametrize("version", [2, 6, 10])
def test_an_upgrade_keeps_every_name_and_none_of_the_old_files_stray_copies(tmp_path, version):
    path = Path(shutil.copy(FIXTURES / f"format-{version}.db", tmp_path / "blackjack.db"))
    with closing(sqlite3.connect(path)) as sql, sql:
        sql.execute("PRAGMA secure_delete = OFF")
        sql.execute("INSERT INTO notes VALUES ('stray', 'name-1234' || zeroblob(99))")
        sql.execute("DELETE FROM notes WHERE name = 'stray'")
        named = sql.execute("SELECT id, name FROM bankrolls").fetchall()
    assert users_named_in(path) == {1234}
    files.migrate(path)
    assert users_named_in(path) == set()
    with files.opened(path) as tx:
        assert [(number, bankrolls.by_id(tx, number).name) for number, _ in named] == named


def test_an_upgrade_keeps_the_latest_name_of_an_admin_who_never_played(tmp_path):
    path = Path(shutil.copy(FIXTURES / "format-10.db", tmp_path / "blackjack.db"))
    with closing(sqlite3.connect(path)) as sql, sql:
        (guild,) = sql.execute("SELECT max(guild_id) FROM ledger").fetchone()
        query = "UPDATE ledger SET admin_id = 7, admin_name = 'admin' || id WHERE guild_id = ?"
        sql.execute(query, (guild,))
    with files.opened(path) as tx:
        newest, older = ledger.entries(tx, guild, ledger.Filter(), limit=2)
    assert newest.admin_name == older.admin_name == f"admin{newest.id}"
