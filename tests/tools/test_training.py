import json
import random

import numpy as np
import pytest

from bot.games.flying import GOAL, HANGAR, Finish
from bot.games.flying.pilots._network import Network, trained_network
from tests.games.flying.positions import crowded_position
from tools.training.ace import PHASES, save, train
from tools.training.network import (
    COLOUR_UNITS,
    Seating,
    batch,
    for_the_pilot,
    forward,
    gradients,
    random_network,
    seating,
)


def noisy_network(rng):
    own_bias, own_score = np.float32(rng.normal(0, 0.1, (2, COLOUR_UNITS)))
    return random_network(rng)._replace(own_bias=own_bias, own_score=own_score)


def own_side(state):
    return [colour for colour in state.colours if colour not in state.rules.mode.enemies(state.colours[0])]


@pytest.fixture(scope="module")
def states():
    rng = random.Random(1)
    return [crowded_position(rng) for _ in range(300)]


@pytest.fixture(scope="module")
def positions(states):
    seatings = Seating(
        *map(np.array, zip(*(seating(s.rules, s.planes, own_side(s)) for s in states), strict=True))
    )
    return batch([state.planes for state in states], [state.turn for state in states], seatings)


def test_the_network_in_training_judges_as_the_pilot_does(states, positions):
    network = noisy_network(np.random.default_rng(1))
    rounded = for_the_pilot(network)
    for state, shares in zip(states, forward(network, positions)[0], strict=True):
        expected = sum(shares[(colour - state.turn) % 4] for colour in own_side(state))
        judged = rounded.chance(state.rules, state.planes, state.colours[0], state.turn, [False] * 4)
        assert judged == pytest.approx(expected, abs=2e-3)


@pytest.mark.parametrize("name", Network._fields)
def test_the_gradients_match_finite_differences(positions, name):
    rng = np.random.default_rng(1)
    network = Network(*(weights.astype(float) for weights in noisy_network(rng)))
    positions = positions._replace(measures=positions.measures.astype(float))
    targets = forward(random_network(rng), positions)[0]
    direction = rng.normal(size=getattr(network, name).shape)
    if name == "step_bias":
        direction[GOAL - HANGAR] = 0

    def loss(distance):
        moved = network._replace(**{name: getattr(network, name) + distance * direction})
        shares = forward(moved, positions)[0]
        return -(targets * np.log(np.where(positions.seated, shares, 1))).sum(1).mean()

    slope = (getattr(gradients(network, positions, targets), name) * direction).sum()
    assert slope == pytest.approx((loss(1e-7) - loss(-1e-7)) / 2e-7, rel=1e-3)


def test_a_seed_always_trains_the_same_weights_in_the_form_that_the_pilot_reads(tmp_path):
    for run, seed in enumerate((1, 1, 2)):
        weights = None
        for phase in PHASES.values():
            *_, network = train(phase._replace(rounds=2, tables=10), seed, weights)
            weights = for_the_pilot(network)
        save(weights, tmp_path / f"{run}.json")
    first, again, other = (Network(**json.loads((tmp_path / f"{run}.json").read_bytes())) for run in range(3))
    assert first == again != other
    for finish in Finish:
        assert list(map(np.shape, first)) == list(map(np.shape, trained_network(finish)))
