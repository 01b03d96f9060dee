"""Writes the log, which never holds a token and never makes a player wait."""

import logging
import queue
import re
import threading
import time
from contextlib import suppress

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
    """

    def __init__(self, descriptor: int) -> None:
        super().__init__()
        self._file = open(descriptor, "wb", buffering=0, closefd=False)  # noqa: SIM115
        self._lines: queue.Queue[str] = queue.Queue(_LINES_WAITING)
        self._dropped = 0
        threading.Thread(target=self._write_lines, name="log", daemon=True).start()

    def emit(self, record: logging.LogRecord) -> None:
        gap = f"{self._dropped:,} lines were dropped while the log was blocked.\n"
        try:
            self._lines.put_nowait(f"{gap if self._dropped else ''}{self.format(record)}\n")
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
            data = "".join(lines).encode(errors="replace")
            with suppress(OSError):
                while data:
                    data = data[self._file.write(data) or 0 :]
            for _ in lines:
                self._lines.task_done()


def start(token: str = "", level: int = logging.INFO) -> logging.Handler:
    handler = InBackground(2)
    handler.setFormatter(Redacting(token))
    logging.logThreads = logging.logProcesses = logging.logMultiprocessing = False  # not shown
    logging.basicConfig(level=level, handlers=[handler])
    logging.getLogger("discord").setLevel(logging.WARNING)
    return handler
