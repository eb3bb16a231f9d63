"""The rules of Flying Chess (飞行棋).

`new_game` gives a `State`, and `play` takes it and an action to the next state and the events on the way.
Only the names listed here are public.
"""

from bot.games.flying._actions import (
    Action,
    Choose,
    Event,
    IllegalActionError,
    Moved,
    Passed,
    Roll,
    Rolled,
    ThirdSix,
    Use,
    Used,
)
from bot.games.flying._board import (
    AIRBORNE,
    COLOURS,
    CROSSING,
    FLIGHT_END,
    FLIGHT_START,
    GOAL,
    HANGAR,
    LAST_RING_STEP,
    MAX_PLANES,
    RING_SQUARES,
    Colour,
    Planes,
    is_on_ring,
    ring_square,
)
from bot.games.flying._dice import SECRET_BYTES, Dice, commitment, fair_dice
from bot.games.flying._house_rules import TAKE_OFF_ROLLS, Finish, HouseRules, Preset, Stacks
from bot.games.flying._items import (
    NotForSale,
    Strike,
    flare_targets,
    item_price,
    missile_strikes,
    why_not_for_sale,
)
from bot.games.flying._modes import Ending, Mode, deal_colours
from bot.games.flying._moves import Casualty, Move, stack_size
from bot.games.flying._payout import MULTIPLIERS, Payment, Standing, net_beans, payments, worst_loss
from bot.games.flying._places import places
from bot.games.flying._routes import Leg, LegKind
from bot.games.flying._state import CustomRules, Item, Rules, State, Status, new_game
from bot.games.flying._turns import distinct_moves, is_legal, legal_moves, movable, play
from bot.games.flying.pilots import Pilot, best_strike, choose_move

__all__ = [
    "AIRBORNE",
    "COLOURS",
    "CROSSING",
    "FLIGHT_END",
    "FLIGHT_START",
    "GOAL",
    "HANGAR",
    "LAST_RING_STEP",
    "MAX_PLANES",
    "MULTIPLIERS",
    "RING_SQUARES",
    "SECRET_BYTES",
    "TAKE_OFF_ROLLS",
    "Action",
    "Casualty",
    "Choose",
    "Colour",
    "CustomRules",
    "Dice",
    "Ending",
    "Event",
    "Finish",
    "HouseRules",
    "IllegalActionError",
    "Item",
    "Leg",
    "LegKind",
    "Mode",
    "Move",
    "Moved",
    "NotForSale",
    "Passed",
    "Payment",
    "Pilot",
    "Planes",
    "Preset",
    "Roll",
    "Rolled",
    "Rules",
    "Stacks",
    "Standing",
    "State",
    "Status",
    "Strike",
    "ThirdSix",
    "Use",
    "Used",
    "best_strike",
    "choose_move",
    "commitment",
    "deal_colours",
    "distinct_moves",
    "fair_dice",
    "flare_targets",
    "is_legal",
    "is_on_ring",
    "item_price",
    "legal_moves",
    "missile_strikes",
    "movable",
    "net_beans",
    "new_game",
    "payments",
    "places",
    "play",
    "ring_square",
    "stack_size",
    "why_not_for_sale",
    "worst_loss",
]
