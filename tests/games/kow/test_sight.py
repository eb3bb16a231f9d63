import json
import math
from collections import Counter
from dataclasses import replace
from itertools import permutations
from random import Random

import pytest
import shapely

from bot.games import kow
from bot.games.kow import Face, Spared, Verdict
from tests.games.kow.scenes import CASES, case, scattered

MM = kow.MM_PER_INCH
PAIR = "A: infantry at 36,10\nC: infantry at 36,26 facing south\n"


def sight_in(text):
    return kow.check(kow.read_scene(text), "A", "C")


@pytest.mark.parametrize("worked", CASES, ids=[each["why"] for each in CASES])
def test_a_worked_case_gets_its_answer(worked):
    sight = sight_in(json.dumps(worked["scene"]))
    for part, expected in worked["expect"].items():
        found = getattr(sight, part)
        assert (list(found) if part == "faces" else found) == (
            pytest.approx(expected, abs=0.001) if isinstance(expected, float) else expected
        )


def transformed(scene, turn, shift, mirrored):
    sin, cos = math.sin(math.radians(turn)), math.cos(math.radians(turn))
    flip = -1 if mirrored else 1

    def transform(point):
        x, y = flip * point[0], point[1]
        return x * cos + y * sin + shift[0], y * cos - x * sin + shift[1]

    return replace(
        scene,
        units=tuple(replace(u, at=transform(u.at), facing=flip * u.facing + turn) for u in scene.units),
        terrain=tuple(replace(t, outline=tuple(map(transform, t.outline))) for t in scene.terrain),
    )


def assert_unchanged_when_transformed(scene, pairs, random):
    mirrored = random.random() < 0.5
    other = transformed(
        scene, random.uniform(0, 360), (random.uniform(-99, 99), random.uniform(-99, 99)), mirrored
    )
    swap = {Face.LEFT: Face.RIGHT, Face.RIGHT: Face.LEFT} if mirrored else {}
    for pair in pairs:
        before, after = kow.check(scene, *pair), kow.check(other, *pair)
        assert (after.verdict, after.slip_matters) == (before.verdict, before.slip_matters)
        assert set(after.faces) == {swap.get(face, face) for face in before.faces}
        assert (after.distance, after.range) == pytest.approx((before.distance, before.range), abs=1e-6)


def test_turning_moving_or_mirroring_a_worked_case_changes_nothing():
    random = Random(1)
    for worked in CASES * 4:
        assert_unchanged_when_transformed(kow.read_scene(json.dumps(worked["scene"])), [("A", "C")], random)


@pytest.mark.parametrize("seed", range(15))
def test_turning_moving_or_mirroring_a_random_scene_changes_nothing(seed):
    random = Random(seed)
    scene = replace(scattered(random, 8, 4), arcs=random.choice(list(kow.Arcs)), tolerance=seed % 3)
    assert_unchanged_when_transformed(scene, permutations([unit.name for unit in scene.units], 2), random)


def by_rays(scene, viewer, target):
    """The rules read literally: a ray to every millimetre of the target's edge, with no shadows."""

    def height(piece):
        hills = [t for t in scene.terrain if isinstance(piece, kow.Unit) and stands_on(piece, t)]
        return piece.own_height(scene.rules) + max((t.own_height(scene.rules) for t in hills), default=0)

    def stands_on(unit, piece):
        return piece.kind == "hill" and piece.shape.intersection(unit.shape).area > unit.shape.area / 2

    def blocks(piece):
        if piece in (viewer, target) or height(piece) < max(height(viewer), height(target)):
            return False
        if isinstance(piece, kow.Unit) or piece.kind == "building":
            return True
        inside = piece.shape.covers(shapely.Point(eye)) or piece.shape.intersects(target.shape)
        return not (inside or piece.kind == "fence" or height(piece) == 0 or stands_on(viewer, piece))

    def in_arc(x, y):
        bearing = math.atan2(x - eye[0], y - eye[1]) - math.radians(viewer.facing)
        reach = math.dist(eye, (x, y))
        ahead, aside = reach * math.cos(bearing), abs(reach * math.sin(bearing))
        return ahead > 0 and aside <= viewer.footprint[0] / 2 + ahead

    eye = viewer.leader_point
    ends = [p for p in shapely.get_coordinates(target.shape.segmentize(1)).tolist() if in_arc(*p)]
    if not ends:
        return Verdict.OUT_OF_ARC
    blockers = shapely.union_all([piece.shape for piece in scene.pieces if blocks(piece)])
    shapely.prepare(blockers)
    crossed = shapely.intersects(blockers, shapely.linestrings([[eye, end] for end in ends]))
    return Verdict.BLOCKED if crossed.all() else Verdict.VISIBLE


def test_a_slow_ray_check_agrees_away_from_the_margins():
    compared = Counter()
    for seed in range(25):
        scene = replace(scattered(Random(seed), 9, 5), rules=list(kow.RULE_SETS)[seed % 3])
        for viewer, target in permutations(scene.units, 2):
            sight = kow.check(scene, viewer.name, target.name)
            if not sight.slip_matters:
                assert sight.verdict == by_rays(scene, viewer, target), (seed, viewer.name, target.name)
                compared[sight.verdict] += 1
    assert min(compared[v] for v in (Verdict.VISIBLE, Verdict.BLOCKED, Verdict.OUT_OF_ARC)) > 50


def test_the_drawn_line_crosses_no_blocker_and_every_blocked_verdict_names_one():
    for seed in range(10):
        scene = scattered(Random(seed), 9, 5)
        for viewer, target in permutations(scene.units, 2):
            sight = kow.check(scene, viewer.name, target.name)
            if sight.verdict is Verdict.VISIBLE:
                line = shapely.LineString([viewer.leader_point, sight.line_end])
                assert line.intersects(target.shape)
                assert not any(line.intersects(piece.shape) for piece in sight.blockers)
            elif sight.verdict is Verdict.BLOCKED:
                assert sight.blockers


@pytest.mark.parametrize(
    ("gap", "tolerance", "verdict"),
    [
        (0.09, 0, "blocked"),
        (0.11, 0, "visible"),
        (0.09, 1, "blocked"),
        (0.11, 1, "marginal"),
        (2.2, 1, "visible"),
    ],
)
def test_a_seam_under_a_tenth_of_a_millimetre_is_closed(gap, tolerance, verdict):
    aside = 50 + gap / 2
    blockers = "".join(
        f"{way}: infantry 6 ahead {aside}mm {way} of A facing south\n" for way in ("left", "right")
    )
    assert sight_in(f"tolerance {tolerance}\n{PAIR}{blockers}").verdict == verdict


@pytest.mark.parametrize(
    ("gap", "tolerance", "verdict"), [(0, 1, "marginal"), (0, 0, "blocked"), (0.08, 0, "blocked")]
)
def test_corner_to_corner_is_for_the_die_unless_there_is_no_tolerance(gap, tolerance, verdict):
    blockers = (
        f"B: infantry 150mm ahead {50 + gap}mm left of A facing south\n"
        "D: infantry 230mm ahead 50mm right of A facing south\n"
    )
    assert sight_in(f"tolerance {tolerance}\n{PAIR}{blockers}").verdict == verdict


@pytest.mark.parametrize("tolerance", [0, 1])
def test_a_unit_in_base_contact_hides_what_is_behind_it(tolerance):
    assert sight_in(f"tolerance {tolerance}\n{PAIR}B: infantry at 36,10 facing south").verdict == "blocked"


def test_a_building_that_wraps_around_the_viewer_leaves_only_its_gate():
    yard = "Yard: building outline 35,16 30,16 30,4 42,4 42,16 37,16 37,17 43,17 43,3 29,3 29,17 35,17\n"
    assert sight_in(PAIR + yard).verdict == "visible"
    assert sight_in(PAIR.replace("36,26", "44,26") + yard).verdict == "blocked"


def test_the_answer_says_why_a_piece_in_the_way_does_not_block():
    sight = sight_in(
        PAIR + "Low: swarm at 36,13\nHero: infantry hero at 36,15 individual\n"
        "Fence: fence at 36,17 size 6x0.1\nWood: wood at 36,25 size 6x3\nAside: swarm at 50,13"
    )
    assert [(piece.name, why) for piece, why in sight.spared] == [
        ("Low", Spared.BELOW_VIEWER),
        ("Hero", Spared.INDIVIDUAL),
        ("Fence", Spared.FLAT),
        ("Wood", Spared.TARGET_INSIDE),
    ]


def test_the_other_second_edition_is_reported_only_where_it_differs():
    assert sight_in(case("2e-gr: cavalry is 1")).elsewhere.verdict == "visible"
    assert sight_in(case("2e-gr: a war engine is 2")).elsewhere.verdict == "blocked"
    assert sight_in(case("example A: all of one height")).elsewhere is None
    assert sight_in(case("2e: cavalry is 2")).elsewhere is None


def test_a_slip_matters_only_near_an_edge():
    assert sight_in(case("half a millimetre behind it, with no tolerance")).slip_matters
    assert sight_in(case("half a millimetre past it, with no tolerance")).slip_matters
    assert not sight_in(case("open ground")).slip_matters
    assert not sight_in(case("example A: all of one height")).slip_matters


def test_a_pivot_keeps_the_centre_of_the_base():
    unit = kow.Unit("A", kow.UnitType.INFANTRY, (10, 10), facing=90)
    assert unit.moved(forward=5, sideways=2).at == (15, 8)
    pivoted = unit.moved(pivot=-135)
    assert pivoted.facing == 315
    assert pivoted.shape.centroid.distance(unit.shape.centroid) < 1e-4


def test_the_field_of_view_leaves_out_shadows_and_flanks():
    scene = kow.read_scene(case("example A: all of one height"))
    field = kow.field_of_view(scene, scene.unit("A"), shapely.box(0, 0, 72 * MM, 48 * MM))
    places = [(36, 13), (46, 25), (36, 40), (60, 12)]
    assert [field.contains(shapely.Point(x * MM, y * MM)) for x, y in places] == [True, True, False, False]
