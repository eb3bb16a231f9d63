import json

import pytest
from PIL import Image
from typer.testing import CliRunner

from bot.cli import app

SCENE = "rules 3e\nKnights: cavalry at 36,11 Sp 8\nSpears: infantry at 44,22 facing south"


def charge(*arguments, scene=SCENE):
    return CliRunner().invoke(app, ["charge", "-", *arguments], input=scene)


def test_json_has_the_promised_form():
    assert json.loads(charge("Knights", "Spears", "--json").stdout) == {
        "charger": "Knights",
        "target": "Spears",
        "verdict": "legal",
        "reason": None,
        "face": "front",
        "distance": 11.5651,
        "reach": 16,
        "hindered": False,
        "steps": [{"pivot": 16}, {"forward": pytest.approx(12.16, abs=0.005)}],
        "ends": {"at": [44, 22], "facing": 0},
        "turn": 0,
        "hindered_by": [],
        "in_the_way": [],
        "rules": "3e",
        "assumed": [],
    }


def test_an_illegal_charge_exits_0_with_no_steps():
    result = charge("Spears", "Knights", "--json")
    answer = json.loads(result.stdout)
    assert (result.exit_code, answer["reason"]) == (0, "out-of-range")
    assert (answer["steps"], answer["ends"], answer["hindered"]) == (None, None, None)
    assert answer["assumed"] == [{"what": "speed", "unit": "Spears"}]


@pytest.mark.parametrize("names", [["knights", "Spears"], ["Spears"]])
def test_it_answers_in_words_and_draws(names):
    assert "Its new place: at 44,22 facing 0" in charge(*names, "--image", "out.png").stdout
    with Image.open("out.png") as image:
        assert image.format == "PNG"


def test_without_a_target_the_json_is_a_list():
    assert [each["charger"] for each in json.loads(charge("Spears", "--json").stdout)] == ["Knights"]
    assert json.loads(charge("A", "--json", scene="A: inf at 9,9").stdout) == []


def test_a_refused_scene_exits_2():
    result = charge("Knights", "Spears", scene=SCENE.replace("Sp 8", "Sp 80"))
    assert (result.exit_code, result.stdout) == (2, "")
    assert "Line 2 (Knights): “speed” must be from 0 to 20." in result.stderr
