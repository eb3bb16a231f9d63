"""A table as one Components V2 message."""

import discord

from bot.db.database import Database
from bot.games.flying import Colour
from bot.tables import log, snapshots
from bot.tables.model import Phase
from bot.tables.snapshots import Snapshot
from bot.text.languages import Language
from cogs.core.clock import now
from cogs.core.content import Attachment, Content, Part, card, container, gallery
from cogs.flying.delivery.render_pool import RenderPool
from cogs.flying.views import narration
from cogs.flying.views.game import game_parts
from cogs.flying.views.lobby import lobby_parts
from cogs.flying.views.result import closed_parts, result_parts
from cogs.flying.views.words import Names
from renderers.flying import BoardView

_ACCENTS = {Colour.RED: 0xE5484D, Colour.YELLOW: 0xF5B900, Colour.BLUE: 0x2F7DE1, Colour.GREEN: 0x2FA85A}
_TRAILS = 6


async def compose(_: Language, database: Database, snapshot: Snapshot, render_pool: RenderPool) -> Content:
    table = snapshot.table
    files: tuple[Attachment, ...] = ()
    parts: list[Part]
    if table.phase is Phase.LOBBY:
        parts = [container(*lobby_parts(_, snapshot, await snapshots.hindrances(database, table, now())))]
    elif table.phase is Phase.CLOSED:
        parts = [container(*closed_parts(_, table))]
    else:
        game, names = table.started_game, Names(_, snapshot)
        players = {colour: names.bare(colour) for colour in game.state.colours}
        recent = tuple(log.latest_run(game)[-(_TRAILS if table.is_open else 1) :])
        picture = await render_pool.draw(BoardView(game.state, players, recent, game.die))
        files = (Attachment(f"board-{table.id}-{table.version}.{picture.extension}", picture.data),)
        board = gallery(files[0], narration.alt_text(_, names, game.state))
        head, *rest = (game_parts if table.is_open else result_parts)(_, snapshot)
        # The board stays out of the box, whose padding would cost it a tenth of a phone's width.
        parts = [head, board, container(*rest, accent=_ACCENTS[game.state.turn])]
    parts[0]["id"] = table.version
    return card(*parts, files=files)


def version_of(message: discord.Message) -> int | None:
    """The version of its table that a composed message shows, which is the id of its first part."""
    return next((getattr(part, "id", None) for part in message.components), None)
