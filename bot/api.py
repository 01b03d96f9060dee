"""Serves the bank over HTTP in the shape of UnbelievaBoat's API, so that its clients work."""

import asyncio
import hmac
import json
import math
import re
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from http import HTTPStatus
from typing import Any
from uuid import uuid4

from aiohttp import web
from aiohttp.typedefs import Handler
from discord.ext import commands

from blackjack.bank import BankError, Cause, KeyReused, Unavailable, UnknownServer
from blackjack.money import DOLLAR, MAX_AMOUNT, unit
from casino import bank, entry
from cogs.bank import BlackjackBank
from db.balances import Ranked

PREFIX = "/api/v1"
MAX_BODY_BYTES = 4096
MAX_LISTED = 1000
CALLS_A_SECOND = 25
"""Each route has this limit to itself, since that is how the clients pace themselves."""

_BODY_SECONDS = 5
_CENT = Decimal("0.01")
_STATUSES: dict[type[BankError], int] = {UnknownServer: 404, KeyReused: 409, Unavailable: 503}


def application(
    bot: commands.Bot, token: str, clock: Callable[[], float] = time.time
) -> web.Application:
    """The clock is the machine's, which is what clients compare the limit's reset time with."""
    app = web.Application(middlewares=[_requiring(token), _limiting(clock), _explaining])
    routes, user = _Routes(bot), "/guilds/{guild}/users/{user}"
    app.router.add_get("/applications/@me/guilds/{guild}", routes.permissions)
    app.router.add_get("/guilds/{guild}", routes.server)
    app.router.add_get("/guilds/{guild}/users", routes.users)
    app.router.add_get(user, routes.user)
    app.router.add_patch(user, routes.pay)
    app.router.add_put(user, routes.pay)
    return app


class _Routes:
    def __init__(self, bot: commands.Bot) -> None:
        self._bot = bot

    @property
    def _bank(self) -> BlackjackBank:
        if not isinstance(cog := self._bot.get_cog("BlackjackBank"), BlackjackBank):
            raise Unavailable("The bot is starting or stopping.")
        return cog

    async def permissions(self, request: web.Request) -> web.Response:
        self._bank.server(_id(request, "guild"))
        return web.json_response({"permissions": 1})

    async def server(self, request: web.Request) -> web.Response:
        guild = self._bank.server(_id(request, "guild"))
        casino = await self._bank.scan(partial(entry.server_casino, guild_id=guild.id))
        return web.json_response(
            {
                "id": str(guild.id),
                "name": guild.name,
                "icon": guild.icon and guild.icon.key,
                "owner_id": str(guild.owner_id),
                "member_count": guild.member_count,
                "symbol": unit(casino.settings.currency, 0),
            }
        )

    async def users(self, request: web.Request) -> web.Response:
        guild_id = self._bank.server(_id(request, "guild")).id
        if request.query.get("sort", "total") not in ("total", "cash", "bank"):
            raise BankError("sort must be total, cash or bank.")
        page = _count(request, "page", least=1)
        limit = _count(request, "limit", least=1) or (MAX_LISTED if page else MAX_LISTED + 1)
        skip = _count(request, "offset", least=0) + (max(page, 1) - 1) * limit
        listed, total = await self._bank.scan(
            partial(bank.richest, guild_id=guild_id, limit=min(limit, MAX_LISTED + 1), skip=skip)
        )
        if len(listed) > MAX_LISTED:  # a list that was cut short would pass for the whole
            raise BankError(f"That is over {MAX_LISTED:,} users. Ask for fewer, or page by page.")
        users = list(map(_ranked, listed))
        pages = math.ceil(total / limit)
        return web.json_response(
            {"users": users, "page": page, "total_pages": pages} if page else users
        )

    async def user(self, request: web.Request) -> web.Response:
        guild_id = self._bank.server(_id(request, "guild")).id
        look = partial(bank.ranked, guild_id=guild_id, user_id=_id(request, "user"))
        return web.json_response(_ranked(await self._bank.scan(look)))

    async def pay(self, request: web.Request) -> web.Response:
        """The answer has no rank, which would take a scan and could differ in a retry."""
        guild_id, user_id = self._bank.server(_id(request, "guild")).id, _id(request, "user")
        body = await _body(request)
        if _cents(body, "bank"):
            raise BankError("There is no bank here, so it must be 0. Use cash.")
        cents, reason = _cents(body, "cash"), body.get("reason")
        if cents is None and ("cash" in body or "bank" not in body):
            raise BankError("cash is missing or null, as JavaScript sends NaN and Infinity.")
        key = request.headers.get("Idempotency-Key", str(uuid4()))
        sets_balance = request.method == "PUT" and cents is not None
        paid = await self._bank.pay(
            bank.Payment(guild_id, user_id, cents or 0, key, reason, sets_balance)
        )
        if paid.reason != reason:
            raise KeyReused("That key was already used with another reason.")
        return web.json_response(_balance(user_id, paid.balance))


def _ranked(user: Ranked) -> dict[str, object]:
    return {"rank": str(user.rank)} | _balance(user.user_id, user.balance)


def _balance(user_id: int, cents: int) -> dict[str, object]:
    # JSON writes a float's shortest digits, which are the exact ones for up to fifteen of them.
    cash = cents / DOLLAR if cents % DOLLAR else cents // DOLLAR
    return {"user_id": str(user_id), "cash": cash, "bank": 0, "total": cash}


def _id(request: web.Request, name: str) -> int:
    if not re.fullmatch("[0-9]{1,20}", text := request.match_info[name]):
        raise BankError(Cause.BAD_ID)
    return int(text)


def _count(request: web.Request, name: str, *, least: int) -> int:
    """Returns a number from the query, or 0 if it is not there."""
    if (text := request.query.get(name)) is None:
        return 0
    if not (re.fullmatch("[0-9]{1,10}", text) and least <= int(text) < 2**31):
        raise BankError(f"{name} must be a whole number from {least} to {2**31 - 1}.")
    return int(text)


async def _body(request: web.Request) -> dict[str, Any]:
    """Reads numbers as decimals, so that no amount passes through a float."""
    try:
        async with asyncio.timeout(_BODY_SECONDS):
            sent = await request.clone(client_max_size=MAX_BODY_BYTES).read()
        body = json.loads(sent, parse_float=Decimal, parse_int=Decimal, parse_constant=Decimal)
    except (TimeoutError, ConnectionError, web.RequestPayloadError):
        raise BankError("The body did not arrive whole.") from None
    except (ValueError, ArithmeticError, RecursionError):
        raise BankError("The body is not valid JSON.") from None
    if not isinstance(body, dict) or body.keys() - {"cash", "bank", "reason"}:
        raise BankError("The body must be a JSON object with only cash, bank and reason.")
    return body


def _cents(body: dict[str, Any], name: str) -> int | None:
    if (amount := body.get(name)) is None:
        return None
    if isinstance(amount, str):
        with suppress(ArithmeticError):
            amount = Decimal(amount)
    if not (isinstance(amount, Decimal) and amount.is_finite()):
        raise BankError(f"{name} must be a finite number, such as 12.5.")
    if amount.copy_abs() > MAX_AMOUNT // DOLLAR:
        raise BankError(Cause.TOO_LARGE)
    if (rounded := amount.quantize(_CENT)) != amount:
        raise BankError(f"{name} has a fraction of a cent. Round it to two decimals.")
    return int(rounded * DOLLAR)


def _error(status: int, message: str, **more: object) -> web.Response:
    error = f"{status}: {HTTPStatus(status).phrase}"
    return web.json_response({"error": error, "message": message, **more}, status=status)


@web.middleware
async def _explaining(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except BankError as error:
        return _error(_STATUSES.get(type(error), 400), str(error))
    except web.HTTPRequestEntityTooLarge:
        return _error(413, f"The body may have at most {MAX_BODY_BYTES:,} bytes.")
    except (web.HTTPNotFound, web.HTTPMethodNotAllowed) as error:
        return _error(error.status, "There is no such call. Only balances are served here.")


def _requiring(token: str) -> Any:
    @web.middleware
    async def require(request: web.Request, handler: Handler) -> web.StreamResponse:
        given = request.headers.get("Authorization", "").encode(errors="replace")
        if not hmac.compare_digest(given, token.encode()):
            return _error(401, "The Authorization header must be the API token, and nothing else.")
        return await handler(request)

    return require


@dataclass
class _Usage:
    second: int = 0
    calls: int = 0
    unanswered: int = 0


def _limiting(clock: Callable[[], float]) -> Any:
    """Only calls with the token count, so that a stranger cannot use up the limit."""
    usages: defaultdict[object, _Usage] = defaultdict(_Usage)

    @web.middleware
    async def limit(request: web.Request, handler: Handler) -> web.StreamResponse:
        now, match = clock(), request.match_info
        usage = usages[None if match.http_exception else match.route]
        if usage.second != int(now):
            usage.second, usage.calls = int(now), 0
        usage.calls += 1
        reset_ms, left = 1000 * (usage.second + 1), CALLS_A_SECOND - usage.calls
        if left < 0 or usage.unanswered >= CALLS_A_SECOND:
            why = f"Each route takes {CALLS_A_SECOND} calls a second, and as many at once."
            response: web.StreamResponse = _error(429, why, retry_after=reset_ms - int(1000 * now))
            left = 0
        else:
            usage.unanswered += 1
            try:
                response = await handler(request)
            finally:
                usage.unanswered -= 1
        # There is no Retry-After, which HTTP counts in seconds and these clients in milliseconds.
        for name, value in (("Limit", CALLS_A_SECOND), ("Remaining", left), ("Reset", reset_ms)):
            response.headers[f"X-RateLimit-{name}"] = str(value)
        return response

    return limit
