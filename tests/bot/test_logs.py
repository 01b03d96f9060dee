"""Which stream each line of the log goes to."""

import subprocess
import sys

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
