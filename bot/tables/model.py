"""A table as one immutable value. It is stored as JSON, so a new field needs a default."""

from dataclasses import dataclass, replace
from enum import StrEnum

from bot.games.flying import MAX_PLANES, Colour, Ending, Mode, Move, Pilot, Rolled, State, Used

DEFAULT_PACE = 60
MIN_PACE = 15
MAX_PACE = 24 * 60 * 60


class Phase(StrEnum):
    LOBBY = "lobby"
    PLAYING = "playing"
    FINISHED = "finished"
    CLOSED = "closed"


OPEN_PHASES = (Phase.LOBBY, Phase.PLAYING)


class Closure(StrEnum):
    """Why a table closed without a result."""

    IDLE = "idle"
    EMPTY = "empty"
    MODERATOR = "moderator"
    UNREACHABLE = "unreachable"


class Autopilot(StrEnum):
    MANUAL = "manual"
    TIMED_OUT = "timed-out"
    QUIT = "quit"


@dataclass(frozen=True)
class Terms:
    mode: Mode = Mode.CLASSIC
    planes: int = MAX_PLANES
    stake: int = 0
    items: bool = True
    ending: Ending = Ending.ALL
    pace: int = DEFAULT_PACE
    house_stake: int = 0
    """The most that the house plays for: the server's default stake when the table opened."""


@dataclass(frozen=True)
class Seat:
    """A person's, with their account, or a computer's, with its pilot."""

    account: int | None = None
    pilot: Pilot | None = None
    multiplier: int = 1
    team: int = 0
    ready: bool = False
    colour: Colour = Colour.RED
    """Dealt when the game starts."""
    autopilot: Autopilot | None = None
    auto_roll: bool = False
    roll_paused: bool = False
    captures: int = 0
    faces: tuple[int, ...] = (0,) * 6
    """How many of this seat's dice showed 1, 2, and so on."""


@dataclass(frozen=True)
class Throw:
    rolled: Rolled
    move: Move | None


@dataclass(frozen=True)
class Turn:
    """A line of the log."""

    number: int
    run: int
    """Shared by the turns that were played in answer to one click."""
    colour: Colour
    on_autopilot: bool
    used: Used | None = None
    throws: tuple[Throw, ...] = ()


@dataclass(frozen=True)
class Game:
    state: State
    first: Colour
    commitment: str
    decision: int = 0
    """How many actions have been taken. A button that carries another number is stale."""
    turns: int = 0
    die: Rolled | None = None
    log: tuple[Turn, ...] = ()
    secret: str | None = None
    """None until the game has ended."""


@dataclass(frozen=True)
class Clock:
    started: float
    deadline: float
    version: int
    """The first version of the table that shows this deadline."""


@dataclass(frozen=True)
class Table:
    id: int
    server: int
    channel: int
    terms: Terms
    seats: tuple[Seat, ...]
    phase: Phase = Phase.LOBBY
    version: int = 0
    """Rises with every change, so that a message can tell when it lags."""
    terms_version: int = 0
    """Rises with every change that clears Ready."""
    clock: Clock | None = None
    game: Game | None = None
    closure: Closure | None = None
    rematch: int | None = None

    @property
    def is_open(self) -> bool:
        return self.phase in OPEN_PHASES

    @property
    def accounts(self) -> list[int]:
        return [seat.account for seat in self.seats if seat.account is not None]

    @property
    def stake(self) -> int:
        """The stake in force. A table with a computer is friendly, unless the house would win on average."""
        pilots = {seat.pilot for seat in self.seats if seat.pilot}
        terms = self.terms
        is_alone = pilots == {Pilot.ACE} and len(self.accounts) == 1
        house_plays = is_alone and not terms.items and terms.stake <= terms.house_stake
        return terms.stake if not pilots or house_plays else 0

    @property
    def started_game(self) -> Game:
        assert self.game is not None
        return self.game

    @property
    def seat_in_turn(self) -> Seat:
        return self.seat_with(self.started_game.state.turn)

    @property
    def still_playing(self) -> list[Seat]:
        """The people who have planes to move and are moving them themselves."""
        state = self.started_game.state
        return [s for s in self.seats if not s.pilot and not s.autopilot and state.planes_left(s.colour)]

    def seat_of(self, account: int) -> Seat | None:
        return next((seat for seat in self.seats if seat.account == account), None)

    def seat_with(self, colour: Colour) -> Seat:
        return next(seat for seat in self.seats if seat.colour == colour)

    def with_seat(self, old: Seat, new: Seat) -> "Table":
        return replace(self, seats=tuple(new if seat is old else seat for seat in self.seats))
