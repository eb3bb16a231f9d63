"""Drawing and encoding a board, beside ludopy's frame plus PNG.

    uv run --with ludopy python -m tools.bench.board

The three are timed in turn, view by view, so that a busy machine slows them alike. The sprites are warmed
on other games than the one that is timed.
"""

import random
import statistics
import sys
import time
from io import BytesIO

from PIL import Image

from bot.games.flying import movable
from renderers.flying import animate_game, draw_board
from tests.renderers.flying.games import game_views

VIEWS = 150


def timed(draw, *arguments, **options):
    start = time.perf_counter()
    picture = draw(*arguments, **options)
    return (time.perf_counter() - start) * 1000, len(getattr(picture, "data", picture)) / 1000


def peer_positions():
    try:
        import ludopy
    except ImportError as error:
        sys.exit(f"The peer is missing ({error}). Run: uv run --with ludopy python -m tools.bench.board")
    rng = random.Random(0)
    game = ludopy.Game()
    while True:
        (_, able, *_), _ = game.get_observation()
        game.answer_observation(rng.choice(list(able)) if len(able) else -1)
        yield game


def peer_png(game):
    data = BytesIO()
    Image.fromarray(game.render_environment()).save(data, "PNG")
    return data.getvalue()


def main():
    positions = peer_positions()
    peer_png(next(positions))
    warming = game_views(1) + game_views(2)
    first, _ = timed(draw_board, warming[0])
    for view in warming[::4]:
        draw_board(view)

    game = game_views(3)
    choices = [view for view in game if movable(view.state)]
    peer, still, flashing = [], [], []
    for view in (choices[n * len(choices) // VIEWS] for n in range(VIEWS)):
        peer.append(timed(peer_png, next(positions)))
        still.append(timed(draw_board, view, animate=False))
        flashing.append(timed(draw_board, view))

    baseline = statistics.median(ms for ms, _ in peer)
    print(f"ludopy frame + PNG  {baseline:5.1f} ms median, largest {max(kb for _, kb in peer):.0f} KB")
    for name, runs, speed, limit in (("still", still, 5, 80), ("flashing diamonds", flashing, 2.5, 150)):
        median, largest = statistics.median(ms for ms, _ in runs), max(kb for _, kb in runs)
        verdict = "met" if baseline / median >= speed and largest <= limit else "MISSED"
        print(
            f"{name:19} {median:5.1f} ms median, largest {largest:.0f} KB, {baseline / median:.1f}x as fast"
            f" (target {speed}x and {limit} KB: {verdict})"
        )
    print(f"first board of a process: {first:.0f} ms")
    milliseconds, kilobytes = timed(animate_game, game)
    print(f"replay of {len(game)} views: {milliseconds / 1000:.1f} s, {kilobytes / 1000:.1f} MB")


if __name__ == "__main__":
    main()
