"""A loopback stand-in for Discord's REST API and gateway, for the bot as its own process."""

import asyncio
import json
import random
from collections import Counter, OrderedDict, deque
from dataclasses import dataclass, field
from itertools import count
from time import perf_counter, time

from aiohttp import web

from tests.support.gateway import APPLICATION_ID, BOT, Gateway
from tests.support.payloads import LONG_AGO, Message, Role, Upload
from tests.support.strictness import has_a_required_empty_menu

TOKEN = "stand.in.token"
GUILD = 8 << 22
DEADLINE = 3
REQUESTS_A_SECOND = 50
INSTALLS = {
    "0": {
        "oauth2_install_params": {"scopes": ["applications.commands", "bot"], "permissions": "0"}
    },
    "1": {},
}

ADMIN = 1
"""The server's owner."""


ROLES = tuple(Role(GUILD + number) for number in (11, 12, 13))
_BOTS_ROLE = Role(GUILD + 14)
_KEPT = 20_000
_STATUS = {10008: 404, 10015: 404, 10062: 404, 40060: 400, 50027: 401}


@dataclass
class Interaction:
    guild: int
    original: Message | None
    sent_at: float = field(default_factory=perf_counter)
    waited: float | None = None
    """Seconds to the first answer."""
    told: asyncio.Future = field(default_factory=asyncio.Future)
    dead: int | None = None
    sent: dict = field(default_factory=dict)
    """The messages that its token has sent, by id. It may edit no other by its id."""

    def tell(self, message):
        if not self.told.done():
            self.told.set_result(message and Message(message.id, message.guild, dict(message.body)))


class StandIn:
    def __init__(self, shards=1, channel=None, latency=(0, 0), with_server=False):
        """Each request takes from `latency[0]` to `latency[1]` seconds, half of it each way."""
        self.latency, self._chance = latency, random.Random(0)
        self.commands, self.application, self.servers = {}, {}, [GUILD]
        self.sessions_left = {"total": 1000, "remaining": 1000, "reset_after": 0}
        self._uploads, self.longest_wait = {}, 60
        self.edits = self.rate_limited = 0
        self._counted = deque(maxlen=REQUESTS_A_SECOND)
        self.front = lambda request: None
        """Gives a response in Discord's place, as Cloudflare may."""
        self.gateway, self.channel = Gateway(shards), channel
        self.messages, self.interactions = OrderedDict(), OrderedDict()
        self.syncs, self.waits = 0, []
        self.held = set()
        """Users, each with a role that they have."""
        if with_server:
            roles = [
                Role(GUILD).payload(0),
                *(role.payload() for role in ROLES),
                _BOTS_ROLE.payload(9, 1 << 28),
            ]
            me = self._member(APPLICATION_ID) | {"roles": [str(_BOTS_ROLE)]}
            server = {"id": str(GUILD), "name": "server", "owner_id": str(ADMIN), "member_count": 1}
            self.gateway.servers = [server | {"roles": roles, "members": [me]}]
        self.tries_on_dead = Counter()
        """Requests with a dead token, by token and session, since a restart forgets which died."""
        self.fault = lambda kind: None
        """Gives an HTTP status or a Discord error code to fail a "callback" or an "edit" with."""
        self.delay = lambda body: 0
        self.held_up = 0
        """Each interaction reaches the bot this many seconds after Discord made it."""
        self._ids = (int(time() * 1000 - 1_420_070_400_000) << 22 | n % 2**22 for n in count())

    async def __aenter__(self):
        app, api = web.Application(client_max_size=2**25, middlewares=[self._network]), "/api/v10"
        hook = f"{api}/webhooks/{{application}}/{{token}}"
        app.add_routes(
            [
                web.get("/gateway", self.gateway.serve),
                web.get("/attachments/{id}", self._download),
                web.get(f"{api}/users/@me", self._login),
                web.get(f"{api}/oauth2/applications/@me", self._application),
                web.get(f"{api}/gateway/bot", self._gateway),
                web.get(f"{api}/users/@me/guilds", self._servers),
                web.get(f"{api}/users/{{id}}", self._user),
                web.get(member := f"{api}/guilds/{{guild}}/members/{{user}}", self._get_member),
                web.route("*", f"{member}/roles/{{role}}", self._change_role),
                web.post(f"{api}/channels/{{channel}}/messages", self._post_in_channel),
                web.route("*", f"{api}/applications/{{id}}/commands", self._commands),
                web.route(
                    "*", f"{api}/applications/{{id}}/guilds/{{guild}}/commands", self._commands
                ),
                web.post(f"{api}/interactions/{{id}}/{{token}}/callback", self._callback),
                web.post(hook, self._follow_up),
                web.route("*", f"{hook}/messages/{{id}}", self._edit_original),
                web.patch(f"{api}/channels/{{channel}}/messages/{{id}}", self._edit_in_channel),
            ]
        )
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.2)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=2048).start()
        self.port = self._runner.addresses[0][1]
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    @web.middleware
    async def _network(self, request, handler):
        if (intercepted := self.front(request)) is not None:
            return intercepted
        if each_way := self._chance.uniform(*self.latency) / 2:
            await asyncio.sleep(each_way)
        self.edits += request.method == "PATCH"
        try:
            response = await handler(request) if self._is_let_in(request) else _error(429, True)
        except ConnectionResetError:  # the bot was killed while it was sending this
            return web.Response(status=400)
        if each_way:
            await asyncio.sleep(each_way)
        return response

    def _is_let_in(self, request):
        """The global limit, from which interactions' own routes are exempt."""
        if "/interactions/" in request.path or "/webhooks/" in request.path:
            return True
        if len(self._counted) == REQUESTS_A_SECOND and perf_counter() - self._counted[0] < 1:
            self.rate_limited += 1
            return False
        self._counted.append(perf_counter())
        return True

    async def command(self, user, name, guild=GUILD, **options):
        """The message that the user then sees, or None if the bot gave none."""
        kinds = {str: 3, int: 4, bool: 5, Role: 8, Upload: 11}
        options = {
            key: self._upload(value) if type(value) is bytes else value
            for key, value in options.items()
        }
        given = [
            {
                "name": key,
                "type": kinds[type(value)],
                "value": str(value) if type(value) in (Role, Upload) else value,
            }
            for key, value in options.items()
        ]
        name, *below = name.split()
        for depth, subcommand in enumerate(reversed(below), 1):
            given = [{"name": subcommand, "type": depth, "options": given}]
        resolved = {
            "roles": {str(one): one.payload() for one in options.values() if type(one) is Role},
            "attachments": {
                str(file): self._attachment(file)
                for file in options.values()
                if type(file) is Upload
            },
        }
        data = {"id": "1", "name": name, "type": 1, "options": given, "resolved": resolved}
        return await self._interact(user, guild, 2, data)

    def _upload(self, data):
        upload = Upload(next(self._ids))
        self._uploads[upload] = data
        return upload

    def _attachment(self, upload):
        url, size = f"http://127.0.0.1:{self.port}/attachments/{upload}", len(self._uploads[upload])
        return {"id": str(upload), "filename": "file", "size": size, "url": url, "proxy_url": url}

    async def _download(self, request):
        return web.Response(body=self._uploads[int(request.match_info["id"])])

    async def click(self, user, message, custom_id, **picked):
        data = {"custom_id": custom_id, "component_type": 3 if picked else 2, **picked}
        return await self._interact(user, message.guild, 3, data, message)

    async def submit(self, user, message, custom_id, text):
        typed = {"type": 18, "component": {"type": 4, "custom_id": "bet", "value": text}}
        return await self._interact(
            user, message.guild, 5, {"custom_id": custom_id, "components": [typed]}, message
        )

    async def _interact(self, user, guild, kind, data, message=None):
        number = next(self._ids) - (1000 * self.held_up << 22)
        if message and message.id not in self.messages:  # forgotten, but still in use
            _keep(self.messages, message.id, Message(message.id, message.guild, dict(message.body)))
        source = message and self.messages[message.id]
        interaction = _keep(self.interactions, f"token-{number}", Interaction(guild, source))
        interaction.sent_at -= self.held_up
        payload = {
            "id": str(number),
            "application_id": str(APPLICATION_ID),
            "type": kind,
            "data": data,
            "token": f"token-{number}",
            "version": 1,
            "attachment_size_limit": 10 * 2**20,
            "guild_id": str(guild),
            "context": 0,
            "app_permissions": "52224",
            "authorizing_integration_owners": {"0": str(guild)},
            "channel": {
                "id": str(self.channel or guild + 1),
                "type": 0,
                "name": "casino",
                "position": 0,
            },
            "member": self._member(user),
            "locale": "en-US",
        }
        if source:
            payload["message"] = source.payload()
        await self.gateway.dispatch(guild, "INTERACTION_CREATE", payload)
        loop = asyncio.get_running_loop()
        timers = (
            loop.call_later(DEADLINE, lambda: interaction.waited or interaction.tell(None)),
            loop.call_later(self.longest_wait, interaction.tell, None),
        )
        try:
            return await interaction.told
        finally:
            for timer in timers:
                timer.cancel()

    def _member(self, user):
        person = {
            "id": str(user),
            "username": f"player{user}",
            "discriminator": "0",
            "avatar": None,
        }
        roles = [str(role) for holder, role in self.held if holder == user]
        return {
            "user": person,
            "roles": roles,
            "flags": 0,
            "permissions": "32",
            "joined_at": LONG_AGO,
        }

    async def _get_member(self, request):
        return _json(self._member(int(request.match_info["user"])))

    async def _change_role(self, request):
        if code := self.fault("role"):
            return _error(code)
        change = self.held.add if request.method == "PUT" else self.held.discard
        change((int(request.match_info["user"]), int(request.match_info["role"])))
        return web.Response(status=204)

    async def _post_in_channel(self, request):
        return _json(
            self._post(int(request.match_info["channel"]) - 1, await self._body(request)).payload()
        )

    def give_up_waiting(self):
        """As players do when the bot has gone offline."""
        for interaction in self.interactions.values():
            interaction.tell(None)

    async def _login(self, request):
        known = request.headers["Authorization"] == f"Bot {TOKEN}"
        return _json(BOT) if known else _json({"message": "401: Unauthorized", "code": 0}, 401)

    async def _application(self, _request):
        flags = {"bot_public": True, "bot_require_code_grant": False, "verify_key": ""}
        flags |= {"integration_types_config": INSTALLS, **self.application}
        return _json(
            {
                "id": str(APPLICATION_ID),
                "name": "dealer",
                "description": "",
                "icon": None,
                "owner": BOT,
                **flags,
            }
        )

    async def _gateway(self, request):
        limit = self.sessions_left | {"max_concurrency": 1}
        return _json(
            {
                "url": f"ws://{request.host}/gateway",
                "shards": self.gateway.shards,
                "session_start_limit": limit,
            }
        )

    async def _servers(self, _request):
        return _json([{"id": str(server), "name": "server"} for server in self.servers])

    async def _user(self, request):
        user = request.match_info["id"]
        return _json(BOT | {"id": user, "username": f"player{user}", "bot": False})

    async def _commands(self, request):
        guild = int(request.match_info.get("guild", 0)) or None
        if guild and guild not in self.servers:
            return _json({"message": "Missing Access", "code": 50001}, 403)
        if request.method == "PUT":
            kept = [command["name"] for command in await request.json() if command["type"] == 4]
            if any(
                old["type"] == 4 and old["name"] not in kept for old in self.commands.get(guild, [])
            ):
                return _json({"message": "Cannot remove the Entry Point", "code": 50240}, 400)
            self.syncs += 1
            ids = {"id": str(next(self._ids)), "application_id": str(APPLICATION_ID)}
            self.commands[guild] = [
                {"description": ""} | command | ids for command in await request.json()
            ]
        return _json(self.commands.get(guild, []))

    async def _callback(self, request):
        body, token = await self._body(request), request.match_info["token"]
        interaction = self.interactions.get(token)
        if interaction is None or perf_counter() - interaction.sent_at > DEADLINE:
            return _error(10062)
        if interaction.waited:
            return _error(40060)
        if failure := self._failure("callback", token):
            return failure
        interaction.waited = perf_counter() - interaction.sent_at
        self.waits.append(interaction.waited)
        kind, data = body["type"], body.get("data") or {}
        if kind in (4, 5):
            interaction.original = self._answer(interaction, data)
        elif kind == 7:
            interaction.original.body.update(data)
        if kind in (4, 7):
            interaction.tell(interaction.original)
        shown = interaction.original
        answer = {
            "id": request.match_info["id"],
            "type": 3,
            "response_message_id": shown and str(shown.id),
        }
        resource = (
            {"resource": {"type": kind, "message": shown.payload()}} if kind in (4, 7) else {}
        )
        return _json({"interaction": answer, **resource})

    async def _follow_up(self, request):
        body, token = await self._body(request), request.match_info["token"]
        if failure := self._failure("edit", token):
            return failure
        interaction = self.interactions[token]
        interaction.tell(message := self._answer(interaction, body))
        return _json(message.payload())

    async def _edit_original(self, request):
        if request.method == "DELETE":
            return web.Response(status=204)
        body, token = await self._body(request), request.match_info["token"]
        if failure := self._failure("edit", token):
            return failure
        interaction, named = self.interactions[token], request.match_info["id"]
        message = interaction.original if named == "@original" else interaction.sent.get(int(named))
        if message is None:
            return _error(10008)
        message.body.update(body)
        if body.get("content") != "…":
            interaction.tell(message)
        return _json(message.payload())

    async def _edit_in_channel(self, request):
        body, message = await self._body(request), self.messages.get(int(request.match_info["id"]))
        if code := self.fault("edit") if message else 10008:
            return _error(10008 if code == 50027 else code)
        message.body.update(body)
        return _json(message.payload())

    def _failure(self, kind, token):
        interaction = self.interactions.get(token)
        if interaction is None or (kind == "edit" and not interaction.waited):
            return _error(10015)
        if interaction.dead:
            self.tries_on_dead[token, self.gateway.identified] += 1
        elif (code := self.fault(kind)) in _STATUS:
            interaction.dead = code
            interaction.tell(None)
        elif code:
            return _error(code)
        return _error(interaction.dead) if interaction.dead else None

    def _answer(self, interaction, body):
        message = self._post(interaction.guild, body)
        interaction.sent[message.id] = message
        return message

    def _post(self, guild, body):
        number = next(self._ids)
        return _keep(self.messages, number, Message(number, guild, dict(body)))

    async def _body(self, request):
        if request.content_type == "application/json":
            body = json.loads(await request.read())
        else:
            form = await request.post()
            body = json.loads(form["payload_json"])
            body["files"] = [form[name].file.read() for name in form if name.startswith("files")]
        if has_a_required_empty_menu(body):
            refusal = json.dumps({"message": "Invalid Form Body", "code": 50035}).encode()
            raise web.HTTPBadRequest(body=refusal, headers={"Content-Type": "application/json"})
        if seconds := self.delay(body):
            await asyncio.sleep(seconds)
        return body


def _keep(recent, key, value):
    recent[key] = value
    if len(recent) > _KEPT:
        recent.popitem(last=False)
    return value


def _json(value, status=200, **headers):
    # discord.py wants this content type exactly, with no charset.
    headers["Content-Type"] = "application/json"
    return web.Response(body=json.dumps(value).encode(), status=status, headers=headers)


def _error(code, everywhere=False):
    if code == 429:
        body = {"message": "Rate limited", "retry_after": 0.2, "global": everywhere}
        return _json(body, 429, Via="1.1")
    known = code in _STATUS
    return _json({"message": "Failed", "code": code if known else 0}, _STATUS.get(code, code))


async def open_hand(discord, user=1, guild=GUILD):
    """Asks again after a natural, and after an answer that a busy machine made too late."""
    async with asyncio.timeout(60):
        while True:
            game = await discord.command(user, "blackjack", guild, bet="1")
            if game and "Stay" in game.buttons:
                return game
