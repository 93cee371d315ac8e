import pytest

from accounts import relations
from accounts.models import Bond
from games.models import Clock, Status
from games.tables import seats
from games.tables.rematch import join_rematch
from tests.factories import client_of, fresh, won_against
from tests.pages import page, post, state


def test_a_rematch_starts_when_all_have_tapped_and_the_tally_runs(anna, bo):
    won_against(anna, [bo])
    table = won_against(anna, [bo, "hard"])
    assert state(post(client_of(bo), table, "rematch").text)["status"] == "waiting"
    page = client_of(anna).get(table.get_absolute_url()).text
    assert ("Join the rematch" in page, "2 games won" in page, "0 games won" in page) == (True,) * 3
    assert "Bo would like a rematch" in page
    assert state(post(client_of(anna), table, "rematch").text)["status"] == "playing"
    assert fresh(table).rematch.rounds.get().proof.commitment in page
    assert [seat.level for seat in fresh(table).rematch.seating] == [0, 0, 7]


def test_the_offer_stays_when_its_asker_leaves_and_another_waits(anna, bo, maja):
    table = won_against(anna, [bo, maja])
    for player in (anna, bo):
        rematch = join_rematch(table.pk, player)
    seats.leave(rematch.pk, anna)
    assert "Bo would like a rematch" in client_of(maja).get("/").text
    assert "Nobody else is coming" in post(client_of(maja), table, "rematch").text
    assert state(post(client_of(bo), rematch, "start").text)["status"] == "playing"


@pytest.mark.parametrize(("clock", "is_kept"), [(0, False), (Clock.DAY, True)])
def test_the_offer_ends_when_nobody_has_waited_for_two_minutes(clock, is_kept, anna, maja, wait):
    rematch = join_rematch((table := won_against(anna, [maja], clock=clock)).pk, anna)
    wait(rematch, seconds=119)
    assert "would like a rematch" in client_of(maja).get("/").text
    wait(rematch, seconds=1)
    assert ("would like a rematch" in client_of(maja).get("/").text) == is_kept
    assert (join_rematch(table.pk, maja) == rematch) == is_kept


@pytest.mark.parametrize("blocker", [0, 1])
def test_no_seat_is_kept_across_a_block(blocker, anna, bo, maja):
    pair = anna, maja
    of_two, of_three = won_against(anna, [maja]), won_against(anna, [maja, bo])
    early = join_rematch(won_against(anna, [maja]).pk, anna)
    relations.set_relation(pair[blocker], pair[1 - blocker].pk, Bond.BLOCK, wanted=True)
    assert "/rematch/" not in page(anna, of_two)
    assert "Nobody else is coming" in page(anna, early)
    for player in (anna, bo):
        rematch = join_rematch(of_three.pk, player)
    assert (rematch.status, [seat.user for seat in rematch.seating]) == (Status.PLAYING, [anna, bo])
