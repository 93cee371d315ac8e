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
        return self.is_stopping


@pytest.fixture
def clock(monkeypatch):
    clock = Clock()
    for name in ("time", "stopping"):
        monkeypatch.setattr(pacing, name, clock)
    return clock


@pytest.mark.parametrize(("step_takes", "rested"), [(0.002, 0.06), (5, 3)])
def test_work_rests_three_times_as_long_as_it_works_up_to_a_limit(clock, step_takes, rested):
    for _ in pacing.paced(range(10)):
        clock.now += step_takes
    assert clock.rested == pytest.approx(rested)


def test_work_ends_when_the_server_stops(clock):
    steps = pacing.paced(range(3))
    next(steps)
    clock.is_stopping = True
    with pytest.raises(pacing.ServerStopping):
        next(steps)
