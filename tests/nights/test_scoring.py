from itertools import product

import pytest

from bot.nights.model import NightGame, Placing
from bot.nights.scoring import points_by_place, points_in, standings
from bot.tables.storage.results import Away


def game(accounts, places=None, absent=""):
    places = places or range(1, len(accounts) + 1)
    placings = (
        Placing(a, p, Away.ABSENT if a in absent else None) for a, p in zip(accounts, places, strict=True)
    )
    return NightGame(1, 1, 1, False, tuple(placings))


def ranking(accounts, *games):
    return " ".join(f"{each.rank}{each.account}" for each in standings(accounts, games))


def test_the_points_for_each_place():
    assert [points_by_place(size) for size in (4, 3, 2)] == [[12, 8, 4, 0], [12, 6, 0], [12, 0]]


@pytest.mark.parametrize("size", [2, 3, 4])
def test_a_seat_is_worth_the_same_at_any_table_however_places_are_shared(size):
    for merits in product(range(size), repeat=size):
        places = [1 + sum(other > merit for other in merits) for merit in merits]
        assert sum(points_in(game("abcd"[:size], places)).values()) == 6 * size


def test_a_shared_place_shares_its_points():
    assert points_in(game("abcd", [1, 2, 2, 4])) == {"a": 12, "b": 6, "c": 6, "d": 0}


def test_someone_absent_scores_nothing_even_if_the_autopilot_wins():
    assert standings("ab", [game("abc", absent="a")]) == [(1, "b", 6, 0, 1, 0), (2, "a", 0, 0, 1, 0)]


def test_a_game_with_no_result_scores_nothing():
    assert points_in(game("ab", [None, None])) == {}


def test_ties_go_to_wins_then_to_opponents_and_are_then_shared():
    assert ranking("ba", game("axy"), game("xya"), game("xby"), game("ybx")) == "1a 2b"
    assert ranking("ba", game("ax"), game("by"), game("xy")) == "1a 2b"
    assert ranking("baxy", game("axz"), game("byvw")) == "1b 1a 3y 4x"
