"""The image makes a database only where it outlives the container."""

import re
import sys
from pathlib import Path

import pytest

from bot.config import Config
from bot.host import containers
from db import files
from db.errors import StorageError
from tests.support.programs import PROJECT

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the image is Linux")
IMAGE = dict(re.findall(r"(BLACKJACK_REQUIRE_\w+)=(\w+)", (PROJECT / "Dockerfile").read_text()))


def test_a_volume_is_a_mount_at_or_above_the_database(tmp_path, monkeypatch):
    mounts = tmp_path / "mountinfo"
    mounts.write_text("1 0 8:1 /a / rw - ext4 d rw\n2 1 8:1 /b /my\\040data rw - ext4 d rw\n")
    monkeypatch.setattr(containers, "_MOUNTS", mounts)
    containers.check_volume(Config(Path("/my data/casino/blackjack.db"), require_volume=True))
    with pytest.raises(StorageError, match="/my is not on a volume"):
        containers.check_volume(Config(Path("/my/blackjack.db"), require_volume=True))
    files.migrate(made_before := tmp_path / "blackjack.db")
    containers.check_volume(Config(made_before, require_volume=True))


async def test_nothing_makes_a_database_off_a_volume_unless_the_host_opts_in(run_bot, tmp_path):
    if containers._is_on_a_volume(path := tmp_path / "blackjack.db"):
        pytest.skip("the temporary folder is a mount of its own")
    (tmp_path / "in.csv").write_text("id,balance\n7,5")
    files.migrate(tmp_path / "saved.db")
    importing = ("import", "in.csv", "--guild", 9)
    for arguments in ((), importing, ("restore", "saved.db")):
        done = await run_bot(*arguments, **IMAGE)
        assert done.returncode == 1
        assert "BLACKJACK_REQUIRE_VOLUME=0" in done.stderr
        assert not path.exists()
    (await run_bot(*importing, BLACKJACK_REQUIRE_VOLUME=0)).check_returncode()
    assert path.exists()
