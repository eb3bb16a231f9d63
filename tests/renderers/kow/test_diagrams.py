import json
from io import BytesIO
from random import Random

import pytest
from PIL import Image, ImageColor

from bot.games import kow
from renderers.kow import _style as style
from renderers.kow import draw_map, draw_sight, pieces_shown
from tests.games.kow.scenes import CASES, case, scattered

BANNERS = {
    "visible": style.VISIBLE,
    "marginal": style.MARGINAL,
    "blocked": style.BLOCKER,
    "out-of-arc": style.NEUTRAL,
}


def drawn(sight):
    return Image.open(BytesIO(draw_sight(sight, "Verdict", str, lambda piece: (piece.name, "H1")).data))


def colours(image):
    """Those that cover a fair patch below the banner."""
    below = image.crop((0, 70, *image.size))
    return {"#{:02x}{:02x}{:02x}".format(*rgb) for count, rgb in below.getcolors(1 << 20) if count > 150}


@pytest.mark.parametrize("worked", CASES[::3], ids=lambda worked: worked["why"])
def test_a_diagram_shows_its_verdict_both_units_and_a_line_only_if_there_is_one(worked):
    sight = kow.check(kow.read_scene(json.dumps(worked["scene"])), "A", "C")
    image = drawn(sight)
    assert image.getpixel((2, 2)) == ImageColor.getrgb(BANNERS[sight.verdict])
    assert {style.VIEWER, style.TARGET} <= colours(image)
    assert (style.VISIBLE in colours(image)) == (sight.verdict == "visible")
    assert (style.BLOCKER in colours(image)) == bool(sight.blockers)


def test_a_diagram_is_cropped_to_what_matters():
    scene = kow.read_scene(case("example A: all of one height"))
    crowded = kow.place(scene, "Far: titan at 3,45")
    assert drawn(kow.check(crowded, "A", "C")) == drawn(kow.check(scene, "A", "C"))


def test_a_map_colours_the_sides_and_shades_only_for_a_viewer():
    scene = kow.read_scene("A: inf at 36,10 side blue\nB: inf at 36,20 facing south side red")
    plain, shaded = (
        Image.open(BytesIO(draw_map(scene, "Map", str, {}, viewer=viewer).data))
        for viewer in (None, scene.units[0])
    )
    assert {style.VIEWER, style.BLOCKER} <= colours(plain)
    behind_b, beside_b = (410, 150), (580, 200)
    assert sum(shaded.getpixel(behind_b)) < sum(plain.getpixel(behind_b)) - 150
    assert shaded.getpixel(beside_b)[0] >= plain.getpixel(beside_b)[0]


@pytest.mark.parametrize("seed", range(3))
def test_the_part_around_a_unit_may_cut_through_other_pieces(seed):
    scene = scattered(Random(seed), 40, 8, area=(0, 0, 72, 48))
    unit = scene.units[0]
    shown = pieces_shown(scene, unit)
    assert unit in shown
    assert len(shown) < len(scene.pieces)
    picture = draw_map(scene, "Map", str, {piece: piece.name for piece in shown}, around=unit, viewer=unit)
    assert Image.open(BytesIO(picture.data)).width == 800
