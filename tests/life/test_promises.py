"""The promises hold at every step. `make faults` sets STEPS to many more."""

import os
from itertools import count

import pytest
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis.stateful import run_state_machine_as_test

from .club_machine import ClubLife
from .machine import TableLife

STEPS = int(os.environ.get("STEPS", 1000))
SHARES = 2  # so that two processes can share the steps
BATCH = settings(
    max_examples=5,
    stateful_step_count=50,
    derandomize=False,
    phases=[Phase.generate],  # a failure prints its steps; shrinking them would take minutes
    report_multiple_bugs=False,
    suppress_health_check=list(HealthCheck),
)


def run(steps, first_seed=0, machine=TableLife):
    machine.counts.clear()
    for number in count(first_seed):
        if machine.counts["steps"] >= steps:
            return machine.counts
        run_state_machine_as_test(seed(number)(lambda: machine()), settings=BATCH)


HOUSEHOLD_STEPS = ("shared browser", "second browser", "wrong link", "pause", "restore")
CLUB_STEPS = ("move", "play", "check-in", "correction", "removal", "new phone")


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("machine", "steps", "first_seed", "reached"),
    [(TableLife, 250, 0, ("move", *HOUSEHOLD_STEPS)), (ClubLife, 150, 0, CLUB_STEPS)],
)
def test_the_promises_hold_in_a_short_run(machine, steps, first_seed, reached):
    counts = run(steps, first_seed, machine)
    assert [step for step in reached if not counts[step]] == []


@pytest.mark.slow
@pytest.mark.django_db
@pytest.mark.parametrize("share", range(SHARES))
def test_the_promises_hold_whatever_people_do(share):
    counts = run(STEPS / SHARES, first_seed=share * 1_000_000)
    print(dict(sorted(counts.items())))
    assert all(counts[done] for done in ("move", "rematch", "leave", "rated resigned"))


@pytest.mark.slow
@pytest.mark.django_db
@pytest.mark.parametrize("share", range(SHARES))
def test_the_promises_hold_in_a_club(share):
    counts = run(STEPS / 4 / SHARES, first_seed=share * 1_000_000, machine=ClubLife)
    print(dict(sorted(counts.items())))
    assert all(counts[done] for done in ("move", "play", "check-in"))
