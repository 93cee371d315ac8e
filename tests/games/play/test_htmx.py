"""Actions by htmx POST, and polling."""

import re
import time
from datetime import timedelta

import pytest
from django.utils import timezone

from games.play.actions import ACTIONS
from games.tables import presence
from tests import pages
from tests.factories import client_of, fresh, make, session_key, table_at
from tests.positions import DIG
from tests.server import fetch
from tests.sockets import socket_to

HTMX = {"hx-request": "true"}


def post(user, table, action, **fields):
    return client_of(user).post(f"/t/{table.code}/{action}/", fields, headers=HTMX)


def test_an_htmx_post_gets_the_table_that_a_socket_gets(server, anna, bo):
    table = table_at([anna, bo], *DIG)
    with socket_to(server, table, anna) as socket:
        socket.ping()
        answer = server.post(
            f"/t/{table.code}/move/",
            session_key(anna),
            HTMX,
            version=table.version,
            move="draw",
            id=7,
        )
        sent = socket.until('data-step="play"')
    posted = answer.read().decode()
    tables = {
        re.sub(r'data-now="\d+"', "", markup.partition('<p id="said"')[0])
        for markup in (sent, posted)
    }
    assert (len(tables), pages.reply(posted) == (7, "done"), "<html" in posted) == (
        1,
        True,
        False,
    )


@pytest.mark.parametrize("action", ["look", *ACTIONS])
def test_every_action_answers_with_the_table(anna, bo, action):
    response = post(bo, table_at([anna, bo], *DIG), action)
    assert (response.status_code, pages.state(response.text)["seat"]) == (200, "2")
    assert pages.reply(response.text)[0] == 0


@pytest.mark.parametrize(("seconds_left", "moves"), [(-1, 0), (60, 1)])
def test_a_move_that_arrives_too_late_is_refused(anna, bo, seconds_left, moves):
    table, until = table_at([anna, bo], *DIG), round((time.time() + seconds_left) * 1000)
    response = post(anna, table, "move", version=table.version, move="draw", until=until)
    assert (table.moves.count(), "too long to reach us" in response.text) == (moves, not moves)


def test_asking_why_never_makes_the_move(anna, bo):
    table = table_at([anna, bo], *DIG)
    assert "not your turn" in post(bo, table, "look", explain="yes", move="draw").text
    assert pages.reply(post(anna, table, "look", explain="yes", move="draw").text) == (0, "shown")
    assert not table.moves.exists()


def test_a_poll_is_empty_until_the_table_or_its_chat_changes(server, anna, bo):
    table = table_at([anna, bo], *DIG)
    url = f"{server.url}/t/{table.code}/poll/?cursor="
    for change in (lambda: make(table, "1 draw"), lambda: post(bo, table, "say", text="hej")):
        cursor = fetch(url).headers["Table-Cursor"]
        assert fetch(url + cursor).status == 204
        change()
        assert '<div id="table"' in fetch(url + cursor).read().decode()


def test_a_polling_player_is_present_until_the_polls_stop(anna, bo):
    table = table_at([anna, bo], *DIG)
    for _ in range(2):
        client_of(bo).get(f"/t/{table.code}/poll/")
    presence.prune_dead_processes()
    assert (fresh(table).seating[1].connected, bo.connections.count()) == (True, 1)
    bo.connections.update(polled_at=timezone.now() - presence.POLL_TIMEOUT - timedelta(seconds=1))
    presence.prune_dead_processes()
    assert not fresh(table).seating[1].connected
