import asyncio
import io

from PIL import Image

from bot.games.flying import Colour, Rules, State
from cogs.core.executors import ThreadExecutor
from cogs.flying.delivery.render_pool import RenderPool
from renderers.flying import BoardView

CHOOSING = BoardView(State(Rules(), ((0, 4), (), (-1, -1), ()), Colour.RED, roll=3))


async def test_a_lone_board_flashes_and_those_behind_it_are_still():
    render_pool = RenderPool(ThreadExecutor("boards", threads=2, places=3))
    pictures = await asyncio.gather(*(render_pool.draw(CHOOSING) for _ in range(3)))
    drawn = [(picture.extension, Image.open(io.BytesIO(picture.data)).width) for picture in pictures]
    assert drawn == [("gif", 645), ("png", 645), ("png", 645)]
