from tests.factories import client_of, fresh, won_against
from tests.pages import post, state


def test_a_rematch_starts_when_all_have_tapped_and_the_tally_runs(anna, bo):
    won_against(anna, [bo])
    table = won_against(anna, [bo, "hard"])
    assert state(post(client_of(bo), table, "rematch").text)["status"] == "waiting"
    page = client_of(anna).get(table.get_absolute_url()).text
    assert ("Join the rematch" in page, "2 games won" in page, "0 games won" in page) == (True,) * 3
    assert "Bo would like a rematch" in page
    assert state(post(client_of(anna), table, "rematch").text)["status"] == "playing"
    assert fresh(table).rematch.rounds.get().proof.commitment in page
    assert [seat.level for seat in fresh(table).rematch.seating] == ["", "", "hard"]
