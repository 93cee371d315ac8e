from itertools import pairwise, product

import pytest

from games.leaderboards.ratings import Skill, changes, in_points

NEW = Skill(25, 25 / 3)


def every_finish(seats):
    """Each seat either shares the place of the one before it, or comes next."""
    for ties in product([False, True], repeat=seats - 1):
        places = [1]
        for number, is_tied in enumerate(ties, start=2):
            places.append(places[-1] if is_tied else number)
        yield places


@pytest.mark.parametrize("skill", [NEW, Skill(31, 2.5), Skill(12, 0.8)])
@pytest.mark.parametrize("seats", range(2, 9))
def test_between_equals_a_better_place_gains_more_and_a_shared_one_the_same(seats, skill):
    for places in every_finish(seats):
        gains = [change.mu for change in changes([skill] * seats, places)]
        for (place, gain), (next_place, next_gain) in pairwise(zip(places, gains, strict=True)):
            assert gain == pytest.approx(next_gain) if place == next_place else gain > next_gain
        assert sum(gains) == pytest.approx(0)
        backwards = changes([skill] * seats, places[::-1])
        assert [change.mu for change in backwards] == pytest.approx(gains[::-1])


@pytest.mark.parametrize(
    ("places", "points"),
    [
        ([1, 2], [105, -105]),
        ([1, 2, 2, 4], [105, 0, 0, -105]),
        ([1, 2, 2, 4, 5, 6], [105, 42, 42, -21, -63, -105]),
    ],
)
def test_what_new_players_gain(places, points):
    assert [in_points(change.mu) for change in changes([NEW] * len(places), places)] == points
