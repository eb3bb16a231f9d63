from itertools import product

import pytest

from bot.games import kow
from bot.games.kow import Question, Spared

PLACES = {"Viewer": "at 36,10", "Between": "at 36,20", "Target": "at 36,30 facing south"}


@pytest.mark.parametrize(
    ("profile", "heights"),
    [
        ("cavalry", [1, 2, 3]),
        ("cavalry hero", [2, 2, 3]),
        ("war engine", [2, 1, 2]),
        ("swarm", [0, 0, 1]),
        ("titan height 3", [3, 3, 3]),
        ("wood", [4, 4, 7]),
        ("hill", [1, 1, 3]),
    ],
)
def test_each_edition_has_its_own_heights(profile, heights):
    piece = kow.read_profile(profile, "A")
    assert [piece.own_height(rules) for rules in ("2e-gr", "2e", "3e")] == heights


@pytest.mark.parametrize("rules", kow.RULE_SETS)
def test_a_dispute_rules_as_the_scene_that_it_describes(rules):
    types, reasons = ("swarm", "cavalry", "monster", "infantry hero individual"), set()
    for *profiles, on_hill in product(types, types, types, PLACES):
        lines = [f"{name}: {profile} {PLACES[name]}" for name, profile in zip(PLACES, profiles, strict=True)]
        lines.append(f"Hill: hill {PLACES[on_hill].removesuffix(' facing south')} size 8x8")
        scene = kow.read_scene("\n".join(lines), rules)
        viewer, between, target, hill = scene.pieces
        answers = {Question[f"{on_hill.upper()}_ON_HILL"]: True, Question.INSIDE: on_hill != "Between"}
        dispute = kow.Dispute(viewer, target, between, hill, rules, answers)
        sight = kow.check(scene, "Viewer", "Target")
        assert list(map(dispute.height, scene.pieces)) == list(map(sight.height, scene.pieces))
        assert set(dispute.blockers) == set(sight.blockers)
        assert dispute.why_spared(between) == dict(sight.spared).get(between)
        reasons.add(dispute.why_spared(between))
    assert reasons == {None, Spared.INDIVIDUAL, Spared.BELOW_VIEWER, Spared.BELOW_TARGET}
