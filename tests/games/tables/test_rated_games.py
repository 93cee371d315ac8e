"""Each way that a rated game can end, and what both players are told."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts import moderation, personal_data
from accounts.models import Measure
from games import rummy
from games.leaderboards import awards
from games.models import Award, Outcome, Standing, Status
from games.tables import create, hosting, joining, presence, seats, votes
from games.tables.create import TableSetup
from tests.factories import (
    account,
    client_of,
    fresh,
    make,
    open_connection,
    run_out_the_clock,
    table_at,
    tick,
    won_against,
)
from tests.pages import notices, page, post
from tests.positions import LAST_TURN, LONG


def results(table):
    found = Award.objects.filter(seat__table=table).order_by("seat__number")
    return [(a.user.name, a.won, a.mu_change > 0, a.against) for a in found]


def test_resigning_ends_a_game_for_two_and_cannot_be_taken_back(anna, maja):
    table = table_at([anna, maja], *LONG, rated=True, scores="480 0")
    assert "Maja won this time" in post(client_of(anna), table, "leave").text
    assert "The game is over" in notices(post(client_of(anna), table, "back"))
    assert "You won!" in page(maja, table)
    assert results(table) == [("Anna", False, False, 0), ("Maja", True, True, 0)]
    assert ">Won" in client_of(maja).get("/me/").text


def test_one_who_resigned_a_game_for_three_cannot_play_on_and_comes_last(anna, maja):
    table = table_at(
        [anna, maja, account("Nils")], "Hand 2: KS", "Hand 3: QS", *LAST_TURN[:2],
        rated=True, scores="490 0 499",
    )  # fmt: skip
    seats.leave(table.pk, nils := table.seating[2].user)
    assert "You have resigned" in notices(post(client_of(nils), table, "back"))
    table = make(table, *LAST_TURN[2:])
    assert [(s.placing.place, s.placing.reason) for s in table.seating] == [
        (1, "played"),
        (2, "played"),
        (3, "resigned"),
    ]


@pytest.mark.parametrize("how", ["erased", "banned"])
def test_the_other_wins_and_is_rated_when_a_player_is(how, anna, maja):
    table = table_at([anna, maja], *LONG, rated=True, scores="480 0")
    if how == "erased":
        personal_data.erase(anna)
    else:
        moderation.sanction(anna, Measure.BAN, "Rude", maja)
    assert results(table)[-1] == ("Maja", True, True, 0)
    shown = page(maja, table)
    assert ("You won!" in shown, 'id="chat"' in shown, 'id="hint"' in shown) == (True, True, False)


def test_one_who_trails_cannot_void_the_game_while_the_other_is_away(anna, maja):
    table = table_at([anna, maja], *LONG, rated=True, clock=30, scores="0 480")
    table.seats.filter(number=2).update(state="absent")
    votes.agree(table.pk, 1, "end")
    assert fresh(table).is_running
    votes.agree(table.pk, 2, "end")
    assert (fresh(table).outcome, results(table)) == (Outcome.AGREED, [])


@pytest.mark.parametrize(("silent_for", "outcome"), [(110, ""), (130, Outcome.RESIGNED)])
def test_a_seat_that_is_silent_at_the_end_of_a_round_has_resigned(silent_for, outcome, anna, maja):
    table = table_at([anna, maja], "Hand 2: KS", *LAST_TURN[:2], rated=True, clock=30)
    seen_at = timezone.now() - timedelta(seconds=silent_for)
    table.seats.filter(number=2).update(state="absent", seen_at=seen_at)
    assert make(table, *LAST_TURN[2:]).outcome == outcome


def test_it_is_not_dealt_while_someone_is_away(anna, maja):
    table = create.create_table(anna, TableSetup(rummy.Rules(), 2, rated=True))
    joining.join(table.pk, maja, "Maja")
    presence.disconnect(open_connection(maja.pk, table.pk), maja.pk, table.pk)
    assert 'id="start"' not in page(anna, table)
    assert "everyone must be at the table" in notices(post(client_of(anna), table, "start"))
    page(maja, table)  # a page without scripts
    post(client_of(anna), table, "start")
    assert fresh(table).status == Status.PLAYING


def test_it_is_cancelled_if_someone_never_saw_the_deal(anna, maja):
    table = create.create_table(anna, TableSetup(rummy.Rules(), 2, clock=30, rated=True))
    joining.join(table.pk, maja, "Maja")
    open_connection(anna.pk, table.pk)
    hosting.start_game(table.pk, anna)
    table.seats.filter(user=maja).update(seen_at=timezone.now() - timedelta(minutes=3))
    while (table := tick(table)).is_running:
        table.seats.filter(user=anna).update(timeouts=0)
        run_out_the_clock(table)
    assert (table.outcome, results(table)) == (Outcome.CANCELLED, [])
    assert "No ratings change" in page(maja, table)


def test_voiding_and_restoring_hold_for_every_player_of_the_game(anna, maja):
    def ratings():
        rated = Standing.objects.filter(board="rating", period="all").order_by("user")
        return list(rated.values_list("value", flat=True))

    table = won_against(anna, [maja], rated=True)
    awards.set_voided(anna.awards.all(), voided=True)
    for player in (anna, maja):
        shown = page(player, table)
        assert "voided the result for Anna and Maja" in shown
        assert not re.search('id="rating"|You won|Anna won|confetti', shown)
        assert "Voided" in client_of(player).get("/me/").text
    assert ratings() == []
    awards.set_voided(maja.awards.all(), voided=False)
    assert (ratings(), "You won!" in page(anna, table)) == ([1605, 1395], True)
