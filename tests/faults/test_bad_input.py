"""Generated input gives no 500 and changes no game, and every limit has a clear refusal."""

import http.client
import json
import random
from contextlib import ExitStack, suppress

import pytest
from websockets.exceptions import ConnectionClosed

from games.play.actions import ACTIONS
from games.rummy.rules import OPTIONS
from games.sockets import throttle
from tests.factories import client_of, fresh, table_at, won_against
from tests.positions import LONG
from tests.routes import site_routes, table_routes
from tests.services import wait_until
from tests.sockets import socket_to

FIELDS = (
    """
    version move verb card pick show asking sure level seat user name text phrase relation
    randomness commitment ticket opponents seats clock preset save_as rules next kind end look
    language board period table round score1 score2 name1 name2 players invitation sanction
    login username email password password1 password2 why1 record at as listed strike review
""".split()
    + list(OPTIONS)
)
VALUES = [
    *(
        "",
        " ",
        "0",
        "1",
        "2",
        "-1",
        "9" * 30,
        "9" * 5000,
        "1e9",
        "٣",
        "²",
        "on",
        "JK",
        "JK=7H",
        "8H",
    ),
    *(
        "\0",
        "a\0b",
        "\n",
        "\r\nSet-Cookie: x",
        "\u202e",
        "💥",
        "%s",
        "%(x)s",
        "{0}",
        "{{ x }}",
        "<i>",
    ),
    *(
        "draw",
        "add",
        "add 1",
        "add 99",
        "meld",
        "discard",
        "rummy",
        "take 7H 0",
        "mute 1 on",
        "friend",
    ),
    *("//[", "http://[::", "a@b", "a@example.org", "..", "'", "Round 1", "swedish", "hint", "Anna"),
]
# These change what the rest are tried against, by design.
LEFT_ALONE = ("leave", "erase", "logout", "hand-over")


def generated(rng):
    return {
        name: [rng.choice(VALUES) for _ in range(rng.choice([1, 1, 2]))]
        for name in rng.sample(FIELDS, 25)
    }


@pytest.mark.slow
@pytest.mark.parametrize("who", ["maja", None])
def test_no_form_gives_a_500_or_changes_a_game(request, anna, maja, who):
    running, over, rng = (
        table_at([anna, maja], *LONG),
        won_against(maja, [anna]),
        random.Random(who),
    )
    client = client_of(who and maja)
    for _name, url in [*table_routes(running), *table_routes(over), *site_routes()]:
        for _ in range(0 if any(word in url for word in LEFT_ALONE) else 5):
            for send in (client.post, client.get):
                assert send(url, generated(rng)).status_code < 500, url
    assert (fresh(running).game, fresh(over).game) == (running.game, over.game)


def test_no_socket_message_breaks_the_server_or_changes_a_game(server, anna, bo):
    table, rng = table_at([anna, bo], *LONG), random.Random(7)
    odd = [None, True, 1.5, {}, [[]], "\ud800", 10**40]
    with socket_to(server, table, bo) as socket:
        for _ in range(180):
            message = {
                name: rng.choice([*VALUES[:7], *VALUES[8:], *odd])
                for name in rng.sample(FIELDS, 25)
            }
            message |= {"action": rng.choice(["look", *ACTIONS, *odd]), "version": table.version}
            text = json.dumps(message)
            cut = rng.randrange(len(text))
            socket.connection.send(text if rng.random() < 0.8 else text[:cut] + text[cut + 1 :])
        socket.send(action="ping")
        socket.until("pong")
    assert fresh(table).game == table.game


@pytest.mark.parametrize(("compression", "size"), [(None, 20_000), ("deflate", 5_000_000)])
def test_a_message_or_frame_that_is_too_large_is_refused(server, anna, bo, compression, size):
    with socket_to(server, table_at([anna, bo], *LONG), anna, compression=compression) as socket:
        socket.send(text="x" * throttle.MAX_MESSAGE_SIZE)
        socket.until("too long")
        socket.send(text="x" * size)
        with pytest.raises(ConnectionClosed):
            socket.until("never")


def test_a_flood_of_messages_is_refused(server, anna):
    with socket_to(server, "/ws/site/", anna) as socket:
        # In batches: a client that writes to a closed socket may lose what it has yet to read.
        for _ in range(20):
            with suppress(ConnectionClosed):
                for _ in range(throttle.BURST // 5):
                    socket.send(action="ping")
            for _ in range(throttle.BURST // 5):
                if "too many" in socket.until(lambda frame: "pong" in frame or "too many" in frame):
                    return
        pytest.fail("the flood was answered")


def test_a_player_has_only_so_many_sockets(server, anna):
    with ExitStack() as stack:
        for _ in range(throttle.MAX_SOCKETS_PER_PLAYER):
            stack.enter_context(socket_to(server, "/ws/site/", anna))
        wait_until(lambda: anna.connections.count() == throttle.MAX_SOCKETS_PER_PLAYER)
        assert stack.enter_context(socket_to(server, "/ws/site/", anna)).until("too many tabs")


@pytest.mark.parametrize(
    ("declared", "sent", "answer"), [(70_000, 70_000, "at most 64 KB"), (10**9, 0, "too large")]
)
def test_a_body_that_is_too_large_is_refused(server, declared, sent, answer):
    page = http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)
    page.request("POST", "/play/", b"x" * sent, {"Content-Length": str(declared)})
    response = page.getresponse()
    assert (response.status, answer in response.read().decode()) == (413, True)
