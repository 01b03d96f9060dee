"""Writes the log, which never holds a token and never makes a player wait."""

import logging
import queue
import re
import threading
import time
from contextlib import suppress
from itertools import groupby

_LINES_WAITING = 10_000
_FLUSH_SECONDS = 1
# Interaction tokens sit in URLs, which libraries put into their errors.
_TOKEN_IN_URL = re.compile(r"(/(?:webhooks|interactions)/\d+/)[^/\s'\"?]+")


class Redacting(logging.Formatter):
    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        line = _TOKEN_IN_URL.sub(r"\1[token]", super().format(record))
        return line.replace(self._token, "[token]") if self._token else line


class InBackground(logging.Handler):
    """Writes from a thread, since a write can block: a Windows console does while text is selected.

    `QueueListener` would not do. It writes under locks that Python waits for when it exits.
    Only warnings and errors go to `for_trouble`, since Railway shows all of stderr as errors.
    """

    def __init__(self, ordinary: int, for_trouble: int | None = None) -> None:
        super().__init__()
        self._ordinary, self._for_trouble = ordinary, for_trouble or ordinary
        self._lines: queue.Queue[tuple[int, str]] = queue.Queue(_LINES_WAITING)
        self._dropped = 0
        threading.Thread(target=self._write_lines, name="log", daemon=True).start()

    def emit(self, record: logging.LogRecord) -> None:
        gap = f"{self._dropped:,} lines were dropped while the log was blocked.\n"
        is_ordinary = record.levelno in (logging.DEBUG, logging.INFO)
        descriptor = self._ordinary if is_ordinary else self._for_trouble
        try:
            line = f"{gap if self._dropped else ''}{self.format(record)}\n"
            self._lines.put_nowait((descriptor, line))
            self._dropped = 0
        except queue.Full:
            self._dropped += 1
        except Exception:
            self.handleError(record)

    def flush(self) -> None:
        """Waits a moment for the lines to be written, and gives up if the log is blocked."""
        deadline = time.monotonic() + _FLUSH_SECONDS
        while self._lines.unfinished_tasks and time.monotonic() < deadline:
            time.sleep(0.01)

    def _write_lines(self) -> None:
        while True:
            lines = [self._lines.get()]
            time.sleep(0.02)  # one write for many lines takes the interpreter from play less often
            lines += [self._lines.get() for _ in range(self._lines.qsize())]
            for descriptor, run in groupby(lines, key=lambda line: line[0]):
                _write(descriptor, "".join(text for _, text in run))
            for _ in lines:
                self._lines.task_done()


def _write(descriptor: int, text: str) -> None:
    data = text.encode(errors="replace")
    with suppress(OSError), open(descriptor, "wb", buffering=0, closefd=False) as file:
        while data:
            data = data[file.write(data) or 0 :]


def start(token: str = "", level: int = logging.INFO) -> logging.Handler:
    handler = InBackground(ordinary=1, for_trouble=2)
    handler.setFormatter(Redacting(token))
    logging.logThreads = logging.logProcesses = logging.logMultiprocessing = False  # not shown
    logging.basicConfig(level=level, handlers=[handler])
    logging.getLogger("discord").setLevel(logging.WARNING)
    return handler
