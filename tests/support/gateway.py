"""The stand-in's gateway: shards, heartbeats, and sessions that can be resumed or lost."""

import json
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field

from aiohttp import WSMsgType, web

APPLICATION_ID = 42
BOT = {
    "id": str(APPLICATION_ID),
    "username": "dealer",
    "discriminator": "0",
    "avatar": None,
    "bot": True,
}


@dataclass
class Session:
    socket: web.WebSocketResponse
    sequence: int = 0
    sent: deque = field(default_factory=lambda: deque(maxlen=2000))
    resumable: bool = True

    async def dispatch(self, name, data):
        self.sequence += 1
        frame = json.dumps({"op": 0, "t": name, "s": self.sequence, "d": data})
        if name == "INTERACTION_CREATE":
            self.sent.append((self.sequence, frame))
        with suppress(ConnectionError):
            await self.socket.send_str(frame)


class Gateway:
    def __init__(self, shards):
        self.shards, self.sessions, self.identified = shards, {}, 0
        self.servers = []
        self.replayed_twice = 0
        """How many events that the bot already has a resume sends again."""

    @property
    def is_up(self):
        return sum(not one.socket.closed for one in self.sessions.values()) == self.shards

    async def dispatch(self, guild_id, name, data):
        if session := self.sessions.get((guild_id >> 22) % self.shards):
            await session.dispatch(name, data)

    async def drop(self, *, resumable=True):
        for session in list(self.sessions.values()):
            session.resumable = resumable
            await session.socket.close(code=4000)

    async def serve(self, request):
        socket = web.WebSocketResponse(compress=False, timeout=0.2)
        await socket.prepare(request)
        with suppress(ConnectionError):
            await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41_250}})
            async for frame in socket:
                if frame.type is WSMsgType.TEXT:
                    await self._hear(socket, json.loads(frame.data), f"ws://{request.host}/gateway")
        return socket

    async def _hear(self, socket, frame, url):
        data = frame["d"]
        if frame["op"] == 1:
            await socket.send_json({"op": 11})
        elif frame["op"] == 2:
            shard = data.get("shard", [0, 1])
            session = self.sessions[shard[0]] = Session(socket)
            self.identified += 1
            application = {"id": str(APPLICATION_ID), "flags": 0}
            ready = {"v": 10, "user": BOT, "guilds": [], "shard": shard, "application": application}
            await session.dispatch(
                "READY", ready | {"session_id": str(shard[0]), "resume_gateway_url": url}
            )
            for server in self.servers:
                await session.dispatch("GUILD_CREATE", server | {"unavailable": False})
        elif frame["op"] == 6:
            session = self.sessions[int(data["session_id"])]
            if not session.resumable:
                await socket.send_json({"op": 9, "d": False})
                return
            session.socket = socket
            for sequence, missed in list(session.sent):
                if sequence > data["seq"] - self.replayed_twice:
                    await socket.send_str(missed)
            await session.dispatch("RESUMED", {})
