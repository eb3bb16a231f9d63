"""Answering an interaction in time, however long the work behind it takes."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any, TypeVar

import discord

from cogs.core.bot import Interaction
from cogs.core.calls import FAILURES, timed
from cogs.core.refusals import NO_MENTIONS, answering, tell

_SECONDS_BEFORE_DEFERRING = 1.0

_View = TypeVar("_View", bound=discord.ui.View | discord.ui.LayoutView)


def unwatched(view: _View) -> _View:
    """Keep discord.py from storing or timing out a view whose clicks are routed by id alone."""
    view.stop()
    return view


class Answer:
    """An interaction is acknowledged once, so each way of answering takes its turn and checks first."""

    def __init__(self, interaction: Interaction, *, private: bool) -> None:
        self.interaction = interaction
        self._private = private
        self._turn = asyncio.Lock()

    @property
    def clicked(self) -> int | None:
        """The message whose button or menu this is."""
        return self.interaction.message.id if self.interaction.message else None

    async def think(self) -> None:
        """Show the member, privately, that a slow answer is on its way."""
        async with self._turn:
            if not self.interaction.response.is_done():
                await self.interaction.response.defer(ephemeral=True, thinking=True)

    async def defer(self) -> None:
        async with self._turn:
            if not self.interaction.response.is_done():
                with suppress(*FAILURES):
                    await timed(self.interaction.response.defer(ephemeral=self._private))

    async def tell(self, text: str | None = None, **message: Any) -> None:
        async with self._turn:
            await tell(self.interaction, text, **message)

    async def edit(self, **message: Any) -> None:
        """Change the message that was clicked."""
        async with self._turn:
            if self.interaction.response.is_done():
                await self.interaction.edit_original_response(allowed_mentions=NO_MENTIONS, **message)
            else:
                await self.interaction.response.edit_message(allowed_mentions=NO_MENTIONS, **message)

    async def post(self, **message: Any) -> int:
        """Answer with a new message that everyone sees, and give its id."""
        async with self._turn:
            if self.interaction.response.is_done():
                sent = await self.interaction.followup.send(
                    wait=True, allowed_mentions=NO_MENTIONS, **message
                )
                return int(sent.id)
            response = await self.interaction.response.send_message(allowed_mentions=NO_MENTIONS, **message)
            return response.message_id or (await self.interaction.original_response()).id

    async def _defer_if_slow(self) -> None:
        await asyncio.sleep(_SECONDS_BEFORE_DEFERRING)
        await self.defer()


@asynccontextmanager
async def in_time(interaction: Interaction, *, private: bool = False) -> AsyncIterator[Answer]:
    """As `answering`, and it defers if the work is slow or ends with nothing to say."""
    answer = Answer(interaction, private=private)
    watch = asyncio.create_task(answer._defer_if_slow())
    async with answering(interaction):
        try:
            yield answer
        finally:
            async with answer._turn:
                watch.cancel()
        await answer.defer()
