from django.utils import timezone

from games import rummy
from games.background import due
from games.models import Award, Source, Table
from tests.factories import client_of, make, table_at
from tests.positions import CALLABLE, DIG


def test_after_the_pause_a_computer_is_asked_to_call(anna, bo):
    table = table_at([anna, bo, "medium"], *CALLABLE, "1 draw", "1 discard 10H", rules="classic")
    Table.objects.update(calls_until=timezone.now(), due_at=timezone.now())
    assert due.claim(table.pk) is None  # which ends the pause
    assert [request.view.seat for request, _ in due.claim(table.pk).requests] == [3]


def test_work_is_claimed_once_until_its_lease_runs_out(anna):
    table = table_at([anna, "easy"], *DIG, "1 draw", "1 discard 2C")
    assert due.claim(table.pk)
    assert due.claim(table.pk) is None
    Table.objects.update(leased_until=timezone.now())
    assert due.claim(table.pk)


def test_a_lease_is_renewed_while_the_computer_waits_but_not_once_it_has_moved(anna):
    waiting, moved = (table_at([anna, "easy"], *DIG, "1 draw", "1 discard 2C") for _ in range(2))
    due.claim(waiting.pk)
    Table.objects.filter(pk=waiting.pk).update(leased_until=timezone.now())
    due.renew_leases([waiting.pk, moved.pk])
    assert (due.claim(waiting.pk), bool(due.claim(moved.pk))) == (None, True)


def test_a_win_counts_as_over_the_weakest_level_that_moved(anna):
    hands = ("Hand 1: 2H 3H 4H", "Hand 2: KS 2D", "Stock: 5D 9C 4D")
    table = table_at([anna, "expert"], "Starts: 2", *hands, scores="490 0")
    for move, level in (("draw", 2), ("discard KS", 7)):
        due.play_move(due.claim(table.pk), 2, rummy.parse_move(move), Source.COMPUTER, level)
    make(table, "1 draw", "1 meld 2H 3H 4H", "1 discard 9C")
    assert Award.objects.values_list("won", "against", "points").get() == (True, 2, 10)
    assert set(anna.standings.values_list("board", flat=True)) == {"experience", "2"}
    assert "whose strength counts as 2" in client_of(anna).get(table.get_absolute_url()).text
