"""Backups on a disk that is nearly full."""

import shutil
import subprocess
import sys

import pytest

from tests.support.programs import PROJECT, clean_environment

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX signals and pipes")


@pytest.fixture
def on_a_small_disk(tmp_path):
    """Runs a script in a private view of the files, in which `disk` is a volume of its own."""

    def run(mebibytes, script):
        (tmp_path / "disk").mkdir(exist_ok=True)
        mount = f"mount -t tmpfs -o size={mebibytes}m tmpfs disk"
        if not shutil.which("unshare") or subprocess.call(
            ["unshare", "-rm", "sh", "-c", mount], cwd=tmp_path
        ):
            pytest.skip("this user may not mount a disk")
        command = ["unshare", "-rm", "sh", "-c", f'{mount} && "$0" -c "$1"', sys.executable, script]
        environment = clean_environment(container="oci")
        return subprocess.check_output(command, cwd=tmp_path, env=environment, text=True).split()

    return run


def test_backups_make_way_for_play_but_one_always_stays(on_a_small_disk):
    script = """
from pathlib import Path
from bot.host import backups, containers
from db import copies, files
from db.errors import StorageError
files.migrate(path := Path("disk/blackjack.db"))
with files.opened(path, writing=True) as tx:
    tx.run("INSERT INTO notes VALUES ('filler', hex(zeroblob(2500000)))")
for day, taken in enumerate([0, 0, 0, 0, 0, 0, 75, 90, 110]):
    Path("disk/other").write_bytes(bytes(taken * 2**20))
    try:
        backups.back_up_daily(path, today := copies.daily(path, day * 86400), 7)
        backups.make_room(path, today)
    except StorageError:
        print("refused")
    print(len(copies.dailies(path)))
print(containers.would_lose(path), "Mount" in containers.would_lose(Path("/absent/blackjack.db")))
"""
    assert " ".join(on_a_small_disk(126, script)) == "1 2 3 4 5 6 3 1 refused 1 None True"


def test_old_daily_backups_make_way_for_an_upgrade_and_a_restore(on_a_small_disk):
    script = f"""
import shutil, sqlite3
from pathlib import Path
from bot.host import restores
from db import copies, files
from db.errors import StorageError
def change(path, statement):
    (sql := sqlite3.connect(path)).executescript(statement)
    sql.close()
def attempt(work, *arguments):
    try:
        work(path, *arguments)
    except StorageError as error:
        print("full" if "Free at least" in str(error) else "refused")
    print(",".join(file.stem[-1] for file in copies.dailies(path)))
path = Path(shutil.copy("{PROJECT}/tests/fixtures/format-6.db", "disk/blackjack.db"))
change(path, "INSERT INTO notes VALUES ('filler', hex(zeroblob(2000000)))")
for day in range(5):
    files.copy(path, copies.daily(path, day * 86400))
attempt(files.migrate)
files.copy(path, edited := Path("edited.db"))
change(edited, "UPDATE rounds SET moves = ''")
attempt(restores.restore, edited)
for _ in range(3):
    attempt(restores.restore, copies.dailies(path)[0])
"""
    assert " ".join(on_a_small_disk(28, script)) == "2,3,4,5 refused 2,3,4,5 2,4,5 2,5 full 2,5"
