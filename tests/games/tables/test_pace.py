import pytest

from accounts.guests import merge_guest
from games.tables.clocks import MOVE_PAUSE
from tests.factories import client_of, table_at
from tests.positions import LONG


@pytest.mark.parametrize(
    ("paces", "factor"),
    [(["quick"], 0.5), (["nonsense"], 1), (["calm"], 2), (["quick", "calm"], 2)],
)
def test_the_calmest_player_sets_the_computers_pace(settings, anna, bo, paces, factor):
    settings.BOT_PAUSE = 1
    people = [anna, bo][: len(paces)]
    for person, pace in zip(people, paces, strict=True):
        client_of(person).post("/accounts/looks/", {"pace": pace})
    third_hand = ["Hand 3: 3C"] * (len(people) - 1)
    table = table_at([anna, "easy", *people[1:]], *LONG, *third_hand, "1 draw", "1 discard 2C")
    assert table.due_at - table.moved_at == MOVE_PAUSE * factor


def test_a_guests_pace_comes_along_into_an_account(anna, bo):
    client_of(bo).post("/accounts/looks/", {"pace": "calm"})
    bo.refresh_from_db()
    merge_guest(bo, anna)
    anna.refresh_from_db()
    assert anna.pace == "calm"
