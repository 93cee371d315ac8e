from http.client import HTTPConnection

import pytest
from django.db import connection
from redis import Redis

from games.models import Connection, Process, Status, Table
from games.tables import presence
from tests import services
from tests.factories import fresh, table_at
from tests.positions import DIG
from tests.server import spelbordet
from tests.services import wait_until
from tests.sockets import socket_to

from .players import Players, assert_nothing_is_lost

pytestmark = pytest.mark.many_processes


def test_players_on_two_processes_share_a_game_and_outlive_one_of_them(serve):
    one, other = serve(), serve()
    with Players(one, other) as players:
        while not Table.objects.filter(status=Status.FINISHED).exists():
            players.make(10)
        for _ in range(2):
            other.kill()
            players.make(10)
            other.start()
            one, other = other, one
    assert_nothing_is_lost(players)


def test_moves_presence_and_chat_limits_cross_processes(serve, anna, bo):
    one, other, table = serve(), serve(), table_at([anna, bo], *DIG)
    with socket_to(one, table, anna) as first, socket_to(other, table, bo) as second:
        wait_until(lambda: all(seat.connected for seat in fresh(table).seating))
        first.send(version=table.version, move="draw")
        second.state(table.version + 1)
        with socket_to(other, table, anna) as again:
            for number in range(20):
                (first, again)[number % 2].send(action="say", text=f"line {number}.")
                second.until(f"line {number}.")
            again.send(action="say", text="one too many")
            again.until("sending messages very fast")
        other.kill()
        dead = Connection.objects.get(user=bo).process
        Process.objects.filter(name=dead).update(
            beat_at=table.created_at - presence.PROCESS_TIMEOUT
        )
        first.until('aria-label="Away"')
        wait_until(lambda: not fresh(table).seating[1].connected)


@pytest.mark.parametrize("name", ["redis", "postgres"])
def test_play_goes_on_after_a_service_restarts(serve, name):
    one, other, service = serve(), serve(), services.running[name]
    with Players(one, other) as players:
        for _ in range(2):
            players.make(8)
            service.stop()
            wait_until(lambda: not one.is_healthy())
            service.start()
            connection.close()
            wait_until(lambda: one.is_healthy() and other.is_healthy())
        players.make(8)
    assert_nothing_is_lost(players)


def test_while_postgres_is_down_a_player_gets_a_plain_message(serve, anna, bo):
    server, table, postgres = serve(), table_at([anna, bo], *DIG), services.running["postgres"]
    with socket_to(server, table, anna) as socket:
        wait_until(lambda: fresh(table).seating[0].connected)
        postgres.stop()
        try:
            socket.send(version=table.version, move="draw")
            socket.until("could not be saved")
        finally:
            postgres.start()
            connection.close()
    assert fresh(table).game == table.game


def test_a_process_with_another_secret_key_does_not_start(serve):
    serve()
    with pytest.raises(AssertionError, match="the same SPELBORDET_SECRET_KEY"):
        serve(SPELBORDET_SECRET_KEY="another")


def test_a_burst_of_500_pages_is_served_with_a_bounded_number_of_connections(serve):
    server, most = serve(), 0
    pages = [HTTPConnection("127.0.0.1", server.port, timeout=90) for _ in range(500)]
    for page in pages:
        page.request("GET", "/fair/")
    for page in pages:
        assert page.getresponse().status == 200
        page.close()
        with connection.cursor() as cursor:
            cursor.execute("SELECT count(*) FROM pg_stat_activity WHERE client_port > 0")
            most = max(most, cursor.fetchone()[0])
    assert most <= 30


def test_health_checks_leave_no_subscriptions_behind(serve):
    server, redis = serve(), Redis.from_url(services.running["redis"].url)
    before = len(redis.pubsub_channels())
    assert all(server.is_healthy() for _ in range(20))
    assert len(redis.pubsub_channels()) <= before


def test_a_database_that_cannot_hold_swedish_names_stops_the_start(transactional_db):
    with connection.cursor() as cursor:
        cursor.execute("CREATE DATABASE ascii ENCODING SQL_ASCII LOCALE 'C' TEMPLATE template0")
    url = services.running["postgres"].url.removesuffix("postgres") + "ascii"
    done = spelbordet("serve", "--port", "0", DATABASE_URL=url)
    assert (done.returncode, "--encoding UTF8" in done.stderr) == (1, True)
