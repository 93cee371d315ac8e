import pytest
from allauth.mfa.models import Authenticator
from django.contrib.auth.hashers import make_password
from websockets.exceptions import ConnectionClosed

from accounts import moderation
from games.sockets.consumers import RELOAD
from tests import pages
from tests.factories import PASSWORD, client_of, session_key, table_at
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


@pytest.mark.parametrize("way", [change, reset])
def test_a_new_password_shuts_out_other_browsers_and_passkeys(anna, maja, way):
    table, own, other = table_at([anna, maja], *DIG), client_of(anna), client_of(anna)
    for user in (anna, maja):
        Authenticator.objects.create(user=user, type="webauthn", data={})
    assert [seat_of(client, table) for client in (own, other)] == ["1", "1"]
    way(own, anna)
    assert len(own.get("/accounts/this-is-me/").context["browsers"]) == 1
    assert [seat_of(client, table) for client in (own, other)] == ["1", ""]
    assert Authenticator.objects.get().user == maja


def test_a_new_password_closes_the_sockets_of_other_browsers(server, anna, maja):
    anna.password = make_password(PASSWORD, hasher="pbkdf2_sha256")  # the server knows no other
    anna.save()
    with socket_to(server, table_at([anna, maja], *DIG), anna) as socket:
        assert socket.state()["seat"] == "1"
        server.post("/accounts/password/change/", session_key(anna), oldpassword=PASSWORD, **NEW)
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
