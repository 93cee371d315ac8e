from accounts.models import User
from games.rummy.record import read_record, replay
from tests.factories import PASSWORD, client_of, fresh, table_at, tick, won_against
from tests.pages import post
from tests.positions import LONG


def test_the_download_has_ones_data_and_no_running_round(anna, bo):
    won_against(anna, [bo])
    post(client_of(anna), table_at([anna, bo], *LONG), "say", text="Hallå")
    data = client_of(anna).get("/accounts/export/").json()
    assert (data["account"]["email"], data["chat"][0]["text"]) == (anna.email, "Hallå")
    assert ["Hand" in game["record"] for game in data["games"]] == [True, False]


def test_deleting_an_account_leaves_the_others_games_whole(anna, maja):
    over, running = won_against(maja, [anna]), table_at([anna, maja], *LONG)
    client = client_of(anna)
    assert "not your password" in client.post("/accounts/erase/", {"password": "x"}).text
    client.post("/accounts/erase/", {"password": PASSWORD})
    assert not User.objects.filter(pk=anna.pk).exists()
    record = client_of(maja).get(f"/t/{over.code}/record.txt").text
    assert ("Anna" in record, replay(read_record(record)).game.results) == (
        False,
        fresh(over).game.results,
    )
    assert "Former player" in client_of(maja).get(over.get_absolute_url()).text
    assert (tick(running).game.turn, maja.awards.get().points) == (2, 30)
