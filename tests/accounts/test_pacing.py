from contextlib import nullcontext

import pytest
from django.db import transaction

from accounts import pacing


class Clock:
    """Stands in for both the time and the waiting."""

    now = rested = 0.0
    is_stopping = False

    def monotonic(self):
        return self.now

    def wait(self, seconds):
        self.now += seconds
        self.rested += seconds

    sleep = wait

    def is_set(self):
        return self.is_stopping


@pytest.fixture
def clock(monkeypatch):
    clock = Clock()
    for name, value in {"time": clock, "stopping": clock, "_shown_at": 0}.items():
        monkeypatch.setattr(pacing, name, value)
    return clock


@pytest.mark.parametrize(
    ("writes", "is_busy", "rested"), [(False, False, 0), (True, False, 0.6), (False, True, 1)]
)
def test_work_rests_for_writers_and_moves_but_is_never_starved(clock, writes, is_busy, rested):
    with pacing.move_under_way() if is_busy else nullcontext():
        for _ in pacing.paced(range(100), writes=writes):
            clock.now += 0.002
    assert clock.rested == pytest.approx(rested, abs=pacing.LOOK_INTERVAL * 1.1)


def test_work_rests_until_a_move_has_been_shown(clock):
    for _ in pacing.paced(range(1), writes=False):
        with pacing.move_under_way():
            clock.now += 0.01
    assert clock.rested == pytest.approx(pacing.SHOW_TIME, abs=pacing.LOOK_INTERVAL * 1.1)


@pytest.mark.django_db(transaction=True)
def test_a_page_gives_way_for_a_limited_time_but_a_move_or_a_lock_never_does(clock, client, anna):
    client.force_login(anna)
    with pacing.move_under_way():
        client.post("/t/missing/move/")
        assert clock.rested == 0
        with pacing.between_moves(), transaction.atomic():
            clock.rested = 0  # BEGIN may wait, as it holds nothing yet
            anna.save()
        assert clock.rested == 0
        client.get("/")
    assert clock.rested == pytest.approx(pacing.MAX_PAGE_REST, abs=pacing.LOOK_INTERVAL * 1.1)


def test_work_ends_when_the_server_stops(clock):
    steps = pacing.paced(range(3))
    next(steps)
    clock.is_stopping = True
    with pytest.raises(pacing.ServerStopping):
        next(steps)
