import random
from collections import Counter
from itertools import combinations

import pytest

from bot.nights.pairing import pair, table_sizes


def repeats(tables):
    return sum(count - 1 for count in Counter(p for t in tables for p in combinations(sorted(t), 2)).values())


@pytest.mark.parametrize(
    ("players", "sizes"),
    [(2, [2]), (3, [3]), (4, [4]), (5, [3, 2]), (6, [3, 3]), (7, [4, 3]), (13, [4, 3, 3, 3]), (64, [4] * 16)],
)
def test_the_sizes_of_tables(players, sizes):
    assert table_sizes(players) == sizes


def test_everyone_has_one_seat_at_a_table_of_four_or_three():
    rng = random.Random(1)
    for count in range(6, 65):
        first = pair(range(count), [], rng)
        second = pair(range(count), first, rng) if count % 7 == 0 else first
        assert sorted(player for table in second for player in table) == list(range(count))
        assert list(map(len, second)) == table_sizes(count)
        assert set(map(len, second)) <= {3, 4}


def test_with_no_repeat_to_avoid_the_standings_decide():
    assert pair("abcdefg", [["a", "e", "x"]], random.Random(1)) == [list("abcd"), list("efg")]


def test_a_repeat_is_avoided_by_the_smallest_change():
    tables = pair(range(12), [[2, 3]], random.Random(1))
    assert (repeats([*tables, [2, 3]]), tables[2], tables[0][:2]) == (0, [8, 9, 10, 11], [0, 1])


@pytest.mark.parametrize(
    ("players", "rounds", "fewest"), [(8, 2, 4), (9, 4, 0), (13, 3, 0), (16, 3, 0), (64, 6, 0)]
)
def test_nobody_meets_twice_more_than_they_must(players, rounds, fewest):
    rng, tables = random.Random(1), []
    for _ in range(rounds):
        tables += pair(rng.sample(range(players), players), tables, rng)
    assert repeats(tables) == fewest
