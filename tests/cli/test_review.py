import json
from pathlib import Path

import pytest
from PIL import Image

from tests.support.terminal import wingbean

FIXTURES = Path(__file__).parents[1] / "fixtures"
RECORD = str(FIXTURES / "record-2.json")


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("record-*.json")), ids=lambda path: path.name)
def test_a_record_of_any_format_is_reviewed_as_json(path):
    status, out = wingbean("review", str(path), "--json")
    record, players = json.loads(path.read_bytes()), json.loads(out)["players"]
    assert (status, [colour for colour in players if players[colour]["chances"][-1]]) == (
        0,
        record["winners"],
    )
    for colour, player in players.items():
        for mistake in player["costliest"]:
            step = record["steps"][mistake["step"] - 1]
            assert (step["colour"], step["plane"]) == (colour, mistake["played"]["plane"])


def test_the_text_and_the_picture_show_one_players_moves():
    players = json.loads(wingbean("review", RECORD, "--json")[1])["players"]
    worst = max(players.values(), key=lambda player: player["mistakes"])
    status, out = wingbean("review", RECORD, "--player", worst["name"].upper(), "--image", "review.png")
    assert (status, out.count("own dice"), out.count("Better:")) == (0, len(players), len(worst["costliest"]))
    with Image.open("review.png") as image:
        assert image.height > 1000


def test_an_unknown_player_and_an_altered_record_are_named():
    status, err = wingbean("review", RECORD, "--player", "Zed")
    assert (status, "“Zed”" in err) == (2, True)
    record = json.loads(Path(RECORD).read_bytes())
    Path("short.json").write_text(json.dumps(record | {"steps": record["steps"][:-1]}))
    status, err = wingbean("review", "short.json")
    assert (status, "before the game's end" in err) == (1, True)
