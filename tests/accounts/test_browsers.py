""" "This is me": a guest in a second browser, and a player's list of browsers."""

from datetime import timedelta
from importlib import import_module

import pytest
import time_machine
from django.apps import apps
from django.test import Client
from django.utils import timezone
from websockets.exceptions import ConnectionClosed

from accounts import limits, moderation
from accounts.models import Browser, Measure, User
from games.background import cleanup
from games.models import Sheet
from tests import clubs, pages
from tests.factories import client_of, guest, table_at, won_against
from tests.pages import code_link, use_code
from tests.positions import DIG
from tests.sockets import socket_to

pytestmark = pytest.mark.django_db

IPHONE = (
    "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15 "
    "(KHTML, like Gecko) Version/17.5 Mobile/15E148 Safari/604.1"
)


@pytest.fixture
def first(bo):
    won_against(bo, ["easy"])
    return client_of(bo)


@pytest.fixture
def second(first):
    second = Client(headers={"User-Agent": IPHONE})
    use_code(second, code_link(first))
    return second


@pytest.fixture
def bosse():
    bosse = guest("Bosse")
    won_against(bosse, ["medium"])
    return bosse


def player_of(client):
    return client.get("/accounts/").context["player"]


def listed(client):
    return client.get("/accounts/this-is-me/").context["browsers"]


def sign_out(client, browser):
    return client.post(f"/accounts/browsers/{browser.pk}/sign-out/", follow=True)


def test_a_code_brings_tables_clubs_and_sheets(first, bo, anna, client):
    table, (member, _) = table_at([anna, bo], *DIG), clubs.club_of(bo, anna)
    own = first.post("/score-sheet/", {"name1": "A", "name2": "B"}).url
    link = code_link(first)
    question = client.get(link).text
    assert all(
        words in question for words in (">Bo<", "2 games", "1 score sheet", member.club.name)
    )
    assert player_of(client) is None
    use_code(client, link)
    assert pages.state(client.get(table.get_absolute_url()).text)["seat"] == "2"
    assert client.get(member.club.get_absolute_url()).context["member"] == member
    assert client.get(own).context["keeper"]
    assert player_of(first) == bo


def test_a_sheet_that_only_the_browser_held_comes_along(first, client):
    sheet = Sheet.objects.create(names=["A", "B"], rules_text="swedish")
    session = first.session
    session["sheets"] = [sheet.code]
    session.save()
    use_code(client, code_link(first))
    assert client.get(sheet.get_absolute_url()).context["keeper"]


@pytest.mark.parametrize(
    "spelling",
    [
        str.lower,
        lambda code: f" {code.replace('-', ' ')}\n",
        lambda code: code.replace("-", "–"),
        lambda code: code.replace("-", ""),
        lambda code: "".join(chr(ord(letter) + 0xFEE0) for letter in code),
        lambda code: f"https://example.org/accounts/code/?code={code}&fbclid=x",
    ],
)
def test_a_code_is_read_as_people_type_it(first, bo, client, spelling):
    code = code_link(first).rpartition("=")[2]
    assert client.get("/accounts/code/", {"code": spelling(code)}).context["guest"] == bo


@pytest.mark.parametrize("cause", ["used", "old", "replaced", "signed up", "signed out"])
def test_a_code_stops_working(first, second, client, cause):
    link, now = code_link(first), timezone.now()
    if cause == "used":
        use_code(Client(), link)
    elif cause == "replaced":
        code_link(first)
    elif cause == "signed up":
        pages.sign_up(first, "Bosse", guest="same")
    elif cause == "signed out":
        sign_out(second, listed(second)[1])
    with time_machine.travel(now + timedelta(minutes=11 if cause == "old" else 9)):
        assert "wrong, used or over ten minutes" in use_code(client, link).text
    assert player_of(client) is None


def test_guessing_is_limited_and_keeps_what_was_typed(first, client, monkeypatch):
    monkeypatch.setattr(limits, "PAIRING", limits.PAIRING._replace(maximum=2))
    for _ in range(2):
        assert 'value="fel kod"' in client.get("/accounts/code/?code=fel kod").text
    assert client.get(code_link(first)).status_code == 429


def test_an_account_gets_no_code(anna):
    assert "link" not in client_of(anna).post("/accounts/this-is-me/new/", follow=True).context


def test_the_page_that_shows_a_code_is_told_when_it_is_used(first):
    link = code_link(first)
    watch = f"/accounts/this-is-me/watch/?shown={link.rpartition('=')[2].replace('-', '')}"
    assert "This browser is you already" in pages.notices(first.get(link, follow=True))
    assert first.get(watch).status_code == 204
    use_code(Client(), link)
    assert first.get(watch)["HX-Refresh"] == "true"
    assert "has been used" in pages.notices(first.get("/accounts/this-is-me/"))


def test_two_guests_are_joined_only_on_a_yes_and_then_in_all_their_browsers(first, bo, bosse):
    phone, tablet = client_of(bosse), client_of(bosse)
    assert player_of(tablet) == bosse
    question = phone.get(link := code_link(first)).text
    assert all(f">{name}<" in question for name in ("Bo", "Bosse"))
    use_code(phone, link, join="")
    assert sorted(User.objects.get().awards.values_list("points", flat=True)) == [10, 20]
    assert [player_of(browser) for browser in (first, phone, tablet)] == [bo] * 3
    assert len(listed(phone)) == 3


def test_someone_elses_guest_stays_whole_and_reachable(first, bo, bosse):
    use_code(tablet := client_of(bosse), code_link(first))
    assert (player_of(tablet), bo.seats.count(), bosse.seats.count()) == (bo, 1, 1)
    tablet.post(f"/accounts/guests/{bosse.pk}/switch/")
    assert player_of(tablet) == bosse


def test_an_account_takes_the_guest_in_but_not_into_the_guests_browser(first, anna):
    use_code(phone := client_of(anna), code_link(first), join="")
    assert (player_of(phone), anna.awards.count(), player_of(first)) == (anna, 1, None)
    assert len(listed(phone)) == 1


@pytest.mark.parametrize("cause", ["have met", "is suspended"])
def test_some_are_never_joined(first, bo, bosse, cause):
    if cause == "have met":
        table_at([bo, bosse], *DIG)
    else:
        moderation.sanction(bosse, Measure.SUSPEND, "Rude", None)
    answer = use_code(client_of(bosse), code_link(first), join="")
    assert ('id="join"' in answer.text, 'id="switch"' in answer.text) == (False, True)
    assert User.objects.count() == 2


def test_an_answer_from_the_last_players_tab_does_nothing(first, bosse, anna):
    tablet, link = client_of(bosse), code_link(first)
    pages.sign_in(tablet, "Anna")
    tablet.post(link, {"visitor": bosse.pk, "join": ""})
    assert (player_of(tablet), anna.awards.count()) == (anna, 0)


def test_a_player_sees_their_browsers_and_signs_one_out(first, second, bo, bosse):
    own, other = listed(first)
    assert (str(own), str(other)) == ("Unknown browser", "Mobile Safari · iOS")
    sign_out(client_of(bosse), other)
    assert player_of(second) == bo
    for _ in range(2):
        sign_out(first, other)
    assert (player_of(first), player_of(second), listed(first)) == (bo, None, [own])
    assert "only browser" in pages.notices(sign_out(first, own))


def test_a_guest_signs_out_of_a_borrowed_phone_which_is_then_its_owners_again(first, bo, bosse):
    use_code(phone := client_of(bosse), code_link(first))
    sign_out(phone, listed(phone)[0])
    assert (player_of(phone), player_of(first)) == (bosse, bo)
    phone.post(f"/accounts/guests/{bo.pk}/switch/")
    assert player_of(phone) == bosse


def test_a_browser_that_someone_else_uses_now_can_be_signed_out_too(first, second, anna):
    pages.sign_in(second, "Anna")
    sign_out(first, listed(first)[1])
    assert player_of(second) == anna
    second.post("/accounts/logout/")
    assert player_of(second) is None


def test_an_account_lists_only_where_it_is_signed_in(anna):
    phone, tablet, library = Client(), Client(), Client()
    for browser in (phone, tablet, library):
        pages.sign_in(browser, "Anna")
    library.post("/accounts/logout/")
    _own, other = listed(phone)
    sign_out(phone, other)
    assert (player_of(tablet), len(listed(phone))) == (None, 1)
    with time_machine.travel(timezone.now() + timedelta(days=31)):
        cleanup.clean_up()
    assert anna.browsers.count() == 1


def test_signing_a_browser_out_closes_its_sockets(server, first, second, bo, anna):
    table, sessions = table_at([bo, anna], *DIG), [c.session.session_key for c in (first, second)]
    with socket_to(server, table, session=sessions[1]) as socket:
        assert socket.state()["seat"] == "1"
        server.post(f"/accounts/browsers/{listed(first)[1].pk}/sign-out/", sessions[0])
        with pytest.raises(ConnectionClosed):
            socket.until("never")


def test_sessions_from_before_the_list_are_on_it_once(bo, anna, client):
    browsers = [client_of(bo), client_of(bo), client_of(anna)]
    client.session.save()
    import_module("accounts.migrations.0010_browsers_of_old_sessions").note_browsers(apps, None)
    assert [len(listed(browser)) for browser in browsers] == [2, 2, 1]
    assert Browser.objects.count() == 3
