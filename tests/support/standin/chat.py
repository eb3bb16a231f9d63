"""What members see and do: channels, messages, commands and clicks."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count

import discord

from tests.support.standin import payloads

EPHEMERAL = 1 << 6
_COMMAND, _CLICK = 2, 3
_serial = count()


def snowflake():
    return discord.utils.time_snowflake(discord.utils.utcnow()) + next(_serial) % (1 << 22)


def _walk(components):
    parts = []
    for component in components:
        parts += _walk(component["components"]) if "components" in component else [component]
    return parts


def text_of(message):
    parts = (part.get("content") for part in (message, *_walk(message["components"])))
    return "\n".join(filter(None, parts))


def buttons_of(message):
    """The ids of those that can be pressed."""
    parts = _walk(message["components"])
    return [part["custom_id"] for part in parts if part["type"] == 2 and not part.get("disabled")]


@dataclass
class Channel:
    server: int
    id: int = field(default_factory=snowflake)
    messages: dict = field(default_factory=dict)
    permissions: discord.Permissions = field(default_factory=discord.Permissions.all)
    is_archived: bool = False
    """As a thread can be: it refuses edits until something is posted in it."""
    on_edit: Callable[[dict], None] = lambda message: None


@dataclass
class Interaction:
    channel: Channel
    original: dict | None
    """The message that was clicked, or that answers the command."""
    sent: float = field(default_factory=time.perf_counter)
    acknowledged: float | None = None
    """Seconds until the first answer, which may only be a promise of one."""
    replied: asyncio.Future = field(default_factory=asyncio.Future)
    """Gives the seconds until the member saw a result."""
    private: list = field(default_factory=list)

    @property
    def told(self):
        return "\n".join(map(text_of, self.private))

    def note_reply(self, message):
        if message["flags"] & EPHEMERAL:
            self.private.append(message)
        if not self.replied.done():
            self.replied.set_result(time.perf_counter() - self.sent)


class Chat:
    def __init__(self, standin):
        self.channels = {}
        self.interactions = {}
        """By token."""
        self._standin = standin

    def servers(self):
        servers = {}
        for channel in self.channels.values():
            servers.setdefault(channel.server, []).append(channel.id)
        return servers

    async def add_server(self, channels=1):
        server = snowflake()
        added = [Channel(server) for _ in range(channels)]
        self.channels |= {channel.id: channel for channel in added}
        await self._dispatch("GUILD_CREATE", payloads.guild(server, [channel.id for channel in added]))
        return added

    async def remove_bot(self, channel):
        channel.permissions = discord.Permissions.none()
        await self._dispatch("GUILD_DELETE", {"id": str(channel.server)})

    async def delete_channel(self, channel):
        del self.channels[channel.id]
        await self._dispatch("CHANNEL_DELETE", payloads.channel(channel.server, channel.id))

    async def post(self, channel, content, author=None):
        author = author or payloads.bot_user(self._standin.application_id)
        message = payloads.message(snowflake(), channel.server, channel.id, author) | _shown(content)
        if not message["flags"] & EPHEMERAL:
            channel.messages[message["id"]] = message
            channel.is_archived = False
            await self._dispatch("MESSAGE_CREATE", message)
        return message

    async def edit(self, channel, message, content):
        """Gives a new object, so that a test can keep a message as a slow phone still shows it."""
        message = message | _shown(content) | {"flags": message["flags"]}
        if message["id"] in channel.messages:
            channel.messages[message["id"]] = message
            await self._dispatch("MESSAGE_UPDATE", message)
            channel.on_edit(message)
        return message

    async def delete(self, channel, message):
        del channel.messages[message["id"]]
        await self._dispatch(
            "MESSAGE_DELETE", {key: message[key] for key in ("id", "channel_id", "guild_id")}
        )

    async def command(self, person, channel, name, **options):
        return await self._interact(person, channel, _COMMAND, payloads.command(name, options))

    async def click(self, person, channel, message, custom_id):
        data = {"component_type": 2, "custom_id": custom_id}
        return await self._interact(person, channel, _CLICK, data, message)

    async def _interact(self, person, channel, kind, data, message=None):
        event = payloads.interaction(snowflake(), self._standin.application_id, channel, person, kind, data)
        interaction = self.interactions[event["token"]] = Interaction(channel, message)
        await self._dispatch("INTERACTION_CREATE", event | ({"message": message} if message else {}))
        return interaction

    async def _dispatch(self, event, data):
        await self._standin.gateway.dispatch(event, data)


def _shown(content):
    return {key: content[key] for key in ("content", "components", "flags") if content.get(key) is not None}
