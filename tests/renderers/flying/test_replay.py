from types import SimpleNamespace

from bot.games.flying import Casualty, Colour, Rolled, ThirdSix
from renderers.flying import replay
from renderers.flying._drawing.palette import FIRE
from renderers.picture import Picture
from tests.renderers.flying.pixels import count, frames, patch, position


def test_a_third_six_has_a_frame_of_its_own(monkeypatch):
    events = [Rolled(Colour.RED, (6,)), ThirdSix(Colour.RED, (Casualty(Colour.RED, 0, 11),))]
    steps = [(position(red=[11]), []), (position(turn=Colour.YELLOW), events)]
    monkeypatch.setattr(replay, "replay", lambda _record: steps)
    before, after = frames(Picture(replay.replay_gif(SimpleNamespace(players=[])), "gif"))
    assert count(patch(after, 8.5, 1, 1), FIRE) > 200 > count(patch(before, 8.5, 1, 1), FIRE)
