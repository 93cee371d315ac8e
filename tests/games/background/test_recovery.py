from datetime import timedelta

import time_machine
from django.db.models import F
from django.utils import timezone

from accounts import mail
from accounts.models import Mail
from games.background import cleanup, due, heartbeat, periodic
from games.models import Connection, Heartbeat
from games.tables import presence
from tests.factories import fresh, open_connection, table_at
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
        open_connection(player.pk, table.pk)
    Connection.objects.filter(user=bo).update(process="dead")
    presence.prune_dead_processes()
    assert [seat.connected for seat in fresh(table).seating] == [True, False]


def test_work_goes_on_when_the_systems_clock_is_put_back(anna, bo):
    with time_machine.travel(timezone.now() + timedelta(hours=1)):
        computer = table_at([anna, "easy"], *LONG, "1 draw", "1 discard KD")
        timed = table_at([anna, bo], *LONG, clock=30)
        mail.queue("bo@example.org", "sv", "tables/invitation_mail.txt")
        periodic.run("tidy")
        heartbeat.beat()
    assert due.claim(computer.pk) is None
    heartbeat.beat()
    assert due.claim(computer.pk)
    assert Mail.objects.get().due_at <= timezone.now()
    assert timedelta(0) < fresh(timed).deadline - timezone.now() <= timedelta(seconds=30)
    with time_machine.travel(timezone.now() + cleanup.INTERVAL):
        assert "tidy" in periodic.due_jobs(uptime=0)


def test_a_job_that_keeps_failing_counts_as_stopped_but_an_outage_does_not(db, monkeypatch):
    monkeypatch.setitem(periodic.JOBS, "backup", periodic.Job(lambda: 1 / 0, timedelta(seconds=2)))
    monkeypatch.setattr(periodic.connection, "close", lambda: None)
    for minutes, stopped in ((0, []), (9, []), (11, ["backup"])):
        with time_machine.travel(timezone.now() + timedelta(minutes=minutes)):
            periodic.run("mail")
            periodic.run("backup")
            assert periodic.stopped_jobs() == stopped
    heartbeat.beat()
    with time_machine.travel(timezone.now() + timedelta(days=2)):
        heartbeat.beat(starting=True)
        assert periodic.stopped_jobs() == []


def test_pages_that_come_back_after_a_restart_change_nothing_at_their_table(anna, bo):
    table = table_at([anna, bo], *LONG)
    sockets = [(anna.pk, table.pk), (bo.pk, table.pk)]
    presence.connect_all(sockets)
    assert fresh(table).revision == table.revision + 1
    Connection.objects.update(process="stopped")
    assert "presence" not in periodic.due_jobs(uptime=10)
    presence.connect_all(sockets)
    presence.prune_dead_processes()
    assert (fresh(table).revision, Connection.objects.count()) == (table.revision + 1, 2)
    assert all(seat.connected for seat in fresh(table).seating)
