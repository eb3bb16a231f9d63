"""Getting a table's message to Discord: by the click's own answer if possible, else through the channel."""

from contextlib import suppress

import discord

from cogs.core.calls import FAILURES, timed, timed_in
from cogs.core.refusals import NO_MENTIONS
from cogs.core.responder import Answer
from cogs.flying.views.message import TableMessage

# Unknown message, too many edits to an old message, and an archived thread, which a new message reopens.
_CURED_BY_A_NEW_MESSAGE = (10008, 30046, 50083)


async def edit(
    channel: discord.PartialMessageable, message: int, content: TableMessage, answer: Answer | None
) -> int:
    """Change the message, or post a new one if it cannot be changed. Gives the id of the one that shows."""
    if answer and answer.clicked == message:
        with suppress(discord.HTTPException):
            await timed(answer.edit(view=content.view, attachments=content.files()))
            return message
    if answer:
        await answer.defer()
    try:
        target = channel.get_partial_message(message)
        await timed_in(
            channel, target.edit(view=content.view, attachments=content.files(), allowed_mentions=NO_MENTIONS)
        )
    except discord.HTTPException as error:
        if error.code not in _CURED_BY_A_NEW_MESSAGE:
            raise
        return await post(channel, content, None)
    return message


async def post(channel: discord.PartialMessageable, content: TableMessage, answer: Answer | None) -> int:
    # A click's answer would show as a reply to the old board, which is about to go.
    if answer and answer.clicked is None:
        with suppress(discord.NotFound):
            return await timed(answer.post(view=content.view, files=content.files()))
    if answer:
        await answer.defer()
    sending = channel.send(view=content.view, files=content.files(), allowed_mentions=NO_MENTIONS)
    return (await timed_in(channel, sending)).id


async def delete(channel: discord.PartialMessageable, message: int) -> None:
    """One try: a board that stays is deleted at its next click, and a ping that stays does no harm."""
    with suppress(*FAILURES):
        await timed_in(channel, channel.get_partial_message(message).delete())
