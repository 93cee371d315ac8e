"""The promises hold at every step. `make faults` sets STEPS to many more."""

import os
from itertools import count

import pytest
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis.stateful import run_state_machine_as_test

from .club_machine import ClubLife
from .kitchen_machine import KitchenLife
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


def run(steps, first_seed=0, machine=TableLife, until=()):
    """Stops after that many steps, or sooner if each of `until` has happened."""
    counts = machine.counts
    counts.clear()
    for number in count(first_seed):
        if counts["steps"] >= steps or (until and all(counts[step] for step in until)):
            return counts
        run_state_machine_as_test(seed(number)(lambda: machine()), settings=BATCH)


TABLE_STEPS = ("move", "shared browser", "second browser", "wrong link", "pause", "restore")
CLUB_STEPS = ("move", "play", "check-in", "correction", "removal", "new phone")
CLUB_STEPS += ("approve", "wait", "answer", "import")


@pytest.mark.django_db
@pytest.mark.parametrize(("machine", "steps"), [(TableLife, TABLE_STEPS), (ClubLife, CLUB_STEPS)])
def test_the_promises_hold_until_each_kind_of_step_has_been_taken(machine, steps):
    counts = run(2500, first_seed=2, machine=machine, until=steps)
    assert [step for step in steps if not counts[step]] == []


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


@pytest.mark.slow
@pytest.mark.django_db
@pytest.mark.parametrize("share", range(SHARES))
def test_the_promises_hold_with_partners_and_a_shared_device(share):
    counts = run(STEPS / 2 / SHARES, first_seed=share * 1_000_000, machine=KitchenLife)
    print(dict(sorted(counts.items())))
    assert all(counts[done] for done in ("move", "companion", "uncover", "partner"))
