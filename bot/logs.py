"""The log: one line for each thing that happened, and never a token."""

import logging
import re

# Interaction tokens sit in URLs, which libraries put into their errors.
_TOKEN_IN_URL = re.compile(r"(/(?:webhooks|interactions)/\d+/)[^/\s'\"?]+")


class Redacting(logging.Formatter):
    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        line = _TOKEN_IN_URL.sub(r"\1[token]", super().format(record))
        return line.replace(self._token, "[token]") if self._token else line


def start(token: str = "", level: int = logging.INFO) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Redacting(token))
    logging.basicConfig(level=level, handlers=[handler])
    logging.getLogger("discord").setLevel(logging.WARNING)
