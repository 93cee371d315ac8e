from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games import bots, rummy
from games.background import due
from games.common.errors import ActionError, StaleVersionError
from games.lesson.kinds import LessonKind
from games.lesson.script import current_step
from games.lesson.views import create_lesson
from games.models import Status
from games.rummy.record import write_record
from games.tables import create, history, joining, moves
from games.tables.create import TableSetup
from games.tables.locking import locked_table
from tests.factories import fresh, make, rebuilt, table_at
from tests.positions import CALLABLE, DIG, LAST_TURN


def test_of_many_moves_at_once_exactly_one_is_made(transactional_db, anna, bo):
    table = table_at([anna, bo], *DIG)

    def attempt(text):
        try:
            moves.make_move(table.pk, 1, rummy.parse_move(text), table.version)
        except StaleVersionError:
            return False
        finally:
            connection.close()
        return True

    with ThreadPoolExecutor(6) as threads:
        assert sum(threads.map(attempt, ["draw", "take 7H"] * 3)) == 1
    assert table.moves.count() == 1
    assert rebuilt(fresh(table)) == fresh(table).game


def test_an_undo_adds_to_the_log_and_the_record_shows_what_stood(anna, bo):
    table = table_at([anna, bo], *DIG)
    after = make(table, "1 take 7H", "1 meld 7H 8H 9H", "1 add 7S to 1")
    for _ in range(3):
        moves.undo(table.pk, 1, fresh(table).version)
    assert fresh(table).game == table.game
    assert fresh(table).version == after.version + 3
    table = make(table, "1 draw")
    assert table.moves.count() == 7
    assert write_record(history.build_record(table, running_round=True)).endswith(
        "9C 3D\n\n1 draw\n"
    )


@pytest.mark.parametrize(
    ("made", "seat"),
    [
        ([], 1),
        (["1 draw"], 1),
        (["1 draw", "1 discard 2C"], 1),
        (["1 draw", "1 discard 2C"], 2),
        (["1 take 7H"], 2),
    ],
)
def test_nothing_else_can_be_undone(anna, bo, made, seat):
    table = table_at([anna, bo], *DIG, *made)
    with pytest.raises(ActionError, match="only undo cards"):
        moves.undo(table.pk, seat, table.version)


def test_the_draw_and_the_computers_wait_while_a_person_could_call(anna, bo):
    table = table_at([anna, "medium", bo], *CALLABLE, "1 draw", "1 discard 10H", rules="classic")
    assert table.due_at == table.calls_until == table.moved_at + timedelta(seconds=4)
    assert due.claim(table.pk) is None
    with pytest.raises(ActionError, match="may still call Rummy"):
        make(table, "2 draw")
    assert make(table, "3 rummy 10H to 1").calls_until is None


def test_there_is_no_pause_when_only_computers_could_call(anna):
    table = table_at([anna, "easy", "easy"], *CALLABLE, "1 draw", "1 discard 10H", rules="classic")
    assert table.calls_until is None


def test_the_next_round_starts_when_the_people_are_ready(anna, bo):
    table = table_at([anna, bo, "easy"], "Hand 2: KS", "Hand 3: QS", *LAST_TURN)
    moves.mark_ready(table.pk, 1)
    assert (fresh(table).status, fresh(table).version) == (Status.BETWEEN_ROUNDS, table.version)
    moves.mark_ready(table.pk, 2)
    assert (fresh(table).status, fresh(table).game.turn) == (Status.PLAYING, 2)


def test_no_legal_move_leads_off_the_lessons_script(anna):
    game = create_lesson(anna).game
    while not game.round_over:
        scripted = rummy.apply(game, game.turn, current_step(game).move)
        for move in rummy.legal_moves(rummy.seat_view(game, game.turn)):
            after = rummy.apply(game, game.turn, move)
            with suppress(ActionError):
                LessonKind().check_move(game, after)
                assert (after.turn, after.pile) == (scripted.turn, scripted.pile)
                assert [set(m.cards) for m in after.melds] == [set(m.cards) for m in scripted.melds]
        game = scripted


def test_a_late_move_takes_as_many_queries_as_an_early_one(anna, bo):
    table = create.create_table(anna, TableSetup(rummy.Rules(), 2))
    with locked_table(table.pk) as table:
        table.hold(rummy.Game(rummy.Rules(), (-5000, -5000)))  # so that nobody wins
        joining.sit_down(table, bo, "Bo")
        create.fill_and_deal(table)
    table.seats.update(connected=True, saw_deal=True)
    counts = set()
    while (table := fresh(table)).game.round_number < 4:
        game = table.game
        if game.round_over:
            for seat in (1, 2):
                moves.mark_ready(table.pk, seat)
            continue
        move = bots.choose(rummy.seat_view(game, game.turn), "medium", 0)
        with CaptureQueriesContext(connection) as queries:
            moves.make_move(table.pk, game.turn, move, table.version)
        counts.add(sum("SAVEPOINT" not in query["sql"] for query in queries))
    assert counts == {4}
