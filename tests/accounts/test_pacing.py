import pytest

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

    def is_set(self):
        return self.is_stopping


@pytest.fixture
def clock(monkeypatch):
    clock = Clock()
    for name, value in {"time": clock, "stopping": clock, "_moving_until": 0}.items():
        monkeypatch.setattr(pacing, name, value)
    return clock


@pytest.mark.parametrize(
    ("writes", "is_busy", "rested"), [(False, False, 0), (True, False, 0.4), (False, True, 1)]
)
def test_work_rests_for_writers_and_moves_but_is_never_starved(clock, writes, is_busy, rested):
    for _ in pacing.paced(range(100), writes=writes):
        clock.now += 0.002
        if is_busy:
            pacing.note_move()
    assert clock.rested == pytest.approx(rested)


def test_work_ends_when_the_server_stops(clock):
    steps = pacing.paced(range(3))
    next(steps)
    clock.is_stopping = True
    with pytest.raises(pacing.ServerStopping):
        next(steps)
