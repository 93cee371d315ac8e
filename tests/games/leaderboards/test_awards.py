from datetime import timedelta

from django.utils import timezone

from games.leaderboards import awards, rankings, standings
from games.models import Award, Outcome, Season, Source
from games.tables import results, seats
from games.tables.locking import locked_table
from tests.factories import account, guest, make, table_at, won_against
from tests.positions import LAST_TURN, LONG


def points_of(user):
    return list(user.awards.order_by("pk").values_list("points", flat=True))


def listed(board="experience", period="all", viewer=None):
    places = rankings.top_list(board, standings.periods()[period].key, viewer)
    return [(place.number, place.user.name, place.value) for place in places]


def test_wins_over_the_same_people_shrink_for_a_day_and_all_guests_are_one_person(anna, maja):
    for opponent in (maja, maja, maja, guest("A"), guest("B"), "easy", "easy"):
        won_against(anna, [opponent])
    Award.objects.update(granted_at=timezone.now() - timedelta(hours=25))
    won_against(anna, [maja])
    assert points_of(anna) == [30, 15, 7, 30, 15, 10, 10, 30]


def test_a_seat_that_a_computer_played_most_of_earns_nothing(anna, bo):
    table = table_at([anna, bo], "Hand 2: KS", *LAST_TURN[:-1], scores="490 0")
    table.moves.update(by=Source.COMPUTER)
    assert make(table, LAST_TURN[-1]).game.winner == 1
    assert list(anna.awards.values_list("won", "points")) == [(False, 0)]


def test_only_a_rated_game_moves_the_rating_and_voiding_takes_it_back(anna, maja):
    won_against(anna, [maja])
    assert listed("rating") == []
    won_against(anna, [maja], rated=True)
    (_, first, high), (_, _, low) = listed("rating")
    assert (first, high > 1500 > low) == ("Anna", True)
    awards.set_voided(Award.objects.all(), voided=True)
    assert listed("rating") == listed() == []


def test_leaving_a_rated_game_loses_it(anna, maja):
    table = table_at([anna, maja], *LONG, rated=True, scores="400 0")
    seats.leave(table.pk, anna)
    assert anna.awards.get().mu_change < 0 < maja.awards.get().mu_change
    assert [(a.won, a.points) for a in Award.objects.order_by("user")] == [(False, 0), (True, 0)]


def test_the_lists_go_by_period_and_level_and_leave_out_wins_with_hints(anna, maja):
    won_against(anna, ["expert", "easy"])
    Award.objects.update(granted_at=timezone.now() - timedelta(days=40))
    won_against(anna, ["easy"])
    Season.objects.create(name="Spring")
    hinted = table_at([maja, "expert"], "Hand 2: KS", *LAST_TURN[:-1], scores="490 0")
    hinted.seats.update(took_hints=True)
    make(hinted, LAST_TURN[-1])
    assert listed() == [(1, "Anna", 80), (2, "Maja", 30)]
    assert listed(period="week") == listed(period="month") == [(1, "Maja", 30), (2, "Anna", 10)]
    assert listed(period="season") == [(1, "Maja", 30)]
    assert listed("8") == [(1, "Anna", 1)]


def test_ones_own_place_is_always_shown(monkeypatch, anna):
    monkeypatch.setattr(rankings, "MAX_ROWS", 2)
    for player, level in (
        (account("A"), "expert"),
        (account("B"), "hard"),
        (account("C"), "hard"),
        (anna, "easy"),
    ):
        won_against(player, [level])
    assert listed(viewer=anna) == [(1, "A", 60), (2, "B", 40), (4, "Anna", 10)]


def test_harder_and_more_opponents_give_more_points(anna):
    for opponents in (["easy"], ["medium"], ["medium", "easy"], ["hard"], ["expert"]):
        won_against(anna, opponents)
    assert list(anna.awards.order_by("pk").values_list("points", flat=True)) == [10, 20, 30, 40, 60]


def test_a_game_gives_its_awards_once(anna, bo):
    table = won_against(anna, [bo])
    with locked_table(table.pk) as again:
        results.end_game(again, Outcome.PLAYED_OUT)
    assert set(Award.objects.values_list("user", "won")) == {(anna.pk, True), (bo.pk, False)}
