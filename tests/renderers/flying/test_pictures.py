import errno
import pickle
from io import BytesIO

import pytest
from PIL import Image, ImageSequence

from renderers.flying import BoardView, _gif, _pictures, animate_game, draw_board, draw_detail
from renderers.flying._drawing.palette import SHADES
from tests.renderers.flying.games import game_views
from tests.renderers.flying.pixels import count, frames, position


@pytest.fixture(scope="module")
def views():
    return game_views(4)


def stills(views):
    return [frames(draw_board(view, animate=False))[0] for view in views]


def test_a_replay_shows_each_view_exactly_even_one_that_repeats(views):
    shown = [*views[200:206], views[205]]
    assert frames(animate_game(pickle.loads(pickle.dumps(shown)))) == stills(shown)


def test_a_replay_of_one_view_is_that_view(views):
    assert frames(animate_game(views[:1])) == stills(views[:1])


def timing(picture):
    with Image.open(BytesIO(picture.data)) as image:
        return image.info["loop"], [frame.info["duration"] for frame in ImageSequence.Iterator(image)]


def test_animations_loop_for_ever_and_a_replay_rests_on_its_last_view(views):
    assert timing(draw_board(BoardView(position(red=[3, 9], roll=1)))) == (0, [700, 350])
    assert timing(animate_game(views[:3])) == (0, [400, 400, 5000])
    assert timing(animate_game(views[:1])) == (0, [5000])


def test_a_replay_of_nothing_is_refused():
    with pytest.raises(ValueError, match="at least one view"):
        animate_game([])


def test_a_replay_that_fits_loses_no_frame(views, monkeypatch):
    monkeypatch.setattr(_pictures, "_REPLAY_BYTES", 1_000_000)
    assert len(frames(animate_game(views[:30]))) == 30


def test_a_long_replay_is_thinned_but_keeps_its_ends(views, monkeypatch):
    monkeypatch.setattr(_pictures, "_REPLAY_BYTES", 300_000)
    picture = animate_game(views)
    first, *between, last = frames(picture)
    assert len(picture.data) < 400_000
    assert len(between) > 5
    assert [first, last] == stills([views[0], views[-1]])


def test_a_full_disk_does_not_stop_the_flashing(monkeypatch):
    def full():
        raise OSError(errno.ENOSPC, "No space left on device")

    view = BoardView(position(red=[3, 9], roll=1))
    expected = draw_board(view)
    monkeypatch.setattr(_gif, "TemporaryFile", full)
    assert draw_board(view) == expected


def test_a_detail_is_its_part_of_the_board_at_twice_the_scale():
    (image,) = frames(draw_detail(BoardView(position(red=[3, 9], roll=1)), (2, 4, 8, 7)))
    assert image.size == (6 * 88, 3 * 88)
    assert count(image.crop((44, 0, 220, 176)), SHADES[0].bright) > 2000
    assert count(image.crop((264, 0, 528, 264)), SHADES[0].bright) == 0


@pytest.mark.parametrize("box", [(5, 5, 5, 9), (9, 0, 2, 4), (0, 0, 900, 900), (0, 0, float("nan"), 4)])
def test_a_detail_must_be_part_of_the_grid(box):
    with pytest.raises(ValueError, match="part of the 17×17 grid"):
        draw_detail(BoardView(position()), box)
