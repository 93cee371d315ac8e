from accounts import personal_data
from accounts.models import User
from games.rummy.record import read_record, replay
from tests.factories import (
    PASSWORD,
    account,
    client_of,
    fresh,
    session_key,
    table_at,
    tick,
    won_against,
)
from tests.pages import post
from tests.positions import LONG
from tests.sockets import socket_to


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


def test_a_deleted_player_has_the_same_name_in_the_replay(anna, maja):
    table = won_against(maja, [anna])
    personal_data.erase(anna)
    page = client_of(maja).get(f"/t/{table.code}/replay/").text
    assert ("Former player" in page, "Player 2" in page) == (True, False)


def test_a_deleted_players_chat_leaves_an_open_table(server, anna, bo):
    table = table_at([anna, bo], "Hand 1: 2C", "Hand 2: 3C", "Stock: 5C 6C")
    post(client_of(bo), table, "say", text="Hallå")
    post(client_of(anna), table, "say", text="Tjena")
    with socket_to(server, table, anna) as socket:
        socket.until("Hallå")
        server.post("/accounts/erase/", session_key(bo))
        socket.until(lambda frame: "Tjena" in frame and "Hallå" not in frame, timeout=10)


def test_the_last_admin_cannot_delete_their_account(db):
    for admin in [account(name, is_staff=True, is_superuser=True) for name in "AB"]:
        page = client_of(admin).post("/accounts/erase/", {"password": PASSWORD})
    assert ("only admin" in page.text, User.objects.get().name) == (True, "B")
