"""Those who are at a private table can start it when its host has gone."""

import pytest

from games.models import Clock, Status
from tests.factories import account, client_of, fresh, open_connection, waiting
from tests.pages import page, post


@pytest.mark.parametrize(
    ("setup", "said", "first_seat"),
    [
        ({}, "the computer plays for Anna until", "absent"),
        ({"clock": 30}, "the computer takes the place of Anna", "computer"),
        ({"rated": True}, "the computer takes the place of Anna", "computer"),
        ({"clock": Clock.DAY}, "Anna keeps the seat", "playing"),
        ({"clock": Clock.DAY, "rated": True}, "the game is not rated", "playing"),
    ],
)
@pytest.mark.parametrize("seats", [2, 3])
def test_after_two_minutes_full_or_not(seats, setup, said, first_seat, anna, maja, wait):
    table = waiting(anna, maja, seats=seats, **setup)
    open_connection(maja.pk, table.pk)
    wait(table, seconds=119)
    assert 'id="start"' not in post(client_of(maja), table, "start").text
    revision = fresh(table).revision
    assert wait(table, seconds=1).revision > revision  # open pages are told
    assert said in page(maja, table)
    post(client_of(maja), table, "start")
    table = fresh(table)
    assert (table.status, table.seating[0].state, table.rated) == ("playing", first_seat, False)
    assert table.host == (maja if first_seat == "computer" else anna)


def test_others_who_have_gone_are_left_out_too_and_the_rest_are_rated(anna, maja, wait):
    nils, olle = account("Nils"), account("Olle")
    table = waiting(anna, maja, nils, olle, seats=4, rated=True)
    for player in (maja, nils):
        open_connection(player.pk, table.pk)
    wait(table, minutes=2)
    assert "Start without Anna and Olle, or go on waiting?" in page(nils, table)
    post(client_of(nils), table, "start")
    assert ([seat.user for seat in fresh(table).people], fresh(table).rated) == ([maja, nils], True)


def test_a_host_whose_page_is_open_but_who_never_starts_is_dealt_in(anna, maja, wait):
    table = waiting(anna, maja)
    for player in (anna, maja):
        open_connection(player.pk, table.pk)
    for seconds, status in ((599, Status.WAITING), (1, Status.PLAYING)):
        wait(table, seconds=seconds)
        post(client_of(maja), table, "start")
        assert fresh(table).status == status
    assert len(fresh(table).players) == 2
