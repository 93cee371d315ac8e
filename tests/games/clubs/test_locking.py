from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from django.db import connection

from accounts.models import User
from games.clubs import members, places, playing
from games.clubs.locking import locked_club
from games.evenings import services as evenings
from games.models import Outcome, Status
from games.scoresheet.services import locked_sheet
from games.tables import create, results
from games.tables.locking import locked_table
from tests import clubs
from tests.factories import fresh, guest
from tests.services import wait_until

pytestmark = [pytest.mark.many_processes, pytest.mark.django_db(transaction=True)]

TIMEOUT = 60


@pytest.fixture
def elsewhere():
    """Starts work on another connection."""

    def run(work, *arguments):
        try:
            return work(*arguments)
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as threads:
        yield lambda *call: threads.submit(run, *call)


def around_first_lock(db_table, before, after):
    """Calls the two around this connection's first lock on a row of `db_table`."""
    pending = [True]

    def wrapper(execute, sql, *rest):
        if not (pending and f'FROM "{db_table}"' in sql and " UPDATE" in sql):
            return execute(sql, *rest)
        pending.clear()
        before()
        result = execute(sql, *rest)
        after()
        return result

    return connection.execute_wrapper(wrapper)


def someone_waits_for_a_lock():
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1 FROM pg_locks WHERE NOT granted")
        return cursor.fetchone()


@pytest.mark.parametrize("kind", ["table", "sheet"])
def test_a_game_that_begins_during_the_wait_for_its_club_causes_no_deadlock(
    kind, family, club, elsewhere
):
    anna, bo, *_ = family
    holds_game, club_is_taken, locks, others = Event(), Event(), [], []

    def begin_game():
        if kind == "table":
            table = playing.play_now(bo)
            return lambda: locked_table(table.pk)
        sheet = playing.start_sheet(bo, [anna.pk, bo.pk])
        return lambda: locked_sheet(sheet.code)

    def lock_game_and_then_club():
        with locks[0]():
            holds_game.set()
            assert club_is_taken.wait(TIMEOUT)
            with locked_club(club.pk):
                return "done"

    def meanwhile():
        locks.append(elsewhere(begin_game).result())
        others.append(elsewhere(lock_game_and_then_club))
        assert holds_game.wait(TIMEOUT)

    with (
        around_first_lock("games_club", meanwhile, club_is_taken.set),
        locked_club(club.pk, with_games=True),
        locks[0](),
    ):
        pass
    assert others[0].result() == "done"


def test_a_place_is_taken_while_its_takers_game_ends(family, elsewhere):
    anna, bo, _, farmor = family
    for member in (anna, bo):
        table = playing.play_now(member)
    with locked_table(table.pk) as table:
        create.fill_and_deal(table)
    holds_table, is_about_to_wait = Event(), Event()

    def end_game():
        with locked_table(table.pk) as ending:
            holds_table.set()
            assert is_about_to_wait.wait(TIMEOUT)
            results.end_game(ending, Outcome.STOPPED)

    ended = elsewhere(end_game)
    assert holds_table.wait(TIMEOUT)
    with around_first_lock("games_table", is_about_to_wait.set, ended.result):
        assert places.take_place(farmor.key, bo.user).user == bo.user
    assert fresh(table).status == Status.FINISHED


def test_a_player_presses_join_again_while_the_organiser_ends_their_game(anna, elsewhere):
    organiser, *others = clubs.club_of(anna, *clubs.guests(3))
    evening = clubs.evening_of(organiser, [organiser, *others], deals=2)
    table = evening.games.get().table
    clubs.play_last_turn(table)
    joined = []

    def join_and_wait():
        joined.append(elsewhere(members.join, organiser.club_id, others[0].user))
        wait_until(someone_waits_for_a_lock)

    with around_first_lock("games_club", lambda: None, join_and_wait):
        evenings.end_evening(organiser, evening.pk)
    assert joined[0].result() == others[0]
    assert fresh(table).outcome == Outcome.STOPPED


def test_a_player_presses_join_while_taking_a_place(family, club, elsewhere):
    farmor, newcomer, joined = family[3], guest("Nils"), []

    def join_and_wait():
        joined.append(elsewhere(members.join, club.pk, User.objects.get(pk=newcomer.pk), "Nisse"))
        wait_until(someone_waits_for_a_lock)

    with around_first_lock("games_club", lambda: None, join_and_wait):
        places.take_place(farmor.key, newcomer)
    assert joined[0].result() == club.members.get(user=newcomer) == farmor
