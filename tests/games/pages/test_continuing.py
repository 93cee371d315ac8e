"""The home page and old tables lead on to the right game."""

import pytest

from games.chat.services import send_message
from games.models import Outcome, Table
from games.tables import results, seats
from games.tables.rematch import join_rematch
from tests.factories import client_of, fresh, guest, make, table_at, won_against
from tests.pages import page
from tests.positions import LONG, MID_GAME

pytestmark = pytest.mark.django_db


def continued(user):
    return client_of(user).get("/").context["unfinished"].code


def test_continue_opens_the_game_in_which_the_computers_are_moving(anna, bo):
    table_at([anna, "easy"], *LONG)
    latest = make(table_at([anna, "easy"], *LONG), "1 draw", "1 discard 2C")
    make(table_at([anna, bo], *LONG), "1 draw", "1 discard 2C")  # which waits for Bo
    assert continued(anna) == latest.code


def test_an_unfinished_lesson_is_continued_and_a_new_player_is_offered_one(bo):
    client = client_of(bo)
    assert "Learn to play" in client.get("/").text
    assert client.post("/learn/").url == client.post("/learn/").url
    assert continued(bo) == Table.objects.get().code


def test_an_old_win_offers_a_new_rematch_when_the_last_is_over(anna):
    won = won_against(anna, ["easy"])
    first = join_rematch(won.pk, anna)
    assert "To the rematch" in page(anna, won)
    results.close_table(first.pk, Outcome.ABANDONED)
    assert "To the rematch" not in page(anna, won)
    assert join_rematch(won.pk, anna) != first


def test_one_who_claims_a_seat_has_its_name_and_is_listed_once(anna, bo):
    table, again = table_at([anna, bo], *MID_GAME), guest()
    send_message(table.pk, bo, "Hej")
    seats.claim(table.pk, again, 2)
    seats.answer_claim(table.pk, 1, 2, approved=True)
    again.refresh_from_db()
    assert (str(again), fresh(table).seating[1].name) == ("Bo", "Bo")
    assert page(anna, table).count('<summary><bdi translate="no">Bo</bdi>') == 1


@pytest.mark.parametrize("depth", ["1", "2", "3"])
def test_a_tap_on_any_card_offers_the_whole_pile(anna, bo, depth):
    lines = ("Hand 1: 8H 9H 2C", "Hand 2: KS", "Pile: 4D 7H QC", "Stock: 9C 3D")
    table = table_at([anna, bo], *lines, rules="swedish, whole_pile=on")
    response = client_of(anna).post(
        f"/t/{table.code}/move/", {"pick": depth, "version": 1}, follow=True
    )
    assert "Take all 3 cards and lay out one of them?" in response.text
