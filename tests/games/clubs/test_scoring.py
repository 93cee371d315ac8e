from hypothesis import given
from hypothesis import strategies as st

from games.clubs import scoring
from games.clubs.scoring import WHOLE, LeagueTally
from games.evenings.scoring import SeatOutcome, evening_standings, table_points
from games.models.club_game import WHOLE_GAME

TOTALS = st.lists(st.integers(-3, 3), min_size=2, max_size=8)


def table(*totals, first=1):
    places = scoring.places([-total for total in totals])
    return [SeatOutcome(first + n, places[n], total) for n, total in enumerate(totals)]


def points_at(seats):
    return [table_points(seat, seats) for seat in seats]


@given(TOTALS)
def test_a_share_averages_a_half_at_any_table_and_follows_the_totals(totals):
    places = scoring.places([-total for total in totals])
    shares = [scoring.share(place, places) for place in places]
    assert 2 * sum(shares) == WHOLE * len(totals)
    assert scoring.places([-share for share in shares]) == places


def test_the_points_at_a_table_are_as_the_page_says():
    assert points_at(table(40, 30, 20, 10)) == [12, 8, 4, 0]
    assert points_at(table(30, 20, 10)) == [12, 6, 0]
    assert points_at(table(10, 20)) == [0, 12]
    assert points_at(table(40, 40, 20, 10)) == [10, 10, 4, 0]
    assert points_at([SeatOutcome(1, None), SeatOutcome(2, None, was_absent=True)]) == [6, 0]


@given(st.lists(st.lists(st.integers(-50, 200), min_size=2, max_size=4), max_size=8), st.randoms())
def test_standings_hold_everyone_once_in_order_whatever_order_the_tables_end_in(games, chance):
    tables = [table(*totals, first=chance.randint(1, 5)) for totals in games]
    members = list(range(1, 10))
    standings = evening_standings(members, tables)
    assert sorted(score.member for score in standings) == members
    assert sum(score.points for score in standings) == 6 * sum(map(len, tables))
    played = {seat.member for seats in tables for seat in seats}
    keys = [
        (-score.points, score.member not in played, -(score.margin or 0)) for score in standings
    ]
    assert keys == sorted(keys)
    assert [score.place for score in standings] == [1 + keys.index(key) for key in keys]
    assert evening_standings(members, chance.sample(tables, len(tables))) == standings


def test_the_margin_decides_between_equal_points():
    standings = evening_standings([5, 1, 2, 3, 4], [table(60, 40), table(90, 10, first=3)])
    assert [tuple(score) for score in standings] == [
        (3, 1, 12, 40),
        (1, 2, 12, 10),
        (2, 3, 0, -10),
        (4, 4, 0, -40),
        (5, 5, 0, None),
    ]


def tally(member, games, wins):
    return LeagueTally(member, games, wins, WHOLE_GAME * games, WHOLE_GAME * wins * WHOLE)


def test_neither_playing_often_nor_one_lucky_game_wins_a_league():
    often, good = tally(1, 12, 6), tally(2, 4, 3)
    lucky = tally(3, 1, 1)
    assert scoring.league([often, good, lucky]) == [(1, good), (2, often), (None, lucky)]
    assert (often.score, good.score, lucky.score) == (50.0, 64.3, 62.5)


def test_a_place_never_needs_more_than_ten_games():
    assert [scoring.games_needed([tally(1, n, 0)]) for n in (4, 5, 40, 900)] == [
        1,
        2,
        10,
        10,
    ]
