from datetime import timedelta
from math import log10
from random import Random

import pytest
from django.utils import timezone

from accounts.guests import merge_guest
from games import rummy
from games.bots import strength
from games.bots.strength import LEVEL_RATINGS, LevelResult
from games.leaderboards import awards, ratings
from games.leaderboards.computer_ratings import rating_of
from games.models import Award, Outcome
from games.tables import create, moves, results
from games.tables.create import TableSetup
from tests import clubs
from tests.factories import client_of, fresh, make, table_at
from tests.pages import page, post
from tests.positions import DIG, LAST_TURN

pytestmark = pytest.mark.django_db


def dealt(player, level=4, scores=(0, 0)):
    table = create.create_computer_game(player, TableSetup(rummy.Rules(), len(scores)), level)
    return clubs.deal_last_turn(table, scores)


def played(player, level=4, won=True):
    return make(dealt(player, level, (495, 0) if won else (0, 900)), *LAST_TURN[2:])


def test_the_levels_ratings_follow_from_the_arena():
    wins = [70.3, 78.0, 68.0, 71.8, 74.7, 78.7, 77.0]  # in docs/computer-players.md
    for below, above, share in zip(LEVEL_RATINGS, LEVEL_RATINGS[1:], wins, strict=False):
        assert above - below == pytest.approx(400 * log10(share / (100 - share)), abs=5)


@pytest.mark.parametrize("level", [1, 3, 6, 8])
def test_one_who_wins_as_a_level_would_is_near_it_after_ten_games(level):
    lot, near = Random(level), 0
    for _ in range(40):
        games = []
        for _ in range(10):
            opponent = strength.even_level(strength.estimate(games))
            odds = 10 ** ((LEVEL_RATINGS[level - 1] - LEVEL_RATINGS[opponent - 1]) / 400)
            games.append(LevelResult(opponent, lot.random() < odds / (1 + odds)))
        near += abs(strength.even_level(strength.estimate(games)) - level) <= 1
    assert near >= 36


def test_a_guest_gets_one_and_the_front_page_proposes_an_even_game(bo):
    assert (rating_of(bo), "even game" in client_of(bo).get("/").text) == (None, False)
    table = played(bo)
    assert f"<b>{rating_of(bo).value}</b> (+{rating_of(bo).value - 1300})" in page(bo, table)
    assert "An even game: Nora" in client_of(bo).get("/").text
    assert ratings.rating_of(ratings.skill_of(bo)) == ratings.START
    before = rating_of(bo).value
    played(bo, won=False)
    assert (rating_of(bo).value < before, rating_of(bo).games) == (True, 2)


def test_an_undo_asks_first_and_then_the_game_does_not_count(bo):
    table, client = table_at([bo, "easy"], *DIG, "1 take 7H"), client_of(bo)
    table.seats.filter(user=bo).update(plays_for_rating=True)
    assert (
        "does not count for your rating" in post(client, table, "undo", version=table.version).text
    )
    assert fresh(table).version == table.version
    post(client, table, "undo", version=table.version, sure="yes")
    assert (fresh(table).version, fresh(table).seating[0].plays_for_rating) == (
        table.version + 1,
        False,
    )
    table = make(table, "1 take 7H")
    post(client, table, "undo", version=table.version)
    assert fresh(table).version == table.version + 1


def test_hints_three_seats_and_a_known_deal_do_not_count(bo):
    hinted = dealt(bo, scores=(495, 0))
    moves.mark_hinted(hinted.pk, 1)
    for table in (hinted, dealt(bo, scores=(495, 0, 0))):
        assert make(table, *LAST_TURN[2:]).has_result
    again = client_of(bo).post(f"/t/{hinted.code}/replay/", {"level": 4}, follow=True)
    assert make(again.context["table"], *LAST_TURN[2:]).has_result
    assert rating_of(bo) is None


@pytest.mark.parametrize(("scores", "games"), [((0, 100), 1), ((100, 0), 0)])
@pytest.mark.parametrize("how", ["leaves", "it expires", "begins another", "waits a day"])
def test_walking_away_counts_as_a_loss_only_when_behind(bo, time_machine, scores, games, how):
    table = dealt(bo, scores=scores)
    assert rating_of(bo) is None
    assert "If you are behind, it counts as a loss" in page(bo, table)
    if how == "leaves":
        post(client_of(bo), table, "leave")
    elif how == "it expires":
        results.close_table(table.pk, Outcome.EXPIRED)
    elif how == "begins another":
        dealt(bo)
    else:
        time_machine.move_to(timezone.now() + timedelta(hours=25))
    lost = strength.estimate([LevelResult(4, won=False)])
    assert rating_of(bo) == ((lost, 1) if games else None)


def test_finishing_a_parked_game_replaces_its_loss(bo):
    parked = dealt(bo, scores=(495, 499))
    dealt(bo)
    assert rating_of(bo).value < strength.START
    make(parked, *LAST_TURN[2:])
    assert (rating_of(bo).value > strength.START, rating_of(bo).games) == (True, 1)


def test_it_follows_a_merge_and_a_voiding(bo, anna):
    for player in (bo, anna):
        played(player)
    merge_guest(bo, anna)
    assert rating_of(anna) == (strength.estimate([LevelResult(4, won=True)] * 2), 2)
    awards.set_voided(Award.objects.all(), True)
    assert rating_of(anna) is None
