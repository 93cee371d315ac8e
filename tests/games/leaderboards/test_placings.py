from datetime import UTC, datetime, timedelta

from games.leaderboards.placings import SeatFacts, decide
from games.leaderboards.ratings import Skill

NOON = datetime(2030, 5, 5, 12, tzinfo=UTC)
NEW = Skill(25, 25 / 3)


def person(total, identity, own_moves=10, resigned_after=None, **more):
    resigned_at = None if resigned_after is None else NOON + timedelta(minutes=resigned_after)
    return SeatFacts(total, "", identity, 10, own_moves, resigned_at, **more)


def placed(*seats):
    return [(result.place, result.reason) for result in decide(seats, 500, 3)]


def test_those_who_played_it_out_come_first_then_stand_ins_then_those_who_resigned():
    assert placed(
        person(600, 1, resigned_after=1),
        person(100, 2, resigned_after=2),
        person(550, 3, own_moves=4),
        person(200, 4, own_moves=5),
        SeatFacts(300, 2, moves=10),
    ) == [(5, "resigned"), (4, "resigned"), (3, "stand-in"), (2, "played"), (1, "played")]


def test_equal_totals_share_a_place():
    results = decide([person(510, 1), person(90, 2), person(90, 3)], 500, 3)
    assert [result.place for result in results] == [1, 2, 2]


def test_the_only_person_who_has_not_resigned_wins_whatever_the_totals():
    seats = person(0, 1, own_moves=1), person(400, 2, resigned_after=1), SeatFacts(450, 7)
    assert [place for place, _ in placed(*seats)] == [1, 3, 2]


def test_points_go_to_the_winner_for_each_person_and_computer_beaten():
    seats = [person(1010, 1, recent_wins={2: 1}), person(0, 2), person(0, 3), SeatFacts(0, 7)]
    results = decide(seats, 1000, 9)
    assert [result.points for result in results] == [(15 + 30 + 40) * 2, 0, 0, 0]
    assert (results[0].beaten, results[0].against, results[0].on_win_lists) == ([2, 3], 0, False)


def test_a_game_resigned_in_its_first_round_moves_the_ratings_but_gives_no_points():
    seats = [person(0, 1, skill=NEW), person(0, 2, resigned_after=0, skill=NEW)]
    winner, loser = decide(seats, 500, 0)
    assert winner.points == 0
    assert winner.skill_change.mu == -loser.skill_change.mu > 0
