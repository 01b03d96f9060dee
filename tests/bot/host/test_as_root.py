"""What root's tools leave beside a database belongs to the user that the bot runs as."""

import os
import shutil
import sys
from pathlib import Path

import pytest

from bot.host import restores, transfers
from casino.imports import Holding, Order

pytestmark = pytest.mark.skipif(sys.platform == "win32" or os.geteuid(), reason="needs root")

RELEASED = Path(__file__).parents[2] / "fixtures/format-2.db"
BOTS_USER = 4321


@pytest.mark.parametrize(
    "tool",
    [
        lambda path: transfers.load(path, Order(9, [Holding(7, 500, "")]), may_repeat=False),
        lambda path: restores.restore(path, path.with_name("backup.db")),
    ],
    ids=["import", "restore"],
)
def test_root_leaves_nothing_that_the_bot_cannot_write(tmp_path, tool):
    for name in ("blackjack.db", "backup.db"):
        os.chown(shutil.copy(RELEASED, tmp_path / name), BOTS_USER, BOTS_USER)
    tool(tmp_path / "blackjack.db")
    assert [file.name for file in tmp_path.rglob("*") if file.stat().st_uid != BOTS_USER] == []
