"""A player's old games are changed together, with the result that locking each would give."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts import guests, moderation, personal_data
from accounts.models import Measure
from games.models import Table
from games.tables import seats
from tests.factories import account, fresh, guest, moderator, open_connection, table_at, won_against
from tests.positions import MID_GAME

CHANGES = {
    "rename": lambda user: guests.rename(user, f"New {user.pk}"),
    "ban": lambda user: moderation.sanction(user, Measure.BAN, "Rude", moderator(f"Moa{user.pk}")),
    "merge": lambda user: guests.merge_guest(user, account(f"Heir{user.pk}")),
    "erase": personal_data.erase,
}


def old_games(player, *opponents):
    tables = [won_against(player, [opponent]) for opponent in opponents]
    Table.objects.update(finished_at=timezone.now() - timedelta(days=2))
    return tables


def own_seats(tables, field):
    return [getattr(fresh(table).seating[0], field) for table in tables]


@pytest.mark.parametrize("change", CHANGES)
def test_more_games_take_no_more_queries(anna, change):
    counts = []
    for games in (1, 1, 3):  # the first fills caches
        old_games(player := guest(f"Bo {len(counts)}"), *[anna, "easy"] * games)
        with CaptureQueriesContext(connection) as queries:
            CHANGES[change](player)
        counts.append(len(queries))
    assert counts[1] == counts[2]


def test_a_new_name_gets_a_number_only_where_it_is_taken(bo):
    tables = old_games(bo, guest("ÅSA"), "easy")
    guests.rename(bo, "Åsa")
    assert own_seats(tables, "name") == ["Åsa 2", "Åsa"]


def test_an_account_takes_over_old_games_except_those_it_played_in(anna, bo, maja):
    tables = old_games(bo, maja, anna, "easy")
    guests.merge_guest(bo, anna)
    assert own_seats(tables, "user_id") == [anna.pk, None, anna.pk]
    assert own_seats(tables[::2], "name") == ["Anna", "Anna"]
    assert own_seats(tables[::2], "is_guest") == [False, False]
    assert fresh(tables[0]).company == won_against(anna, [maja]).company


def test_an_erasure_is_broadcast_only_to_old_games_that_someone_has_open(anna, bo):
    watched, other = tables = old_games(bo, anna, anna)
    open_connection(anna.pk, watched.pk)
    revision = fresh(watched).revision
    personal_data.erase(bo)
    assert own_seats(tables, "name") == ["", ""]
    assert (fresh(watched).revision, fresh(other).revision) == (revision + 1, other.revision)


@pytest.mark.parametrize("change", ["ban", "merge", "erase"])
def test_a_claim_goes_with_its_claimant_and_the_table_is_told(change, anna, bo):
    table, claimant = table_at([anna, bo], *MID_GAME), guest("Cleo")
    seats.claim(table.pk, claimant, 2)
    before = fresh(table)
    CHANGES[change](claimant)
    after = fresh(table)
    assert (after.seating[1].claimant_id, after.revision) == (None, before.revision + 1)
