from collections import Counter
from itertools import combinations, permutations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.evenings.seating import seat, table_sizes

POINTS = {4: [12, 8, 4, 0], 3: [12, 6, 0], 2: [12, 0]}


def evening(players, rounds, seed):
    """For each round: the points before it, the earlier tables, and its seating."""
    chance, points, earlier = Random(seed), dict.fromkeys(range(players), 0), []
    for _ in range(rounds):
        tables = seat(points, earlier)
        yield dict(points), list(earlier), tables
        earlier += tables
        for table in tables:
            for player, earned in zip(
                chance.sample(table, len(table)), POINTS[len(table)], strict=True
            ):
                points[player] += earned


def repeats(tables, earlier):
    met = {frozenset(pair) for table in earlier for pair in combinations(table, 2)}
    return sum(frozenset(pair) in met for table in tables for pair in combinations(table, 2))


def seatings_within_groups(points):
    """By brute force: every way to fill the tables from the top, with equals in any order."""

    def fill(left, sizes):
        if not sizes:
            yield []
            return
        best = sorted((points[player] for player in left), reverse=True)[: sizes[0]]
        for table in combinations(left, sizes[0]):
            if sorted((points[player] for player in table), reverse=True) == best:
                for rest in fill([p for p in left if p not in table], sizes[1:]):
                    yield [table, *rest]

    return fill(list(points), table_sizes(len(points)))


@pytest.mark.parametrize("players", range(4, 65))
def test_everyone_is_seated_once_at_a_table_of_three_or_four(players):
    for _points, _earlier, tables in evening(players, 3, seed=players):
        assert sorted(player for table in tables for player in table) == list(range(players))
        sizes = Counter(map(len, tables))
        assert sizes == {3: 1, 2: 1} if players == 5 else set(sizes) <= {3, 4}
        assert sizes[3] <= 3


def test_two_or_three_who_are_left_share_a_table():
    assert (seat({7: 0, 9: 4}, []), seat({1: 0, 2: 0, 3: 0}, [[1, 2]])) == ([[9, 7]], [[1, 2, 3]])


def test_with_nobody_to_avoid_the_leaders_sit_together():
    points = {player: player for player in range(1, 8)}
    assert seat(points, []) == [[7, 6, 5, 4], [3, 2, 1]]


@settings(max_examples=150)
@given(st.data(), st.integers(6, 12))
def test_nobody_meets_again_while_a_seating_in_the_score_groups_avoids_it(data, players):
    points = {n: data.draw(st.sampled_from([0, 6, 12])) for n in range(players)}
    pairs = st.sampled_from(list(permutations(points, 2)))
    earlier = data.draw(st.lists(pairs, max_size=players))
    tables = seat(points, earlier)
    if any(not repeats(other, earlier) for other in seatings_within_groups(points)):
        assert not repeats(tables, earlier)
        in_order = [points[player] for table in tables for player in table]
        assert in_order == sorted(points.values(), reverse=True)


@pytest.mark.parametrize("players", [32, 47, 64])
def test_a_large_evening_of_three_rounds_has_no_repeated_meeting(players):
    for _points, earlier, tables in evening(players, 3, seed=1):
        assert not repeats(tables, earlier)


@settings(max_examples=15)
@given(st.integers(8, 24), st.integers(0, 999))
def test_nobody_sits_more_than_one_table_from_their_score_group(players, seed):
    for points, _earlier, tables in evening(players, 4, seed):
        numbers = [number for number, table in enumerate(tables) for _ in table]
        by_standing = list(zip(sorted(points.values(), reverse=True), numbers, strict=True))
        for number, table in enumerate(tables):
            for player in table:
                assert any(abs(n - number) <= 1 for p, n in by_standing if p == points[player])
