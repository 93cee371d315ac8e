from datetime import timedelta

import pytest
from django.utils import timezone

from games.background import due
from tests.factories import fresh, think_and_move


@pytest.fixture
def wait(time_machine):
    """Stops the time. Calling it lets some pass, and does the work that the table has scheduled."""
    time_machine.move_to(timezone.now().replace(microsecond=0), tick=False)

    def wait(table, **duration):
        until = timezone.now() + timedelta(**duration)
        for _ in range(100):
            due_at = fresh(table).due_at
            time_machine.move_to(max(timezone.now(), min(due_at or until, until)), tick=False)
            if due_at is None or due_at > until:
                return fresh(table)
            if job := due.claim(table.pk):
                think_and_move(job)
        raise AssertionError("the table never comes to rest")

    return wait
