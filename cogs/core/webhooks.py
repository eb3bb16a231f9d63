"""Cheaper calls with an interaction's token, which every click makes.

This stands on discord.py's undocumented adapter, which is one reason why its minor version is pinned.
"""

import secrets
from collections.abc import Mapping, Sequence
from typing import Any

import aiohttp
from discord import InteractionResponseType
from discord.http import MultipartParameters, Route
from discord.webhook.async_ import AsyncWebhookAdapter, async_context

_BYTES_IN_ONE_PIECE = 500_000
"""aiohttp streams more than that, and lets other work in between."""


class _Sending:
    """Stands for the session in one call, whose body it supplies."""

    def __init__(self, session: aiohttp.ClientSession, parts: Sequence[Mapping[str, Any]]) -> None:
        boundary = secrets.token_hex(16)
        pieces: list[bytes] = []
        for part in parts:
            if "filename" in part:
                about, data = f'; filename="{part["filename"]}"', part["value"].getvalue()
            else:
                about, data = "", part["value"].encode()
            head = (
                f'--{boundary}\r\nContent-Disposition: form-data; name="{part["name"]}"{about}\r\n'
                f"Content-Type: {part.get('content_type', 'application/json')}\r\n\r\n"
            )
            pieces += head.encode(), data, b"\r\n"
        self.body = b"".join([*pieces, f"--{boundary}--\r\n".encode()])
        self._content_type = f"multipart/form-data; boundary={boundary}"
        self._session = session

    def request(self, method: str, url: str, *, data: None, headers: dict[str, str], **options: Any) -> Any:
        headers = headers | {"Content-Type": self._content_type}
        return self._session.request(method, url, data=self.body, headers=headers, **options)


class _Adapter(AsyncWebhookAdapter):
    """Waiting out a rate limit, trying again and raising errors are all still discord.py's."""

    async def request(self, route: Route, session: Any, **options: Any) -> Any:
        """A board goes in one write, where aiohttp's own forms make several for each part."""
        if parts := options.get("multipart"):
            sending = _Sending(session, parts)
            if len(sending.body) <= _BYTES_IN_ONE_PIECE:
                session, options = sending, options | {"multipart": None, "files": None}
        return await super().request(route, session, **options)

    async def create_interaction_response(
        self, interaction_id: int, token: str, *, params: MultipartParameters, **options: Any
    ) -> Any:
        """An edit does not ask for its message back, which would be parsed and never read."""
        if not (params.multipart and _is_an_edit(params.multipart[0]["value"])):
            return await super().create_interaction_response(interaction_id, token, params=params, **options)
        path = "/interactions/{webhook_id}/{webhook_token}/callback"
        route = Route("POST", path, webhook_id=interaction_id, webhook_token=token)
        await self.request(route, files=params.files, multipart=params.multipart, **options)
        return {"interaction": {"id": interaction_id}}


def _is_an_edit(payload: str) -> bool:
    return payload.startswith(f'{{"type":{InteractionResponseType.message_update.value},')


_ADAPTER = _Adapter()  # type: ignore[no-untyped-call]


def use_cheaper_calls() -> None:
    """For this task. The adapter of a simulated Discord is left in its place."""
    if type(async_context.get()) is AsyncWebhookAdapter:
        async_context.set(_ADAPTER)
