"""Discord's gateway: sessions that outlast a connection, and replay what was missed when they resume."""

import asyncio
import json
from collections import deque
from contextlib import suppress
from enum import IntEnum

from aiohttp import web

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
        """Nothing gets through, and nothing says so, as when a router loses its line."""
        self._sequence = 0
        self._recent = deque(maxlen=1000)

    async def dispatch(self, event, data):
        self._sequence += 1
        frame = json.dumps({"op": Op.DISPATCH, "d": data, "t": event, "s": self._sequence})
        self._recent.append((self._sequence, frame))
        await self.send(frame)

    async def send(self, frame):
        if not self.is_silent and not self.socket.closed:
            with suppress(ConnectionError):
                await self.socket.send_str(frame)

    async def resume(self, socket, heard):
        self.socket, self.is_silent = socket, False
        for sequence, frame in list(self._recent):
            if sequence > heard:
                await self.send(frame)
        await self.dispatch("RESUMED", {})


class Gateway:
    def __init__(self, standin):
        self.session = None
        """The newest, which is sent every server's events."""
        self.resumes = 0
        self._standin = standin
        self._is_open = asyncio.Event()
        self._is_open.set()

    async def dispatch(self, event, data):
        if self.session:
            await self.session.dispatch(event, data)

    async def drop(self):
        """Close the connection, and keep the next one waiting until `restore`."""
        self._is_open.clear()
        await self.session.socket.close(code=UNKNOWN_ERROR)

    def restore(self):
        self._is_open.set()

    async def converse(self, request):
        await self._is_open.wait()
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
                case {"op": Op.RESUME, "d": {"seq": heard}}:
                    session = self.session
                    await session.resume(socket, heard)
                    self.resumes += 1
                case {"op": Op.REQUEST_MEMBERS, "d": asked}:
                    chunk = {"members": [], "chunk_index": 0, "chunk_count": 1}
                    await session.dispatch("GUILD_MEMBERS_CHUNK", asked | chunk)
        return socket

    async def _identify(self, socket, identity):
        standin, session = self._standin, Session(socket, identity)
        servers = standin.chat.servers()
        ready = payloads.ready(
            standin.application_id, str(id(session)), identity["shard"], standin.gateway_url, servers
        )
        await session.dispatch("READY", ready)
        for server, channels in servers.items():
            await session.dispatch("GUILD_CREATE", payloads.guild(server, channels))
        self.session = session
        standin.sessions.put_nowait(session)
        return session
