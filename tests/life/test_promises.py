"""The promises hold at every step. `make faults` sets STEPS to many more."""

import os
from itertools import count

import pytest
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st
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
def test_the_promises_hold_until_each_kind_of_step_has_been_taken():
    counts = run(2500, first_seed=2, until=TABLE_STEPS)
    assert [step for step in TABLE_STEPS if not counts[step]] == []


@pytest.mark.django_db
@settings(BATCH, max_examples=2)
@given(number=st.integers(0, 20))
def test_they_hold_through_each_kind_of_step_in_a_club(number):
    """The steps are given, as chance takes minutes to reach them all. The slow test has it."""
    ClubLife.counts.clear()
    life = ClubLife()
    steps = [
        lambda: life.begin("game", real_cards=True),
        lambda: life.arrange_the_next_time(number, days=1, twice=True),
        lambda: life.come_late(0, "wait", twice=True),
        lambda: life.come_late(1, "claim", twice=True),
        lambda: life.bring_in_an_old_game(number, takes_back=bool(number % 2)),
        lambda: life.play(number, twice=True, turns=14, seconds=3),
        lambda: life.play_now(number, twice=True),
        lambda: life.correct_an_old_sheet(number, seconds=7200),
        lambda: life.lose_a_phone(number, number + 1),
        lambda: life.remove_a_member_and_let_them_back(1),
        *[lambda: life.move_the_evening_on(twice=True)] * 2,
        lambda: life.press_a_clubs_button(number, True, number, number, twice=True),
    ]
    try:
        for step in steps:
            step()
            life.the_promises_hold()
            life.the_club_keeps_its_promises()
    finally:
        life.teardown()
    assert [step for step in CLUB_STEPS if not ClubLife.counts[step]] == []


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
