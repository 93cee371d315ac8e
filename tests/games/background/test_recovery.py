from datetime import timedelta

from django.db.models import F

from games.background import heartbeat
from games.models import Connection, Heartbeat
from games.tables import presence
from tests.factories import fresh, table_at
from tests.positions import LONG


def test_an_outage_is_added_to_every_clock_once(anna, bo):
    table = table_at([anna, bo], *LONG, clock=30)
    heartbeat.beat()
    Heartbeat.objects.update(at=F("at") - timedelta(minutes=10))
    heartbeat.beat()
    heartbeat.beat()
    assert (fresh(table).deadline - table.deadline) // timedelta(minutes=1) == 10


def test_the_sockets_of_a_dead_process_are_forgotten(anna, bo):
    table = table_at([anna, bo], *LONG)
    presence.mark_process_alive()
    for player in (anna, bo):
        presence.connect(player.pk, table.pk)
    Connection.objects.filter(user=bo).update(process="dead")
    presence.prune_dead_processes()
    assert [seat.connected for seat in fresh(table).seating] == [True, False]
