from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games import bots, rummy
from games.models import Award, Outcome, Status, Table
from games.rummy.record import write_record
from games.services import due, finish, lesson, lobby, log, play
from games.services.changes import changing
from games.services.refusals import Refused, Stale
from tests.cast import fresh, make, table_at

DIG = ("Hand 1: 8H 9H 2C 7S", "Hand 2: KS", "Laid 2: 4S 5S 6S", "Pile: 7H 4D", "Stock: 9C 3D")
LAST_TURN = ("Hand 1: 2H 3H 4H", "Stock: 9C 4D", "1 draw", "1 meld 2H 3H 4H", "1 discard 9C")
CALLABLE = ("Hand 1: 10H 2C", "Hand 2: 3D", "Hand 3: 4S", "Laid 1: 7H 8H 9H", "Stock: KD QC JC")


def won_against(player, opponents, **more):
    hands = [f"Hand {seat}: {seat}S" for seat in range(2, len(opponents) + 2)]
    return table_at(
        [player, *opponents], *hands, *LAST_TURN, scores="990" + " 0" * len(opponents), **more
    )


def test_of_many_moves_at_once_exactly_one_is_made(transactional_db, anna, bo):
    table = table_at([anna, bo], *DIG)

    def attempt(text):
        try:
            play.play(table.pk, 1, rummy.parse_move(text), table.version)
        except Stale:
            return False
        finally:
            connection.close()
        return True

    with ThreadPoolExecutor(6) as threads:
        assert sum(threads.map(attempt, ["draw", "take 7H"] * 3)) == 1
    assert table.moves.count() == 1
    assert log.rebuilt(fresh(table)) == fresh(table).game


def test_an_undo_adds_to_the_log_and_the_record_shows_what_stood(anna, bo):
    table = table_at([anna, bo], *DIG)
    after = make(table, "1 take 7H", "1 meld 7H 8H 9H", "1 add 7S to 1")
    for _ in range(3):
        play.undo(table.pk, 1, fresh(table).version)
    assert fresh(table).game == table.game
    assert fresh(table).version == after.version + 3
    table = make(table, "1 draw")
    assert table.moves.count() == 7
    assert write_record(log.record_of(table, running_round=True)).endswith("9C 3D\n\n1 draw\n")


@pytest.mark.parametrize(
    ("moves", "seat"),
    [
        ([], 1),
        (["1 draw"], 1),
        (["1 draw", "1 discard 2C"], 1),
        (["1 draw", "1 discard 2C"], 2),
        (["1 take 7H"], 2),
    ],
)
def test_nothing_else_can_be_undone(anna, bo, moves, seat):
    table = table_at([anna, bo], *DIG, *moves)
    with pytest.raises(Refused, match="only undo your own"):
        play.undo(table.pk, seat, table.version)


def test_the_draw_and_the_computers_wait_while_a_person_could_call(anna, bo):
    table = table_at([anna, "medium", bo], *CALLABLE, "1 draw", "1 discard 10H", rules="classic")
    assert table.due_at == table.calls_until == table.moved_at + timedelta(seconds=4)
    assert due.claim(table.pk) is None
    with pytest.raises(Refused, match="can still be called"):
        make(table, "2 draw")
    assert make(table, "3 rummy 10H to 1").calls_until is None


def test_after_the_pause_a_computer_is_asked_to_call(anna, bo):
    table = table_at([anna, bo, "medium"], *CALLABLE, "1 draw", "1 discard 10H", rules="classic")
    Table.objects.update(calls_until=timezone.now(), due_at=timezone.now())
    assert due.claim(table.pk) is None  # which ends the pause
    assert [question.view.seat for question, _ in due.claim(table.pk).questions] == [3]


def test_there_is_no_pause_when_only_computers_could_call(anna):
    table = table_at([anna, "easy", "easy"], *CALLABLE, "1 draw", "1 discard 10H", rules="classic")
    assert table.calls_until is None


def test_work_is_claimed_once_until_its_lease_runs_out(anna):
    table = table_at([anna, "easy"], *DIG, "1 draw", "1 discard 2C")
    assert due.claim(table.pk)
    assert due.claim(table.pk) is None
    Table.objects.update(leased_until=timezone.now())
    assert due.claim(table.pk)


def test_the_next_round_starts_when_the_people_are_ready(anna, bo):
    table = table_at([anna, bo, "easy"], "Hand 2: KS", "Hand 3: QS", *LAST_TURN)
    play.ready(table.pk, 1)
    assert (fresh(table).status, fresh(table).version) == (Status.BETWEEN_ROUNDS, table.version)
    play.ready(table.pk, 2)
    assert (fresh(table).status, fresh(table).game.turn) == (Status.PLAYING, 2)


def test_harder_and_more_opponents_give_more_points(anna):
    for opponents in (["easy"], ["medium"], ["medium", "easy"], ["hard"], ["expert"]):
        won_against(anna, opponents)
    assert list(anna.awards.order_by("pk").values_list("points", flat=True)) == [10, 20, 30, 40, 60]


def test_a_game_gives_its_awards_once(anna, bo):
    table = won_against(anna, [bo])
    with changing(table.pk) as again:
        finish.end_game(again, Outcome.PLAYED_OUT)
    assert set(Award.objects.values_list("user", "won")) == {(anna.pk, True), (bo.pk, False)}


def test_no_legal_move_leads_off_the_lessons_script(anna):
    game = lobby.start_lesson(anna).game
    while not game.round_over:
        scripted = rummy.apply(game, game.turn, lesson.step_of(game).move)
        for move in rummy.legal_moves(rummy.seat_view(game, game.turn)):
            after = rummy.apply(game, game.turn, move)
            with suppress(Refused):
                lesson.expect(game, after)
                assert (after.turn, after.pile) == (scripted.turn, scripted.pile)
                assert [set(m.cards) for m in after.melds] == [set(m.cards) for m in scripted.melds]
        game = scripted


def test_a_late_move_takes_as_many_queries_as_an_early_one(anna, bo):
    table = lobby.set_table(anna, lobby.Setup(rummy.Rules(), 2))
    with changing(table.pk) as table:
        table.hold(rummy.Game(rummy.Rules(), (-5000, -5000)))  # so that nobody wins
        lobby.sit_down(table, bo, "Bo")
        lobby.start(table)
    table.seats.update(connected=True)
    counts = set()
    while (table := fresh(table)).game.round_number < 4:
        game = table.game
        if game.round_over:
            for seat in (1, 2):
                play.ready(table.pk, seat)
            continue
        move = bots.choose(rummy.seat_view(game, game.turn), "medium", 0)
        with CaptureQueriesContext(connection) as queries:
            play.play(table.pk, game.turn, move, table.version)
        counts.add(sum("SAVEPOINT" not in query["sql"] for query in queries))
    assert counts == {4}
