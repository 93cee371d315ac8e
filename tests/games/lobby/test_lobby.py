import re

import pytest

from accounts import moderation, relations
from accounts.models import Bond
from games.lobby.rendering import Lobby
from games.models import Status, Table
from tests.factories import (
    account,
    client_of,
    guest,
    open_connection,
    session_key,
    table_at,
    tick,
    won_against,
)
from tests.pages import notices, post
from tests.positions import DIG
from tests.sockets import socket_to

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


def test_the_lobby_takes_six_queries_however_many_wait_or_watch(
    django_assert_num_queries, anna, maja
):
    hosts = [account(f"Host{number}") for number in range(5)]
    for host in hosts:
        client_of(host).post("/tables/", {"listed": "on"})
    relations.set_relation(anna, hosts[0].pk, Bond.BLOCK, True)
    relations.set_relation(hosts[1], anna.pk, Bond.BLOCK, True)
    for player in (*hosts, anna, guest("Gösta")):
        open_connection(player.pk, None)
    moderation.set_unlisted(hosts[4], True)
    with django_assert_num_queries(6):
        lobby = Lobby()
        pages = [lobby.parts(visitor) for visitor in (anna, maja, None)]
    assert [page["lobby"].count("Host") for page in pages] == [3, 5, 5]
    named = [re.findall(r'<bdi translate="no">Host(\d)', page["around"]) for page in pages]
    assert ["".join(numbers) for numbers in named] == ["23", "0123", "0123"]
    assert (
        "6 other players are online" in pages[0]["around"],
        re.search("Gösta|Anna", pages[0]["around"]),
    ) == (
        True,
        None,
    )


def test_each_watcher_gets_the_lobby_in_their_own_language(server, anna, maja):
    with (
        socket_to(server, "/ws/lobby/", maja) as english,
        socket_to(server, "/ws/lobby/", language="sv") as swedish,
    ):
        english.until("no open tables")
        server.post("/tables/", session_key(anna), listed="on", seats=3)
        assert "2 free seats" in english.until("Anna")
        assert "2 lediga platser" in swedish.until("Anna")


def test_a_quick_game_never_waits_for_a_host_to_start(anna, maja):
    changed = client_of(nils := account("Nils")).post("/lobby/quick/").url
    client_of(nils).post(f"{changed}settings/", {"listed": "on", "clock": 30})
    client_of(anna).post("/tables/", {"listed": "on", "rated": "on"})
    client_of(maja).post("/lobby/quick/")
    table = maja.seats.get().table
    assert (len(table.people), table.starts_when_full, table.rated) == (1, True, True)


def test_back_from_a_quick_game_the_lobby_leads_to_it_again(anna, maja):
    assert "Quick rated game" in client_of(anna).get("/lobby/").text
    for player in (anna, maja):
        client_of(player).post("/lobby/quick/")
    url = tick(Table.objects.get()).get_absolute_url()
    lobby = client_of(anna).get("/lobby/").text
    assert (f'href="{url}">Continue' in lobby, "Quick rated game" in lobby) == (True, False)
    assert (client_of(anna).post("/lobby/quick/").url, Table.objects.count()) == (url, 1)


@pytest.mark.parametrize(("clock", "stays"), [(120, False), (86400, True)])
def test_only_a_slow_table_stays_listed_while_its_host_is_away(clock, stays, anna, client):
    client_of(anna).post("/tables/", {"listed": "on", "clock": clock})
    anna.seats.update(requested_at=None)
    assert (Table.objects.get().code in client.get("/lobby/").text) == stays
