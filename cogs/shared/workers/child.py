"""Runs the jobs that the bot sends, inside a worker process."""

import os
import pickle
import signal
import threading
import traceback
from contextlib import suppress
from queue import SimpleQueue
from typing import IO, Any

from casino import Refusal
from db.errors import StorageError

PROGRAM = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"
"""Python runs this with the bot's own `sys.path` as its arguments."""


class WorkerError(Exception):
    """A job failed, or its process died or hung. The next job gets a new process."""


def serve() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the bot's to handle
    if hasattr(os, "nice"):
        os.nice(10)
    asked, answers = _set_aside(0, "rb"), _set_aside(1, "wb")
    jobs: SimpleQueue[Any] = SimpleQueue()
    threading.Thread(target=_take_jobs, args=(asked, jobs), daemon=True).start()
    with suppress(BrokenPipeError):
        while True:
            answers.write(_answer(*jobs.get()))
            answers.flush()
    os._exit(0)


def _set_aside(descriptor: int, mode: str) -> IO[bytes]:
    """Takes standard input or output for the bot alone, so that no library's use of it gets in."""
    pipe = os.fdopen(os.dup(descriptor), mode)
    os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
    return pipe


def _take_jobs(asked: IO[bytes], jobs: SimpleQueue[Any]) -> None:
    """Ends the process once the bot has gone, even in the middle of a job."""
    try:
        while True:
            jobs.put(pickle.load(asked))
    except EOFError:
        pass
    except Exception:
        traceback.print_exc()
    os._exit(0)


def _answer(job: Any, arguments: tuple[object, ...]) -> bytes:
    try:
        return pickle.dumps((job(*arguments), None))
    except (StorageError, Refusal) as error:
        return pickle.dumps((None, error))
    except Exception:
        return pickle.dumps((None, WorkerError(traceback.format_exc())))
