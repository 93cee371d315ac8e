"""A form that comes again gets its first answer, and only its own sender does."""

import socket
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from urllib.parse import urlencode

import pytest
from bs4 import BeautifulSoup
from django.contrib.sessions.models import Session
from django.test import Client

from accounts.models import User
from games.models import Table
from tests.factories import PASSWORD, client_of, moderator
from tests.server import POSTING, wait_until

pytestmark = pytest.mark.django_db

SIGN_UP = {
    "username": "Åsa",
    "email": "a@example.org",
    "password1": PASSWORD,
    "password2": PASSWORD,
}


def hidden_fields(client, url, within="main form"):
    form = BeautifulSoup(client.get(url).text, "html.parser").select_one(within)
    return {field["name"]: field["value"] for field in form.select("[type=hidden]")}


def copy_of(client):
    """The same browser, had it never got the answers that follow."""
    twin = Client(enforce_csrf_checks=True)
    twin.cookies.load({name: cookie.value for name, cookie in client.cookies.items()})
    return twin


@pytest.mark.parametrize("got_the_answer", [False, True])
def test_a_sign_up_sent_again_signs_in_to_the_same_account(got_the_answer):
    client = Client(enforce_csrf_checks=True)
    fields = hidden_fields(client, "/accounts/signup/") | SIGN_UP
    again = client if got_the_answer else copy_of(client)
    first = client.post("/accounts/signup/", fields)
    second = again.post("/accounts/signup/", fields)
    assert (second.status_code, second.url) == (302, first.url)
    assert again.session["_auth_user_id"] == str(User.objects.get().pk)


def test_another_browser_with_the_same_form_gets_no_session():
    client, stranger = Client(), Client(enforce_csrf_checks=True)
    fields = hidden_fields(client, "/accounts/signup/") | SIGN_UP
    client.post("/accounts/signup/", fields)
    response = stranger.post("/accounts/signup/", fields)
    assert (response.status_code, "sessionid" in response.cookies) == (403, False)


def test_other_choices_a_new_page_or_no_key_make_a_new_table(anna):
    client = client_of(anna)
    fields = hidden_fields(client, "/tables/")
    sent = [fields, fields, fields | {"seats": 3}, hidden_fields(client, "/tables/"), {}, {}]
    urls = [client.post("/tables/", one).url for one in sent]
    assert [urls.index(url) for url in urls] == [0, 0, 2, 3, 4, 5]


def test_the_admins_forms_have_a_key_too():
    client = client_of(moderator())
    assert hidden_fields(client, "/admin/accounts/user/", "#changelist-form")["form_key"]


def test_ten_at_once_make_one_guest_and_one_game(server):
    def send(_):
        link = HTTPConnection("127.0.0.1", server.port)
        link.request("POST", "/play/", "form_key=k", POSTING)
        response = link.getresponse()
        cookies = [c for c in response.headers.get_all("Set-Cookie") if c.startswith("sessionid")]
        return response.headers["Location"], *cookies

    with ThreadPoolExecutor(10) as threads:
        answers = set(threads.map(send, range(10)))
    assert (len(answers), User.objects.count(), Table.objects.count()) == (1, 1, 1)


def test_a_post_is_finished_when_the_browser_hangs_up(server):
    """Hashing the password takes long enough for the server to notice."""
    body = urlencode(SIGN_UP | {"form_key": "k"})
    headers = POSTING | {"Host": "127.0.0.1", "Content-Length": len(body)}
    lines = [
        "POST /accounts/signup/ HTTP/1.1",
        *(f"{k}: {v}" for k, v in headers.items()),
        "",
        body,
    ]
    with socket.create_connection(("127.0.0.1", server.port)) as link:
        link.sendall("\r\n".join(lines).encode())
    wait_until(lambda: any("_auth_user_id" in s.get_decoded() for s in Session.objects.all()))
