"""A stand-in whose bot is a member of several servers, each with its roles, posts and troubles."""

import asyncio
import json
import random
from collections import defaultdict

from aiohttp import web

from tests.support.gateway import APPLICATION_ID
from tests.support.payloads import Role
from tests.support.standin import ADMIN, StandIn

_MANAGE_ROLES = 1 << 28
_MISSING_ACCESS = (403, 50001)
_REFUSALS = {
    "role": [(403, 50013), (500, 0)],
    "post": [(403, 50013), (400, 50035), (500, 0)],
    "edit": [(400, 50083), (400, 50035), (403, 50001)],
}


def roles_of(guild):
    """Returns a role to sell, one for a rank and one for a champion."""
    return [Role(guild + number) for number in (11, 12, 13)]


class Servers(StandIn):
    def __init__(self, guilds, seed, **options):
        super().__init__(**options)
        self._guilds, self._flips = guilds, random.Random(seed)
        self.posts = defaultdict(dict)
        """Holds what the bot posted by itself, by server and nonce."""
        self.refusing, self._removed_from = set(), set()
        self._trap = None
        self._list_servers()

    def _server(self, guild):
        own_role = Role(guild + 14)
        roles = [Role(guild).payload(0), own_role.payload(9, _MANAGE_ROLES)]
        return {
            "id": str(guild),
            "name": "server",
            "owner_id": str(ADMIN),
            "member_count": 1,
            "roles": roles + [role.payload() for role in roles_of(guild)],
            "members": [self._member(APPLICATION_ID) | {"roles": [str(own_role)]}],
        }

    def _list_servers(self):
        joined = (guild for guild in self._guilds if guild not in self._removed_from)
        self.gateway.servers = list(map(self._server, joined))

    def remove_bot_while_it_is_down(self, guild):
        self._removed_from.add(guild)
        self._list_servers()

    async def invite_bot(self, guild):
        self._removed_from.discard(guild)
        self._list_servers()
        await self.gateway.dispatch(guild, "GUILD_CREATE", self._server(guild))

    def leave_and_rejoin(self, user):
        self.held -= {held for held in self.held if held[0] == user}

    def after_the_next(self, kind, guild):
        """Returns a future that is done once such a request has worked. Its answer is held back."""
        self._trap = (kind, guild, asyncio.Future())
        return self._trap[2]

    async def _unless_refused(self, kind, guild, respond):
        if guild in self._removed_from:
            return _response(*_MISSING_ACCESS)
        if guild in self.refusing and self._flips.random() < 0.8:
            return _response(*self._flips.choice(_REFUSALS[kind]))
        response = await respond()
        if self._trap and self._trap[:2] == (kind, guild) and not self._trap[2].done():
            self._trap[2].set_result(None)
            await asyncio.sleep(1)
        return response

    async def _change_role(self, request):
        change = super()._change_role
        guild = int(request.match_info["guild"])
        return await self._unless_refused("role", guild, lambda: change(request))

    async def _post_in_channel(self, request):
        guild, body = int(request.match_info["channel"]) - 1, await self._body(request)

        async def post():
            assert body["enforce_nonce"]
            if body["nonce"] not in self.posts[guild]:
                self.posts[guild][body["nonce"]] = self._post(guild, body)
            return _response(200, body=self.posts[guild][body["nonce"]].payload())

        return await self._unless_refused("post", guild, post)

    async def _edit_in_channel(self, request):
        guild, message_id = int(request.match_info["channel"]) - 1, int(request.match_info["id"])
        post = next((post for post in self.posts[guild].values() if post.id == message_id), None)
        if post is None:
            return await super()._edit_in_channel(request)
        body = await self._body(request)

        async def edit():
            post.body.update(body)
            return _response(200, body=post.payload())

        return await self._unless_refused("edit", guild, edit)


def _response(status, code=0, body=None):
    data = json.dumps(body or {"message": "Refused", "code": code}).encode()
    return web.Response(body=data, status=status, headers={"Content-Type": "application/json"})
