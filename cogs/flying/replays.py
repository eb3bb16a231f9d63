"""A finished game as a record file and an animation."""

import io

import discord

from bot.tables import postings
from bot.tables.model import Phase
from bot.tables.postings import Snapshot
from cogs.core.bot import member_language
from cogs.core.executors import in_worker
from cogs.core.refusals import RefusalError
from cogs.core.responder import Answer
from renderers.flying.replay import replay_gif


async def send(answer: Answer, snapshot: Snapshot) -> None:
    _, bot, table = member_language(answer.interaction), answer.interaction.client, snapshot.table
    if table.phase is not Phase.FINISHED:
        raise RefusalError(_("Table {table} has no finished game to replay.", table=str(table.id)))
    await answer.think()
    record = await postings.record_of(bot.database.reader, snapshot)
    animation = await in_worker(replay_gif, record)
    name = f"flying-chess-{table.id}"
    await answer.tell(
        _(
            "The game at table {table}. The record has every die and move, and the secret that the dice"
            " came from."
            " `wingbean replay {file}` checks it.",
            table=str(table.id),
            file=f"{name}.json",
        ),
        files=[
            discord.File(
                io.BytesIO(animation), f"{name}.gif", description=_("The whole game, move by move.")
            ),
            discord.File(io.BytesIO(record.as_json().encode()), f"{name}.json"),
        ],
    )
