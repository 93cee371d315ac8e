"""One thing breaks, and play goes on."""

import os
import resource
import signal
import socket as sockets
from datetime import timedelta
from pathlib import Path
from urllib.error import HTTPError

import pytest
from django.db import connection
from django.utils import timezone

from accounts import mail
from accounts.models import Mail, Site
from games.models import Heartbeat, Seat, Study, Table
from tests.factories import client_of, fresh, session_key, table_at
from tests.mail_server import HANG, smtp_server
from tests.positions import LONG
from tests.server import fetch, kill_workers_until, workers_of
from tests.services import free_port, wait_until
from tests.sockets import socket_to

from .players import Players, assert_nothing_is_lost


def test_the_expert_makes_every_move_despite_a_long_queue_and_a_dead_worker(serve, anna):
    tables = [table_at([anna, "expert"], *LONG, "1 draw", "1 discard KD") for _ in range(25)]
    server = serve()
    wait_until(lambda: not Table.objects.filter(leased_until=None).exists())
    for worker in wait_until(lambda: workers_of(server)):
        os.kill(worker, signal.SIGKILL)
    wait_until(lambda: all(fresh(table).game.turn == 1 for table in tables))
    log = server.log.read_text()
    assert ("it is asked again" in log, "a cheaper level moves" in log) == (True, False)
    assert not Seat.objects.exclude(fallback_level=0).exists()


def test_when_its_workers_keep_dying_a_cheaper_level_moves_and_the_player_is_told(serve, anna):
    server = serve()
    table = table_at([anna, "expert"], *LONG, "1 draw", "1 discard KD")
    kill_workers_until(server, "a cheaper level moves")
    assert wait_until(lambda: fresh(table).seating[1].fallback_level) == 7
    assert (
        "Robot B, whose strength counts as 7" in client_of(anna).get(table.get_absolute_url()).text
    )


def test_the_expert_is_loaded_before_anyone_asks(serve):
    server = serve(SPELBORDET_WARM_UP="")
    wait_until(
        lambda: any("numba" in Path(f"/proc/{p}/maps").read_text() for p in workers_of(server))
    )


def test_a_job_that_hangs_holds_up_no_other_and_fails_the_health_check(serve):
    port = free_port()
    with smtp_server(port) as received:
        received.at_data = HANG
        server = serve(EMAIL_URL=f"smtp://127.0.0.1:{port}")
        for _ in range(mail.BATCH_SIZE):
            mail.queue("bo@example.org", "sv", "tables/invitation_mail.txt")
        wait_until(Mail.objects.filter(tries=1).exists)
        long_ago = timezone.now() - timedelta(days=31)
        Study.objects.create(created_at=long_ago)
        Heartbeat.objects.filter(name__in=["tidy", "mail done"]).update(at=long_ago)
        wait_until(lambda: not Study.objects.exists())
        with pytest.raises(HTTPError, match="503") as failing:
            fetch(f"{server.url}/healthz")
        assert failing.value.read() == b"failing: mail job\n"


def test_one_broken_table_stops_no_other_and_its_cards_are_not_logged(serve, anna):
    broken, sound = (table_at([anna, "easy"], *LONG, "1 draw", "1 discard KD") for _ in range(2))
    Table.objects.filter(pk=broken.pk).update(snapshot=broken.snapshot | {"stock": "9C3D"})
    server = serve()
    wait_until(lambda: fresh(sound).game.turn == 1)
    with pytest.raises(HTTPError, match="500"):
        fetch(server.url + broken.get_absolute_url())
    log = wait_until(lambda: "Internal Server Error" in (text := server.log.read_text()) and text)
    assert f"Table {broken.pk} could not be attended" in log
    assert ("9C3D" in log, broken.code in log) == (False, False)
    assert all(line.startswith("20") for line in log.splitlines())


def test_mail_waits_for_a_mail_server_that_is_down(serve):
    port = free_port()
    serve(EMAIL_URL=f"smtp://127.0.0.1:{port}")
    mail.queue("bo@example.org", "sv", "tables/invitation_mail.txt")
    wait_until(lambda: Site.load().mail_error)
    with smtp_server(port) as received:
        Mail.objects.update(due_at=timezone.now())
        wait_until(lambda: not Mail.objects.exists())
    recipients = [message.recipients for message in received]
    assert (recipients, Site.load().mail_error) == ([["bo@example.org"]], "")


def test_a_full_disk_gives_a_plain_message_and_loses_nothing(serve, anna, bo):
    if connection.vendor != "sqlite":
        pytest.skip("the server writes the database itself only on SQLite")
    server, table = serve(), table_at([anna, bo], *LONG)
    session = session_key(anna)
    with socket_to(server, table, anna) as socket:
        wait_until(lambda: fresh(table).seating[0].connected)
        room = resource.prlimit(
            server.process.pid, resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY)
        )
        socket.send(version=table.version, move="draw")
        socket.until("could not be saved")
        with pytest.raises(HTTPError, match="503") as refused:
            server.post(f"/t/{table.code}/move/", session, version=table.version, move="draw")
        assert "Your games are safe" in refused.value.read().decode()
        assert fresh(table).game == table.game
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, room)
        socket.send(version=table.version, move="draw")
        socket.state(table.version + 1)


def test_a_client_that_stops_reading_holds_nobody_up(serve):
    server = serve()
    players = Players(server)
    deaf = sockets.socket()
    deaf.setsockopt(sockets.SOL_SOCKET, sockets.SO_RCVBUF, 1024)
    deaf.connect(("127.0.0.1", server.port))
    with (
        socket_to(server, players.table, sock=deaf, max_queue=1, close_timeout=0) as stalled,
        players,
    ):
        for _ in range(200):
            stalled.send(action="look")
        players.make(30)
    assert_nothing_is_lost(players)


def test_a_socket_stays_alive_through_a_quiet_minute(serve, anna, bo):
    if connection.vendor == "sqlite" and "KILLS" not in os.environ:
        pytest.skip("the run on Redis takes the time for this, and so does `make faults`")
    server, table = serve(), table_at([anna, bo], *LONG)
    with socket_to(server, table, anna, ping_interval=None) as quiet:
        with pytest.raises(TimeoutError):
            quiet.until("never", timeout=65)
        with socket_to(server, table, bo) as other:
            other.send(action="say", text="Still there?")
            quiet.until("Still there?")
