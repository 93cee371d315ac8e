from django.utils import timezone

from games.background import due
from games.models import Table
from tests.factories import table_at
from tests.positions import CALLABLE, DIG


def test_after_the_pause_a_computer_is_asked_to_call(anna, bo):
    table = table_at([anna, bo, "medium"], *CALLABLE, "1 draw", "1 discard 10H", rules="classic")
    Table.objects.update(calls_until=timezone.now(), due_at=timezone.now())
    assert due.claim(table.pk) is None  # which ends the pause
    assert [request.view.seat for request, _ in due.claim(table.pk).requests] == [3]


def test_work_is_claimed_once_until_its_lease_runs_out(anna):
    table = table_at([anna, "easy"], *DIG, "1 draw", "1 discard 2C")
    assert due.claim(table.pk)
    assert due.claim(table.pk) is None
    Table.objects.update(leased_until=timezone.now())
    assert due.claim(table.pk)
