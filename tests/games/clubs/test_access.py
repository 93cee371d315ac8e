"""Every route of a club, tried by those who are not entitled."""

import pytest
from django.test import Client
from websockets.exceptions import ConnectionClosed, InvalidStatus

from games.clubs import members, services
from games.evenings.access import screen_key
from games.models import (
    Club,
    ClubGame,
    ClubSeason,
    Entrant,
    Evening,
    Gathering,
    Member,
    Message,
    Seat,
    Sheet,
    Table,
)
from games.sockets.consumers import RELOAD
from tests import clubs
from tests.factories import account, client_of, moderator
from tests.routes import club_routes, table_routes
from tests.sockets import socket_to

pytestmark = pytest.mark.django_db

FIELDS = {
    **{"club": "Kapad", "name": "Moa", "season": "Kapad", "organiser": "on", "struck": "on"},
    **{"to": "cards", "stop": "", "ticked": "", "rounds": 1, "move": "draw", "seat": 1},
}
BY_THEIR_LINK = {"clubs", "club-join", "club-place", "evening-join", "evening-screen"}
FOR_ANY_MEMBER = {"club-play", "club-play-from-table", "club-leave", "keep-sheet", "club-sheet"}


@pytest.fixture
def club(anna):
    return clubs.busy_club(anna)


def stored():
    models = (Club, Member, ClubSeason, ClubGame, Evening, Entrant, Sheet)
    return [
        *(list(model.objects.order_by("pk").values()) for model in models),
        *Table.objects.order_by("pk").values("status", "snapshot"),
        *Seat.objects.order_by("pk").values("user", "state"),
    ]


def fields_for(club):
    others = list(club.members.values_list("pk", flat=True)[:2])
    return FIELDS | {"member": others, "leaver": others[1]}


@pytest.mark.slow  # `make test-postgres` runs it
@pytest.mark.parametrize("role", ["stranger", "moderator", "other organiser", "left", "removed"])
def test_an_outsider_changes_nothing_and_learns_no_name(club, role):
    user = {"stranger": None, "moderator": moderator()}.get(role, account("Utom"))
    if role == "other organiser":
        clubs.club_of(user, name="Lunch")
    elif role in ("left", "removed"):
        members.depart(members.join(club.pk, user), role)
    client, sheet, table = client_of(user), club.sheets.first(), club.tables.get()
    routes = [*club_routes(club), *table_routes(table), ("sheet", sheet.get_absolute_url())]
    before = stored()
    for name, url in routes:
        for method in ("get", "post") if name not in BY_THEIR_LINK else ():
            response = getattr(client, method)(url, fields_for(club), follow=True)
            assert response.status_code < 500, url
            assert stored() == before, url
            assert not any(name in response.content.decode() for name in ("Cilla", "David")), url
            assert club.code in url or club.code not in response.content.decode(), url


def test_a_member_cannot_do_what_an_organiser_does_or_see_the_secret_links(club):
    member = members.join(club.pk, account("Medlem"))
    secrets = [*club.members.values_list("key", flat=True), screen_key(club.evenings.get())]
    client, before = client_of(member.user), stored()
    for name, url in club_routes(club):
        for method in ("get", "post") if name not in BY_THEIR_LINK | FOR_ANY_MEMBER else ():
            response = getattr(client, method)(url, fields_for(club), follow=True)
            assert response.status_code in (200, 405), url
            assert stored() == before, url
            assert not any(secret.encode() in response.content for secret in secrets), url


@pytest.mark.parametrize(
    "name",
    [
        *("club-settings", "club-renew", "club-close", "club-start-season", "club-end-season"),
        *("club-add-member", "club-set-role", "club-remove-member", "club-stop", "club-switch"),
        *("evening-settings", "evening-drop-out", "evening-seat-round", "evening-finish"),
    ],
)
def test_the_same_fields_do_work_for_the_organiser(club, anna, name):
    before = stored()
    client_of(anna).post(dict(club_routes(club))[name], fields_for(club))
    assert stored() != before


def test_an_organiser_cannot_reach_into_another_club(club):
    (intruder,) = clubs.club_of(account("Utom"), name="Lunch")
    client, before = client_of(intruder.user), stored()
    for _name, url in club_routes(club):
        if url.startswith("/c/") and any(part.isdigit() for part in url.split("/")):
            client.post(url.replace(club.code, intruder.club.code), fields_for(club))
            assert stored() == before, url


def test_names_stay_text_on_every_page(club, anna):
    markup = '<b x="1">%s'
    for model in (Club, Member, ClubSeason, Evening):
        model.objects.update(name=markup)
    for model in (Gathering, Message):
        model.objects.update(text=markup)
    for _name, url in club_routes(club):
        for client in (client_of(anna), Client()):
            is_a_file = url.endswith((".csv", ".xlsx", ".ics"))
            assert is_a_file or "<b x" not in client.get(url, follow=True).text, url


def test_the_projectors_link_needs_no_place_and_ends_with_the_clubs_link(club, anna):
    url = dict(club_routes(club))["evening-screen"]
    assert "Cilla" in Client().get(url).text
    assert Client().get(url.replace(screen_key(club.evenings.get()), "0" * 16)).status_code == 404
    services.renew_link(club.members.get(user=anna), club.code)
    assert Client().get(url).status_code == 404


def test_a_closed_club_opens_for_nobody(club, anna):
    routes = [url for name, url in club_routes(club) if name != "clubs"]
    services.close_club(club.members.get(user=anna))
    assert not club.games.filter(finished_at=None).exists()
    for url in routes:
        assert client_of(anna).get(url).status_code in (404, 405), url


def test_only_members_get_a_socket(server, club, bo):
    evening = club.evenings.get()
    for path in (f"c/{club.code}", f"c/{club.code}/{evening.pk}", f"screen/{evening.pk}/guess"):
        for user in (None, bo):
            with pytest.raises(InvalidStatus), socket_to(server, f"/ws/{path}/", user):
                pass


def test_members_see_live_who_is_there_and_what_is_played(server, anna, bo):
    organiser, member = clubs.club_of(anna, bo)
    path, here = f"/ws/c/{organiser.club.code}/", f'id="here{member.pk}"'
    with socket_to(server, path, anna) as socket:
        socket.until(f'id="here{organiser.pk}"')
        with socket_to(server, path, bo, language="sv") as other:
            other.until(here)
            assert "Spela nu" in "".join(other.frames)
            arrival = socket.until(here)
            assert f'id="here{organiser.pk}"' not in arrival  # only the change is sent
        socket.until(f'{here} hx-swap-oob="delete"')
        server.post(f"/c/{organiser.club.code}/play/", client_of(bo).session.session_key)
        assert "Bo" in socket.until("At the open table")


@pytest.mark.parametrize("action", ["members/{}/remove", "members/{}/role", "renew", "close"])
def test_an_open_page_reloads_when_its_place_its_role_or_its_link_changes(server, anna, bo, action):
    organiser, member = clubs.club_of(anna, bo)
    code = organiser.club.code
    with socket_to(server, f"/ws/c/{code}/", bo) as socket:
        socket.until('id="now"')
        url = f"/c/{code}/{action.format(member.pk)}/"
        server.post(url, client_of(anna).session.session_key, organiser="on")
        with pytest.raises(ConnectionClosed) as closed:
            socket.until("never")
    assert closed.value.rcvd.code == RELOAD


def test_the_projector_follows_the_evening(server, anna):
    everyone = clubs.club_of(anna, *clubs.guests(3))
    evening = clubs.evening_of(everyone[0], everyone, seated=False)
    with socket_to(server, f"/ws/screen/{evening.pk}/{screen_key(evening)}/", anna) as socket:
        socket.until("Scan to check in")
        server.post(f"{evening.get_absolute_url()}rounds/1/", client_of(anna).session.session_key)
        socket.until("1 table is playing")
        assert not any('id="called"' in frame for frame in socket.frames)
