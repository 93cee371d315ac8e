import pytest

from games.models import Status, Table
from tests.factories import client_of, table_at, tick, won_against
from tests.pages import notices, post
from tests.positions import DIG

pytestmark = pytest.mark.django_db


def test_a_listed_table_needs_an_account_and_has_a_clock(anna, bo, client):
    assert client_of(bo).post("/tables/", {"listed": "on"}).status_code == 400
    assert client_of(anna).post("/tables/", {"listed": "on", "clock": 0}).status_code == 400
    client_of(anna).post("/tables/", {"listed": "on"})
    client_of(anna).post("/tables/")
    public, private = Table.objects.order_by("pk")
    assert (public.clock, private.clock, private.rated) == (60, 0, False)
    assert [table.code in client.get("/lobby/").text for table in (public, private)] == [
        True,
        False,
    ]
    assert "need an account" in notices(post(client_of(bo), public, "join"))


def test_a_quick_game_opens_a_table_and_the_next_one_starts_it(anna, maja):
    assert "If nobody comes" in client_of(anna).post("/lobby/quick/", follow=True).text
    client_of(anna).post("/lobby/quick/")
    client_of(maja).post("/lobby/quick/")
    assert tick(Table.objects.get()).status == Status.PLAYING


def test_a_recent_opponent_is_one_tap_from_an_invitation_and_a_stranger_is_not(anna, bo, maja):
    won_against(anna, [bo])
    for user in (bo, maja):
        client_of(anna).post("/challenge/", {"user": user.pk})
    assert (bo.invitations.count(), maja.invitations.count()) == (1, 0)


def test_my_tables_lists_the_games_in_progress(anna, bo):
    running, over = table_at([anna, bo], *DIG), won_against(anna, [bo])
    page = client_of(bo).get("/my-tables/").text
    assert (running.code in page, over.code in page) == (True, False)
