"""Reads the settings from the environment and from `.env`."""

import io
import logging
import os
import re
import stat
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from dotenv import dotenv_values

from blackjack.errors import BlackjackError
from blackjack.sheets import decode
from bot.host import memory

log = logging.getLogger(__name__)

_GROUP_AND_OTHERS = stat.S_IRWXG | stat.S_IRWXO
_SHORTEST_API_TOKEN = 32
_SETTING = re.compile(
    r"(?im)^[ \t]*(?:export |set |\$env:)?(DISCORD_TOKEN\b|BLACKJACK_\w+)[ \t]*=?[^\S\n]*(.*)"
)


class ConfigError(BlackjackError):
    """The bot cannot start. The message says what to do."""


@dataclass(frozen=True)
class Config:
    db: Path = Path("blackjack.db")
    token: str = field(default="", repr=False)
    guild_id: int | None = None
    replace_commands: int | None = None
    """The id of the one application whose commands may be replaced, though they are another's."""
    turn_seconds: int = 300
    clicks_per_minute: int = 120
    backups_kept: int = 7
    http_host: str = "127.0.0.1"
    http_port: int | None = None
    api_token: str = field(default="", repr=False)
    verify_url: str = ""
    simulate_hands: int = 100_000_000
    require_volume: bool = False
    """The image turns this on, since its own files go with the container."""


_NUMBERS = {
    "guild_id": range(1, 2**63),
    "replace_commands": range(1, 2**63),
    "turn_seconds": range(1, 7 * 86_400 + 1),
    "clicks_per_minute": range(1_000_001),
    "backups_kept": range(1001),
    "http_port": range(1, 65_536),
    "simulate_hands": range(100_000_001),
    "require_volume": range(2),
}


def home(environment: Mapping[str, str] = os.environ) -> Path:
    """Returns the folder that holds `.env`, and from which the database's path starts."""
    return Path(environment.get("BLACKJACK_HOME", "")).expanduser()


def how_to_get_a_token() -> str:
    return (
        "DISCORD_TOKEN is not set. To get one, create an application at "
        "https://discord.com/developers/applications, open its Bot page and press Reset Token. "
        f"Then copy .env.example to {home().resolve() / '.env'} and paste the token after "
        "DISCORD_TOKEN=."
    )


def load(
    environment: Mapping[str, str] = os.environ,
    file: Path = Path(".env"),
    *,
    with_token: bool = True,
) -> Config:
    """The environment wins over `.env`, and that over `.env.txt`. An empty value is not set.

    Without the token, only the BLACKJACK_ lines are judged, since the file may be another bot's.
    """
    values: dict[str, str] = {}
    for saved in (f"{file}.txt", file):  # Notepad adds .txt unless told not to
        values |= _read_file(home(environment) / saved, with_token=with_token)
    values |= {name: text for name, text in environment.items() if text.strip()}

    def text(name: str) -> str:
        return values.get(name, "").strip().strip("\"'“”‘’").strip()

    changes: dict[str, Any] = {"token": _token(text("DISCORD_TOKEN")) if with_token else ""}
    for name, allowed in _NUMBERS.items():
        if given := text(setting := f"BLACKJACK_{name.upper()}"):
            given = re.sub(r"(?<=\d)[,_ ](?=\d{3}(?!\d))", "", given)  # as in 100,000
            if not (given.isdecimal() and len(given) < 20 and int(given) in allowed):
                # The value is not echoed: it may be a token on the wrong line.
                raise ConfigError(
                    f"{setting} must be a whole number from {allowed[0]} to {allowed[-1]}."
                )
            changes[name] = int(given)
    changes.setdefault("simulate_hands", memory.hands_that_fit(memory.allowed(environment)))
    changes["require_volume"] = bool(changes.get("require_volume"))
    changes["db"] = _db_path(text("BLACKJACK_DB") or str(Config.db), home(environment))
    if host := text("BLACKJACK_HTTP_HOST"):
        changes["http_host"] = host
    if api_token := text("BLACKJACK_API_TOKEN"):
        changes["api_token"] = _api_token(api_token, changes.get("http_port"))
    if url := text("BLACKJACK_VERIFY_URL"):
        if not re.fullmatch(r"https?://[^\s()<>#]{1,300}", url):
            raise ConfigError(
                "BLACKJACK_VERIFY_URL must be a web address that starts with https://."
            )
        changes["verify_url"] = url
    return Config(**changes)


def make_private(folder: Path) -> None:
    """Keeps the files that may hold the token from the machine's other users."""
    for file in (folder / ".env", folder / ".env.txt"):
        if os.name != "posix" or not file.is_file():
            continue
        # Closing another user's file could lock out its real reader.
        if file.stat().st_uid == os.geteuid() and file.stat().st_mode & _GROUP_AND_OTHERS:
            with suppress(OSError):  # the disk may be read-only
                file.chmod(file.stat().st_mode & stat.S_IRWXU)
                log.info("Made %s private, since it may hold the token.", file)
        if file.stat().st_mode & stat.S_IRWXO:
            log.warning("Anyone can read %s. Give it to the bot's user, and chmod it 600.", file)


def _read_file(saved: Path, *, with_token: bool) -> dict[str, str]:
    if not saved.is_file():
        return {}
    try:
        text = decode(saved.read_bytes())
    except BlackjackError:
        raise ConfigError(f"{saved} is not text. Save it as UTF-8 and start again.") from None
    found = dotenv_values(stream=io.StringIO(text, newline=None), interpolate=False)
    if with_token and None in found.values():  # it is not echoed, since it may be the token
        raise ConfigError(f"{saved} has a line with no name. A token goes after DISCORD_TOKEN=.")
    values = {name.upper(): value for name, value in found.items() if value is not None}
    for name, typed in {name.upper(): typed for name, typed in _SETTING.findall(text)}.items():
        if name == "DISCORD_TOKEN" and not with_token:
            continue
        if name not in values:  # dotenv skips what it cannot read
            raise ConfigError(f"Write {name} in {saved} as NAME=value, with any quote closed.")
        if not typed.lstrip("\"'").startswith(values[name]):
            raise ConfigError(f"Write {name} in {saved} without quotes, which garble a backslash.")
    return {name: value for name, value in values.items() if value}


def _token(text: str) -> str:
    token = text.removeprefix("Bot ").strip()
    if not (token.isascii() and token.isprintable()) or " " in token:
        raise ConfigError("DISCORD_TOKEN has a space or a stray character in it. Paste it again.")
    return token


def _api_token(text: str, http_port: int | None) -> str:
    if len(text) < _SHORTEST_API_TOKEN or not re.fullmatch("[!-~]+", text):
        raise ConfigError(
            f"BLACKJACK_API_TOKEN must be at least {_SHORTEST_API_TOKEN} ASCII characters with no "
            "spaces, since it can move money. `openssl rand -hex 32` makes one."
        )
    if not http_port:
        raise ConfigError("BLACKJACK_API_TOKEN needs BLACKJACK_HTTP_PORT, such as 8021.")
    return text


def _db_path(text: str, folder: Path) -> Path:
    if text == ":memory:" or "://" in text or text.startswith("file:"):
        raise ConfigError("BLACKJACK_DB must be the path of a file, such as blackjack.db.")
    path = folder / Path(text).expanduser()
    if path.is_dir():
        raise ConfigError(f"BLACKJACK_DB must name a file, and {path} is a folder.")
    return path
