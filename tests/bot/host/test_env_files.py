"""The files that hold the token reach neither git nor the machine's other users."""

import os
import shutil
import subprocess
import sys

import pytest

from bot import config
from tests.support.programs import PROJECT

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX permissions")


def saved(file, mode):
    file.write_text("")
    file.chmod(mode)
    return file


def test_git_ignores_every_way_of_saving_them(need, tmp_path):
    names = [".env", ".env.txt", ".env.local", ".env~", "bot/.env", "my.env", "env.txt"]
    shutil.copy(PROJECT / ".gitignore", tmp_path)
    subprocess.run([git := need("git"), "init", "-q"], cwd=tmp_path, check=True)
    ignored = subprocess.check_output([git, "check-ignore", *names, ".env.example"], cwd=tmp_path)
    assert ignored.decode().split() == names


def test_our_own_are_made_private(tmp_path):
    files = saved(tmp_path / ".env", 0o644), saved(tmp_path / ".env.txt", 0o440)
    config.make_private(tmp_path)
    assert [file.stat().st_mode & 0o777 for file in files] == [0o600, 0o400]


def test_another_users_are_left_and_named_only_if_anyone_can_read_them(
    tmp_path, monkeypatch, caplog
):
    files = saved(tmp_path / ".env", 0o644), saved(tmp_path / ".env.txt", 0o640)
    monkeypatch.setattr(os, "geteuid", lambda: tmp_path.stat().st_uid + 1)
    config.make_private(tmp_path)
    assert [file.stat().st_mode & 0o777 for file in files] == [0o644, 0o640]
    (warning,) = caplog.messages
    assert f"Anyone can read {files[0]}." in warning


async def test_a_start_makes_it_private(run_bot, tmp_path):
    file = saved(tmp_path / ".env", 0o644)
    await run_bot(DISCORD_TOKEN="wrong")
    assert file.stat().st_mode & 0o777 == 0o600
