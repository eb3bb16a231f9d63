"""Getting a table's message to Discord, by a click's own answer or through the channel."""

from contextlib import suppress

import discord
from cachetools import TTLCache

from cogs.core.calls import FAILURES, timed
from cogs.core.clock import now
from cogs.core.content import Content, custom_id
from cogs.core.request import Request
from cogs.flying.ids import FLY

# Unknown message, too many edits to an old message, and an archived thread, which a new message reopens.
_CURED_BY_A_NEW_MESSAGE = (10008, 30046, 50083)
_SECONDS_REFUSED = 10 * 60


def clicked_board(request: Request | None, table_id: int) -> discord.Message | None:
    """The message, if the request is a click on a public one of this table's."""
    if request and request.clicked and not request.clicked.flags.ephemeral:
        is_its_own = (request.interaction.custom_id or "").startswith(custom_id(FLY, table_id, ""))
        return request.clicked if is_its_own else None
    return None


class Sender:
    """A private thread or a voice channel's chat may refuse the bot, but never a click's own answer."""

    def __init__(self) -> None:
        self._refusing = TTLCache[int, list[bool]](100_000, _SECONDS_REFUSED, now)
        """The channels that have lately refused a call. The list is emptied once a member has been told."""

    def is_refused_in(self, channel: discord.PartialMessageable) -> bool:
        return channel.id in self._refusing

    async def send(
        self,
        channel: discord.PartialMessageable,
        content: Content,
        request: Request | None,
        *,
        over: int | None,
        clicked: bool,
    ) -> int:
        """Edit the message `over`, or else post a new one. Gives the id of the one that shows.

        `clicked` says that the request is a click on the message that shows the table now.
        """
        if request and over and clicked and request.can_edit:
            with suppress(discord.HTTPException):
                await request.edit(content)
                return over
        # A click's answer would show as a reply to the old board, which is about to go.
        if request and not over and request.policy.public:
            with suppress(discord.NotFound):
                return await request.post(content)
        if not request or not self.is_refused_in(channel):
            try:
                if request:
                    await request.acknowledge()
                return await _through(channel, content, over)
            except discord.Forbidden:
                self._refusing.setdefault(channel.id, [True])
                if not request:
                    raise
        if request.clicked and clicked and request.can_edit:
            with suppress(discord.HTTPException):
                await request.edit(content)
                return request.clicked.id
        return await request.post(content)

    async def advise(self, channel: discord.PartialMessageable, request: Request) -> None:
        if untold := self._refusing.get(channel.id):
            untold.clear()
            _ = request.language
            await request.tell(
                _(
                    "I may not post here, so the table changes only when someone presses a button. To let me"
                    " in, mention me in this thread, or ask an admin to allow me to view the channel and send"
                    " messages (and to connect, in a voice channel)."
                )
            )


async def _through(channel: discord.PartialMessageable, content: Content, over: int | None) -> int:
    if over:
        try:
            await timed(channel.get_partial_message(over).edit(**content.to_edit()), channel)
            return over
        except discord.HTTPException as error:
            if error.code not in _CURED_BY_A_NEW_MESSAGE:
                raise
    sent: discord.Message = await timed(channel.send(**content.to_send()), channel)
    return sent.id


async def delete(channel: discord.PartialMessageable, message: int) -> None:
    """One try: a board that stays is deleted at its next click, and a ping that stays does no harm."""
    with suppress(*FAILURES):
        await timed(channel.get_partial_message(message).delete(), channel)
