"""A table as one Components V2 message."""

import io
from dataclasses import dataclass
from typing import Any

import discord
from discord import ui

from bot.db.database import Reader
from bot.games.flying import Colour
from bot.tables import log
from bot.tables.model import Phase
from bot.tables.postings import Snapshot
from bot.tables.storage import stakes
from bot.text.languages import Language
from cogs.core.bot import now
from cogs.core.responder import unwatched
from cogs.flying.delivery.render_pool import RenderPool
from cogs.flying.views import narration
from cogs.flying.views.game import game_parts
from cogs.flying.views.lobby import lobby_parts
from cogs.flying.views.result import closed_parts, result_parts
from cogs.flying.views.words import Names
from renderers.flying import BoardView
from renderers.picture import Picture

_ACCENTS = {Colour.RED: 0xE5484D, Colour.YELLOW: 0xF5B900, Colour.BLUE: 0x2F7DE1, Colour.GREEN: 0x2FA85A}
_TRAILS = 6


@dataclass(frozen=True)
class TableMessage:
    view: ui.LayoutView
    filename: str = ""
    picture: Picture | None = None

    def files(self) -> list[discord.File]:
        """Fresh each time, because sending a file uses it up."""
        return [discord.File(io.BytesIO(self.picture.data), self.filename)] if self.picture else []


async def compose(_: Language, reader: Reader, snapshot: Snapshot, render_pool: RenderPool) -> TableMessage:
    content = await _lay_out(_, reader, snapshot, render_pool)
    content.view.children[0].id = snapshot.table.version
    return content


def version_of(message: discord.Message) -> int | None:
    """The version of its table that a composed message shows, which is the id of its first part."""
    return next((getattr(part, "id", None) for part in message.components), None)


async def _lay_out(_: Language, reader: Reader, snapshot: Snapshot, render_pool: RenderPool) -> TableMessage:
    table = snapshot.table
    if table.phase is Phase.LOBBY:
        hindrances = await stakes.hindrances(reader, table, now())
        return TableMessage(boxed(lobby_parts(_, snapshot, hindrances)))
    if table.phase is Phase.CLOSED:
        return TableMessage(boxed(closed_parts(_, table)))
    game, names = table.started_game, Names(_, snapshot)
    picture = await render_pool.draw(
        BoardView(
            game.state,
            {colour: names.bare(colour) for colour in game.state.colours},
            tuple(log.latest_run(game)[-(_TRAILS if table.is_open else 1) :]),
            game.die,
        )
    )
    filename = f"board-{table.id}-{table.version}.{picture.extension}"
    board = gallery(filename, narration.alt_text(_, names, game.state))
    parts = (game_parts if table.is_open else result_parts)(_, snapshot)
    head, *rest = parts
    # The board stays out of the box, whose padding would cost it a tenth of a phone's width.
    view = _view(head, board, ui.Container(*rest, accent_colour=_ACCENTS[game.state.turn]))
    return TableMessage(view, filename, picture)


def gallery(filename: str, alt_text: str) -> ui.MediaGallery[Any]:
    return ui.MediaGallery(discord.MediaGalleryItem(f"attachment://{filename}", description=alt_text))


def boxed(parts: list[ui.Item[Any]]) -> ui.LayoutView:
    return _view(ui.Container(*parts))


def _view(*parts: ui.Item[Any]) -> ui.LayoutView:
    view = ui.LayoutView(timeout=None)
    for part in parts:
        view.add_item(part)
    return unwatched(view)
