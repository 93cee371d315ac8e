import os
import random
import signal

from django.utils import timezone

from games.models import Clock, Heartbeat, Process, Status, Table
from tests.factories import fresh, table_at
from tests.positions import DIG

from .players import Players, assert_nothing_is_lost

KILLS = int(os.environ.get("KILLS", 4))


def test_kill_9_loses_no_move_and_stops_every_clock(serve, anna, bo):
    server, rng = serve(), random.Random(9)
    idle = table_at([anna, bo], *DIG, clock=Clock.DAY)
    with Players(server) as first, Players(server) as second:
        for _ in range(KILLS):
            first.make(rng.randint(1, 25))  # the other table is then anywhere in its own move
            server.kill()
            down, deadline = timezone.now(), fresh(idle).deadline
            last_beat = Heartbeat.objects.get(name="beat").at
            server.start()
            assert fresh(idle).deadline - deadline >= server.down_until - down
            assert fresh(idle).deadline - deadline <= timezone.now() - last_beat
        while not Table.objects.filter(status=Status.FINISHED).exists():
            first.make(10)
    assert_nothing_is_lost(first, second)
    # Only the server's own: a worker that was starting at a kill prints one of Python's.
    assert "| Traceback" not in server.log.read_text()


def test_stopping_is_graceful(serve):
    server = serve()
    with Players(server) as players:
        players.make(5)
        server.process.send_signal(signal.SIGTERM)
        assert server.process.wait(60) == 0
    assert_nothing_is_lost(players)
    assert (Process.objects.count(), "Traceback" in server.log.read_text()) == (0, False)
