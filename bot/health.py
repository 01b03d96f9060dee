"""Serves `/healthz`, Prometheus's `/metrics`, `/verify` and the bank's API on the HTTP port."""

import math
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from functools import partial

import prometheus_client as prometheus
from aiohttp import web

from bot import api
from bot.config import Config
from bot.port import listening
from cogs import UI_FILES
from cogs.shared.dispatch.dispatcher import Answered
from cogs.shared.services import Services
from db import notes
from db.errors import BusyError, StorageError

_BUCKETS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2, 3)


def serving(services: Services, config: Config) -> AbstractAsyncContextManager[None]:
    registry, page = _metrics(services), (UI_FILES / "verify.html").read_bytes()

    async def healthz(_request: web.Request) -> web.Response:
        checks = await _checks(services)
        return web.json_response(checks, status=200 if all(checks.values()) else 503)

    async def metrics(_request: web.Request) -> web.Response:
        kind = {"Content-Type": prometheus.CONTENT_TYPE_LATEST}
        return web.Response(body=prometheus.generate_latest(registry), headers=kind)

    async def verify(_request: web.Request) -> web.Response:
        return web.Response(body=page, content_type="text/html", charset="utf-8")

    app = web.Application()
    routes = {"/healthz": healthz, "/metrics": metrics, "/verify": verify}
    app.add_routes(web.get(path, handler) for path, handler in routes.items())
    if config.api_token:
        app.add_subapp(api.PREFIX, api.application(services.bot, config.api_token))
    return listening(app, config.http_host, config.http_port)


async def _checks(services: Services) -> dict[str, bool]:
    db = services.db
    try:
        await db.write(partial(notes.write, name="checked_at", value=str(db.clock())))
        writable = not db.is_damaged
    except (BusyError, StorageError):
        writable = False
    return {"database": writable} | {name: check() for name, check in services.checks.items()}


def _metrics(services: Services) -> prometheus.CollectorRegistry:
    registry = prometheus.CollectorRegistry()
    prometheus.ProcessCollector(registry=registry)
    outcomes = prometheus.Counter(
        "blackjack_interactions", "Interactions, by outcome", ["outcome"], registry=registry
    )
    waits = prometheus.Histogram(
        "blackjack_answer_seconds",
        "From arrival to the first answer",
        buckets=_BUCKETS,
        registry=registry,
    )
    gauges: dict[str, tuple[str, Callable[[], float]]] = {
        "queue_length": ("Use cases waiting to write", lambda: services.db.waiting),
        "gateway_connected": ("1 while every shard is", lambda: services.is_connected),
        "gateway_latency_seconds": (
            "The last heartbeat's",
            lambda: services.bot.latency if services.is_connected else math.nan,
        ),
        "servers": ("Servers that the bot is in", lambda: len(services.bot.guilds)),
    }
    for name, (meaning, read) in gauges.items():
        prometheus.Gauge(f"blackjack_{name}", meaning, registry=registry).set_function(read)
    for outcome in ("ok", "refused", "busy", "error", "undelivered"):
        outcomes.labels(outcome)  # so that a rate starts from 0

    def observe(answered: Answered) -> None:
        outcomes.labels(answered.outcome).inc()
        if answered.seconds is not None:
            waits.observe(answered.seconds)

    services.db.events.listen(Answered, observe)
    return registry
