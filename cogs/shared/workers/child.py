"""Runs the jobs that the bot sends, inside a worker process."""

import multiprocessing
import os
import signal
import threading
import traceback
from contextlib import suppress
from multiprocessing.connection import Connection

from casino import Refusal
from db.errors import StorageError


class WorkerError(Exception):
    """A job failed, or its process died or hung. The next job gets a new process."""


def serve(pipe: Connection) -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the bot's to handle
    if hasattr(os, "nice"):
        os.nice(10)
    threading.Thread(target=_end_with_the_bot, daemon=True).start()
    with suppress(EOFError, BrokenPipeError):
        while True:
            job, arguments = pipe.recv()
            try:
                pipe.send((job(*arguments), None))
            except (StorageError, Refusal) as error:
                pipe.send((None, error))
            except Exception:
                pipe.send((None, WorkerError(traceback.format_exc())))


def _end_with_the_bot() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
