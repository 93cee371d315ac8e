"""A pause ends when everyone is back, or at the time that they were told."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import Mail
from games.common.times import day_and_time
from games.models import Clock
from games.tables import presence, votes
from tests.factories import client_of, fresh, open_connection, table_at
from tests.pages import page, post
from tests.positions import LONG


@pytest.fixture
def paused(anna, maja, wait):
    table = table_at([anna, maja], *LONG, rated=True, clock=30)
    open_connection(anna.pk, table.pk)
    for number in (1, 2):
        votes.agree(table.pk, number, "pause")
    return wait(table, minutes=5)


@pytest.mark.parametrize(("clock", "limit"), [(30, "1 day"), (Clock.DAY, "7 days")])
def test_both_are_told_the_limit_before_they_agree(clock, limit, anna, maja):
    table = table_at([anna, maja], *LONG, clock=clock)
    votes.agree(table.pk, 1, "pause")
    for player in (anna, maja):
        assert f"for {limit} at most" in page(player, table)


@pytest.mark.django_db(transaction=True)  # mail follows the commit
def test_one_player_cannot_end_it_and_the_other_is_told(paused, anna, maja, wait):
    for _ in range(2):
        shown = post(client_of(anna), paused, "play-on", decline="").text
    assert "Waiting for Maja to play on" in shown
    table = wait(paused, hours=23)
    assert (table.paused, table.deadline, table.version) == (True, None, paused.version)
    assert [(m.to, table.code in m.body) for m in Mail.objects.all()] == [(maja.email, True)]
    assert "Anna would like to play on" in client_of(maja).get("/rules/").text
    assert "Anna would like to play on" in page(maja, table)
    assert fresh(table).paused  # an open page is not enough
    post(client_of(maja), table, "play-on", decline="")
    assert fresh(table).deadline == timezone.now() + timedelta(seconds=30)
    assert "would like to play on" not in client_of(maja).get("/rules/").text


def test_it_waits_for_one_who_said_play_on_and_then_went_away(paused, maja, wait):
    connection = open_connection(maja.pk, paused.pk)
    votes.play_on(paused.pk, 2, "")
    presence.disconnect(connection, maja.pk, paused.pk)
    votes.play_on(paused.pk, 1, "")
    assert wait(paused, hours=1).paused
    open_connection(maja.pk, paused.pk)
    assert not wait(paused, seconds=0).paused


def test_asking_to_play_on_can_be_taken_back(paused):
    votes.play_on(paused.pk, 1, "")
    votes.play_on(paused.pk, 1, "play-on")
    votes.play_on(paused.pk, 2, "")
    assert fresh(paused).paused


def test_it_ends_by_itself_at_the_stated_time(paused, maja, wait):
    end = timezone.now() + timedelta(days=1, minutes=-5)
    assert day_and_time(end) in page(maja, paused)
    assert wait(paused, hours=23, minutes=54, seconds=59).paused
    assert wait(paused, seconds=1).deadline == end + timedelta(seconds=30)


def test_a_second_tap_does_not_bring_back_a_notice_that_was_put_off(paused, maja):
    votes.play_on(paused.pk, 1, "")
    client_of(maja).post("/dismiss/", {"invitation": maja.invitations.get().pk})
    votes.play_on(paused.pk, 1, "")
    assert "would like to play on" not in client_of(maja).get("/rules/").text
