from games import rummy
from games.models import Table
from games.tables.locking import locked_table
from tests.factories import fresh, table_at
from tests.positions import DIG


def test_a_change_within_a_json_field_is_saved(anna, bo):
    with locked_table(table_at([anna, bo], *DIG).pk) as table:
        table.unwelcome.append(7)
    assert fresh(table).unwelcome == [7]


def test_seating_uses_prefetched_seats(django_assert_num_queries, anna, bo):
    for _ in range(3):
        table_at([anna, bo], *DIG)
    with django_assert_num_queries(2):
        tables = Table.objects.prefetch_related("seats")
        assert [[seat.name for seat in table.seating] for table in tables] == [["Anna", "Bo"]] * 3


def test_a_cached_game_is_not_used_once_another_process_has_moved(anna, bo):
    table = table_at([anna, bo], *DIG)
    table.advance(rummy.apply(table.game, 1, rummy.Draw()))
    table.save()
    with locked_table(table.pk) as locked:
        assert locked.game == table.game
