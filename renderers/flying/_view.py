"""What a picture of the board shows."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from bot.games.flying import Colour, Moved, Rolled, State, ThirdSix, Used

SHAPES: dict[Colour, str] = {Colour.RED: "▲", Colour.YELLOW: "●", Colour.BLUE: "■", Colour.GREEN: "◆"}


@dataclass(frozen=True)
class BoardView:
    state: State
    names: Mapping[Colour, str] = field(default_factory=dict)
    """A seat whose name is missing, or cannot be drawn, shows its shape alone."""
    recent: tuple[Moved | Used | ThirdSix, ...] = ()
    """What to show trails for, oldest first."""
    die: Rolled | None = None
    teams: Mapping[Colour, int] = field(default_factory=dict)
    """In a team mode, 0 for team A and 1 for team B. If it is empty, red's side is A."""
    verdicts: Mapping[int, bool] = field(default_factory=dict)
    """For a review: the only choices to show, by plane, and whether each is the better one."""
