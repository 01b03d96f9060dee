"""Which stream each line of the log goes to."""

import logging
import os
import subprocess
import sys

import pytest

from bot import logs

SCRIPT = """
import logging
from bot import logs
handler = logs.start()
for level in ("INFO", "WARNING", "INFO", "ERROR"):
    logging.log(getattr(logging, level), "a line")
logs._FLUSH_SECONDS = 60
handler.flush()
"""


def levels(output):
    return [line.split()[2] for line in output.splitlines()]


def test_only_warnings_and_errors_go_to_standard_error():
    done = subprocess.run([sys.executable, "-c", SCRIPT], capture_output=True, text=True)
    assert levels(done.stdout) == ["INFO", "INFO"]
    assert levels(done.stderr) == ["WARNING", "ERROR"]


def test_a_console_that_shows_both_streams_has_the_lines_in_order():
    command = [sys.executable, "-c", SCRIPT]
    both = subprocess.check_output(command, stderr=subprocess.STDOUT, text=True)
    assert levels(both) == ["INFO", "WARNING", "INFO", "ERROR"]


@pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX signals and pipes")
def test_a_blocked_log_holds_nobody_up_and_says_what_it_dropped():
    reading, writing = os.pipe()
    handler = logs.InBackground(writing)
    for _ in range(30_000):  # far more than the pipe and the queue hold
        handler.handle(logging.makeLogRecord({"msg": "x" * 100}))
    with os.fdopen(reading, "rb") as pipe:
        for _ in range(30_000):
            if b"lines were dropped" in (line := pipe.readline()):
                break
            handler.handle(logging.makeLogRecord({"msg": "later"}))
        assert b"lines were dropped" in line
    handler.flush()
    os.close(writing)
