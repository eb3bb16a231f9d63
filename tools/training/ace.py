"""Learn the ace's weights from nothing, with TD(λ): `python -m tools.training.ace`."""

import argparse
import json
import random
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np
from rich.progress import track

from bot.games import flying
from bot.games.flying import Choose, Finish, Preset, pilots
from bot.games.flying._turns import seat_after
from tools.training.network import (
    Batch,
    Seating,
    batch,
    for_the_pilot,
    for_training,
    forward,
    gradients,
    random_network,
)
from tools.training.table import Table, as_normal, at_random

WEIGHTS = Path(pilots.__file__).with_name("_weights")
HOUSES = {preset.house.finish: preset.house for preset in Preset}
"""The rules under which the weights for each finish are learnt."""
DECISIONS_A_ROUND = 32
MINIBATCH, PASSES = 256, 2
EXPLORATION = 0.03


class Phase(NamedTuple):
    """Each pair falls from its first number to its second over `schedule` rounds. `rounds` are played."""

    rounds: int
    schedule: int
    learning_rate: tuple[float, float]
    trace_decay: tuple[float, float]
    rivals: tuple[Callable, ...] = ()
    """Each game, one of these flies all the enemies. With none, the network plays itself."""
    tables: int = 384


PHASES = {
    # It stops half-way, so that the learning rate is still high when the rivals come in.
    "Self-play": Phase(407, 800, (3e-3, 5e-5), (0.9, 0.5)),
    # Self-play teaches it to expect perfect enemies, which makes it timid against any other kind.
    "Against rivals": Phase(160, 160, (5e-4, 2e-5), (0.7, 0.3), rivals=(at_random, at_random, as_normal)),
}


def decide(network, tables, rng):
    """Make one move at each table.

    Returns the positions reached and who rolls next in them, and then three arrays by table and colour: the
    shares of the win after the best move, the true shares where a game ended, and whether the move was best.
    """
    options = [flying.distinct_moves(table.state) for table in tables]
    at_table = np.repeat(np.arange(len(tables)), [len(moves) for moves in options])
    turns = np.array(
        [
            state.turn if state.rolls_again else seat_after(state.planes, state.turn)
            for state in (table.state for table in tables)
        ]
    )
    seatings = Seating(
        *(np.array(column)[at_table] for column in zip(*(t.seating for t in tables), strict=True))
    )
    positions = batch([move.planes for moves in options for move in moves], turns[at_table], seatings)
    shares = np.take_along_axis(forward(network, positions)[0], (np.arange(4) - turns[at_table, None]) % 4, 1)
    by_colour = shares.T.tolist()
    best, played, outcomes, first = [], [], np.zeros((len(tables), 4), np.float32), 0
    for index, (table, moves) in enumerate(zip(tables, options, strict=True)):
        rows = range(first, first + len(moves))
        best.append(max(rows, key=by_colour[table.state.turn].__getitem__))
        played.append(rng.choice(rows) if rng.random() < EXPLORATION else best[-1])
        if winners := table.play(Choose(moves[played[-1] - first].plane)):
            outcomes[index, list(winners)] = 1 / len(winners)
        first = rows.stop
    reached = Batch(*(array[played] for array in positions))
    return reached, turns, shares[best], outcomes, np.equal(best, played)[:, None]


def play_round(network, tables, rng, trace_decay):
    """A round's positions and their λ-returns. An exploring move cuts the trace."""
    history = [decide(network, tables, rng) for _ in range(DECISIONS_A_ROUND)]
    positions, targets = [], []
    ahead = history.pop()[2]
    for reached, turns, shares, outcomes, was_best in reversed(history):
        target = np.where(outcomes.any(1, keepdims=True), outcomes, ahead)
        positions.append(reached)
        targets.append(np.take_along_axis(target, (turns[:, None] + np.arange(4)) % 4, 1))
        ahead = np.where(was_best, shares + trace_decay * (target - shares), shares)
    return Batch(*map(np.concatenate, zip(*positions, strict=True))), np.concatenate(targets)


class Adam:
    def __init__(self, network):
        self.network, self.steps = network, 0
        self.means = [np.zeros_like(weights) for weights in network]
        self.squares = [np.zeros_like(weights) for weights in network]

    def step(self, slopes, rate):
        self.steps += 1
        rate *= (1 - 0.999**self.steps) ** 0.5 / (1 - 0.9**self.steps)
        for weights, slope, mean, square in zip(self.network, slopes, self.means, self.squares, strict=True):
            mean += 0.1 * (slope - mean)
            square += 0.001 * (slope * slope - square)
            weights -= rate * mean / (np.sqrt(square) + 1e-8)


def train(phase, seed, start=None, finish=Finish.ANY):
    """Yields the network after each round."""
    rng, shuffler = random.Random(f"tuning {seed}"), np.random.default_rng(seed)
    network = for_training(start) if start else random_network(shuffler)
    adam, tables = Adam(network), [Table(rng, phase.rivals, HOUSES[finish]) for _ in range(phase.tables)]
    rates = np.geomspace(*phase.learning_rate, phase.schedule)[: phase.rounds]
    decays = np.linspace(*phase.trace_decay, phase.schedule)[: phase.rounds]
    for rate, trace_decay in zip(rates.tolist(), decays.tolist(), strict=True):
        positions, targets = play_round(network, tables, rng, trace_decay)
        for _ in range(PASSES):
            for rows in np.array_split(shuffler.permutation(len(targets)), len(targets) // MINIBATCH):
                adam.step(gradients(network, Batch(*(a[rows] for a in positions)), targets[rows]), rate)
        yield network


def save(network, path):
    lines = [
        f'"{name}": {json.dumps(rows.tolist(), separators=(",", ":"))}'
        for name, rows in network._asdict().items()
    ]
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--finish", type=Finish, choices=Finish, default=Finish.ANY)
    parser.add_argument("--out", type=Path)
    options = parser.parse_args()
    weights = None
    for name, phase in PHASES.items():
        *_, network = track(train(phase, options.seed, weights, options.finish), name, total=phase.rounds)
        weights = for_the_pilot(network)
    save(weights, options.out or WEIGHTS / f"{options.finish}.json")


if __name__ == "__main__":
    main()
