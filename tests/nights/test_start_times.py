import pytest

from bot.nights.start_times import read_start
from bot.refusal import RefusalError
from tests.support.stored import NOW  # 08:00 UTC.


@pytest.mark.parametrize(
    ("typed", "minutes"),
    [
        *[
            (typed, 90)
            for typed in ("90", "90m", " 1h 30m ", "1h30", "1.5 hours", "in 90 minutes", "９０分钟后")
        ],
        ("σε 2 ώρες", 120),
        ("2D", 2880),
        ("Now", 0),
        ("20:30 UTC+8", 270),
        ("20：30 +08:00", 270),
        ("8:30pm gmt+8", 270),
        ("12am UTC", 960),
        ("7:00 UTC", 1380),
        ("9.00 UTC−3:30", 270),
        (f"<t:{NOW + 600:.0f}:R>", 10),
    ],
)
def test_a_start_as_people_type_it(typed, minutes):
    assert read_start(typed, NOW) == NOW + 60 * minutes


@pytest.mark.parametrize(
    "typed", ["20:30", "8pm", "8:30 PM", "20.30", "tonight", "in", "-5", "25:00 UTC", "20:30 EST"]
)
def test_a_time_that_could_mean_several_is_refused(typed):
    with pytest.raises(RefusalError, match="BAD_START"):
        read_start(typed, NOW)


@pytest.mark.parametrize("typed", ["15d", "9" * 40, "<t:5>"])
def test_a_start_in_the_past_or_far_ahead_is_refused(typed):
    with pytest.raises(RefusalError, match="START_OUT_OF_RANGE"):
        read_start(typed, NOW)
