"""The games that the ace learns from."""

from bot.games import flying
from bot.games.flying import Choose, Ending, Mode, Pilot, Roll, Rules
from tools.training.network import seating

GAMES = {
    (Mode.CLASSIC, 4): 10,
    (Mode.CLASSIC, 3): 2,
    (Mode.DUEL, 2): 6,
    (Mode.PARTNERS, 4): 2,
    (Mode.SHOULDER, 4): 2,
}
"""How often each mode and number of players is dealt."""


def at_random(state, rng):
    """Any distinct move. This is harder to beat than `easy`, which picks any plane."""
    return rng.choice(flying.distinct_moves(state))


def as_normal(state, rng):
    return flying.choose_move(Pilot.NORMAL, state, rng)


class Table:
    """An endless run of games, always waiting for the network to choose a plane."""

    def __init__(self, rng, rivals, house):
        self.rng, self.rivals, self.house = rng, rivals, house
        self.deal()

    def die(self, _number):
        return int(self.rng.random() * 6) + 1

    def deal(self):
        [(mode, players)] = self.rng.choices(list(GAMES), list(GAMES.values()))
        colours = flying.deal_colours(mode, [seat % 2 for seat in range(players)], self.rng)
        rules = Rules(mode, self.rng.choice(list(Ending)), items=False).with_house(self.house)
        self.state = flying.new_game(rules, colours, colours[0], self.rng.choice((2, 3, 4, 4, 4, 4)))
        self.rival, self.enemies, own = None, (), ()
        if self.rivals:
            self.rival, self.enemies = self.rng.choice(self.rivals), mode.enemies(self.rng.choice(colours))
            own = [colour for colour in colours if colour not in self.enemies]
        self.seating = seating(rules, self.state.planes, own)
        self.play(Roll())

    def play(self, action):
        """Go on to the next choice. Returns the winners, if a game ended on the way."""
        state, _events = flying.play(self.state, action, self.die)
        while not state.winners and (state.roll is None or state.turn in self.enemies):
            action = Choose(self.rival(state, self.rng).plane) if state.roll else Roll()
            state, _events = flying.play(state, action, self.die)
        self.state = state
        if state.winners:
            self.deal()
        return state.winners
