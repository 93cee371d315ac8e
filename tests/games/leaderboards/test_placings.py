from datetime import UTC, datetime, timedelta

from games.leaderboards.placings import SeatFacts, decide
from games.leaderboards.ratings import Skill
from games.rummy import Rules

NOON = datetime(2030, 5, 5, 12, tzinfo=UTC)
NEW = Skill(25, 25 / 3)


def person(total, identity, own_moves=10, resigned_after=None, **more):
    resigned_at = None if resigned_after is None else NOON + timedelta(minutes=resigned_after)
    return SeatFacts(total, "", identity, 10, own_moves, resigned_at, **more)


def placed(*seats):
    return [(result.place, result.reason) for result in decide(seats, Rules(), 3)]


def test_those_who_played_it_out_come_first_then_stand_ins_then_those_who_resigned():
    assert placed(
        person(600, 1, resigned_after=1),
        person(100, 2, resigned_after=2),
        person(550, 3, own_moves=4),
        person(200, 4, own_moves=5),
        SeatFacts(300, 2, moves=10),
    ) == [(5, "resigned"), (4, "resigned"), (3, "stand-in"), (2, "played"), (1, "played")]


def test_equal_totals_share_a_place():
    results = decide([person(510, 1), person(90, 2), person(90, 3)], Rules(), 3)
    assert [result.place for result in results] == [1, 2, 2]


def test_the_only_person_who_has_not_resigned_wins_whatever_the_totals():
    seats = person(0, 1, own_moves=1), person(400, 2, resigned_after=1), SeatFacts(450, 7)
    assert [place for place, _ in placed(*seats)] == [1, 3, 2]


def test_points_go_to_the_winner_for_each_person_and_computer_beaten():
    seats = [person(1010, 1, recent_wins={2: 1}), person(0, 2), person(0, 3), SeatFacts(0, 7)]
    results = decide(seats, Rules(target=1000), 9)
    assert [result.points for result in results] == [(15 + 30 + 40) * 2, 0, 0, 0]
    assert (results[0].beaten, results[0].against, results[0].on_win_lists) == ([2, 3], 0, False)


def test_a_game_resigned_in_its_first_round_moves_the_ratings_but_gives_no_points():
    seats = [person(0, 1, skill=NEW), person(0, 2, resigned_after=0, skill=NEW)]
    winner, loser = decide(seats, Rules(), 0)
    assert winner.points == 0
    assert winner.skill_change.mu == -loser.skill_change.mu > 0


def in_pairs(*seats):
    return decide(seats, Rules(partners=True), 3)


def test_a_side_has_one_place_and_shares_the_points_for_its_opponents():
    results = in_pairs(person(510, 1), person(90, 2), SeatFacts(510, 8), SeatFacts(90, 7))
    assert [result.place for result in results] == [1, 2, 1, 2]
    assert (results[0].points, results[0].beaten) == ((30 + 40) // 2, [2])


def test_one_who_resigns_is_last_alone_and_their_partner_keeps_the_result():
    seats = [person(total, n, skill=NEW) for n, total in enumerate((510, 90, 510, 90), start=1)]
    seats[2] = person(510, 3, resigned_after=1, skill=NEW)
    results = in_pairs(*seats)
    assert [result.place for result in results] == [1, 2, 3, 2]
    gains = [result.skill_change.mu for result in results]
    assert gains[0] > gains[1] == gains[3] > gains[2]


def test_sides_are_rated_as_teams():
    def gain(partner):
        others = (person(90, 2, skill=NEW), partner, person(90, 4, skill=NEW))
        return in_pairs(person(510, 1, skill=NEW), *others)[0].skill_change.mu

    strong = person(510, 3, skill=Skill(35, NEW.sigma))
    assert 0 < gain(strong) < gain(person(510, 3, skill=NEW)) == gain(SeatFacts(510, 4))
