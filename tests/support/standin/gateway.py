"""Discord's gateway: sessions that outlast a connection, and replay what was missed when they resume."""

import asyncio
from collections import deque
from contextlib import suppress
from enum import IntEnum

from aiohttp import web
from pydantic_core import to_json

from tests.support.standin import payloads

UNKNOWN_ERROR = 4000
AUTHENTICATION_FAILED = 4004


class Op(IntEnum):
    DISPATCH = 0
    HEARTBEAT = 1
    IDENTIFY = 2
    RESUME = 6
    REQUEST_MEMBERS = 8
    HELLO = 10
    HEARTBEAT_ACK = 11


class Session:
    def __init__(self, socket, identity):
        self.socket = socket
        self.identity = identity
        self.is_silent = False
        """Nothing gets through, and the connection stays open."""
        self._sequence = 0
        self._recent = deque(maxlen=1000)

    async def dispatch(self, event, data):
        self._sequence += 1
        frame = to_json({"op": Op.DISPATCH, "d": data, "t": event, "s": self._sequence})
        self._recent.append((self._sequence, frame))
        await self.send(frame)

    async def send(self, frame):
        if not self.is_silent and not self.socket.closed:
            with suppress(ConnectionError):
                await self.socket.send_frame(frame, web.WSMsgType.TEXT)

    async def resume(self, socket, heard):
        self.socket, self.is_silent = socket, False
        for sequence, frame in list(self._recent):
            if sequence > heard:
                await self.send(frame)
        await self.dispatch("RESUMED", {})


class Gateway:
    def __init__(self, standin):
        self.sessions = {}
        """The newest of each shard."""
        self.resumes = 0
        self.waiting = 0
        """Connections that wait for `restore`."""
        self.probes = []
        """The server of each request for members."""
        self.ignores_probes_of = set()
        self._standin = standin
        self._is_open = asyncio.Event()
        self._is_open.set()

    def shard_of(self, server):
        return (server >> 22) % self._standin.shards

    async def dispatch(self, server, event, data):
        if session := self.sessions.get(self.shard_of(server)):
            await session.dispatch(event, data)

    async def drop(self, shard=0):
        """Close the connection, and keep the next one waiting until `restore`."""
        self._is_open.clear()
        await self.sessions[shard].socket.close(code=UNKNOWN_ERROR)

    def restore(self):
        self._is_open.set()

    async def serve(self, request):
        self.waiting += 1
        await self._is_open.wait()
        self.waiting -= 1
        socket, session = web.WebSocketResponse(), None
        await socket.prepare(request)
        await socket.send_json({"op": Op.HELLO, "d": {"heartbeat_interval": 41_250}})
        async for message in socket:
            if message.type is not web.WSMsgType.TEXT:
                break
            match message.json():
                case {"op": Op.HEARTBEAT}:
                    if not (session and session.is_silent):
                        await socket.send_json({"op": Op.HEARTBEAT_ACK})
                case {"d": {"token": token}} if token != self._standin.token:
                    await socket.close(code=AUTHENTICATION_FAILED)
                case {"op": Op.IDENTIFY, "d": identity}:
                    session = await self._identify(socket, identity)
                case {"op": Op.RESUME, "d": {"session_id": session_id, "seq": heard}}:
                    session = next(each for each in self.sessions.values() if str(id(each)) == session_id)
                    await session.resume(socket, heard)
                    self.resumes += 1
                case {"op": Op.REQUEST_MEMBERS, "d": asked}:
                    await self._answer_probe(session, asked)
        return socket

    async def _answer_probe(self, session, asked):
        server = int(asked["guild_id"])
        self.probes.append(server)
        if server not in self.ignores_probes_of | self._standin.chat.unavailable:
            known = self._standin.chat.members
            users = [known[server, int(user)] for user in asked["user_ids"] if (server, int(user)) in known]
            chunk = {"members": list(map(payloads.member, users)), "chunk_index": 0, "chunk_count": 1}
            await session.dispatch("GUILD_MEMBERS_CHUNK", asked | chunk)

    async def _identify(self, socket, identity):
        standin, session, shard = self._standin, Session(socket, identity), identity["shard"][0]
        servers = {server for server in standin.chat.servers if self.shard_of(server) == shard}
        ready = payloads.ready(
            standin.application_id, str(id(session)), identity["shard"], standin.gateway_url, servers
        )
        await session.dispatch("READY", ready)
        for server in servers - standin.chat.unavailable:
            await session.dispatch("GUILD_CREATE", standin.chat.server_payload(server))
        self.sessions[shard] = session
        standin.sessions.put_nowait(session)
        return session
