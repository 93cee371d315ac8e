"""A player is told of a turn that waits, and of one that the computer has played."""

import pytest

from accounts.models import Mail
from games.background import due
from games.models import Clock
from games.tables import moves, presence
from tests.factories import fresh, make, open_connection, table_at
from tests.pages import page
from tests.positions import CALLABLE, LAST_TURN, LONG

pytestmark = pytest.mark.django_db(transaction=True)  # mail follows the commit


def subjects(user):
    mails = Mail.objects.filter(to=user.email).order_by("pk")
    return [mail.subject.removeprefix("Spelbordet: ") for mail in mails]


@pytest.mark.parametrize("has_died", [False, True])
def test_a_page_that_seems_open_delays_the_mail_by_five_minutes(has_died, anna, maja, wait):
    table = table_at([anna, maja], *LONG, clock=Clock.DAY)
    connection = open_connection(maja.pk, table.pk)
    make(table, "1 draw", "1 discard KD")
    wait(table, seconds=299)
    if has_died:
        presence.disconnect(connection, maja.pk, table.pk)
    assert subjects(maja) == []
    for seconds in (1, 3600):
        wait(table, seconds=seconds)
        assert subjects(maja) == ["Your turn"]


def test_one_who_plays_at_once_gets_no_mail(anna, maja, wait):
    table = table_at([anna, maja], *LONG, clock=Clock.DAY)
    open_connection(maja.pk, table.pk)
    wait(make(table, "1 draw", "1 discard KD", "2 draw", "2 discard KS"), hours=1)
    assert subjects(maja) == []


def test_the_mail_comes_though_a_computer_passes_up_a_call(anna, maja, time_machine):
    table = table_at([anna, maja, "easy"], *CALLABLE, rules="classic", clock=Clock.DAY)
    open_connection(maja.pk, table.pk)
    make(table, "1 draw", "1 discard 10H")
    for _ in range(3):  # the pause for calls, the computer's turn to call, and the mail
        time_machine.move_to(fresh(table).due_at, tick=False)
        if job := due.claim(table.pk):
            due.release(job)
    assert subjects(maja) == ["Your turn"]


@pytest.mark.parametrize(("watcher", "seconds"), [(None, 2), ("hidden", 2), ("looking", 120)])
def test_a_slow_game_waits_at_a_summary_only_for_those_who_look_and_not_long(
    watcher, seconds, anna, maja, wait
):
    table = table_at([anna, maja], "Hand 2: KS", *LAST_TURN[:-1], clock=Clock.DAY)
    if watcher:
        connection = open_connection(maja.pk, table.pk)
        presence.note_visibility(connection, maja.pk, table.pk, is_hidden=watcher == "hidden")
    wait(table, minutes=1)
    open_connection(anna.pk, table.pk)
    assert [seat.ready for seat in make(table, LAST_TURN[-1]).seating] == [0, watcher != "looking"]
    moves.mark_ready(table.pk, 1)
    if watcher == "looking":
        assert wait(table, seconds=seconds - 1).status == "between-rounds"
    assert wait(table, seconds=seconds).status == "playing"
    assert (wait(table, minutes=5).game.turn, subjects(maja)) == (2, ["Your turn"])
    assert not any(seat.timeouts for seat in fresh(table).seating)


@pytest.mark.parametrize("clock", [30, Clock.DAY])
def test_the_first_turn_that_the_clock_plays_is_told_until_the_next_move(clock, anna, maja, wait):
    table = table_at([anna, maja], *LONG, clock=clock)
    open_connection(maja.pk, table.pk)
    assert wait(table, seconds=clock + 20).game.turn == 2
    assert subjects(anna) == ["Your turn", "The computer played your turn"] * (clock == Clock.DAY)
    open_connection(anna.pk, table.pk)
    assert "Your time ran out" in page(anna, table)
    assert "Your time ran out" not in page(maja, table)
    make(table, "2 draw", "2 discard KS", "1 draw")
    assert "Your time ran out" not in page(anna, table)
