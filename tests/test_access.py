"""Every route and socket action, tried by everyone who is not the one entitled.

tests/games/play/test_permissions.py gives each action a table where it does work.
"""

import re

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from accounts.models import Relation
from games import rummy
from games.models import Invitation, Message, Report, Seat, Table
from games.play.actions import ACTIONS
from games.tables import create, joining
from games.tables.create import TableSetup
from tests import factories
from tests.factories import client_of, fresh, table_at
from tests.positions import DIG
from tests.routes import site_routes, table_routes
from tests.services import wait_until
from tests.sockets import socket_to

FIELDS = {
    **{"move": "draw", "seat": "1", "seats": "4", "name": "Moa", "text": "hej", "sure": "yes"},
    **{"proposal": "end", "relation": "block 1 on", "randomness": "c0ffee00"},
}
OPEN_TO_ALL = {"join"}
OPEN_TO_A_SEAT = {"say", "report", "relate", "agree", "invite", "leave", "play-on", "companion"}
# These change the visitor's role.
LAST = {
    "leave": 1,
    "join": 2,
    "erase": 4,
    "account_logout": 5,
    "confirm-link": 6,
    "account_confirm_email": 7,
}
ROLES = {
    "stranger": OPEN_TO_ALL,
    "spectator": OPEN_TO_ALL,
    "moderator": OPEN_TO_ALL,
    "another seat": OPEN_TO_ALL | OPEN_TO_A_SEAT,
    "banned": {"account_logout"},  # which gives up the seat, as the ban itself would have
}


@pytest.fixture(params=ROLES)
def visitor(request, anna, maja):
    """The role, its user, and a waiting and a running table."""
    moa = factories.moderator()
    role, running = request.param, table_at([anna, maja], *DIG)
    waiting = create.create_table(anna, TableSetup(rummy.Rules(), 3))
    joining.join(waiting.pk, maja, "Maja")
    if role == "banned":
        type(maja).objects.filter(pk=maja.pk).update(banned=True)
    user = {"stranger": None, "spectator": factories.guest("Sven"), "moderator": moa}.get(
        role, maja
    )
    return role, user, [waiting, running]


def facts(table):
    """All that someone could spoil. What a seat does to itself only is left out."""
    stored = Table.objects.filter(pk=table.pk).values(
        "code", "status", "host", "rules", "snapshot", "proposal", "paused"
    )
    others = (
        Seat.objects.filter(table=table)
        .order_by("number")
        .values("user", "level", "state", "claimant")
    )
    annas = Seat.objects.filter(table=table, number=1).values("randomness", "ready", "took_hints")
    return [
        *stored,
        *others,
        *annas,
        *(m.objects.count() for m in (Message, Report, Invitation, Relation)),
    ]


@pytest.mark.slow
def test_no_route_does_or_shows_more_than_its_visitor_is_entitled_to(visitor):
    role, user, tables = visitor
    secrets = re.compile(
        "|".join(
            [
                r"\b(8H|9H|2C|9C|3D)\b",
                *(t.next_seed for t in tables),
            ]
        )
    )
    client = client_of(user)
    for table in tables:
        routes = [*table_routes(table), *(site_routes() if table == tables[-1] else ())]
        routes = [(name.removeprefix("table-"), url) for name, url in routes]
        for name, url in sorted(routes, key=lambda route: LAST.get(route[0], 0)):
            for method in ("get", "post"):
                before = facts(table)
                response = getattr(client, method)(url, {"version": table.version, **FIELDS})
                assert response.status_code < 500, url
                assert not secrets.search(
                    response.content.decode(errors="replace")
                ) or not url.startswith("/t/"), url
                if method == "get" or name not in ROLES[role] | {"erase"}:
                    assert facts(table) == before, (method, url)
                if role == "banned" and url.startswith("/t/"):
                    assert response.status_code == 403, url
    if role != "spectator":  # a guest, who has just been erased
        assert (client_of(user).get("/admin/games/table/").status_code == 200) == (
            role == "moderator"
        )


def test_the_sweeps_reach_every_route(anna, maja):
    client = client_of(anna)
    for _name, url in [*table_routes(table_at([anna, maja], *DIG)), *site_routes(anna)]:
        assert client.get(url).status_code != 404, url


def test_no_socket_action_does_more_than_its_sender_is_entitled_to(server, visitor):
    role, user, tables = visitor
    for table in tables:
        if role == "banned":
            with pytest.raises(InvalidStatus), socket_to(server, table, user):
                pass
            continue
        with socket_to(server, table, user) as socket:
            for action in ["look", *ACTIONS]:
                before = facts(table)
                socket.send(action=action, version=table.version, **FIELDS)
                socket.send(action="ping")
                socket.until("pong")
                assert action in ROLES[role] or facts(table) == before, action
            assert not any(re.search(r"\b(8H|9H|2C|9C|3D)\b", frame) for frame in socket.frames)


def test_the_same_fields_do_work_for_the_one_entitled(anna, maja):
    table = table_at([anna, maja], *DIG)
    before = facts(table)
    client_of(anna).post(f"/t/{table.code}/move/", {"version": table.version, **FIELDS})
    assert facts(table) != before


@pytest.mark.parametrize("cause", ["logout", "ban"])
def test_a_socket_is_closed_when_its_user_signs_out_or_is_banned(server, anna, maja, cause):
    table, root = (
        table_at([anna, maja], *DIG),
        factories.account("Root", is_staff=True, is_superuser=True),
    )
    session = factories.session_key(anna)
    with socket_to(server, table, session=session) as socket:
        wait_until(lambda: fresh(table).seating[0].connected)
        if cause == "logout":
            server.post("/accounts/logout/", session)
        else:
            server.post(
                f"/admin/accounts/user/{anna.pk}/sanction/",
                factories.session_key(root),
                kind="ban",
                reason="x",
                days=1,
            )
        with pytest.raises(ConnectionClosed):
            socket.until("never")


def test_the_content_policy_allows_no_inline_script(client, db):
    policy = client.get("/").headers["Content-Security-Policy"]
    assert ("default-src 'self'" in policy, "unsafe" in policy) == (True, False)


@pytest.mark.parametrize(
    ("host", "secure", "sources"),
    [
        ("localhost:8000", False, {"'self'", "ws://localhost:8000"}),
        ("127.0.0.1", True, {"'self'", "wss://127.0.0.1"}),
        ("[::1]:8000", False, {"'self'"}),
        ("elsewhere.example", False, {"'self'"}),
        ("localhost; script-src *", False, {"'self'"}),
    ],
)
def test_the_content_policy_names_only_the_sites_own_socket(client, db, host, secure, sources):
    policy = client.get("/", secure=secure, headers={"Host": host})["Content-Security-Policy"]
    directives = {name: set(values) for name, *values in map(str.split, policy.split(";"))}
    assert directives["connect-src"] == sources
