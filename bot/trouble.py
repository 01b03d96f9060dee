"""Explains why Discord could not be reached or refused the bot, and what the host can do."""

import re
import ssl
from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord

from bot.config import ConfigError

PORTAL = "https://discord.com/developers/applications"

_BAD_TOKEN = (
    "Discord refused DISCORD_TOKEN. Press Reset Token on the application's Bot page at "
    f"{PORTAL}, and put the new one in .env."
)
_BAD_CERTIFICATE = (
    "Python does not trust the certificate that it was shown for Discord. On macOS, run Install "
    "Certificates.command in Python's folder. Elsewhere, check the clock and install "
    "ca-certificates. Behind a proxy with a certificate of its own, name that in SSL_CERT_FILE."
)
_RATE_LIMITED = (
    "Discord has blocked this machine's address for making too many requests (HTTP 429). Wait an "
    "hour, with the bot stopped. On shared hosting, another customer may be the cause."
)
_BLOCKED = (
    "Cloudflare or a proxy answered in Discord's place (HTTP {status}). It may block this "
    "machine's address: try another network or host."
)
_BLOCKED_BY_CLOUDFLARE = 40333
_TICK_INSTALLS = "On the application's Installation page, tick User Install and Guild Install."
_OTHERWISE = "If the next start fails too, update the bot or report this message."


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except (discord.DiscordException, aiohttp.ClientError, OSError) as error:
        if advice := _advice(error):
            raise ConfigError(advice) from None
        raise


def _advice(error: Exception) -> str | None:
    match error:
        case discord.LoginFailure() | discord.ConnectionClosed(code=4004):
            return _BAD_TOKEN
        case discord.ConnectionClosed():
            return f"Discord closed the connection for good: {error}."
        case discord.GatewayNotFound():
            cause = error.__cause__
            return _advice(cause) if isinstance(cause, Exception) else _unreachable(error)
        case ssl.SSLCertVerificationError():
            return _BAD_CERTIFICATE
        case discord.HTTPException(status=429):
            return _RATE_LIMITED
        case discord.DiscordServerError(status=status):
            return f"Discord is having trouble (HTTP {status}). Start again in a few minutes."
        case discord.HTTPException(status=status, code=code, text=text) if (
            code == _BLOCKED_BY_CLOUDFLARE or "<" in text[:20]
        ):
            return _BLOCKED.format(status=status)
        case discord.HTTPException(status=status, code=code, text=text):
            said = " ".join(text.split())[:200]
            advice = _TICK_INSTALLS if re.search("integration.type|install", text) else _OTHERWISE
            return (
                f"Discord refused the bot's set-up (HTTP {status}, code {code}: {said}). {advice}"
            )
        case aiohttp.ClientError() | OSError():
            return _unreachable(error)
    return None


def _unreachable(error: Exception) -> str:
    return f"Cannot reach Discord ({type(error).__name__}). Check the network, then start again."
