from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from io import StringIO
from urllib.parse import urlsplit

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test import Client
from django.utils import timezone

from accounts.models import User
from games.hosting import first_admin, greeting
from tests.factories import PASSWORD, client_of, won_against


@pytest.fixture
def link(db):
    return urlsplit(first_admin.make_link()).path


def fields(name="Åsa", **more):
    email = f"{len(name)}@example.org"
    return {"name": name, "email": email, "password1": PASSWORD, "password2": PASSWORD, **more}


def admins():
    return [user.name for user in User.objects.filter(is_superuser=True, is_staff=True)]


def test_the_link_makes_one_admin_who_can_sign_in_again(link, client, settings):
    settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"
    assert (client.get(link).status_code, admins()) == (200, [])
    page = client.post(link, fields(), follow=True)
    assert (page.redirect_chain, page.status_code) == ([("/admin/", 302)], 200)
    assert Client().post(link, fields("Mallory")).status_code == 410
    assert admins() == ["Åsa"]
    (again := Client()).post("/accounts/login/", {"login": "åsa", "password": PASSWORD})
    assert again.get("/admin/").status_code == 200
    with pytest.raises(CommandError, match="has an admin"):
        call_command("adminlink")


def test_the_link_lasts_an_hour_and_must_be_whole(link, client, time_machine):
    assert client.post(f"{link[:-2]}/", fields()).status_code == 410
    time_machine.move_to(timezone.now() + timedelta(minutes=59))
    assert client.get(link).status_code == 200
    time_machine.shift(timedelta(minutes=2))
    assert "spelbordet adminlink" in client.post(link, fields()).text
    assert admins() == []
    call_command("adminlink", stdout=(said := StringIO()))
    client.post(urlsplit(said.getvalue().split()[-1]).path, fields())
    assert admins() == ["Åsa"]


def test_of_several_at_once_one_becomes_admin(transactional_db):
    def send(name):
        try:
            return Client().post(urlsplit(first_admin.make_link()).path, fields(name)).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as browsers:
        statuses = sorted(browsers.map(send, ["Bo", "Åsa", "Maja", "Örjan"]))
    assert (statuses, len(admins())) == ([302, 410, 410, 410], 1)


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        ({"name": "ANNA"}, "An account has that name"),
        ({"name": "a/b"}, "use only letters"),
        ({"email": "4416E6e61@Example.org"}, "An account has that address"),
        ({"password2": "something else"}, "not the same"),
        ({"password1": "password", "password2": "password"}, "too common"),
        ({"keep": "yes", "name": ""}, "enter a name"),
    ],
)
def test_a_slip_is_named_and_does_not_use_the_link_up(link, client, anna, slip, message):
    assert message in client.post(link, fields(**slip)).text
    assert (admins(), client.get(link).status_code) == ([], 200)


def test_one_who_has_an_account_can_keep_it(link, anna):
    assert client_of(anna).post(link, {"keep": "yes"}, follow=True).status_code == 200
    assert admins() == ["Anna"]


def test_one_who_has_played_as_a_guest_is_asked_about_those_games(link, bo):
    won_against(bo, ["easy"])
    assert client_of(bo).post(link, fields()).url.startswith(f"/accounts/guests/{bo.pk}/merge/")


def test_a_servers_log_gets_no_link(db, settings):
    assert "/first-admin/" in greeting.greeting("127.0.0.1", is_terminal=False)
    settings.SITE_URL = "https://rummy.example.org"
    assert "/first-admin/" in greeting.greeting("127.0.0.1", is_terminal=True)
    assert "/first-admin/" not in greeting.greeting("127.0.0.1", is_terminal=False)
