"""Kills a real process at each step that it takes on the disk, one step after another."""

import multiprocessing
import os
import shutil
import signal
import sqlite3
import sys
from itertools import count
from pathlib import Path

_CHANGES = {"open", "link", "rename", "replace", "unlink", "backup", "commit", "executescript"}
_PROCESSES = multiprocessing.get_context("forkserver" if os.name == "posix" else "spawn")


def killed_at_every_step(folder, work, *names):
    """Yields what each kill leaves of a copy of `folder`, and last what a whole run leaves.

    `work` is given the paths of `names` in that copy.
    """
    _PROCESSES.set_forkserver_preload([__name__, work.__module__, "pytest"])
    for step in count():
        trial = Path(shutil.copytree(folder, f"{folder}-{step}"))
        paths = [trial / name for name in names]
        process = _PROCESSES.Process(target=_die_at, args=(step, trial, work, paths))
        process.start()
        process.join()
        assert process.exitcode in (0, -signal.SIGKILL)
        yield trial
        shutil.rmtree(trial)
        if process.exitcode == 0:
            return


def _die_at(step, folder, work, paths):
    """A step is a call, or a statement of a script, that has changed the files in `folder`."""
    steps, seen = count(), []

    def look(*_):
        now = {(file, file.stat().st_size) for file in folder.rglob("*") if file.is_file()}
        if seen != [now] and next(steps) == step:
            os.kill(os.getpid(), signal.SIGKILL)
        seen[:] = [now]

    def watch(_frame, event, function):
        if event in ("c_call", "c_return") and function.__name__ in {*_CHANGES, "close"}:
            if function.__name__ == "executescript":
                function.__self__.set_trace_callback(look if event == "c_call" else None)
            look()

    sys.setprofile(watch)
    work(*paths)
    sys.setprofile(None)


def commit_only_to_the_wal(path, statement):
    """Leaves the files as they are when a bot is killed just after this commit."""
    sql = sqlite3.connect(path, isolation_level=None)
    sql.execute("PRAGMA journal_mode = WAL")
    sql.execute(statement)
    sides = [Path(f"{path}{side}") for side in ("", "-wal", "-shm")]
    left = {file: file.read_bytes() for file in sides}
    sql.close()
    for file, data in left.items():
        file.write_bytes(data)


def contents(path):
    """Returns the format and every row that the file holds alone, without any WAL beside it."""
    sql = sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)
    try:
        return sql.execute("PRAGMA user_version").fetchone()[0], list(sql.iterdump())
    finally:
        sql.close()
