import pytest
from django.contrib.auth.hashers import make_password
from websockets.exceptions import ConnectionClosed

from accounts import moderation
from games.sockets.consumers import RELOAD
from tests import pages
from tests.factories import PASSWORD, client_of, fresh, session_key, table_at, won_against
from tests.positions import DIG
from tests.sockets import socket_to

NEW = {"password1": "ett nytt ord", "password2": "ett nytt ord"}


def change(client, user):
    client.post("/accounts/password/change/", {"oldpassword": PASSWORD, **NEW})


def reset(client, user):
    user.refresh_from_db()
    client.post(client.get(moderation.reset_path(user)).url, NEW)


def seat_of(client, table):
    return pages.state(client.get(table.get_absolute_url()).text).get("seat")


def link_to(table):
    return f"/t/{table.code}/seat/{table.seating[0].key}/"


@pytest.mark.parametrize("way", [change, reset])
def test_a_new_password_shuts_out_other_browsers_and_private_links(anna, maja, way):
    table, over = table_at([anna, maja], *DIG), won_against(anna, [maja])
    own, other, linked = client_of(anna), client_of(anna), client_of(None)
    links = [link_to(table), link_to(over)]
    linked.post(links[0])
    assert [seat_of(client, table) for client in (own, other, linked)] == ["1", "1", "1"]
    way(own, anna)
    assert [seat_of(client, table) == "1" for client in (own, other, linked)] == [1, 0, 0]
    assert [linked.post(link).status_code for link in links] == [404, 404]
    assert fresh(table).seating[1].key == table.seating[1].key


def test_a_new_password_closes_the_sockets_of_other_browsers(server, anna, maja):
    anna.password = make_password(PASSWORD, hasher="pbkdf2_sha256")  # the server knows no other
    anna.save()
    table, linked = table_at([anna, maja], *DIG), client_of(None)
    linked.post(link_to(table))
    with (
        socket_to(server, table, anna) as signed_in,
        socket_to(server, table, session=linked.cookies["sessionid"].value) as by_link,
    ):
        for socket in (signed_in, by_link):
            assert socket.state()["seat"] == "1"
        server.post("/accounts/password/change/", session_key(anna), oldpassword=PASSWORD, **NEW)
        for socket in (signed_in, by_link):
            with pytest.raises(ConnectionClosed) as closed:
                socket.until("nothing", timeout=10)
            assert closed.value.rcvd.code == RELOAD


def test_failed_sign_ins_are_counted_whatever_the_port_or_the_spelling(client, anna):
    def sign_in(port, name, password):
        fields = {"login": name, "password": password}
        return client.post("/accounts/login/", fields, headers={"Host": f"localhost:{port}"})

    for port in range(8000, 8010):
        sign_in(port, "Anna", "wrong")
    assert "Too many failed" in sign_in(8010, "Ａnna", PASSWORD).text
